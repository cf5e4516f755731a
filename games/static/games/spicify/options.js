// What goes with a yes: one's own garments, and the organiser's bonuses.

import { button, el, pressable } from "../../web/js/dom.js";
import { pill } from "../../web/js/forms.js";
import { gettext, ngettext, signed } from "../../web/js/i18n.js";
import { get } from "../../web/js/values.js";
import { find } from "../elements.js";
import { sharesScreen } from "./one-screen.js";
import { total } from "./terms.js";
import { bonusWords } from "./words.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Offer, View } from "./types.js" */
/** @typedef {{garments?: number, bonuses?: string[]}} Options */

/** What a yes with these options puts at stake.
 * @param {Offer} offer @param {View} view @param {Options} chosen */
export function stakeOf({ stakes }, view, { garments = 0, bonuses = [] }) {
  const stake = stakes && stakes.base.find((entry) => entry.garments === garments);
  const base = get(stake, "points") || 0;
  const ticked = view.bonuses.filter(({ label }) => bonuses.includes(label));
  return Math.max(0, base + total(ticked));
}

/** Controls that write what is chosen into `chosen`.
 * @param {Offer} offer @param {View} view @param {Options} chosen @param {Room} room */
export function optionControls({ choices: { garments }, optional }, view, chosen, room) {
  const allowed = optional ? optional.bonuses : [];
  // On a screen that both see, a choice that was missing or greyed would show somebody's limit.
  const showsAll = sharesScreen(room.snapshot);
  const bonuses = view.bonuses.filter(
    ({ label }) => allowed.includes(label) || (showsAll && view.phase === "decide"),
  );
  return [
    garments && (showsAll || garments.length > 1) && garmentStepper(garments, chosen, room),
    bonuses.length > 0 && bonusTicks(bonuses, allowed, chosen, room),
  ];
}

/** On a short screen the controls lie behind the answers, so this stands beside the yes.
 * @param {unknown[]} controls As `optionControls` gives them. */
export function signpost([garments, bonuses]) {
  const names = [garments && gettext("Your clothing"), bonuses && gettext("Bonuses")];
  const words = names.filter(Boolean).join(" · ");
  function show() {
    const extras = find("extras");
    if (extras) extras.scrollIntoView({ block: "end" });
  }
  return words && button(words, show, { icon: "pencil", kind: "quiet spicify-signpost" });
}

/** @param {number} count */
function garmentWords(count) {
  if (count === 0) return gettext("As the card says");
  if (count > 0)
    return ngettext("%(count)s more garment off", "%(count)s more garments off", count);
  return ngettext("%(count)s garment kept on", "%(count)s garments kept on", -count);
}

/** @param {number[]} allowed @param {Options} chosen @param {Room} room */
function garmentStepper(allowed, chosen, room) {
  const count = chosen.garments || 0;
  /** @param {string} words @param {number} next */
  function step(words, next) {
    function onclick() {
      if (allowed.includes(next)) chosen.garments = next;
      room.redraw();
    }
    const isOff = !allowed.includes(next) && !(next > count && sharesScreen(room.snapshot));
    const looks = { class: "button quiet", "aria-disabled": String(isOff) };
    return pressable({ ...looks, "data-repeats": true }, onclick, el("span", {}, words));
  }
  return el(
    "div",
    { class: "spicify-stepper", role: "group", "aria-label": gettext("Your clothing") },
    step(gettext("Wear more"), count - 1),
    el("output", {}, garmentWords(count)),
    step(gettext("Wear less"), count + 1),
  );
}

/** @param {View["bonuses"]} bonuses @param {string[]} allowed @param {Options} chosen @param {Room} room */
function bonusTicks(bonuses, allowed, chosen, room) {
  const ticks = bonuses.map(({ label, points }) => {
    const input = { value: label, checked: chosen.bonuses && chosen.bonuses.includes(label) };
    return pill(input, bonusWords(label, room.snapshot.view), " ", el("b", {}, signed(points)));
  });
  /** @param {{currentTarget: Element}} event */
  function onchange({ currentTarget: group }) {
    const boxes = [...group.querySelectorAll("input")];
    for (const box of boxes) if (!allowed.includes(box.value)) box.checked = false;
    const ticked = boxes.filter(({ checked }) => checked);
    chosen.bonuses = ticked.map(({ value }) => value);
    room.redraw();
  }
  const legend = el("legend", { class: "sr-only" }, gettext("Bonuses"));
  return el("fieldset", { class: "choices", onchange }, legend, ...ticks);
}
