import { el } from "../../web/js/dom.js";
import { pill } from "../../web/js/forms.js";
import { gettext } from "../../web/js/i18n.js";
import { isSeated } from "../../web/js/people.js";
import { orElse } from "../../web/js/values.js";
import { clothingLevels, symbol } from "./symbols.js";

/** @import { Child } from "../../web/js/dom.js" */
/** @import { Room } from "../../web/js/types.js" */
/** @import { Limits } from "./types.js" */
/** @typedef {{[Name in keyof Limits]: Limits[Name] | null}} Known A null holds, but is hidden. */
/** @typedef {string | number | (string | number)[]} Limit */

/** @type {Limits} */
export const NO_LIMITS = { max_heat: "hot", max_clothes: 4, avoid_topics: [], avoid_seats: [] };

/** @param {Known} chosen @param {{slug: string, name: string}[]} topics @param {Room} room
 * @param {(name: keyof Limits, limit: Limit) => void} choose */
export function groups(chosen, topics, room, choose) {
  const others = room.snapshot.seats.filter(
    (each) => each.seat !== room.snapshot.you && isSeated(each),
  );
  /** @param {keyof Limits} name @param {string} legend @param {[string | number, ...Child[]][]} pills */
  function group(name, legend, pills, note = "") {
    const type = name.startsWith("max_") ? "radio" : "checkbox";
    // Somebody who has left may return, so they stay avoided although they have no pill.
    const values = /** @type {(string | number)[]} */ ([orElse(chosen[name], [])].flat());
    const labels = pills.map(([value, ...words]) => {
      const checked = values.includes(value);
      const toggled = checked ? values.filter((each) => each !== value) : [...values, value];
      const onchange = () => choose(name, type === "radio" ? value : toggled);
      return pill({ type, name, value, checked, onchange }, ...words);
    });
    const head = [el("legend", {}, legend), note && el("small", {}, note)];
    return el("fieldset", { class: "choices", name, hidden: !pills.length }, ...head, ...labels);
  }
  return [
    group("max_heat", gettext("Highest heat"), [
      ["cold", symbol("cold"), gettext("Cold only")],
      ["hot", symbol("hot"), gettext("Cold and hot")],
    ]),
    group(
      "max_clothes",
      gettext("The least that I will wear"),
      clothingLevels().map((words, level) => [level, symbol(`clothes-${level}`), words]),
    ),
    group(
      "avoid_topics",
      gettext("Topics to avoid"),
      topics.map(({ slug, name }) => [slug, name]),
      gettext("If you avoid any, cards whose topics nobody has checked are avoided too."),
    ),
    group(
      "avoid_seats",
      gettext("Never pair me with"),
      others.map(({ seat }) => [seat, room.name(seat)]),
    ),
  ];
}

/** @param {Limit | null} before @param {Limit} after */
export function loosens(before, after) {
  if (Array.isArray(before) && Array.isArray(after)) return after.length < before.length;
  if (typeof before === "number") return Number(after) > before;
  return before === "cold" && after === "hot";
}
