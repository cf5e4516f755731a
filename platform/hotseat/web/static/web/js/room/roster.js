import { openDialog } from "../dialogs.js";
import { button, el, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { avatar, presenceLabel, temperamentOf } from "../people.js";
import { actionList } from "./action-list.js";
import { describeCorrection } from "./alerts.js";
import { seatItems, watcherItems } from "./host.js";
import { liveDialog } from "./redraw.js";
import { screenName } from "./screens.js";

/** @import { MenuItem, Seat, Watcher } from "../types.js" */
/** @import { LiveRoom } from "./room.js" */

/** @param {string} key @param {Node} face @param {string} name
 * @param {[text: string | false, look: string][]} badges @param {MenuItem[]} items */
function person(key, face, name, badges, items) {
  const tags = badges.map(([text, look]) => text && el("span", { class: `badge ${look}` }, text));
  const manage = () => openDialog(name, actionList(items));
  const look = { icon: "sliders", kind: "quiet round" };
  return el(
    "li",
    { class: "inline", "data-key": key },
    face,
    el("span", { class: "row grow" }, el("b", {}, name), ...tags),
    items.length > 0 && button(gettext("Manage %(name)s", { name }), manage, look),
  );
}

/** @param {LiveRoom} room @param {Seat} entry @param {MenuItem[]} moreItems */
function player(room, entry, moreItems) {
  const { seat, bot, carrier, presence } = entry;
  const { you, host, setup } = room.snapshot;
  const sharing =
    carrier !== null && gettext("On the phone of %(name)s", { name: room.name(carrier) });
  /** @type {[string | false, string][]} */
  const badges = [
    [seat === you && gettext("You"), "cold"],
    [seat === host && gettext("Host"), "gold"],
    [seat === (setup && setup.starter) && gettext("Starts"), "good"],
    [
      entry.has_prize && setup !== null && room.seated.length <= 2 && gettext("Prize saved"),
      "good",
    ],
    [bot ? gettext("Bot") : sharing, ""],
    [temperamentOf(room, seat), ""],
    [presenceLabel(entry), presence === "away" ? "" : "bad"],
  ];
  const items = room.hosting ? [...moreItems, ...seatItems(room, entry)] : [];
  return person(`seat-${seat}`, avatar(entry), room.name(seat), badges, items);
}

/** @param {LiveRoom} room @param {Watcher} entry */
function watcher(room, entry) {
  return person(
    `watcher-${entry.id}`,
    el("span", { class: "avatar onlooker" }, icon(entry.screen ? "tv" : "eye")),
    entry.screen ? screenName(room, entry) : entry.name,
    [
      [gettext("Watching"), ""],
      [entry.hide_text && gettext("Card text hidden"), ""],
      [entry.next_game && gettext("Plays next"), "good"],
    ],
    room.hosting ? watcherItems(room, entry) : [],
  );
}

/** @param {LiveRoom} room @param {Seat[]} seats @param {(seat: Seat) => MenuItem[]} [moreItems] */
export function roster(room, seats, moreItems = () => []) {
  return el(
    "ul",
    { class: "roster" },
    ...seats.map((seat) => player(room, seat, moreItems(seat))),
    ...room.snapshot.watchers.map((entry) => watcher(room, entry)),
  );
}

/** @param {LiveRoom} room */
export function showPeople(room) {
  liveDialog(room, gettext("Players and watchers"), ({ snapshot: { seats, corrections } }) => [
    roster(room, seats),
    ...corrections.map((each) => el("p", { class: "small muted" }, describeCorrection(room, each))),
  ]);
}
