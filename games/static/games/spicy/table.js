import { el } from "../../web/js/dom.js";
import { announce } from "../../web/js/feedback.js";
import { gettext } from "../../web/js/i18n.js";
import { box } from "../elements.js";
import { centre, fuse } from "./board.js";
import { choiceOf } from "./choice.js";
import { frameTable } from "./framing.js";
import { hint } from "./hints.js";
import { actOut, beforeVerdict, moment, REVEAL_MS, sceneMs } from "./moments.js";
import { reactions } from "./reactions.js";
import { breakdown, course, ending } from "./result.js";
import { seats } from "./seats.js";
import { headlineOf } from "./status.js";
import { story } from "./story.js";
import { tray } from "./tray.js";
import { describe } from "./words.js";

/** @import { GameModule, Room } from "../../web/js/types.js" */
/** @import { Game } from "./types.js" */

/** @param {Game} latest @param {Room} room */
function draw(latest, room) {
  const game = beforeVerdict(latest, room);
  const { view } = game;
  const choice = choiceOf(game, room);
  const felt = box("spicy-felt", seats(game, room), centre(view, room));
  const clock = el("span", { class: "clock-bar", "data-clock": "hold last_card" });
  const board = el(
    "section",
    { class: "spicy-board stage stack tight", "aria-label": gettext("The table") },
    box("spicy-scenery stack tight", fuse(view), felt, moment(room)),
    el("div", { class: "spicy-hold", "aria-hidden": true }, clock),
    reactions(game, room),
  );
  const attributes = {
    class: view.players.some(({ seat }) => seat === game.you)
      ? "spicy stack"
      : "spicy stack watching",
    "data-version": game.version,
    "data-phase": view.phase,
    // The claims go when the turn does. The hand is the nearest place that stays.
    "data-refocus": choice.held ? "[name=card]:checked" : "[name=card]",
  };
  return [el("div", attributes, board, tray(game, choice, room))];
}

/** @param {Game} game @param {Game | null} previous @param {Room} room */
function react(game, previous, room) {
  const headline = headlineOf(game, room);
  const isNews = !previous || headline !== headlineOf(previous, room);
  if (game.view.phase === "turn" && isNews) announce(headline);
  // A scene asks for a redraw, which must wait for this one to finish.
  queueMicrotask(() => actOut(game, previous, room));
  frameTable(room);
}

/** @type {GameModule} */
export default {
  draw,
  react,
  describe,
  ending,
  breakdown,
  course,
  story,
  sceneMs,
  hint,
  whoStarts: () =>
    gettext(
      "The youngest starts. Choose them with the button beside their name, or leave it to chance.",
    ),
  isMyTurn: ({ view, you }) => view.phase === "turn" && view.turn === you,
  finaleMs: REVEAL_MS,
};
