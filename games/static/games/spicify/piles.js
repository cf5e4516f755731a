import { el, part } from "../../web/js/dom.js";
import { redraw } from "../../web/js/room/redraw.js";
import { heatWords, symbol } from "./symbols.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Heat, Offer, Update } from "./types.js" */

/** @type {Heat[]} */
const HEATS = ["cold", "hot"];

/** The drawing team's piles. @param {HTMLElement} table @param {Room} room @returns {Update} */
export function mountPiles(table, room) {
  const node = part(table, "piles");
  return ({ view, actions }) => {
    const team = view.teams.find(({ seats }) => seats.includes(view.drawer ?? -1));
    const offer = actions.find(({ type }) => type === "draw");
    const heats = HEATS.filter((heat) => team?.piles[heat]);
    redraw(node, [team?.piles, offer], () =>
      heats.map((heat) => pile(heat, team?.piles[heat] ?? 0, offer, room)),
    );
  };
}

/** Tapping a pile is a short cut. The buttons below do the same, and serve the keyboard.
 * @param {Heat} heat @param {number} count @param {Offer | undefined} offer @param {Room} room */
function pile(heat, count, offer, room) {
  const node = el(
    "p",
    { class: "spicify-pile", "data-heat": heat, "data-depth": Math.min(count, 3) },
    symbol(heat),
    el("span", {}, heatWords(heat)),
    " ",
    el("b", {}, String(count)),
  );
  if (offer) {
    node.classList.add("is-ready");
    node.addEventListener("click", () => room.act({ type: "draw", at: offer.at, heat }, node));
  }
  return node;
}
