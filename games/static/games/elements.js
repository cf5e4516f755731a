// Short ways to write the elements that both tables are mostly made of.
import { el } from "../web/js/dom.js";

/** @import { Child } from "../web/js/dom.js" */

export { box } from "../web/js/dom.js";

/** An element with a name, by which styles, effects and tests find it.
 * @param {keyof HTMLElementTagNameMap} tag @param {string} name @param {Child[]} children */
export function named(tag, name, ...children) {
  return el(tag, { "data-part": name }, ...children);
}

/** @param {string} name */
export function find(name) {
  return document.querySelector(/** @type {"div"} */ (`#table [data-part=${name}]`));
}
