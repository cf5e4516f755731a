// A couple with one phone between them. Both see the screen, so it must show neither's limits.
import { el } from "../../web/js/dom.js";
import { toast } from "../../web/js/feedback.js";
import { gettext } from "../../web/js/i18n.js";
import { recall, remember } from "../../web/js/storage.js";
import { lastOf } from "../../web/js/values.js";
import { outcomeWords } from "./words.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Heat, Snapshot, View } from "./types.js" */

const COVERED_KEY = "draft.covered-turn";

/** @param {Snapshot} snapshot */
export function sharesScreen({ view, me }) {
  return Boolean(view.couple) && me.carries.length > 1;
}

/** @param {string} name */
export function whoAnswers(name) {
  return el("p", { class: "spicify-answerer one-line" }, gettext("%(name)s answers", { name }));
}

/** Whether the turn crosses a limit of either of them. The page hears of one seat at a time, so it
 * remembers: tapping the other name must not uncover the card. @param {Snapshot} snapshot */
export function isBeyondEither({ code, game_number, status, you, awaited, actions, view }) {
  const turn = `${code}.${game_number}.${view.turns_played}`;
  const isAsked = status === "playing" && awaited.some((seat) => seat === you);
  const mayAnswer = actions.some(({ type }) => type !== "veto");
  if (!view.card) return false;
  if (view.covered || (isAsked && !mayAnswer)) remember(COVERED_KEY, turn);
  else if (mayAnswer) remember(COVERED_KEY, null);
  return recall(COVERED_KEY, "") === turn;
}

/** The piles that will be open once the card on the table is done. @param {View} view */
export function nextHeats({ teams, turns_left, turns_until_hot }) {
  /** @type {Heat[]} */
  const all = turns_left > 1 ? ["cold", "hot"] : [];
  return all.filter((heat) => teams[0].piles[heat] > 0).slice(0, turns_until_hot > 1 ? 1 : 2);
}

/** @type {{turn: number, heat: Heat} | null} */
let wanted = null;

/** One tap ends this turn, and draws for the next. Drawing commits nobody to anything.
 * @param {Room} room @param {number} at @param {Heat} heat @param {Element} pressed */
export async function finishAndDraw(room, at, heat, pressed) {
  if (pressed.hasAttribute("aria-busy")) return;
  wanted = { turn: room.snapshot.view.turns_played + 1, heat };
  if (!(await room.act({ type: "done", at }, pressed))) wanted = null;
}

/** Draws once the phone speaks for the next drawer. @param {Snapshot} snapshot @param {Room} room */
export function drawIfWanted({ status, view, actions }, room) {
  if (!wanted) return;
  const { turn, heat } = wanted;
  const offer = actions.find(({ type }) => type === "draw");
  if (offer || status !== "playing" || view.turns_played > turn) wanted = null;
  const ended = lastOf(view.log.filter(({ type }) => type === "ended"));
  if (!(offer && ended && view.turns_played === turn && offer.choices.heat.includes(heat))) return;
  if (ended.outcome !== "done" && ended.outcome !== "forfeit") return;
  toast(outcomeWords(ended, room), "good");
  room.act({ type: "draw", at: offer.at, heat });
}
