import { part, setText } from "../../web/js/dom.js";
import { announce } from "../../web/js/feedback.js";
import { gettext } from "../../web/js/i18n.js";
import { captionOf } from "./board.js";
import { offerOf } from "./offers.js";
import { drawTally } from "./seats.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Game } from "./types.js" */

/** Whose turn it is, what you can do, and your own tally.
 * @param {HTMLElement} status @param {Game} game @param {Room} room */
export function drawStatus(status, game, room) {
  const me = game.view.players.find(({ seat }) => seat === game.you);
  status.classList.toggle("mine", Boolean(offerOf(game, "play")));
  const [heading, headline] = [part(status, "headline"), headlineOf(game, room)];
  if (game.view.phase === "turn" && heading.textContent !== headline) announce(headline);
  setText(heading, headline);
  setText(part(status, "advice"), adviceOf(game, room));
  if (me) drawTally(part(status, "mine"), me);
}

/** @param {Game} game @param {Room} room */
function headlineOf({ view, you }, room) {
  if (view.phase === "over") return gettext("Game over");
  if (view.phase === "turn") {
    const name = room.name(view.turn);
    return view.turn === you ? gettext("Your turn") : gettext("%(name)s’s turn", { name });
  }
  if (view.top?.seat === you) return gettext("Keep a straight face");
  return view.phase === "last_card" ? gettext("A trophy is at stake!") : gettext("Truth or bluff?");
}

/** @param {Game} game @param {Room} room */
function adviceOf(game, room) {
  const { view, you } = game;
  if (game.status !== "playing") return "";
  if (offerOf(game, "play")) return gettext("Pick a card, and say what it is.");
  if (offerOf(game, "allow")) return captionOf(view, room);
  if (offerOf(game, "challenge")) return gettext("You can still challenge.");
  if (view.phase === "turn") return gettext("Will they play or pass?");
  if (view.turn === you) return gettext("You are next.");
  return gettext("%(name)s is next.", { name: room.name(view.turn) });
}
