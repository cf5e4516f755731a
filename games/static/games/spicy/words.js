import { gettext, ngettext, signed } from "../../web/js/i18n.js";
import { labelIn } from "../../web/js/languages.js";
import { playerName } from "../../web/js/people.js";
import { cardName } from "./cards.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Challenge, LogEvent } from "./types.js" */

/** @param {LogEvent} event @param {number} seat @param {Room} room */
function nameIn({ seated }, seat, room) {
  return seated && seated.includes(seat) ? room.name(seat) : playerName(room, seat);
}

/** @param {string[]} parts */
function sentences(...parts) {
  return parts.filter(Boolean).join(" ");
}

/** @param {LogEvent} event @param {Room} room @returns {string} */
export function describe(event, room) {
  const name = nameIn(event, event.seat, room);
  switch (event.type) {
    case "play":
    case "copy":
      return sentences(
        claimed(event.type, name, event.claim),
        swapped(name, event.extras),
        event.drawn === event.extras ? "" : drew(name, event.drawn),
      );
    case "pass":
      return passed(name, event.why);
    case "challenge":
      return sentences(
        doubted(event, room),
        shown(event),
        won(event, room),
        lost(event, room),
        ...(room.tv ? firstAwards : awards)(event, room),
      );
    case "last_card":
      return gettext("That is %(name)s’s last card!", { name });
    case "trophy":
      return sentences(gettext("%(name)s takes a trophy!", { name }), drew(name, event.drawn));
    case "raid":
      return ngettext(
        "%(name)s raids %(count)s card.",
        "%(name)s raids %(count)s cards.",
        event.cards,
        { name },
      );
    case "correction":
      return gettext("The host corrects %(name)s’s score by %(points)s.", {
        name,
        points: signed(event.points),
      });
  }
}

/** @param {Challenge} event @param {Room} room */
export function doubted(event, room) {
  const { seat, owner, trait } = event;
  const names = { name: nameIn(event, seat, room), owner: nameIn(event, owner, room) };
  if (trait === "number") return gettext("%(name)s challenges %(owner)s’s number!", names);
  if (trait === "spice") return gettext("%(name)s challenges %(owner)s’s spice!", names);
  return gettext("%(name)s challenges %(owner)s’s copy!", names);
}

/** @param {Challenge} event @param {Room} room */
export function won(event, room) {
  const [name, cards] = [nameIn(event, event.winner, room), event.cards];
  return ngettext("%(name)s wins %(count)s card.", "%(name)s wins %(count)s cards.", cards, {
    name,
  });
}

/** Where nobody can scroll. @param {Challenge} event @param {Room} room */
export function firstAwards(event, room) {
  const all = awards(event, room);
  if (all.length <= 3) return all;
  return [...all.slice(0, 2), `… ${gettext("and %(count)s more", { count: all.length - 2 })}`];
}

/** What each invented rule gave. @param {Challenge} event @param {Room} room */
function awards(event, room) {
  return (event.rules || []).map(({ label, seat, points }) =>
    gettext("“%(rule)s”: %(points)s for %(name)s.", {
      rule: labelIn(label, room.snapshot.view),
      points: signed(points),
      name: nameIn(event, seat, room),
    }),
  );
}

/** Why a card that is not as claimed won all the same, or else what the loser pays.
 * @param {Challenge} event @param {Room} room */
export function aside(event, room) {
  const { card, claim, trait, winner, owner } = event;
  const isHalfTrue = winner === owner && card !== claim;
  if (isHalfTrue && trait === "spice") return gettext("Only the spice counted, and it holds.");
  if (isHalfTrue && trait === "number") return gettext("Only the number counted, and it holds.");
  return lost(event, room);
}

/** @param {Challenge} event @param {Room} room */
function lost(event, room) {
  const loser = event.winner === event.owner ? event.seat : event.owner;
  return drew(nameIn(event, loser, room), event.drawn);
}

/** @param {string} name @param {number} [count] */
function drew(name, count) {
  if (!count) return "";
  return ngettext("%(name)s draws %(count)s card.", "%(name)s draws %(count)s cards.", count, {
    name,
  });
}

/** @param {Challenge} event */
function shown({ card, claim }) {
  const cards = { card: cardName(card), claim: cardName(claim) };
  return gettext("Claimed: %(claim)s. Shown: %(card)s.", cards);
}

/** @param {string} type @param {string} name @param {string} claim */
function claimed(type, name, claim) {
  const values = { name, claim: cardName(claim) };
  if (type === "copy") return gettext("%(name)s copies %(claim)s.", values);
  return gettext("%(name)s claims %(claim)s.", values);
}

/** @param {string} name @param {number} [count] */
function swapped(name, count) {
  if (!count) return "";
  return ngettext(
    "%(name)s swaps %(count)s more card.",
    "%(name)s swaps %(count)s more cards.",
    count,
    { name },
  );
}

/** @param {string} name @param {string} [why] */
function passed(name, why = "") {
  /** @type {Record<string, string>} */
  const reasons = {
    timeout: gettext("%(name)s runs out of time, and draws a card.", { name }),
    skipped: gettext("%(name)s is skipped, and draws a card.", { name }),
    illegal_claim: gettext("%(name)s makes a claim that does not fit, and draws a card.", { name }),
    unannounced: gettext("%(name)s forgets to announce the last card, and draws one.", { name }),
  };
  return reasons[why] || gettext("%(name)s passes, and draws a card.", { name });
}
