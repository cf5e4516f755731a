import { gettext, ngettext, signed } from "../../web/js/i18n.js";
import { cardName } from "./cards.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Challenge, LogEvent } from "./types.js" */

/** @param {LogEvent} event @param {Room} room @returns {string} */
export function describe(event, room) {
  const name = room.name(event.seat);
  switch (event.type) {
    case "play":
    case "copy":
      return [claimed(event.type, name, event.claim), swapped(name, event.extras)].join(" ").trim();
    case "pass":
      return passed(name, event.why);
    case "challenge":
      return [doubted(event, room), shown(event), won(event, room)].join(" ");
    case "last_card":
      return gettext("That is %(name)s’s last card!", { name });
    case "trophy":
      return gettext("%(name)s takes a trophy!", { name });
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
export function doubted({ seat, owner, trait }, room) {
  const names = { name: room.name(seat), owner: room.name(owner) };
  if (trait === "number") return gettext("%(name)s challenges %(owner)s’s number!", names);
  if (trait === "spice") return gettext("%(name)s challenges %(owner)s’s spice!", names);
  return gettext("%(name)s challenges %(owner)s’s copy!", names);
}

/** @param {Challenge} event @param {Room} room */
export function won({ winner, cards }, room) {
  const name = room.name(winner);
  return ngettext("%(name)s wins %(count)s card.", "%(name)s wins %(count)s cards.", cards, {
    name,
  });
}

/** Why a card that is not as claimed won all the same, or else what the loser pays.
 * @param {Challenge} event @param {Room} room */
export function aside({ seat, card, claim, trait, winner, owner }, room) {
  const isHalfTrue = winner === owner && card !== claim;
  if (isHalfTrue && trait === "spice") return gettext("Only the spice counted, and it holds.");
  if (isHalfTrue && trait === "number") return gettext("Only the number counted, and it holds.");
  return gettext("%(name)s draws 2.", { name: room.name(winner === owner ? seat : owner) });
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
function passed(name, why) {
  switch (why) {
    case "timeout":
      return gettext("%(name)s runs out of time, and draws a card.", { name });
    case "skipped":
      return gettext("%(name)s is skipped, and draws a card.", { name });
    case "illegal_claim":
      return gettext("%(name)s makes a claim that does not fit, and draws a card.", { name });
    case "unannounced":
      return gettext("%(name)s forgets to announce the last card, and draws one.", { name });
    default:
      return gettext("%(name)s passes, and draws a card.", { name });
  }
}
