// What goes with a yes: one's own garments, and the organiser's bonuses.
import { button, el, setText } from "../../web/js/dom.js";
import { gettext, ngettext, signed } from "../../web/js/i18n.js";
import { bonusWords } from "./words.js";

/** @import { Offer, View } from "./types.js" */
/** @typedef {{garments?: number, bonuses?: string[]}} Options */

/** Controls that write what is chosen into `chosen`.
 * @param {Offer} offer @param {View} view @param {Options} chosen */
export function optionControls({ choices: { garments }, optional }, view, chosen) {
  if (garments) chosen.garments = 0;
  return [
    garments && garments.length > 1 && garmentStepper(garments, chosen),
    optional && bonusTicks(view, chosen),
  ];
}

/** @param {number} count */
function garmentWords(count) {
  if (count === 0) return gettext("As the card says");
  if (count > 0)
    return ngettext("%(count)s more garment off", "%(count)s more garments off", count);
  return ngettext("%(count)s garment kept on", "%(count)s garments kept on", -count);
}

/** @param {number[]} allowed @param {Options} chosen */
function garmentStepper(allowed, chosen) {
  const reading = el("output");
  const more = button(gettext("Wear more"), () => step(-1), { kind: "quiet" });
  const less = button(gettext("Wear less"), () => step(1), { kind: "quiet" });
  /** @param {number} change */
  function step(change) {
    const count = (chosen.garments ?? 0) + change;
    if (!allowed.includes(count)) return;
    chosen.garments = count;
    setText(reading, garmentWords(count));
    more.setAttribute("aria-disabled", String(!allowed.includes(count - 1)));
    less.setAttribute("aria-disabled", String(!allowed.includes(count + 1)));
  }
  step(0);
  const group = { class: "spicify-stepper", role: "group", "aria-label": gettext("Your clothing") };
  return el("div", group, more, reading, less);
}

/** @param {View} view @param {Options} chosen */
function bonusTicks({ bonuses }, chosen) {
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
  });
  return group;
}
