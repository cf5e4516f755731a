import { openDialog } from "../dialogs.js";
import { box, button, byId, clone, el, icon } from "../dom.js";
import { attempt } from "../feedback.js";
import { choices } from "../forms.js";
import { gettext, ngettext } from "../i18n.js";
import { strengthLabel } from "../identity.js";
import { actionList } from "../room/action-list.js";
import { item } from "../room/host.js";
import { follow } from "../room/redraw.js";
import { roster } from "../room/roster.js";
import { seriesPanel } from "../room/series.js";
import { addCompanion } from "../room/shared-phone.js";
import { get } from "../values.js";
import { COUPLE, couplePanel, editDetails, isCoupleOnOnePhone, playsForPrizes } from "./couple.js";
import { invitation, showInvitation } from "./invitation.js";
import { currentProfile, rulesPanel } from "./rules.js";
import { sexQuestion } from "./sex-question.js";
import { hasTeams, swap, teamsPanel } from "./teams.js";
import { wifiCode } from "./wifi.js";

/** @import { MenuItem, Seat, Setup } from "../types.js" */
/** @import { LiveRoom } from "../room/room.js" */

/** @param {LiveRoom} room @param {Setup} setup @param {Seat} entry @returns {MenuItem[]} */
function orderItems(room, { order, starter, teams }, { seat }) {
  /** @param {Partial<Setup>} changes */
  const save = (changes) => () => room.request(null, "PUT", "/setup", changes);
  const place = order.indexOf(seat);
  /** @param {number | undefined} other @param {string} label @param {string} arrow */
  const move = (other, label, arrow) =>
    other === undefined
      ? []
      : item(!teams, label, arrow, save({ order: swap(order, seat, other) }));
  const starts = seat === starter;
  if (!room.snapshot.can_direct) return [];
  return [
    item(starts, gettext("Leave the start to chance"), "shuffle", save({ starter: null })),
    item(!starts, gettext("Let them start"), "flag", save({ starter: seat })),
    move(order[place - 1], gettext("Move up"), "up"),
    move(order[place + 1], gettext("Move down"), "down"),
  ].flat();
}

/** @param {LiveRoom} room */
function addBot(room) {
  const free = room.game.characters.filter(
    ({ id }) => !room.seated.some((s) => s.character === id),
  );
  /** @type {[string, string][]} */
  const cast = free.map(({ id, name, temperament }) => [id, `${name} · ${temperament}`]);
  const who = choices(gettext("Who plays?"), "character", cast, (free[0] && free[0].id) || "");
  const chosen = () => get(who.querySelector(/** @type {"input"} */ ("input:checked")), "value");
  const items = room.game.bots.map((strength) => ({
    label: strengthLabel(strength),
    icon: "bot",
    run: () => room.request(null, "POST", "/bots", { strength, character: chosen() }),
  }));
  openDialog(
    gettext("Add a bot"),
    free.length > 0 && who,
    el("b", {}, gettext("How good?")),
    actionList(items),
  );
}

/** @param {LiveRoom} room @param {Setup} setup */
function seatTools(room, { max_seats }) {
  const { game, seated, snapshot } = room;
  const [free, playing] = [seated.length < max_seats, snapshot.you !== null];
  const { you } = snapshot;
  const isSaved = you !== null && room.seat(you).has_prize;
  const prize = isSaved ? gettext("Change your prize") : gettext("Name your prize");
  const details = playsForPrizes(room) ? prize : gettext("My details");
  return [
    snapshot.can_direct &&
      free &&
      game.bots.length > 0 &&
      button(gettext("Add a bot"), () => addBot(room), { icon: "bot" }),
    you !== null &&
      !(isCoupleOnOnePhone(room) && playsForPrizes(room)) &&
      game.profile.length > 0 &&
      button(details, (node) => attempt(node, () => editDetails(room, you)), { icon: "gift" }),
    playing &&
      free &&
      game.can_share_phone &&
      button(gettext("Share this phone"), () => addCompanion(room, currentProfile(room)), {
        icon: "phone",
      }),
    snapshot.event &&
      !room.tv &&
      el(
        "a",
        { class: "button", href: `/e/${snapshot.event}` },
        icon("swap"),
        gettext("Other tables"),
      ),
  ];
}

