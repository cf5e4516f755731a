import { el } from "../../web/js/dom.js";
import { signed } from "../../web/js/i18n.js";
import { termWords } from "./words.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Term } from "./types.js" */

/** @param {{points: number}[]} terms */
export function total(terms) {
  return terms.reduce((sum, { points }) => sum + points, 0);
}

/** A receipt: each term with its points. @param {Term[]} terms @param {Room} room */
export function termList(terms, room) {
  const rows = terms.map((term) => termRow(termWords(term, room), term.points));
  return el("ul", { class: "spicify-terms" }, ...rows);
}

/** @param {string} words @param {number} points */
export function termRow(words, points) {
  return el("li", {}, el("span", {}, words), " ", el("b", {}, signed(points)));
}
