import { api } from "../api.js";
import { showCarryLink } from "../carry.js";
import { cue } from "../cues.js";
import { confirmDialog, formDialog, openDialog } from "../dialogs.js";
import { box, button, byId, clone, el } from "../dom.js";
import { attempt, toast } from "../feedback.js";
import { forgetHere } from "../forgetting.js";
import { checkbox, form, toggle } from "../forms.js";
import { gettext } from "../i18n.js";
import { nameField } from "../identity.js";
import { showInvitation } from "../lobby/invitation.js";
import { rulesInWords } from "../lobby/rules.js";
import { wifiButton } from "../lobby/wifi.js";
import { recall, remember } from "../storage.js";
import { get } from "../values.js";
import { actionList } from "./action-list.js";
import { hostItems, item } from "./host.js";
import { shareable } from "./links.js";
import { follow } from "./redraw.js";
import { showPeople } from "./roster.js";
import { chooseTvLanguages } from "./tv-languages.js";

/** @import { MenuItem } from "../types.js" */
/** @import { LiveRoom } from "./room.js" */

/** @param {LiveRoom} room */
function showRules(room) {
  const words = box("stack");
  openDialog(gettext("Rules"), el("h3", {}, gettext("At this table")), words, clone("how-to"));
  attempt(null, async () => words.append(...rulesInWords(await room.ownApi("GET", "/setup"))));
}

/** @param {LiveRoom} room */
function leave(room) {
  /** @param {FormData} data */
  async function go(data) {
    const forget = data.has("forget");
    const lastToGo = room.snapshot.you === room.owner;
    await room.api("DELETE", `/me?forget=${forget}`);
    if (!lastToGo) return dialog.close();
    room.connection.close();
    remember("room", null);
    if (forget) forgetHere();
    else remember("left", room.snapshot.code);
    location.assign(room.snapshot.event && !forget ? `/e/${room.snapshot.event}` : "/");
  }
  const help = gettext("Erases your name, and anything else you entered, at once.");
  const dialog = openDialog(
    gettext("Leave this room?"),
    el(
      "p",
      {},
      gettext(
        "You give up your place. To step away for a while, just close this page: your seat is kept.",
      ),
    ),
    room.snapshot.you === room.owner &&
      room.onThisPhone.length > 1 &&
      el("p", { class: "notice" }, gettext("Everyone who shares this phone leaves with you.")),
    form(gettext("Leave"), go, checkbox(gettext("Leave and forget me"), { name: "forget" }, help)),
    clone("retention"),
  );
}

/** @param {LiveRoom} room */
function rename(room) {
  const { you, me } = room.snapshot;
  const current = you === null ? get(room.watcher(me.id), "name") : room.name(you);
  /** @param {FormData} data */
  async function save(data) {
    const { name } = await room.api("PUT", "/me", { name: data.get("name") });
    if (you === room.owner) remember("name", name);
  }
  formDialog(gettext("Change my name"), gettext("Save"), save, nameField(current || ""));
}

/** @param {LiveRoom} room */
async function forgetCompanions(room) {
  const { code, me } = room.snapshot;
  const label = gettext("Forget those who left this phone");
  const text = gettext("Erases their names, and anything else they entered, at once.");
  if (!(await confirmDialog(label, text, gettext("Forget them")))) return;
  /** @param {number} seat */
  const forget = (seat) =>
    api("DELETE", `/rooms/${code}/me?forget=true`, undefined, { "X-Seat": String(seat) });
  if (await attempt(null, () => Promise.all(me.carried.map(forget))))
    toast(gettext("Their details are erased."), "good");
}

/** @param {string} key @param {string} label */
function preference(key, label) {
  return toggle(label, recall(key, false), (on) => {
    remember(key, on);
    cue("turn");
  });
}

/** @param {LiveRoom} room @returns {MenuItem[]} */
function playerItems(room) {
  const { code, event, status, you, me } = room.snapshot;
  const isOrganiser = you === null && room.snapshot.can_host;
  const canRename = you === null || status === "lobby" || status === "finished";
  return [
    ...((room.table.menu && room.table.menu(room)) || []),
    { label: gettext("Players and watchers"), icon: "users", run: () => showPeople(room) },
    { label: gettext("Invite"), icon: "qr", run: () => showInvitation(room) },
    ...item(canRename, gettext("Change my name"), "pencil", () => rename(room)),
    ...item(event, gettext("Other tables"), "swap", () => location.assign(`/e/${event}`)),
    ...item(!isOrganiser, gettext("Move to another browser"), "phone", () =>
      showCarryLink(null, `/rooms/${code}`, shareable),
    ),
    ...item(me.carried.length, gettext("Forget those who left this phone"), "trash", () =>
      forgetCompanions(room),
    ),
    { label: gettext("Leave"), icon: "exit", run: () => leave(room) },
  ];
}

/** @param {LiveRoom} room */
function showMenu(room) {
  openDialog(
    gettext("Menu"),
    actionList(playerItems(room)),
    room.hosting && el("h3", { class: "eyebrow" }, gettext("Host controls")),
    room.hosting && actionList(hostItems(room)),
    el(
      "div",
      {},
      preference("sound", gettext("Sound")),
      "vibrate" in navigator && preference("vibration", gettext("Vibration")),
    ),
    clone("language-switch"),
  );
}

/** A TV can hide card text by itself. Only the host can show it again. @param {LiveRoom} room */
function screenTools(room) {
  const { me } = room.snapshot;
  if (!room.game.cards || get(room.watcher(me.id), "hide_text")) return [];
  /** @param {Element} node */
  const hide = (node) => room.request(node, "PUT", `/screens/${me.id}`, { hide_text: true });
  /** @param {Element} node */
  const choose = (node) => attempt(node, () => chooseTvLanguages(room));
  return [
    button(gettext("Card languages"), choose, { icon: "globe", kind: "quiet round" }),
    button(gettext("Hide card text"), hide, { icon: "eye-off", kind: "quiet" }),
  ];
}

/** @param {LiveRoom} room */
export function runMenu(room) {
  const playerTools = () => [
    button(gettext("Rules"), () => showRules(room), { icon: "help", kind: "quiet round" }),
    button(gettext("Menu"), () => showMenu(room), { icon: "menu", kind: "quiet round" }),
  ];
  follow(
    room,
    byId("room-buttons"),
    room.tv ? () => [...wifiButton(room), ...screenTools(room)] : playerTools,
  );
}
