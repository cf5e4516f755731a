import { el, icon } from "./dom.js";
import { gettext } from "./i18n.js";

/** @import { Room, Seat } from "./types.js" */

const TONES = 8;
// A flag, or a character with its marks and whatever is joined to it. TVs lack Intl.Segmenter.
const GRAPHEME =
  /[\u{1f1e6}-\u{1f1ff}]{2}|.(?:\p{M}|[\u{1f3fb}-\u{1f3ff}]|[\u{e0020}-\u{e007f}]|\u200d\P{L})*/u;

/** @param {number} seat */
export function toneOf(seat) {
  return seat % TONES;
}

/** @param {Pick<Seat, "seat" | "name" | "bot"> & {character?: string | null}} seat */
export function avatar({ seat, name, bot, character }) {
  const face = bot ? icon("bot") : (name.match(GRAPHEME) || ["?"])[0].toUpperCase();
  const looks = { class: "avatar", "data-tone": toneOf(seat), "data-character": character };
  return el("span", { ...looks, "aria-hidden": true, translate: "no" }, face);
}

/** @param {Room} room @param {number} seat */
export function temperamentOf(room, seat) {
  const { character } = room.seat(seat);
  const known = room.game.characters.find(({ id }) => id === character);
  return known ? known.temperament : "";
}

/** @param {Seat} seat */
export function presenceLabel({ presence }) {
  return {
    here: "",
    away: gettext("Away"),
    disconnected: gettext("Disconnected"),
    left: gettext("Left"),
    removed: gettext("Removed"),
  }[presence];
}

/** @param {Seat} seat */
export function isSeated({ presence }) {
  return presence !== "left" && presence !== "removed";
}

/** Who plays a seat now. A bot that took over does not pass for the person who went.
 * @param {Room} room @param {number} seat */
export function playerName(room, seat) {
  const [entry, name] = [room.seat(seat), room.name(seat)];
  return entry.bot && !isSeated(entry) ? gettext("Bot for %(name)s", { name }) : name;
}
