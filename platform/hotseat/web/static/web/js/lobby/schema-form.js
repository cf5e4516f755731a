import { box, button, el, focus } from "../dom.js";
import { checkbox, choices, field, select } from "../forms.js";
import { gettext, listOf } from "../i18n.js";
import { render } from "../render.js";
import { get, orElse } from "../values.js";
import { RuleEditor } from "./rule-editor.js";

/** @import { Json } from "../types.js" */
/** @typedef {{node: HTMLElement, read(): Json, blame?(row: number, why: string): void}} Control */

/** Follows a reference, and folds "this or null" into `nullable`. @param {Json} schema @param {Json} root @returns {Json} */
function resolve({ $ref, anyOf, ...schema }, root) {
  if ($ref) return { ...resolve(root.$defs[$ref.split("/").pop()], root), ...schema };
  return anyOf ? { ...resolve(anyOf[0], root), ...schema, nullable: true } : schema;
}

/** @param {Json} schema @param {boolean} value @returns {Control} */
function switchControl({ title, description }, value) {
  const node = checkbox(title, { checked: value }, description, "switch");
  return { node, read: () => get(node.querySelector("input"), "checked") };
}

/** @param {Json} schema @param {number | null} value @returns {Control} */
function numberControl({ title, description, type, minimum, maximum, nullable }, value) {
  const bounds = { min: minimum, max: maximum, step: type === "integer" ? 1 : "any" };
  const input = el("input", { type: "number", value, required: !nullable, ...bounds });
  const node = field(title, input, description);
  node.classList.add("number");
  return { node, read: () => (input.value === "" ? null : input.valueAsNumber) };
}

/** @param {Json} schema @param {string} value @returns {Control} */
function textControl({ title, description, minLength, maxLength }, value) {
  const input = el("input", {
    value,
    required: minLength > 0,
    maxlength: maxLength,
    autocomplete: "off",
  });
  return { node: field(title, input, description), read: () => input.value };
}

/** @param {Json} schema @param {Json} value @returns {Control} */
function choiceControl({ title, description, enum: values, labels }, value) {
  const input = select(
    values.map((/** @type {Json} */ each) => [
      String(each),
      (labels && labels[each]) || String(each),
    ]),
    String(value),
  );
  return { node: field(title, input, description), read: () => values[input.selectedIndex] };
}

/** @param {Json} schema @param {Json[]} rules @param {{slug: string, name: string}[]} topics @returns {Control} */
function ownRulesControl(schema, rules, topics) {
  const editor = new RuleEditor(schema, rules, topics);
  editor.node.addEventListener("input", () => editor.annotate([]));
  return {
    node: group(schema, editor.node),
    read: () => editor.read(),
    blame: (row, text) => editor.annotate([{ row, text, isFault: true }]),
  };
}

/** @param {Json} schema @param {HTMLElement[]} content */
function group({ title, description }, ...content) {
  return el(
    "fieldset",
    { class: "stack" },
    el("legend", {}, title),
    el("small", {}, description),
    ...content,
  );
}

/** @param {Json} schema @param {string[]} options @param {string[]} chosen @returns {Control} */
function severalControl(schema, options, chosen) {
  const boxes = options.map((value) =>
    checkbox(
      (schema.labels && schema.labels[value]) || value,
      { value, checked: chosen.includes(value) },
      schema.hints && schema.hints[value],
    ),
  );
  const node = group(schema, ...boxes);
  const inputs = [...node.querySelectorAll("input")];
  const read = () => inputs.filter((input) => input.checked).map((input) => input.value);
  function limit() {
    for (const input of inputs) input.disabled = !input.checked && read().length >= schema.maxItems;
  }
  node.addEventListener("change", limit);
  limit();
  return { node, read };
}

/** Folded away, since there are many. Where null is allowed, it means that nobody has reviewed them.
 * @param {Json} schema @param {string[] | null} value @param {{slug: string, name: string}[]} topics
 * @returns {Control} */
