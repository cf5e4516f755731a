import { svg } from "../../web/js/dom.js";
import { gettext } from "../../web/js/i18n.js";

/** @import { Heat, PickSymbol, SexSymbol } from "./types.js" */

const SYMBOLS = new URL("symbols.svg", import.meta.url).pathname;

/** @param {string} name */
export function symbol(name, className = "spicify-symbol") {
  const drawing = svg("use", { href: `${SYMBOLS}#${name}` });
  return svg("svg", { class: className, "aria-hidden": true }, drawing);
}

/** @param {Heat} heat */
export function heatWords(heat) {
  return heat === "hot" ? gettext("Hot") : gettext("Cold");
}

/** @param {SexSymbol | "none"} partner */
export function partnerWords(partner) {
  return {
    none: gettext("Solo"),
    either: gettext("Any partner"),
    opposite: gettext("Opposite sex"),
    same: gettext("Same sex"),
  }[partner];
}

/** @param {PickSymbol} pick */
export function pickWords(pick) {
  return {
    choice: gettext("Drawer picks"),
    random: gettext("Random pick"),
    other_team: gettext("Other team picks"),
  }[pick];
}

export function clothingLevels() {
  return [
    gettext("Fully dressed"),
    gettext("Shirt off"),
    gettext("Underwear or swimwear"),
    gettext("Topless"),
    gettext("Nothing on"),
  ];
}

/** @param {number} seconds */
export function timerWords(seconds) {
  const [minutes, rest] = [Math.floor(seconds / 60), seconds % 60];
  const parts = [
    minutes > 0 && gettext("%(minutes)s min", { minutes }),
    rest > 0 && gettext("%(seconds)s s", { seconds: rest }),
  ];
  return parts.filter(Boolean).join(" ");
}
