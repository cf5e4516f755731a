import { el, setText } from "../../web/js/dom.js";
import { gettext } from "../../web/js/i18n.js";
import { isSeated } from "../../web/js/people.js";
import { clothingLevels, symbol } from "./symbols.js";

/** @import { Child } from "../../web/js/dom.js" */
/** @import { Room } from "../../web/js/types.js" */
/** @import { Limits } from "./types.js" */
/** @typedef {{[Name in keyof Limits]: Limits[Name] | null}} Known A null holds, but is hidden. */

/** @type {Limits} */
export const NO_LIMITS = { max_heat: "hot", max_clothes: 4, avoid_topics: [], avoid_seats: [] };

/** @param {HTMLElement} form @param {{slug: string, name: string}[]} topics @param {Room} room */
export function fillGroups(form, topics, room) {
  const { seats, you } = room.snapshot;
  const others = seats.filter((entry) => entry.seat !== you && isSeated(entry));
  addPills(form, "max_heat", "radio", [
    ["cold", symbol("cold"), gettext("Cold only")],
    ["hot", symbol("hot"), gettext("Cold and hot")],
  ]);
  addPills(
    form,
    "max_clothes",
    "radio",
    clothingLevels().map((words, level) => [level, symbol(`clothes-${level}`), words]),
  );
  addPills(
    form,
    "avoid_topics",
    "checkbox",
    topics.map(({ slug, name }) => [slug, name]),
  );
  addPills(
    form,
    "avoid_seats",
    "checkbox",
    others.map(({ seat }) => [seat, room.name(seat)]),
  );
}

/** @param {HTMLElement} form @param {string} name @param {string} type @param {[string | number, ...Child[]][]} pills */
function addPills(form, name, type, pills) {
  const group = /** @type {HTMLElement} */ (form.querySelector(`fieldset[name=${name}]`));
  group.hidden = !pills.length;
  for (const [value, ...label] of pills) {
    group.append(el("label", {}, el("input", { type, name, value }), el("span", {}, ...label)));
  }
}

/** @param {HTMLElement} form @param {string} name */
function inputsOf(form, name) {
  return [...form.querySelectorAll("input")].filter((input) => input.name === name);
}

/** Whoever has gone loses their pill, but stays avoided. @param {HTMLElement} form @param {Room} room */
export function followSeats(form, room) {
  for (const input of inputsOf(form, "avoid_seats")) {
    const [seat, pill] = [Number(input.value), input.closest("label")];
    if (!pill?.lastChild) continue;
    setText(pill.lastChild, room.name(seat));
    pill.hidden = !isSeated(room.seat(seat));
  }
}

/** @param {Known[keyof Limits]} before @param {Known[keyof Limits] | undefined} after */
export function loosens(before, after) {
  if (Array.isArray(before) && Array.isArray(after)) return after.length < before.length;
  if (typeof before === "number") return Number(after) > before;
  return before === "cold" && after === "hot";
}

/** @param {HTMLElement} form @param {Known} limits */
export function tick(form, limits) {
  for (const input of form.querySelectorAll("input[hidden]")) input.remove();
  for (const [name, limit] of Object.entries(limits)) {
    const values = [limit ?? []].flat().map(String);
    const inputs = inputsOf(form, name);
    for (const input of inputs) input.checked = values.includes(input.value);
    // Somebody who has left may return, so they stay avoided although they have no pill.
    for (const value of values.filter((each) => !inputs.some((input) => input.value === each))) {
      form.append(el("input", { type: "checkbox", name, value, checked: true, hidden: true }));
    }
  }
}

/** @param {HTMLElement} form @param {string} name @returns {Partial<Limits>} */
export function readGroup(form, name) {
  const ticked = inputsOf(form, name).filter(({ checked }) => checked);
  const isNumber = name === "max_clothes" || name === "avoid_seats";
  const values = ticked.map(({ value }) => (isNumber ? Number(value) : value));
  return { [name]: name.startsWith("max_") ? values[0] : values };
}
