// The table of a game that brings none: its view as a list, and a form for each offer.
import { el, panel } from "../dom.js";
import { field, form, select } from "../forms.js";

/** @import { GameModule, Json, Room } from "../types.js" */

/** @param {Json} value @returns {string} */
function inWords(value) {
  return typeof value === "string" ? value.replace(/_/g, " ") : JSON.stringify(value);
}

/** @param {Json} offer @param {Room} room */
function offerForm({ choices = {}, ...action }, room) {
  const fields = Object.entries(choices).map(([name, values]) => {
    const options = values.map((/** @type {Json} */ each) => [JSON.stringify(each), inWords(each)]);
    return field(inWords(name), select(options, "", { name }));
  });
  /** @param {FormData} data */
  function send(data) {
    const chosen = [...data].map(([name, value]) => [name, JSON.parse(String(value))]);
    return room.act({ ...action, ...Object.fromEntries(chosen) });
  }
  const key = JSON.stringify([action, choices]);
  return el("div", { "data-key": key }, form(inWords(action.type), send, ...fields));
}

/** @type {GameModule} */
export const plainTable = {
  draw({ view: { log, ...view }, actions }, room) {
    const lines = Object.entries(view).map(([name, value]) =>
      el("p", {}, el("b", {}, `${inWords(name)}: `), inWords(value)),
    );
    const clock = el("span", { class: "clock", "data-clock": true, hidden: true });
    const forms = actions.map((offer) => offerForm(offer, room));
    return [panel(room.game.name, clock, ...lines, ...forms)];
  },
  describe: ({ type, seat }, room) =>
    (typeof seat === "number" ? `${room.name(seat)}: ` : "") + inWords(type),
};
