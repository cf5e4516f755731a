import { el } from "../../web/js/dom.js";
import { gettext } from "../../web/js/i18n.js";
import { answer, moveButton, offerOf } from "./offers.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Game } from "./types.js" */

/** The answers to another player's card: challenge it, or let it stand.
 * @param {Game} game @param {Room} room */
export function reactions(game, room) {
  const offer = offerOf(game, "challenge");
  const isCopy = offer && (offer.choices.trait || []).includes("both");
  /** @param {string} name @param {string} words @param {string} [trait] */
  function reaction(name, words, trait) {
    const offer = offerOf(game, trait ? "challenge" : "allow");
    /** @param {Element} button */
    const press = (button) => offer && room.act(answer(offer, { trait }), button);
    return moveButton(name, trait ? "primary" : "", offer, press, words);
  }
  return el(
    "div",
    { class: "spicy-reactions", role: "group", "aria-label": gettext("Challenge the top card") },
    isCopy && reaction("doubt", gettext("That’s no copy!"), "both"),
    !isCopy && reaction("doubt", gettext("Wrong number!"), "number"),
    !isCopy && reaction("doubt-spice", gettext("Wrong spice!"), "spice"),
    reaction("allow", gettext("Let it stand")),
  );
}
