import { el } from "../../web/js/dom.js";
import { gettext, signed } from "../../web/js/i18n.js";
import { labelIn } from "../../web/js/languages.js";
import { playerName } from "../../web/js/people.js";
import { picture } from "./cards.js";

/** @import { Result, Room } from "../../web/js/types.js" */

/** @param {Result} result */
export function ending({ reason }) {
  if (reason === "two_trophies") return gettext("A second trophy wins the game outright.");
  if (reason === "last_trophy") return gettext("The third trophy is gone, so the points decide.");
  if (reason === "worlds_end") return gettext("World’s End has come, so the points decide.");
  return gettext("The game was ended early, with the points as they stood.");
}

/** @param {Result} result @param {Room} room */
export function breakdown(result, room) {
  /** @type {Record<string, number>[]} */
  const rows = result.breakdown;
  const terms = Object.entries({
    won: gettext("Cards won"),
    trophies: gettext("Trophies"),
    hand: gettext("In hand"),
    ...(rows.some((row) => "rules" in row) && { rules: gettext("House rules") }),
    ...(rows.some((row) => row.correction) && { correction: gettext("Correction") }),
  });
  const heads = [gettext("Player"), ...terms.map(([, title]) => title), gettext("Total")];
  const lines = rows.map((row) => {
    const points = terms.map(([term]) => row[term] || 0);
    return line(playerName(room, Number(row.seat)), points);
  });
  const pictures = [null, picture("paw"), picture("trophy"), picture("hand")];
  const cells = heads.map((title, at) =>
    el("th", { scope: "col", title }, pictures[at], el("span", {}, title)),
  );
  const head = el("tr", {}, ...cells);
  const table = el(
    "table",
    { class: "data spicy-sheet" },
    el("thead", {}, head),
    el("tbody", {}, ...lines),
  );
  return el("div", { class: "stack" }, table, ruleLines(result, room));
}

/** A line for each invented rule, with what it gave each player.
 * @param {Result} result @param {Room} room */
function ruleLines(result, room) {
  /** @type {Map<string, HTMLElement[]>} */
  const byRule = new Map();
  for (const { seat, rule_terms } of result.breakdown)
    for (const { label, points } of rule_terms || []) {
      const share = el("span", {}, el("bdi", {}, playerName(room, seat)), " ", signed(points));
      byRule.set(label, [...(byRule.get(label) || []), share]);
    }
  if (!byRule.size) return null;
  const lines = [...byRule].map(([label, shares]) =>
    el("li", {}, el("b", {}, labelIn(label, room.snapshot.view)), ...shares),
  );
  return el("ul", { class: "spicy-rule-lines", "aria-label": gettext("House rules") }, ...lines);
}

/** @param {string} name @param {number[]} points */
function line(name, points) {
  const total = points.reduce((sum, term) => sum + term);
  return el(
    "tr",
    {},
    el("th", { scope: "row" }, name),
    ...points.map((term) => el("td", {}, signed(term))),
    el("td", {}, el("b", {}, total > 0 ? String(total) : signed(total))),
  );
}

/** @param {Result} result @param {Room} room */
export function course(result, room) {
  /** @type {{seat: number, points: number[]}[]} */
  const lines = result.course;
  return lines.map(({ seat, points }) => ({ label: playerName(room, seat), tone: seat, points }));
}
