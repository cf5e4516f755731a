import { el, icon } from "../../web/js/dom.js";
import { gettext, listOf, signed } from "../../web/js/i18n.js";
import { labelIn } from "../../web/js/languages.js";
import { termWords } from "./words.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Term, View } from "./types.js" */

/** @param {{points: number}[]} terms */
export function total(terms) {
  return terms.reduce((sum, { points }) => sum + points, 0);
}

/** @param {View} view */
export function rulesInForce(view) {
  const names = view.rules_in_force.map((name) => labelIn(name, view));
  if (!names.length) return null;
  const words = gettext("In force: %(rules)s", { rules: listOf(names) });
  return el("p", { class: "spicify-rules", "data-part": "rules" }, icon("sliders"), " ", words);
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
