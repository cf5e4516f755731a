import { el } from "../../web/js/dom.js";
import { gettext } from "../../web/js/i18n.js";
import { playerName } from "../../web/js/people.js";
import { get, lastOf } from "../../web/js/values.js";
import { box, named } from "../elements.js";
import { captionOf } from "./board.js";
import { repeat, trophy } from "./cards.js";
import { offerOf } from "./offers.js";
import { tally } from "./seats.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Game } from "./types.js" */

/** Whose turn it is, what you can do, and your own tally.
 * @param {Game} game @param {Room} room */
export function status(game, room) {
  const me = game.view.players.find(({ seat }) => seat === game.you);
  const setback = setbackOf(game);
  const mine = me ? [repeat({ class: "spicy-trophies" }, me.trophies, trophy), ...tally(me)] : [];
  return box(
    offerOf(game, "play") ? "spicy-status inline mine" : "spicy-status inline",
    box(
      "grow",
      named("h2", "headline", headlineOf(game, room)),
      named("p", "advice", !setback && adviceOf(game, room)),
      el("p", { class: "spicy-setback", "data-part": "setback" }, setback),
    ),
    el("span", { class: "clock", "data-clock": "turn" }),
    el(
      "div",
      { class: "spicy-mine inline", "data-part": "mine", "data-seat": me && me.seat },
      ...mine,
    ),
    el("p", { "data-hint": true }),
  );
}

/** Why your latest move became a pass that you did not choose. @param {Game} game */
function setbackOf({ view, you }) {
  const latest = lastOf(view.log.filter(({ seat }) => seat === you));
  if (!latest || latest.type !== "pass" || view.phase === "over") return "";
  /** @type {Record<string, string>} */
  const reasons = {
    unannounced: gettext("You did not announce your last card, so it came back and you drew one."),
    illegal_claim: gettext("Your claim did not fit, so your card came back and you drew one."),
    timeout: gettext("Your time ran out, so you drew a card."),
    skipped: gettext("You were skipped, so you drew a card."),
  };
  return reasons[latest.why || ""] || "";
}

/** @param {Game} game @param {Room} room */
export function headlineOf({ view, you, status }, room) {
  if (status === "paused") return gettext("Paused");
  if (view.phase === "over") return gettext("Game over");
  if (view.phase === "turn") {
    const name = playerName(room, view.turn);
    return view.turn === you ? gettext("Your turn") : gettext("%(name)s’s turn", { name });
  }
  if (get(view.top, "seat") === you) return gettext("Keep a straight face");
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
  return gettext("%(name)s is next.", { name: playerName(room, view.turn) });
}
