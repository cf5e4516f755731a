// The cards that this phone was shown, for its score sheet. The server keeps no such history.
import { recall, remember } from "../../web/js/storage.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Card, Snapshot } from "./types.js" */
/** @typedef {{game: string, cards: Record<number, Card | null>}} Seen By turn, from 0. Null is never to be shown. */

// It lasts as long as the tab, and holds one game.
const KEY = "draft.cards";

/** @param {Pick<Snapshot, "code" | "game_number">} snapshot @returns {Seen} */
function seenIn({ code, game_number }) {
  const fresh = { game: `${code}.${game_number}`, cards: {} };
  const kept = recall(KEY, fresh);
  return kept.game === fresh.game ? kept : fresh;
}

/** @param {Snapshot} snapshot As drawn, so with any hold. @param {Room} room */
export function noteCard(snapshot, room) {
  const { card, covered, hold, turns_played: turn } = snapshot.view;
  if (room.tv || !card || (hold && hold !== "shared")) return;
  const seen = seenIn(snapshot);
  // On a shared phone, a card that was covered for anyone stays off the sheet.
  seen.cards[turn] = covered || seen.cards[turn] === null ? null : card;
  remember(KEY, seen);
}

/** @param {Room} room */
export function cardsSeen(room) {
  return seenIn(room.snapshot).cards;
}
