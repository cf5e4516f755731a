// What goes with a yes: one's own garments, and the organiser's bonuses.
import { button, el, setText } from "../../web/js/dom.js";
import { gettext, ngettext, signed } from "../../web/js/i18n.js";
import { total } from "./terms.js";
import { bonusWords } from "./words.js";

/** @import { Offer, View } from "./types.js" */
/** @typedef {{garments?: number, bonuses?: string[]}} Options */

/** What a yes with these options puts at stake.
 * @param {Offer} offer @param {View} view @param {Options} chosen */
export function stakeOf({ stakes }, view, { garments = 0, bonuses = [] }) {
  const base = stakes?.base.find((entry) => entry.garments === garments)?.points ?? 0;
  const ticked = view.bonuses.filter(({ label }) => bonuses.includes(label));
  return Math.max(0, base + total(ticked));
}

/** Controls that write what is chosen into `chosen`, and then call `changed`.
 * @param {Offer} offer @param {View} view @param {Options} chosen @param {() => void} changed */
export function optionControls({ choices: { garments }, optional }, view, chosen, changed) {
  const bonuses = view.bonuses.filter(({ label }) => optional?.bonuses.includes(label));
  if (garments) chosen.garments = 0;
  return [
    garments && garments.length > 1 && garmentStepper(garments, chosen, changed),
    bonuses.length > 0 && bonusTicks(bonuses, chosen, changed),
  ];
}

/** @param {number} count */
function garmentWords(count) {
  if (count === 0) return gettext("As the card says");
  if (count > 0)
    return ngettext("%(count)s more garment off", "%(count)s more garments off", count);
  return ngettext("%(count)s garment kept on", "%(count)s garments kept on", -count);
}

/** @param {number[]} allowed @param {Options} chosen @param {() => void} changed */
function garmentStepper(allowed, chosen, changed) {
  const reading = el("output");
  const more = button(gettext("Wear more"), () => step(-1), { kind: "quiet" });
  const less = button(gettext("Wear less"), () => step(1), { kind: "quiet" });
  for (const node of [more, less]) node.toggleAttribute("data-repeats", true);
  /** @param {number} change */
  function step(change) {
    const count = (chosen.garments ?? 0) + change;
    if (!allowed.includes(count)) return;
    chosen.garments = count;
    setText(reading, garmentWords(count));
    more.setAttribute("aria-disabled", String(!allowed.includes(count - 1)));
    less.setAttribute("aria-disabled", String(!allowed.includes(count + 1)));
    if (change) changed();
  }
  step(0);
  const group = { class: "spicify-stepper", role: "group", "aria-label": gettext("Your clothing") };
  return el("div", group, more, reading, less);
}

/** @param {View["bonuses"]} bonuses @param {Options} chosen @param {() => void} changed */
function bonusTicks(bonuses, chosen, changed) {
  const ticks = bonuses.map(({ label, points }) =>
    el(
      "label",
      {},
      el("input", { type: "checkbox", value: label }),
      el("span", {}, bonusWords(label), " ", el("b", {}, signed(points))),
    ),
  );
  const legend = el("legend", { class: "sr-only" }, gettext("Bonuses"));
  const group = el("fieldset", { class: "choices" }, legend, ...ticks);
  group.addEventListener("change", () => {
    const ticked = [...group.querySelectorAll("input")].filter(({ checked }) => checked);
    chosen.bonuses = ticked.map(({ value }) => value);
    changed();
  });
  return group;
}
