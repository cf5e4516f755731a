// The cards that this phone was shown, for its score sheet. The server keeps no such history.
import { recall, remember } from "../../web/js/storage.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Card, Snapshot } from "./types.js" */
/** @typedef {{game: string, forgotten: number, cards: Record<number, Card | null>}} Seen By turn, from 0. Null is never to be shown. */

// It lasts as long as the tab, and holds one game.
const KEY = "draft.cards";

/** Any card may be the work of somebody who has since asked to be forgotten, so then all go.
 * @param {Pick<Snapshot, "code" | "game_number" | "forgotten_seats">} snapshot @returns {Seen} */
function seenIn({ code, game_number, forgotten_seats }) {
  const fresh = { game: `${code}.${game_number}`, forgotten: forgotten_seats.length, cards: {} };
  const kept = recall(KEY, fresh);
  if (kept.game === fresh.game && kept.forgotten === fresh.forgotten) return kept;
  remember(KEY, null);
  return fresh;
}

/** @param {Snapshot} snapshot As drawn, so with any hold. @param {Room} room */
export function noteCard(snapshot, room) {
  const { card, covered, hold, turns_played: turn } = snapshot.view;
  if (room.tv) return;
  const seen = seenIn(snapshot);
  if (!card || (hold && hold !== "shared")) return;
  // On a shared phone, a card that was covered for anyone stays off the sheet.
  seen.cards[turn] = covered || seen.cards[turn] === null ? null : card;
  remember(KEY, seen);
}

/** @param {Room} room */
export function cardsSeen(room) {
  return seenIn(room.snapshot).cards;
}
