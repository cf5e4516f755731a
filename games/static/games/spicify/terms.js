import { isolated } from "../../web/js/direction.js";
import { el, icon } from "../../web/js/dom.js";
import { gettext, listOf, signed } from "../../web/js/i18n.js";
import { labelIn } from "../../web/js/languages.js";
import { termWords } from "./words.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Term, View } from "./types.js" */

// How many characters of rules' names fit above the card.
const ROOM = 60;

/** @param {{points: number}[]} terms */
export function total(terms) {
  return terms.reduce((sum, { points }) => sum + points, 0);
}

/** Many rules must not push the card off the screen, so a phone folds the rest away.
 * @param {View} view @param {Room} room */
export function rulesInForce(view, room) {
  const names = view.rules_in_force.map((name) => labelIn(name, view));
  if (!names.length) return null;
  const first = names.filter((_, at) => !at || names.slice(0, at + 1).join(", ").length <= ROOM);
  const rest = names.slice(first.length);
  const rules = rest.length
    ? `${first.map(isolated).join(", ")} ${gettext("and %(count)s more", { count: rest.length })}`
    : listOf(names);
  const line = [icon("sliders"), " ", gettext("In force: %(rules)s", { rules })];
  const attributes = { class: "spicify-rules", "data-part": "rules" };
  if (room.tv || !rest.length) return el("p", attributes, ...line);
  return el("details", attributes, el("summary", {}, ...line), el("p", {}, listOf(rest)));
}

/** With many rules' terms as one. The score sheet keeps them apart. @param {Term[]} terms */
export function shortened(terms) {
  const rules = terms.filter(({ kind }) => kind === "rule");
  if (rules.length < 2 || rules.map(({ label }) => label).join(", ").length <= ROOM) return terms;
  const all = { ...rules[0], label: gettext("House rules"), points: total(rules) };
  return terms
    .map((term) => (term === rules[0] ? all : term))
    .filter((term) => !rules.includes(term));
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
