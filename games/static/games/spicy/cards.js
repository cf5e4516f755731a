import { el } from "../../web/js/dom.js";
import { gettext } from "../../web/js/i18n.js";

const ORDER = ["chili", "wasabi", "pepper", "wild"];

/** A wild's number is NaN. @param {string} card */
function split(card) {
  const [spice = "", number] = card.split("-");
  return { spice, number: Number(number) };
}

/** @param {string} card */
export function cardName(card) {
  const { spice, number } = split(card);
  if (card === "wild-spice") return gettext("Spice wild");
  if (card === "wild-number") return gettext("Number wild");
  if (spice === "chili") return gettext("Chili %(number)s", { number });
  if (spice === "wasabi") return gettext("Wasabi %(number)s", { number });
  return gettext("Pepper %(number)s", { number });
}

/** @param {string[]} cards */
export function sorted(cards) {
  const rank = (/** @type {string} */ card) => ORDER.indexOf(split(card).spice);
  return [...cards].sort(
    (a, b) => rank(a) - rank(b) || a.localeCompare(b, "en", { numeric: true }),
  );
}

/** The higher the number, the hotter the cat. @param {string} card */
export function cardFace(card) {
  const { spice, number } = split(card);
  const attributes = { class: "spicy-card", "aria-hidden": true };
  if (spice === "wild") {
    const index = el("b", {}, card === "wild-number" && "1–10");
    return el("span", { ...attributes, "data-spice": card }, index);
  }
  const mood = number < 4 ? "mild" : number < 8 ? "hot" : "blazing";
  const index = el("b", {}, String(number));
  return el("span", { ...attributes, "data-spice": spice, "data-mood": mood }, index);
}

/** @param {Record<string, string | number>} [style] */
export function cardBack(style) {
  return el("span", { class: "spicy-back", style });
}

/** @param {string} claim @param {"said" | ""} [kind] `said` is a speech bubble.
 * @param {string} [note] */
export function claimChip(claim, kind = "", note = "") {
  const { spice, number } = split(claim);
  const attributes = { class: `spicy-claim ${kind}`, "data-spice": spice, "aria-hidden": true };
  return el("span", attributes, String(number), note && el("small", {}, note));
}

/** @param {"hand" | "paw" | "trophy" | "worlds-end"} name */
export function picture(name) {
  return el("span", { class: `spicy-icon ${name}` });
}

export const trophy = () => picture("trophy");

/** @param {import("../../web/js/dom.js").Attributes} attributes
 * @param {number} count @param {(index: number) => Node} draw */
export function repeat(attributes, count, draw) {
  const items = Array.from({ length: count }, (_, index) => draw(index));
  return el("span", { ...attributes, style: { "--count": count } }, ...items);
}
