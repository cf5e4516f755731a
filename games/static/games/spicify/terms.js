import { el } from "../../web/js/dom.js";
import { signed } from "../../web/js/i18n.js";
import { termWords } from "./words.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Term } from "./types.js" */

/** @param {{points: number}[]} terms */
export function total(terms) {
  return terms.reduce((sum, { points }) => sum + points, 0);
}

/** A receipt: each term with its points, and their sum if that has a name.
 * @param {Term[]} terms @param {Room} room @param {string} [sum] */
export function termList(terms, room, sum) {
  const rows = terms.map((term) => termRow(termWords(term, room), term.points));
  return el("ul", { class: "spicify-terms" }, ...rows, sum && termRow(sum, total(terms), true));
}

/** @param {string} words @param {number} points */
function termRow(words, points, isSum = false) {
  const cells = [el("span", {}, words), " ", el("b", {}, signed(points))];
  return el("li", { class: isSum && "spicify-total" }, ...cells);
}