/** What keeps this player from starting the game, if anything. @param {LiveRoom} room */
function waitingFor(room) {
  const { host, round, can_direct } = room.snapshot;
  if (round && !can_direct) return gettext("Waiting for the round to start…");
  const missing = room.game.min_players - room.seated.length;
  if (missing > 0)
    return ngettext(
      "Waiting for %(count)s more player…",
      "Waiting for %(count)s more players…",
      missing,
    );
  if (room.hosting) return "";
  if (host === null) return gettext("Waiting for a host…");
  return gettext("Waiting for %(name)s to start…", { name: room.name(host) });
}

/** @param {LiveRoom} room */
function startBar(room) {
  if (waitingFor(room)) return el("p", { class: "waiting" }, waitingFor(room));
  const look = { kind: "primary large wide", icon: "play" };
  return button(gettext("Start the game"), (node) => room.request(node, "POST", "/start"), look);
}

/** @param {LiveRoom} room */
function welcome(room) {
  const learn = () => openDialog(gettext("How to play"), clone("how-to"));
  const wifi = wifiCode(room);
  const cover = get(byId("door").querySelector("img"), "src");
  return box(
    `stage stack welcome${wifi ? " with-wifi" : ""}`,
    cover && el("img", { class: "welcome-cover", src: cover, alt: "" }),
    box(
      "row spread",
      el("h2", {}, room.game.name),
      button(gettext("How to play"), learn, { icon: "help", kind: "quiet" }),
    ),
    ...(isCoupleOnOnePhone(room) && playsForPrizes(room)
      ? couplePanel(room, () => showInvitation(room))
      : [wifi, el("div", {}, invitation(room))]),
  );
}

/** @param {LiveRoom} room @param {Setup} setup */
function playersPanel(room, setup) {
  const seats = setup.order.map((seat) => room.seat(seat));
  const count = el("span", { class: "badge" }, `${seats.length} / ${setup.max_seats}`);
  const plus = el("span", { class: "avatar" }, icon("plus"));
  const whoStarts = room.table.whoStarts
    ? room.table.whoStarts()
    : gettext("Choose who starts with the button beside their name, or leave it to chance.");
  return box(
    "panel stack",
    box("row spread", el("h2", {}, gettext("Players")), count),
    roster(room, seats, (seat) => orderItems(room, setup, seat)),
    seats.length < COUPLE
      ? el(
          "p",
          { class: "open-seat muted inline" },
          plus,
          gettext("Share the code to fill this seat"),
        )
      : room.snapshot.can_direct &&
          setup.starter === null &&
          el("p", { class: "small muted" }, whoStarts),
    sexQuestion(room),
    box("row", ...seatTools(room, setup)),
  );
}

/** @param {LiveRoom} room */
function drawLobby(room) {
  const { setup, you } = room.snapshot;
  if (!setup) return [];
  const own = you !== null && room.table.drawLobby && room.table.drawLobby(room.snapshot, room);
  const hasPlayed = room.snapshot.series.games > 0;
  const column = box(
    "lobby-column stack",
    playersPanel(room, setup),
    own && el("div", { class: "panel stack", "data-key": you }, ...own),
    setup.teams && hasTeams(setup) && teamsPanel(room, setup.teams),
    hasPlayed && seriesPanel(room),
    rulesPanel(room, setup),
    !hasPlayed && seriesPanel(room),
  );
  return [box("lobby-columns stack", welcome(room), column), box("start-bar", startBar(room))];
}

/** @param {LiveRoom} room */
export function runLobby(room) {
  follow(room, byId("lobby"), drawLobby);
}
