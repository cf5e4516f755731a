import { openDialog } from "../dialogs.js";
import { button, el, icon, syncList } from "../dom.js";
import { gettext } from "../i18n.js";
import { avatar, presenceLabel } from "../people.js";
import { actionList } from "./action-list.js";
import { describeCorrection } from "./alerts.js";
import { seatItems, watcherItems } from "./host.js";
import { redraw } from "./redraw.js";
import { screenName } from "./screens.js";

/** @import { Child } from "../dom.js" */
/** @import { MenuItem, Seat, Watcher } from "../types.js" */
/** @import { LiveRoom } from "./room.js" */
/** @typedef {{key: string, name: string, face(): Node, badges: [text: string, look: string][], items: MenuItem[]}} Person */

/** @param {LiveRoom} room @param {Seat} entry @param {MenuItem[]} moreItems @returns {Person} */
function player(room, entry, moreItems) {
  const { seat, name, bot, carrier, presence } = entry;
  const { you, host, setup } = room.snapshot;
  const sharing =
    carrier === null ? "" : gettext("On the phone of %(name)s", { name: room.name(carrier) });
  /** @type {Person["badges"]} */
  const badges = [
    [seat === you ? gettext("You") : "", "cold"],
    [seat === host ? gettext("Host") : "", "gold"],
    [seat === setup?.starter ? gettext("Starts") : "", "good"],
    [bot ? gettext("Bot") : sharing, ""],
    [presenceLabel(entry), presence === "away" ? "" : "bad"],
  ];
  const items = room.hosting ? [...moreItems, ...seatItems(room, entry)] : [];
  return {
    key: `seat-${seat}`,
    name: room.name(seat),
    face: () => avatar({ seat, name, bot }),
    badges,
    items,
  };
}

/** @param {LiveRoom} room @param {Watcher} entry @returns {Person} */
function watcher(room, entry) {
  return {
    key: `watcher-${entry.id}`,
    name: entry.screen ? screenName(room, entry) : entry.name,
    face: () => el("span", { class: "avatar onlooker" }, icon(entry.screen ? "tv" : "eye")),
    badges: [
      [gettext("Watching"), ""],
      [entry.hide_text ? gettext("Card text hidden") : "", ""],
      [entry.next_game ? gettext("Plays next") : "", "good"],
    ],
    items: room.hosting ? watcherItems(room, entry) : [],
  };
}

/** @param {Person} person @returns {Child[]} */
function drawPerson({ name, face, badges, items }) {
  const tags = badges.map(([text, look]) => text && el("span", { class: `badge ${look}` }, text));
  const manage = () => openDialog(name, actionList(items));
  return [
    face(),
    el("span", { class: "row grow" }, el("b", {}, name), ...tags),
    items.length > 0 &&
      button(gettext("Manage %(name)s", { name }), manage, {
        icon: "sliders",
        kind: "quiet round",
      }),
  ];
}

/**
 * @param {Element} list @param {LiveRoom} room @param {Seat[]} seats
 * @param {(seat: Seat) => MenuItem[]} [moreItems]
 */
export function updateRoster(list, room, seats, moreItems = () => []) {
  const people = [
    ...seats.map((seat) => player(room, seat, moreItems(seat))),
    ...room.snapshot.watchers.map((entry) => watcher(room, entry)),
  ];
  syncList(
    list,
    people,
    ({ key }) => key,
    () => el("li"),
    (row, person) => redraw(row, person, () => drawPerson(person)),
  );
}

/** @param {LiveRoom} room */
export function showPeople(room) {
  const list = el("ul", { class: "roster" });
  const corrections = el("div", { class: "small muted" });
  const dialog = openDialog(gettext("Players and watchers"), list, corrections);
  const stop = room.observe((snapshot) => {
    updateRoster(list, room, snapshot.seats);
    const lines = snapshot.corrections.map((entry) => describeCorrection(room, entry));
    redraw(corrections, lines, () => lines.map((line) => el("p", {}, line)));
  });
  dialog.addEventListener("close", stop);
}
