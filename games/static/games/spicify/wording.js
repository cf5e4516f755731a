// A card's words in one language, with the players' names in them.
import { el } from "../../web/js/dom.js";
import { gettext } from "../../web/js/i18n.js";
import { baseOf, bestLanguage } from "../../web/js/languages.js";

/** @import { Card } from "./types.js" */
/** @typedef {{drawer?: string, partner?: string}} Names */
/** @typedef {{text: string, language?: string}} Words */

/** They must be in the card's language, and gettext knows only the page's.
 * @type {Record<string, Required<Names>>} */
const STAND_INS = {
  en: { drawer: "the drawer", partner: "your partner" },
  it: { drawer: "chi pesca", partner: "l’altra persona" },
  de: { drawer: "die ziehende Person", partner: "dein Gegenüber" },
  es: { drawer: "quien roba", partner: "tu pareja" },
  fr: { drawer: "qui pioche", partner: "ton binôme" },
};

/** The challenge and the forfeit. Whatever is not translated stays in the original.
 * @param {Pick<Card, "text"> & Partial<Card>} card @param {string[]} [wanted]
 * @returns {{challenge: Words, forfeit: Words, isTranslated: boolean}} */
export function wordingOf({ text, penalty_text, language, translations = {} }, wanted) {
  const code = bestLanguage(translations, language, wanted);
  const words = translations[code] || {};
  const challenge = code ? { text: words.text, language: code } : { text, language };
  const standard = { text: gettext("Answer one question from the table, truthfully.") };
  const own = words.penalty_text
    ? { text: words.penalty_text, language: code }
    : { text: penalty_text || "", language };
  return { challenge, forfeit: penalty_text ? own : standard, isTranslated: code !== "" };
}

/** A name is a `bdi`, so that it has no say in the sentence's direction.
 * @param {Words} words @param {Names} [names] */
export function named({ text, language }, names = {}) {
  const spoken = baseOf(language || document.documentElement.lang);
  const standIns = STAND_INS[spoken] || STAND_INS[document.documentElement.lang] || STAND_INS.en;
  return text.split(/\{(drawer|partner)\}/).map((piece, at, pieces) => {
    if (at % 2 === 0) return piece;
    const role = /** @type {keyof Names} */ (piece);
    const before = at === 1 ? `. ${pieces[0]}` : pieces[at - 1];
    const opens = /[.!?]\s+[¡¿“"«]?$/.test(before);
    const standIn = standIns[role].replace(/^./, (first) => (opens ? first.toUpperCase() : first));
    return el("bdi", {}, names[role] || standIn);
  });
}

/** @param {Words} words @param {Names} [names] */
export function namedText(words, names) {
  return el("p", {}, ...named(words, names)).textContent || "";
}

/** @param {"p" | "q" | "span"} tag @param {import("../../web/js/dom.js").Attributes} attributes
 * @param {Words} words @param {Names} [names] */
export function wordsIn(tag, attributes, words, names) {
  return el(tag, { ...attributes, lang: words.language, dir: "auto" }, ...named(words, names));
}

/** @param {import("../../web/js/types.js").Room} room
 * @param {number | null} drawer @param {number | null} partner @returns {Names} */
export function namesOf(room, drawer, partner) {
  const [first, second] = [drawer, partner].map((seat) => (seat === null ? "" : room.name(seat)));
  return { drawer: first, partner: second };
}
