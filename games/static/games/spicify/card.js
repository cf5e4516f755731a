// The card's face. The table, the admin's preview and a guest's preview all draw it from here.

import { box, el, icon } from "../../web/js/dom.js";
import { gettext, signed } from "../../web/js/i18n.js";
import { orElse } from "../../web/js/values.js";
import {
  clothingLevels,
  heatWords,
  partnerWords,
  pickWords,
  symbol,
  timerWords,
} from "./symbols.js";
import { namedText, wordingOf, wordsIn } from "./wording.js";

/** @import { Card, Heat, View } from "./types.js" */
/** @typedef {Partial<Pick<View, "couple" | "forfeit" | "modifiers" | "uses_clothes">>} Circumstances */
/** Without `wanted`, a card is in the original.
 * @typedef {{names?: import("./wording.js").Names, wanted?: string[], second?: string, toggle?: Element}} Reading */

/** @param {Card} card @param {Circumstances} [circumstances] @param {Reading} [reading] */
export function cardFace(card, circumstances = {}, reading = {}) {
  const { forfeit, uses_clothes = true } = circumstances;
  const points = el("b", {}, signed(forfeit ? -card.penalty : card.reward));
  return frame(
    card.heat,
    box(
      "spicify-card-head",
      forfeit ? heading("forfeit", gettext("Forfeit")) : heading(card.heat, heatWords(card.heat)),
      !forfeit && uses_clothes && clothing(card),
      el("span", { class: "spicify-card-points" }, points),
    ),
    !forfeit && ruleWords(card) && el("p", { class: "spicify-card-rule" }, ruleWords(card)),
    ...texts(card, forfeit ? "forfeit" : "challenge", reading),
    reading.toggle,
    !forfeit && topics(card),
    !forfeit && el("ul", { class: "spicify-card-symbols" }, ...symbols(card, circumstances)),
    !forfeit && foot(card, reading),
  );
}

/** @param {Heat} heat @param {string} note */
export function coveredCard(heat, note) {
  return frame(
    heat,
    box("spicify-card-head", heading(heat, heatWords(heat))),
    el("p", { class: "spicify-card-cover" }, symbol(heat), note),
  );
}

/** @param {Card} card @param {Reading} [reading] */
export function forfeitText(card, { wanted = [], names } = {}) {
  return namedText(wordingOf(card, wanted).forfeit, names);
}

/** @param {Card} card @param {"challenge" | "forfeit"} part @param {Reading} reading */
function texts(card, part, { wanted = [], second, names }) {
  const first = wordingOf(card, wanted)[part];
  const other = second ? wordingOf(card, [second])[part] : first;
  const shown = other.text === first.text ? [first] : [first, other];
  const length = lengthOf(shown.map((words) => namedText(words, names)).join(""));
  return shown.map((words, at) => {
    const looks = at ? "spicify-card-text spicify-card-second" : "spicify-card-text";
    return wordsIn("p", { class: looks, "data-length": length }, words, names);
  });
}

/** @param {Heat} heat @param {import("../../web/js/dom.js").Child[]} content */
function frame(heat, ...content) {
  const watermark = symbol(heat, "spicify-card-watermark");
  return el("div", { class: "spicify-card", "data-heat": heat }, watermark, ...content);
}

/** @param {string} name @param {string} words */
function heading(name, words) {
  return el("span", { class: "spicify-card-heat" }, symbol(name), words);
}

/** @param {string} text */
function lengthOf(text) {
  if (text.length > 600) return "longest";
  if (text.length > 260) return "long";
  return text.length > 120 ? "medium" : "short";
}

/** At the top, where it is seen before any yes. @param {Card} card */
function clothing({ clothes, written_clothes = clothes }) {
  const words = clothingLevels()[written_clothes];
  return el("span", { class: "spicify-chip" }, symbol(`clothes-${written_clothes}`), words);
}

/** The chip stays true to the card's words, and this says how the table plays it. @param {Card} card */
function ruleWords({ clothes, written_clothes = clothes }) {
  const level = clothingLevels()[clothes];
  return written_clothes > clothes ? gettext("House rule: play it as “%(level)s”.", { level }) : "";
}

/** The card as it is read out. @param {Card} card @param {Reading} [reading] */
export function spokenCard(card, { wanted = [], names } = {}, usesClothes = true) {
  const text = namedText(wordingOf(card, wanted).challenge, names);
  if (!usesClothes) return text;
  const level = clothingLevels()[orElse(card.written_clothes, card.clothes)];
  return `${text} (${level}) ${ruleWords(card)}`.trim();
}

/** @param {Card} card */
function topics({ topics: names }) {
  return names.length > 0 && el("p", { class: "spicify-card-topics" }, names.join(" · "));
}

/** @param {Card} card @param {Circumstances} circumstances */
function symbols(card, circumstances) {
  return [
    ...partnerSymbols(card, circumstances),
    card.seconds ? chip("timer", timerWords(card.seconds)) : null,
    card.own && el("li", { class: "spicify-chip" }, icon("pencil"), gettext("This table’s own")),
  ];
}

/** @param {Card} card @param {Circumstances} circumstances */
function partnerSymbols({ partner, pick }, { couple, modifiers }) {
  if (partner === "none") return [chip(partner, partnerWords(partner))];
  if (couple) return [chip("either", gettext("Together"))];
  if (!modifiers) return [chip(partner, partnerWords(partner)), chip(pick, pickWords(pick))];
  return [
    modifier(modifiers.sex, partnerWords(modifiers.sex)),
    modifier(modifiers.pick, pickWords(modifiers.pick)),
  ];
}

/** @param {string} name @param {string} words */
function chip(name, words) {
  return el("li", { class: "spicify-chip" }, symbol(name), words);
}

/** @param {string} name @param {string} words */
function modifier(name, words) {
  const label = el("span", {}, el("small", {}, gettext("Modifier")), " ", words);
  return el("li", { class: "spicify-chip spicify-modifier" }, symbol(name), label);
}

/** @param {Card} card @param {Reading} reading */
function foot(card, { wanted = [], names }) {
  const costs = [
    gettext("Forfeit %(points)s", { points: signed(-card.penalty) }),
    gettext("Refuse %(points)s", { points: signed(-card.refusal) }),
  ];
  return box(
    "spicify-card-foot",
    el("p", { class: "spicify-card-costs" }, ...costs.map((cost) => el("span", {}, cost))),
    wordsIn("p", {}, wordingOf(card, wanted).forfeit, names),
  );
}
