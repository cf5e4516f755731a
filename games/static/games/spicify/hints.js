import { gettext } from "../../web/js/i18n.js";

/** @import { Snapshot } from "./types.js" */

/** @param {Snapshot} snapshot */
export function hint({ view, actions }) {
  const draw = actions.find(({ type }) => type === "draw");
  const heats = (draw && draw.choices.heat) || [];
  const hints = {
    draw:
      heats.length > 1
        ? gettext("Cold cards are gentler. Hot ones ask more, and pay more.")
        : gettext("Draw a card and read it first. You never have to do it."),
    accept: gettext("Rather not? The forfeit at the card’s foot is the middle way."),
    pick: gettext("Whoever is picked is only asked. They can say no."),
    join: view.couple
      ? gettext("Join in and you both score. If the card feels wrong, veto it for free.")
      : gettext("Join in and your team scores too."),
    veto: gettext("Not comfortable with a card? Anyone can veto it, at any moment."),
  };
  const found = Object.entries(hints).find(([id]) => actions.some(({ type }) => type === id));
  return found ? { id: found[0], text: found[1] } : null;
}
