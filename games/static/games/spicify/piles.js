import { el } from "../../web/js/dom.js";
import { box } from "../elements.js";
import { heatWords, symbol } from "./symbols.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Heat, Offer, Snapshot } from "./types.js" */

/** @type {Heat[]} */
const HEATS = ["cold", "hot"];

/** The drawing team's piles. @param {Snapshot} snapshot @param {Room} room */
export function piles({ view, actions }, room) {
  const counts = view.teams.find(({ seats }) => seats.includes(view.drawer ?? -1))?.piles;
  const offer = actions.find(({ type }) => type === "draw");
  const all = HEATS.map((heat) => (counts?.[heat] ? pile(heat, counts[heat], offer, room) : null));
  return box("spicify-piles", ...all);
}

/** Tapping a pile is a short cut. The buttons below do the same, and serve the keyboard.
 * @param {Heat} heat @param {number} count @param {Offer | undefined} offer @param {Room} room */
function pile(heat, count, offer, room) {
  const attributes = {
    class: offer ? "spicify-pile is-ready" : "spicify-pile",
    "data-key": `${heat} ${offer?.at}`,
    "data-heat": heat,
    "data-depth": Math.min(count, 3),
    onclick: (/** @type {{currentTarget: Element}} */ event) =>
      offer && room.act({ type: "draw", at: offer.at, heat }, event.currentTarget),
  };
  const words = [el("span", {}, heatWords(heat)), " ", el("b", {}, String(count))];
  return el("p", attributes, symbol(heat), ...words);
}
