import { gettext } from "../../web/js/i18n.js";
import { offerOf } from "./offers.js";

/** @import { Game } from "./types.js" */

/** Advice for a first game, each when it first matters. @param {Game} game */
export function hint(game) {
  const { hand, top, phase } = game.view;
  const play = offerOf(game, "play");
  const claims = (play && play.choices.claim) || [];
  const canBeHonest = hand.some((card) => claims.includes(card));
  if (phase === "last_card" && offerOf(game, "challenge"))
    return {
      id: "last-card",
      text: gettext("A last card takes a trophy unless it is caught. Two trophies win the game."),
    };
  if (play && play.optional && play.optional.announce)
    return {
      id: "announce",
      text: gettext("At this table you must announce your last card, or it counts as a pass."),
    };
  if (offerOf(game, "allow") || (!play && offerOf(game, "challenge")))
    return {
      id: "challenge",
      text: gettext("A lie? Say what is wrong. Whoever is right wins the stack."),
    };
  if (play && !canBeHonest)
    return {
      id: "bluff",
      text: gettext("No card fits. Bluff with any card and a claim, or pass and draw one."),
    };
  if (play && top)
    return {
      id: "climb",
      text: gettext("Claims keep the spice and go higher. Ticked cards fit without a bluff."),
    };
  if (play)
    return {
      id: "open",
      text: gettext("Cards go face down, so you may lie. Ticked cards fit without a bluff."),
    };
  if (offerOf(game, "copy"))
    return {
      id: "copy",
      text: gettext("You may copy this claim out of turn. If challenged, all of it must be true."),
    };
  return {
    id: "tally",
    text: gettext("The paw counts the cards won: a point each. Cards in hand cost one."),
  };
}
