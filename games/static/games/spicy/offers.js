import { pressable } from "../../web/js/dom.js";

/** @import { Game, Offer } from "./types.js" */

/** @param {Game} game @param {string} type @returns {Offer | undefined} */
export function offerOf(game, type) {
  return game.actions.find((offer) => offer.type === type);
}

/** @param {Offer} offer @param {object} [fields] */
export function answer({ type, at }, fields) {
  return { type, at, ...fields };
}

/** Unlike `disabled`, `aria-disabled` lets a button keep the focus while it is not on offer.
 * @param {string} name @param {string} kind @param {unknown} isOffered
 * @param {(button: Element) => unknown} press @param {import("../../web/js/dom.js").Child[]} label */
export function moveButton(name, kind, isOffered, press, ...label) {
  const looks = { class: `button ${kind}`, "aria-disabled": String(!isOffered) };
  return pressable({ ...looks, "data-key": name, "data-part": name }, press, ...label);
}
