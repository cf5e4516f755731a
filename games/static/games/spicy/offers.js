/** @import { Game, Offer } from "./types.js" */

/** @param {Game} game @param {string} type @returns {Offer | undefined} */
export function offerOf(game, type) {
  return game.actions.find((offer) => offer.type === type);
}

/** @param {Offer} offer @param {object} [fields] */
export function answer({ type, at }, fields) {
  return { type, at, ...fields };
}

/** Unlike `disabled`, this lets a button keep the focus while it is not on offer.
 * @param {Element} button @param {unknown} isOffered */
export function setOffered(button, isOffered) {
  button.setAttribute("aria-disabled", String(!isOffered));
}