function topicsControl(schema, value, topics) {
  const names = new Map(topics.map(({ slug, name }) => [slug, name]));
  for (const slug of value || []) if (!names.has(slug)) names.set(slug, slug);
  const pills = choices(gettext("Topics"), "topics", [...names], value || []);
  const none = el("input", { type: "checkbox", checked: !!value && value.length === 0 });
  if (schema.nullable)
    pills.append(el("label", {}, none, el("span", {}, gettext("None of these"))));
  const inputs = [...pills.querySelectorAll("input")].filter((input) => input !== none);
  const summary = el("summary");
  function read() {
    const ticked = inputs.filter((input) => input.checked).map((input) => input.value);
    return schema.nullable && !ticked.length && !none.checked ? null : ticked;
  }
  function summarise() {
    const slugs = read();
    const words = slugs && slugs.map((slug) => names.get(slug) || slug);
    render(summary, words ? listOf(words) || gettext("No topics") : gettext("Not reviewed"));
  }
  pills.addEventListener("change", ({ target }) => {
    for (const input of target === none ? inputs : [none]) input.checked = false;
    summarise();
  });
  summarise();
  return { node: group(schema, el("details", {}, summary, pills)), read };
}

/** @param {Json} schema @param {Json} rowSchema @param {Json[]} values @param {Json} root @returns {Control} */
function rowsControl(schema, rowSchema, values, root) {
  /** @type {Set<() => Json>} */
  const readers = new Set();
  /** @param {Json} value */
  function addRow(value) {
    const { nodes, read } = schemaFields(rowSchema, value, root);
    const row = box(
      "stack sub-form",
      ...nodes,
      button(gettext("Remove"), removeRow, { icon: "trash", kind: "danger" }),
    );
    function removeRow() {
      readers.delete(read);
      row.remove();
      add.disabled = false;
      add.focus();
    }
    readers.add(read);
    add.before(row);
    add.disabled = readers.size >= schema.maxItems;
    return row;
  }
  const add = button(gettext("Add one"), () => focus(addRow({}).querySelector("input")), {
    icon: "plus",
  });
  const node = group(schema, add);
  values.forEach(addRow);
  return { node, read: () => [...readers].map((read) => read()) };
}

/** @param {Json} schema @param {Json} value @param {Json} root @returns {Control} */
function control(schema, value, root) {
  // They are written in the admin, and only carried along here.
  if (schema.format === "translations") return { node: el("span"), read: () => value };
  if (schema.format === "rules") return ownRulesControl(schema, value || [], root.topics || []);
  // A number that people know by its words.
  if (schema.type === "integer" && schema.labels)
    return choiceControl({ ...schema, enum: Object.keys(schema.labels).map(Number) }, value);
  if (schema.enum) return choiceControl(schema, value);
  if (schema.type === "boolean") return switchControl(schema, value);
  if (schema.type === "string") return textControl(schema, value);
  if (schema.type !== "array") return numberControl(schema, value);
  const item = resolve(schema.items, root);
  if (item.enum) return severalControl(schema, item.enum, value || []);
  return item.type === "string"
    ? topicsControl(schema, orElse(value, null), root.topics || [])
    : rowsControl(schema, item, value || [], root);
}

/**
 * Form fields for a JSON Schema's properties, and a function that reads them back.
 * A list of free strings is a list of topics, chosen from `root.topics`.
 * Options that do not apply are hidden, and keep their values. `root.isCouple` hides the teams'.
 * @param {Json} schema @param {Record<string, Json>} values @param {Json} [root]
 */
export function schemaFields(schema, values, root = schema) {
  const controls = Object.entries(schema.properties).map(([name, property]) => {
    const resolved = resolve(property, root);
    return { name, resolved, ...control(resolved, orElse(values[name], resolved.default), root) };
  });
  /** @param {string} name */
  const named = (name) => controls.find((each) => each.name === name);
  function showWhatApplies() {
    for (const { node, resolved } of controls) {
      const master = resolved.only_with && named(resolved.only_with);
      const isOff = resolved.only_with && !(master && master.read());
      // A hidden field that is at fault would stop the form with no word of why.
      const isIdle = isOff && !node.querySelector(":invalid");
      node.hidden = Boolean(
        isIdle || resolved.format === "translations" || (resolved.teams_only && root.isCouple),
      );
    }
  }
  for (const { node } of controls) node.addEventListener("change", showWhatApplies);
  showWhatApplies();
  return {
    named,
    nodes: controls.map(({ node }) => node),
    read: () => Object.fromEntries(controls.map(({ name, read }) => [name, read()])),
  };
}
