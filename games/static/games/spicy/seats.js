import { el } from "../../web/js/dom.js";
import { gettext } from "../../web/js/i18n.js";
import { avatar, presenceLabel, temperamentOf } from "../../web/js/people.js";
import { lastOf } from "../../web/js/values.js";
import { box, named } from "../elements.js";
import { cardBack, picture, repeat, trophy } from "./cards.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Game, Player } from "./types.js" */

/** Clockwise, by how many sit round the table. You sit below it, with your hand. */
const PLACES = ["", "n", "w e", "w n e", "w nw ne e", "w nw n ne e", "w nw ne e se sw"];
const WIDEST_FAN = 9;
const SHOWN_TO_KNOW_THEM = 2;

/** @param {Game} game @param {Room} room */
export function seats(game, room) {
  const { players } = game.view;
  const mine = players.findIndex((player) => player.seat === game.you);
  const others = mine < 0 ? players : [...players.slice(mine + 1), ...players.slice(0, mine)];
  const places = (PLACES[others.length] || "").split(" ");
  return box("spicy-seats", ...others.map((each, at) => seatOf(each, places[at], game, room)));
}

/** @param {Player} player @param {string} place @param {Game} game @param {Room} room */
function seatOf(player, place, game, room) {
  const { seat, cards, trophies } = player;
  const absence = presenceLabel(room.seat(seat));
  const looks = `spicy-seat ${game.awaited.includes(seat) ? "awaited" : ""} ${absence && "absent"}`;
  // A bot wears its temperament until its play begins to show it.
  const nature = game.view.shown.length < SHOWN_TO_KNOW_THEM ? temperamentOf(room, seat) : "";
  const name = el("b", { class: "spicy-name one-line" }, room.name(seat));
  return el(
    "div",
    { class: looks, "data-seat": seat, "data-place": place, style: { "grid-area": place } },
    repeat({ class: "spicy-fan" }, Math.min(cards, WIDEST_FAN), (i) => cardBack({ "--index": i })),
    el("span", { class: "spicy-portrait" }, avatar(room.seat(seat))),
    repeat({ class: "spicy-trophies" }, trophies, trophy),
    el("p", { class: "spicy-plate" }, name, ...tally(player)),
    el("span", { class: "spicy-remark" }, absence || remarkOf(player, game) || nature),
  );
}

/** @param {Player} player */
export function tally({ cards, won, trophies, points }) {
  const shown = [
    picture("hand"),
    el("b", {}, `${cards}`),
    picture("paw"),
    named("b", "won", `${won}`),
  ];
  const spoken = gettext(
    "In hand: %(cards)s. Won: %(won)s. Trophies: %(trophies)s. Points: %(points)s.",
    { cards, won, trophies, points },
  );
  return [
    el("span", { class: "spicy-tally inline", "aria-hidden": true }, ...shown),
    el("span", { class: "sr-only" }, spoken),
  ];
}

/** @param {Player} player @param {Game} game */
function remarkOf({ seat }, { view, awaited, status }) {
  const latest = lastOf(view.log);
  const isOpen = status === "playing" && ["hold", "last_card"].includes(view.phase);
  if (isOpen && seat !== (view.top && view.top.seat) && !awaited.includes(seat))
    return gettext("Fine by me");
  if (!latest || latest.type !== "pass" || latest.seat !== seat) return "";
  /** @type {Record<string, string>} */
  const reasons = {
    unannounced: gettext("Not announced"),
    illegal_claim: gettext("Did not fit"),
    timeout: gettext("Out of time"),
    skipped: gettext("Skipped"),
  };
  return reasons[latest.why || ""] || gettext("I pass");
}
