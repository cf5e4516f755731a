import { gettext } from "../../web/js/i18n.js";
import { offerOf } from "./offers.js";

/** @import { Game } from "./types.js" */

/** Advice for a first game, each when it first matters. @param {Game} game */
export function hint(game) {
  const { hand, top, phase } = game.view;
  const play = offerOf(game, "play");
  const canBeHonest = hand.some(
    (card) => play && play.choices.claim && play.choices.claim.includes(card),
  );
  const hints = [
    {
      id: "last-card",
      when: phase === "last_card" && offerOf(game, "challenge"),
      text: gettext("A last card takes a trophy unless it is caught. Two trophies win the game."),
    },
    {
      id: "announce",
      when: play && play.optional && play.optional.announce,
      text: gettext("At this table you must announce your last card, or it counts as a pass."),
    },
    {
      id: "challenge",
      when: offerOf(game, "allow") || (!play && offerOf(game, "challenge")),
      text: gettext("A lie? Say what is wrong. Whoever is right wins the stack."),
    },
    {
      id: "bluff",
      when: play && !canBeHonest,
      text: gettext("No card fits. Bluff with any card and a claim, or pass and draw one."),
    },
    {
      id: "climb",
      when: play && top,
      text: gettext("Claims keep the spice and go higher. Ticked cards fit without a bluff."),
    },
    {
      id: "open",
      when: play,
      text: gettext("Cards go face down, so you may lie. Ticked cards fit without a bluff."),
    },
    {
      id: "copy",
      when: offerOf(game, "copy"),
      text: gettext("You may copy this claim out of turn. If challenged, all of it must be true."),
    },
    {
      id: "tally",
      when: true,
      text: gettext("The paw counts the cards won: a point each. Cards in hand cost one."),
    },
  ];
  return hints.find(({ when }) => when) || null;
}
