import { el, icon } from "../../web/js/dom.js";
import { ngettext } from "../../web/js/i18n.js";
import { orElse } from "../../web/js/values.js";
import { box } from "../elements.js";
import { heatWords, symbol } from "./symbols.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Heat, Offer, Snapshot } from "./types.js" */

/** @type {Heat[]} */
const HEATS = ["cold", "hot"];

/** The drawing team's piles. @param {Snapshot} snapshot @param {Room} room */
export function piles({ view, actions }, room) {
  const team = view.teams.find(({ seats }) => seats.includes(orElse(view.drawer, -1)));
  const counts = team && team.piles;
  const offer = actions.find(({ type }) => type === "draw");
  const wait = counts && counts.cold ? view.turns_until_hot : 0;
  const all = HEATS.map((heat) => {
    if (!(counts && counts[heat])) return null;
    return heat === "hot" && wait ? shutPile(wait) : pile(heat, counts[heat], offer, room);
  });
  return box("spicify-piles", ...all);
}

/** @param {number} turns */
function shutPile(turns) {
  const words = ngettext("in %(count)s turn", "in %(count)s turns", turns);
  const attributes = { class: "spicify-pile is-shut", "data-key": "shut", "data-heat": "hot" };
  return el(
    "p",
    attributes,
    icon("lock"),
    el("span", {}, heatWords("hot")),
    " ",
    el("small", {}, words),
  );
}

/** Tapping a pile is a short cut. The buttons below do the same, and serve the keyboard.
 * @param {Heat} heat @param {number} count @param {Offer | undefined} offer @param {Room} room */
function pile(heat, count, offer, room) {
  const attributes = {
    class: offer ? "spicify-pile is-ready" : "spicify-pile",
    "data-key": `${heat} ${offer && offer.at}`,
    "data-heat": heat,
    "data-depth": Math.min(count, 3),
    onclick: (/** @type {{currentTarget: Element}} */ event) =>
      offer && room.act({ type: "draw", at: offer.at, heat }, event.currentTarget),
  };
  const words = [el("span", {}, heatWords(heat)), " ", el("b", {}, String(count))];
  return el("p", attributes, symbol(heat), ...words);
}
