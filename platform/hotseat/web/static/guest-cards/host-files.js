// A table's own cards as lines of text, and as a deck file.
import { ApiError } from "../web/js/api.js";
import { el } from "../web/js/dom.js";
import { gettext } from "../web/js/i18n.js";
import { tidy } from "./placeholders.js";

/** @import { OwnCard } from "./types.js" */

const MAX_FILE_BYTES = 1024 * 1024;

/** A pasted list loses its bullets and numbers. @param {string} typed @returns {OwnCard[]} */
export function fromLines(typed) {
  const lines = typed.split(/[\r\n]+/).map((line) => line.replace(/^\s*([-*•]|\d+[.)])\s+/, ""));
  return lines.map((line) => ({ text: tidy(line.trim()) })).filter(({ text }) => text);
}

/** @param {string} message */
const unreadable = (message) => new ApiError("unreadable", message, 422);

/** @param {File} file @returns {Promise<OwnCard[]>} */
export async function fromFile(file) {
  if (file.size > MAX_FILE_BYTES) throw unreadable(gettext("That file is larger than 1 MB."));
  const content = await file.text();
  if (/\.txt$/i.test(file.name)) return fromLines(content);
  const parsed = await new Response(content).json().catch(() => null);
  const listed = Array.isArray(parsed) ? parsed : parsed && parsed.cards;
  if (!Array.isArray(listed))
    throw unreadable(gettext("Choose a file that was saved here, or a .txt file."));
  return listed.map((entry, index) => {
    const card = typeof entry === "string" ? { text: entry } : entry;
    if (card && typeof card.text === "string" && Array.isArray(card.topics || [])) return card;
    throw unreadable(
      gettext("Card %(number)s of that file cannot be read.", { number: index + 1 }),
    );
  });
}

/** @param {OwnCard[]} cards */
export function saveFile(cards) {
  const content = JSON.stringify({ cards }, (_, value) => (value === null ? undefined : value), 2);
  const href = URL.createObjectURL(new Blob([content], { type: "application/json" }));
  el("a", { href, download: "hotseat-cards.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
