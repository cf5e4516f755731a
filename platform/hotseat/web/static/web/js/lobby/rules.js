import { allItems, api } from "../api.js";
import { formDialog } from "../dialogs.js";
import { box, button, el, fill } from "../dom.js";
import { attempt } from "../feedback.js";
import { field, select } from "../forms.js";
import { gettext } from "../i18n.js";
import { fetched } from "../room/redraw.js";
import { chooseSets, languagesInWords, setsInWords } from "./decks.js";
import { ownCardsButton, ownCardsNote } from "./own-cards.js";
import { repeatsNote } from "./repeats.js";
import { schemaFields } from "./schema-form.js";
import { hasTeams } from "./teams.js";

/** @import { Json, Setup, SetupInWords } from "../types.js" */
/** @import { LiveRoom } from "../room/room.js" */

/** @param {SetupInWords} setup */
export function rulesInWords(setup) {
  const { in_words, table_rules } = setup;
  const sentences = [...setsInWords(setup), ...languagesInWords(setup), ...in_words].map(
    (sentence) => el("li", {}, sentence),
  );
  const own = table_rules ? [el("p", { class: "notice table-rules" }, table_rules)] : [];
  return [el("ul", { class: "in-words" }, ...sentences), ...own];
}

/** The API names a faulty option by its path, and a host knows it by its title.
 * @param {Error} error @param {ReturnType<typeof schemaFields>} fields */
function withOptionTitle(error, fields) {
  const [, name, row, why] = error.message.match(/^rules\.(\w+)(?:\.(\d+))?\S*: (.*)/) || [];
  const option = fields.named(name);
  if (!option) return error;
  let { title } = option.resolved;
  if (row !== undefined && option.blame) {
    option.blame(Number(row), why);
    title = gettext("Rule %(number)s", { number: Number(row) + 1 });
  }
  error.message = gettext("%(field)s: %(reason)s", { field: title, reason: why });
  return error;
}

/** No preset and the untouched Classic are the same rules, so they are one choice.
 * @param {Json[]} presets @param {string | null} current */
function presetPicker(presets, current) {
  const classic = presets.find(
    ({ slug, rules, table_rules }) =>
      slug === "classic" && !Object.keys(rules).length && !table_rules,
  );
  /** @type {[string, string][]} */
  const names = presets.filter((each) => each !== classic).map(({ slug, name }) => [slug, name]);
  // An event's table may have a preset that its host could not pick, but can keep.
  if (current && !presets.some(({ slug }) => slug === current)) names.push([current, current]);
  const { slug, name } = classic || { slug: "", name: gettext("Standard rules") };
  return select([["", name], ...names], current && current !== slug ? current : "");
}

/** @param {LiveRoom} room @param {Setup} setup */
async function editRules(room, setup) {
  const { id } = room.game;
  const [schema, presets, topics] = await Promise.all([
    api("GET", `/games/${id}/rules`),
    allItems("/presets", { game: id }),
    room.game.cards ? allItems("/topics") : [],
  ]);
  const isCouple = setup.teams && setup.teams.every((team) => team.length === 1);
  const options = box("stack loose");
  /** @param {Json} rules */
  function fieldsFor(rules) {
    const filled = schemaFields(schema, rules, { ...schema, topics, isCouple });
    fill(options, ...filled.nodes);
    return filled;
  }
  let fields = fieldsFor(setup.rules);
  const picker = presetPicker(presets, setup.preset);
  const opening = picker.value;
  picker.addEventListener("change", () => {
    const preset = presets.find((/** @type {Json} */ { slug }) => slug === picker.value);
    fields = fieldsFor((preset && preset.rules) || (picker.value ? setup.rules : {}));
  });
  async function save() {
    const preset = picker.value || null;
    const change = { ...(picker.value === opening ? {} : { preset }), rules: fields.read() };
    await room.ownApi("PUT", "/setup", change).catch((error) => {
      throw withOptionTitle(error, fields);
    });
  }
  const start = field(gettext("Start from a preset"), picker);
  const dialog = formDialog(gettext("House rules"), gettext("Save"), save, start, options);
  dialog.classList.add("long-form");
}

/** The server words the rules, so they are fetched again whenever they change.
 * @param {LiveRoom} room @param {Setup} setup @returns {SetupInWords | undefined} */
function setupInWords(room, setup) {
  const cards = [setup.sets, setup.own_cards];
  const rules = JSON.stringify([setup.rules, setup.table_rules, cards, hasTeams(setup)]);
  return fetched(room, "rules in words", rules, () => room.ownApi("GET", "/setup"));
}

/** What the chosen cards and rules need to know of a player. @param {LiveRoom} room */
export function currentProfile(room) {
  const { setup } = room.snapshot;
  return (setup && setupInWords(room, setup)) || { profile: [] };
}

/** @param {LiveRoom} room @param {Setup} setup */
export function rulesPanel(room, setup) {
  /** @param {(room: LiveRoom, setup: Setup) => Promise<void>} edit @returns {(node: Element) => unknown} */
  const open = (edit) => (node) => attempt(node, () => edit(room, setup));
  const words = setupInWords(room, setup);
  const tools = box(
    "row",
    room.game.cards && button(gettext("Choose cards"), open(chooseSets), { icon: "flame" }),
    setup.own_cards && ownCardsButton(room),
    button(gettext("House rules"), open(editRules), { icon: "sliders" }),
  );
  return el(
    "div",
    { class: "panel stack", "data-key": "rules", "data-part": "rules" },
    el("h2", {}, gettext("At this table")),
    ...(words ? rulesInWords(words) : []),
    ownCardsNote(setup),
    repeatsNote(setup),
    room.snapshot.can_direct && tools,
  );
}
