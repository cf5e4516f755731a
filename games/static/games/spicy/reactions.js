import { part, setText } from "../../web/js/dom.js";
import { gettext } from "../../web/js/i18n.js";
import { answer, offerOf, setOffered } from "./offers.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Game } from "./types.js" */

/** The answers to another player's card: challenge it, or let it stand.
 * @param {HTMLElement} root @param {Room} room @returns {(game: Game) => void} */
export function mountReactions(root, room) {
  const [first, second, allow] = [
    part(root, "doubt"),
    part(root, "doubt-spice"),
    part(root, "allow"),
  ];

  /** @param {HTMLElement} button @param {string} type */
  function answerWith(button, type) {
    button.addEventListener("click", () => {
      const offer = offerOf(room.snapshot, type);
      if (offer) room.act(answer(offer, { trait: button.dataset.trait }), button);
    });
  }
  answerWith(first, "challenge");
  answerWith(second, "challenge");
  answerWith(allow, "allow");

  return (game) => {
    const challenge = offerOf(game, "challenge");
    const isCopy = Boolean(challenge?.choices.trait?.includes("both"));
    first.dataset.trait = isCopy ? "both" : "number";
    setText(first, isCopy ? gettext("That’s no copy!") : gettext("Wrong number!"));
    if (isCopy && document.activeElement === second) first.focus({ preventScroll: true });
    second.hidden = isCopy;
    setOffered(first, challenge);
    setOffered(second, challenge);
    setOffered(allow, offerOf(game, "allow"));
  };
}
