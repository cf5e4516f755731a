import { confirmDialog, formDialog, openDialog } from "../dialogs.js";
import { box, button, el } from "../dom.js";
import { attempt, toast } from "../feedback.js";
import { checkbox, choices, field } from "../forms.js";
import { gettext } from "../i18n.js";
import { isSeated } from "../people.js";
import { showLink } from "./links.js";
import { showOnTv } from "./screens.js";

/** @import { MenuItem, Seat, Watcher } from "../types.js" */
/** @import { LiveRoom } from "./room.js" */

/** @param {unknown} applies @param {string} label @param {string} icon @param {() => unknown} run @returns {MenuItem[]} */
export function item(applies, label, icon, run) {
  return applies ? [{ label, icon, run }] : [];
}

/** @param {LiveRoom} room */
function mayStepIn({ snapshot: { status, can_direct } }) {
  return can_direct && (status === "playing" || status === "paused");
}

/** @param {LiveRoom} room */
async function endGame(room) {
  const warning = gettext("It ends for everyone, with the scores as they stand.");
  if (await confirmDialog(gettext("End the game?"), warning, gettext("End the game")))
    room.request(null, "POST", "/end");
}

/** @param {LiveRoom} room @param {boolean} locked */
async function lock(room, locked) {
  if (!(await room.request(null, "POST", "/lock", { locked }))) return;
  toast(locked ? gettext("Nobody new can join now.") : gettext("The room is open again."), "good");
}

/** @param {LiveRoom} room */
async function showBans(room) {
  /** @type {{items: {id: number, name: string}[]}} */
  const { items } = await room.ownApi("GET", "/bans");
  const rows = items.map(({ id, name }) => {
    /** @param {HTMLElement} node */
    const unban = async (node) =>
      (await room.request(node, "DELETE", `/bans/${id}`)) && dialog.close();
    return box(
      "row",
      el("b", { class: "grow" }, name || gettext("Guest")),
      button(gettext("Unban"), unban),
    );
  });
  const dialog = openDialog(
    gettext("Banned"),
    ...rows,
    !rows.length && el("p", {}, gettext("Nobody is banned.")),
  );
}

/** @param {LiveRoom} room */
export function hostItems(room) {
  const { status, locked } = room.snapshot;
  const post = (/** @type {string} */ path) => () => room.request(null, "POST", path);
  return [
    item(status === "playing", gettext("Pause"), "pause", post("/pause")),
    item(status === "paused", gettext("Resume"), "play", post("/resume")),
    item(status === "finished", gettext("Rematch"), "refresh", post("/rematch")),
    item(true, gettext("Show on a TV"), "tv", () => attempt(null, () => showOnTv(room))),
    item(true, locked ? gettext("Unlock the room") : gettext("Lock the room"), "lock", () =>
      lock(room, !locked),
    ),
    item(true, gettext("Banned"), "shield", () => attempt(null, () => showBans(room))),
    item(mayStepIn(room), gettext("End the game"), "stop", () => endGame(room)),
  ].flat();
}

/** @param {LiveRoom} room @param {Seat} seat */
function correctScore(room, { seat, name }) {
  /** @param {FormData} data */
  function correct(data) {
    const points = Number(data.get("sign")) * Number(data.get("points"));
    return room.ownApi("POST", "/corrections", { seat, points });
  }
  // Many phones' number pads have no minus key.
  const sign = choices(
    gettext("Correction"),
    "sign",
    [
      ["1", gettext("Add")],
      ["-1", gettext("Take away")],
    ],
    "1",
  );
  const points = el("input", {
    name: "points",
    type: "number",
    inputmode: "numeric",
    min: 1,
    required: true,
  });
  formDialog(
    gettext("Correct the score of %(name)s", { name }),
    gettext("Correct the score"),
    correct,
    sign,
    field(gettext("Points"), points, gettext("Everyone will see this correction.")),
  );
}

/** @param {LiveRoom} room @param {string} name @param {string} path */
function remove(room, name, path) {
  /** @param {FormData} data */
  const send = (data) => room.ownApi("DELETE", `${path}?ban=${data.has("ban")}`);
  const ban = checkbox(gettext("Ban them from this room too"), { name: "ban" });
  formDialog(gettext("Remove %(name)s?", { name }), gettext("Remove"), send, ban);
}

/** @param {LiveRoom} room @param {Seat} seat */
async function inviteBack(room, { seat, name }) {
  const { url } = await room.ownApi("POST", `/seats/${seat}/invite`, {});
  const advice = gettext(
    "This link works once, and gives the seat to whoever opens it. Show it to %(name)s only.",
    { name },
  );
  showLink(gettext("Return link"), advice, url);
}

/** What the host can do about one seat. @param {LiveRoom} room @param {Seat} entry */
export function seatItems(room, entry) {
  const { seat, name, bot, carrier } = entry;
  const { status, awaited } = room.snapshot;
  const [other, seated] = [seat !== room.owner, isSeated(entry)];
  const post = (/** @type {string} */ path) => () => room.request(null, "POST", path, { seat });
  const dismiss = bot
    ? () => room.request(null, "DELETE", `/seats/${seat}`)
    : () => remove(room, name, `/seats/${seat}`);
  return [
    item(status === "playing" && awaited.includes(seat), gettext("Skip"), "skip", post("/skip")),
    item(mayStepIn(room), gettext("Correct the score"), "pencil", () => correctScore(room, entry)),
    item(other && seated && !bot && carrier === null, gettext("Make host"), "crown", post("/host")),
    item(other && name && !(bot && seated), gettext("Return link"), "link", () =>
      attempt(null, () => inviteBack(room, entry)),
    ),
    item(other && seated && (!bot || status === "lobby"), gettext("Remove"), "trash", dismiss),
  ].flat();
}

/** @param {LiveRoom} room @param {Watcher} watcher */
export function watcherItems(room, { id, name, screen, hide_text }) {
  const flip = () => room.request(null, "PUT", `/screens/${id}`, { hide_text: !hide_text });
  return [
    item(
      screen && room.game.cards,
      hide_text ? gettext("Show card text") : gettext("Hide card text"),
      hide_text ? "eye" : "eye-off",
      flip,
    ),
    item(screen, gettext("Switch it off"), "close", () =>
      room.request(null, "DELETE", `/watchers/${id}`),
    ),
    item(!screen, gettext("Remove"), "trash", () => remove(room, name, `/watchers/${id}`)),
  ].flat();
}
