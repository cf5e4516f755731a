// How this screen reads the card on the table: in which languages, and with whose names.
import { button } from "../../web/js/dom.js";
import { gettext } from "../../web/js/i18n.js";
import { secondLanguage, wantedLanguages } from "../../web/js/languages.js";
import { namesOf, wordingOf } from "./wording.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Reading } from "./card.js" */
/** @import { View } from "./types.js" */

/** A couple picks nobody, so the partner is known from the draw. @param {View} view */
function partnerIn({ couple, card, teams, drawer, partner }) {
  if (!(couple && card && card.partner !== "none")) return partner;
  const [other = null] = teams.flatMap(({ seats }) => seats).filter((seat) => seat !== drawer);
  return other;
}

/** @param {View} view @param {Room} room @returns {Reading} */
export function readingOf(view, room) {
  const { card, drawer, turns_played } = view;
  const [names, wanted] = [namesOf(room, drawer, partnerIn(view)), wantedLanguages(room.tv)];
  if (room.tv) return { names, wanted, second: secondLanguage() };
  if (!card || !wordingOf(card, wanted).isTranslated) return { names, wanted };
  // The next card is in one's own language again.
  const original = room.local("original", () => ({ of: "" }));
  const thisCard = `${turns_played} ${card.text}`;
  const isOriginal = original.of === thisCard;
  function flip() {
    original.of = isOriginal ? "" : thisCard;
    room.redraw();
  }
  const label = isOriginal ? gettext("Show the translation") : gettext("Show the original");
  const toggle = button(label, flip, { icon: "globe", kind: "quiet spicify-card-toggle" });
  // It keeps the focus as its label changes.
  toggle.dataset.key = "original";
  return { names, wanted: isOriginal ? [] : wanted, toggle };
}
