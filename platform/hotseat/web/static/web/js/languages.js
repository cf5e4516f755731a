// Which of the translations that people wrote is shown here.
import { recall } from "./storage.js";

const page = document.documentElement.lang;
// A deck may have a language that the interface lacks. A choice in the menu comes before it.
const OWN = document.cookie.includes("django_language=") ? [page] : [navigator.language, page];

export const TV_LANGUAGES = "tv-languages";

/** The best language for this device, with the one that was chosen for a TV first.
 * @param {boolean} [isTv] */
export function wantedLanguages(isTv) {
  const [first] = isTv ? recall(TV_LANGUAGES, [""]) : [];
  return first ? [first] : OWN;
}

/** Only a TV has one. */
export function secondLanguage() {
  return recall(TV_LANGUAGES, ["", ""])[1];
}

/** @param {string} code */
export function baseOf(code) {
  return code.toLowerCase().split("-")[0];
}

/** The code of the translation to show, or "" for the original.
 * @param {object | undefined} translations @param {string} [original] @param {string[]} [wanted] */
export function bestLanguage(translations, original = "", wanted = OWN) {
  const codes = Object.keys(translations || {}).sort();
  for (const each of wanted.map((code) => code.toLowerCase())) {
    if (each === original) return "";
    if (codes.includes(each)) return each;
    if (baseOf(each) === baseOf(original)) return "";
    const alike = codes.find((code) => baseOf(code) === baseOf(each));
    if (alike) return alike;
  }
  return "";
}

/** @typedef {{title?: string, description?: string, sets?: Record<string, string>}} Titles */
/** @typedef {{title: string, description: string, language: string, translations: Record<string, Titles>}} Titled */

/** @param {Titled} deck @returns {Titles} */
function titlesOf({ translations, language }) {
  return translations[bestLanguage(translations, language)] || {};
}

/** @param {Titled} deck */
export function titleOf(deck) {
  return titlesOf(deck).title || deck.title;
}

/** @param {Titled} deck */
export function descriptionOf(deck) {
  return titlesOf(deck).description || deck.description;
}

/** The language that `descriptionOf` is in. @param {Titled} deck */
export function descriptionLanguage(deck) {
  const { translations, language } = deck;
  return titlesOf(deck).description ? bestLanguage(translations, language) : language;
}

/** @param {Titled} deck @param {string} name */
export function setTitleOf(deck, name) {
  return new Map(Object.entries(titlesOf(deck).sets || {})).get(name);
}

/** A bonus's label or a rule's name, as the house rules translate it.
 * @param {string} name @param {{translations?: Record<string, Record<string, string>>}} view */
export function labelIn(name, { translations = {} }) {
  const names = translations[bestLanguage(translations, "", [page])] || {};
  return new Map(Object.entries(names)).get(name) || name;
}
