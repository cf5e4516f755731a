import { allItems, api } from "../api.js";
import { openDialog } from "../dialogs.js";
import { button, el } from "../dom.js";
import { attempt } from "../feedback.js";
import { field, form, select } from "../forms.js";
import { gettext } from "../i18n.js";
import { chooseSets, setsInWords } from "./decks.js";
import { schemaFields } from "./schema-form.js";
import { hasTeams } from "./teams.js";

/** @import { Json, Setup, SetupInWords } from "../types.js" */
/** @import { LiveRoom } from "../room/room.js" */

/** @param {SetupInWords} setup */
export function rulesInWords(setup) {
  const { in_words, table_rules } = setup;
  const sentences = [...setsInWords(setup), ...in_words].map((sentence) => el("li", {}, sentence));
  const own = table_rules ? [el("p", { class: "notice table-rules" }, table_rules)] : [];
  return [el("ul", { class: "in-words" }, ...sentences), ...own];
}

/** The API names a faulty option by its path, and a host knows it by its title.
 * @param {Error} error @param {Json} schema */
function withOptionTitle(error, { properties }) {
  error.message = error.message.replace(
    /^rules\.(\w+)[\w.]*/,
    (path, name) => properties[name]?.title ?? path,
  );
  return error;
}

/** @param {LiveRoom} room @param {Setup} setup */
async function editRules(room, setup) {
  const { id } = room.game;
  const [schema, presets, topics] = await Promise.all([
    api("GET", `/games/${id}/rules`),
    allItems("/presets", { game: id }),
    room.game.cards ? allItems("/topics") : [],
  ]);
  const options = el("div", { class: "stack loose" });
  /** @param {Json} rules */
  function fill(rules) {
    const fields = schemaFields(schema, rules, { ...schema, topics });
    options.replaceChildren(...fields.nodes);
    return fields.read;
  }
  let read = fill(setup.rules);
  /** @type {[string, string][]} */
  const names = presets.map((/** @type {Json} */ preset) => [preset.slug, preset.name]);
  // An event's table may have a preset that its host could not pick, but can keep.
  if (setup.preset && !names.some(([slug]) => slug === setup.preset))
    names.push([setup.preset, setup.preset]);
  const picker = select([["", gettext("Standard rules")], ...names], setup.preset ?? "");
  picker.addEventListener("change", () => {
    const preset = presets.find((/** @type {Json} */ { slug }) => slug === picker.value);
    read = fill(preset?.rules ?? (picker.value ? setup.rules : {}));
  });
  async function save() {
    const preset = picker.value || null;
    const change = { ...(preset === (setup.preset || null) ? {} : { preset }), rules: read() };
    await room.ownApi("PUT", "/setup", change).catch((error) => {
      throw withOptionTitle(error, schema);
    });
    dialog.close();
  }
  const dialog = openDialog(
    gettext("House rules"),
    form(gettext("Save"), save, field(gettext("Start from a preset"), picker), options),
  );
  dialog.classList.add("long-form");
}

/** The server words the rules, so they are fetched again whenever they change.
 * @param {LiveRoom} room @param {Setup} setup */
function currentWords(room, setup) {
  const rules = JSON.stringify([setup.rules, setup.table_rules, setup.sets, hasTeams(setup)]);
  /** @type {{asked?: string, answer?: SetupInWords}} */
  const words = room.local("rules in words", () => ({}));
  if (words.asked !== rules) {
    words.asked = rules;
    room.ownApi("GET", "/setup").then(
      (answer) => {
        if (words.asked === rules) words.answer = answer;
        room.redraw();
      },
      // The next snapshot, which a reconnection brings, tries again.
      () => delete words.asked,
    );
  }
  return words.answer ? rulesInWords(words.answer) : [];
}

/** @param {LiveRoom} room @param {Setup} setup */
export function rulesPanel(room, setup) {
  /** @param {(room: LiveRoom, setup: Setup) => Promise<void>} edit @returns {(node: Element) => unknown} */
  const open = (edit) => (node) => attempt(node, () => edit(room, setup));
  const tools = el(
    "div",
    { class: "row" },
    room.game.cards && button(gettext("Choose cards"), open(chooseSets), { icon: "flame" }),
    button(gettext("House rules"), open(editRules), { icon: "sliders" }),
  );
  return el(
    "div",
    { class: "panel stack", "data-key": "rules", "data-part": "rules" },
    el("h2", {}, gettext("At this table")),
    ...currentWords(room, setup),
    room.snapshot.can_direct && tools,
  );
}
