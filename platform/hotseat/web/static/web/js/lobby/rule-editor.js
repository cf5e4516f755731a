// Invented rules as sentences with pickers. The lobby and the admin both use it.
import { box, el, focus, icon, pressable } from "../dom.js";
import { gettext } from "../i18n.js";
import { render } from "../render.js";
import { get, orElse } from "../values.js";

/** @import { Child } from "../dom.js" */
/** @import { Json } from "../types.js" */
/** @typedef {{fact: string, is: string, value: Json}} Condition */
/** @typedef {{name: string, when: Condition[], then: {on: string, do: string, value: Json}}} Rule */
/** @typedef {{row: number, text: string, isFault?: boolean}} Note */
/** @typedef {{value: Json, title: string}} Choice */

/** A template's words, with something else in place of each `%(name)s`.
 * @param {string} template @param {Record<string, Child>} parts */
function weave(template, parts) {
  return template.split(/%\((\w+)\)s/).map((piece, place) => (place % 2 ? parts[piece] : piece));
}

/** @param {Json} fact */
function conditionTemplate({ kind }) {
  const kept = { fact: "%(fact)s", comparison: "%(comparison)s", value: "%(value)s" };
  return kind === "number"
    ? gettext("%(fact)s is %(comparison)s %(value)s", kept)
    : gettext("%(fact)s is %(value)s", kept);
}

/** @param {Choice[]} choices @param {Json} value @returns {Json} */
function chosenOf(choices, value) {
  return choices.find((each) => each.value === value);
}

/** A value that is not on offer stays listed, so that nothing changes unseen.
 * @param {string} label @param {Choice[]} offered @param {Json} chosen @param {(value: Json) => void} change */
function picker(label, offered, chosen, change) {
  const isOffered = offered.some(({ value }) => value === chosen);
  const all = isOffered ? offered : [{ value: chosen, title: String(chosen) }, ...offered];
  const options = all.map(({ value, title }) =>
    el(
      "option",
      { value: String(value), "data-key": String(value), selected: value === chosen },
      title,
    ),
  );
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const onchange = (event) => change(all[event.currentTarget.selectedIndex].value);
  return el("select", { "aria-label": label, "data-key": label, onchange }, ...options);
}

/** @param {string} label @param {Json} bounds @param {{value: Json}} holder */
function numberBox(label, { minimum: min, maximum: max, step }, holder) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  function oninput({ currentTarget: input }) {
    holder.value = input.value === "" ? null : input.valueAsNumber;
  }
  const attributes = { type: "number", required: true, value: holder.value, min, max, step };
  return el("input", { "aria-label": label, "data-key": label, ...attributes, oninput });
}

/** @param {string} label @param {string} name @param {() => void} onclick */
function tool(label, name, onclick, disabled = false) {
  const attributes = { type: "button", class: "rule-tool", "data-key": name, title: label };
  return el("button", { ...attributes, "aria-label": label, disabled, onclick }, icon(name));
}

export class RuleEditor {
  /** `schema` is the option's, with the game's facts and gallery.
   * @param {Json} schema @param {Json[]} rules @param {{slug: string, name: string}[]} topics */
  constructor(schema, rules, topics) {
    this.schema = schema;
    this.topics = topics.map(({ slug, name }) => ({ value: slug, title: name }));
    this.node = el("div", { class: "rule-editor", "data-refocus": ".rule-add" });
    this.lastKey = 0;
    /** @type {{key: number, rule: Rule}[]} */
    this.rows = [];
    this.load(rules);
  }

  /** @param {Json[]} rules */
  load(rules) {
    this.rows = rules.map((rule) => this.newRow(rule));
    this.draw();
  }

  /** @param {Json} rule @returns {{key: number, rule: Rule}} */
  newRow(rule) {
    const { name = "", when = [], then = {} } = JSON.parse(JSON.stringify(rule));
    return { key: ++this.lastKey, rule: { name, when, then } };
  }

  read() {
    return this.rows.map(({ rule }) => rule);
  }

  /** Says something under each of these rules, in place of what was said before. @param {Note[]} notes */
  annotate(notes) {
    this.node.querySelectorAll(".rule-notes").forEach((place, index) => {
      const own = notes.filter(({ row }) => row === index);
      render(
        place,
        ...own.map(({ text, isFault }) =>
          el("p", { class: isFault ? "notice bad" : "notice" }, text),
        ),
      );
    });
  }

  /** @param {() => unknown} edit */
  change(edit) {
    edit();
    this.draw();
    this.node.dispatchEvent(new Event("input", { bubbles: true }));
  }

  draw() {
    const most = this.schema.maxItems;
    const write = () => this.add(this.blankRule());
    const blank = pressable({ class: "button rule-add" }, write, gettext("Write a rule"));
    render(
      this.node,
      ...this.rows.map((row, index) => this.row(row, index)),
      this.rows.length < most
        ? box("rule-sources", blank, this.gallery())
        : el("p", {}, gettext("There is room for %(most)s rules.", { most })),
    );
  }

  blankRule() {
    const [[on], [operation]] = [this.schema.targets, this.schema.operations];
    const when = [this.newCondition(this.schema.facts[0].value)];
    // biome-ignore lint/suspicious/noThenProperty: the API's name for the effect, which is no function
    return { name: "", when, then: { on: on.value, do: operation.value, value: 1 } };
  }

  /** @param {string} name @returns {Condition} */
  newCondition(name) {
    const { kind, usual, options = this.topics, minimum } = chosenOf(this.schema.facts, name);
    if (kind !== "number")
      return { fact: name, is: "equal", value: orElse(get(options[0], "value"), "") };
    return { fact: name, is: "at_least", value: orElse(usual, minimum) };
  }

  /** @param {Json} rule */
  add(rule) {
    this.change(() => this.rows.push(this.newRow(rule)));
    const recipes = this.node.querySelector("details");
    if (recipes) recipes.open = false;
    const row = this.node.querySelectorAll("fieldset")[this.rows.length - 1];
    row.scrollIntoView({ block: "nearest" });
    // A rule that has a name needs no keyboard yet.
    focus(row.querySelector(rule.name ? "select" : "input"));
  }

  gallery() {
    const used = this.rows.map(({ rule }) => rule.name);
    const items = this.schema.gallery.map((/** @type {Json} */ { title: name, ...rule }) => {
      const words = [el("b", {}, name), " ", el("span", {}, this.inWords(rule))];
      const attributes = { "data-key": name, disabled: used.includes(name) };
      return pressable(attributes, () => this.add({ name, ...rule }), ...words);
    });
    const summary = el("summary", {}, gettext("Start from the gallery"));
    return el("details", {}, summary, box("rule-gallery", ...items));
  }

  /** @param {Rule} rule */
  inWords({ when, then }) {
    const { facts, comparisons, targets, operations } = this.schema;
    const conditions = when.map(({ fact: name, is, value }) => {
      const fact = chosenOf(facts, name);
      const words = get(chosenOf(fact.options || [], value), "title");
      const parts = {
        fact: fact.title,
        comparison: chosenOf(comparisons, is).title,
        value: words || String(value),
      };
      return weave(conditionTemplate(fact), parts).join("");
    });
    const { title, description } = chosenOf(operations, then.do);
    const effect = weave(description, {
      do: title,
      on: chosenOf(targets, then.on).title,
      value: String(then.value),
    });
    return `${gettext("When")} ${conditions.join(` ${gettext("and")} `)}, ${effect.join("")}.`;
  }

  /** @param {{key: number, rule: Rule}} row @param {number} index */
  row({ key, rule }, index) {
    const title = gettext("Rule %(number)s", { number: index + 1 });
    /** @param {number} step */
    const move = (step) => () =>
      this.change(() => this.rows.splice(index + step, 0, ...this.rows.splice(index, 1)));
    /** @param {{currentTarget: HTMLInputElement}} event */
    function oninput(event) {
      rule.name = event.currentTarget.value;
    }
    const label = gettext("The rule’s name");
    const name = { "aria-label": label, placeholder: label, value: rule.name, autocomplete: "off" };
    const more = () =>
      this.change(() => rule.when.push(this.newCondition(this.schema.facts[0].value)));
    return el(
      "fieldset",
      { class: "rule", "data-key": key, "aria-label": title },
      box(
        "rule-head",
        el("b", { "aria-hidden": true }, title),
        tool(gettext("Move up"), "up", move(-1), index === 0),
        tool(gettext("Move down"), "down", move(1), index === this.rows.length - 1),
        tool(gettext("Remove this rule"), "trash", () =>
          this.change(() => this.rows.splice(index, 1)),
        ),
      ),
      el("input", {
        type: "text",
        class: "rule-name",
        required: true,
        maxlength: 60,
        ...name,
        oninput,
      }),
      ...rule.when.map((_, place) => this.condition(rule, place)),
      rule.when.length < this.schema.max_conditions &&
        pressable({ class: "rule-more" }, more, icon("plus"), gettext("Add a condition")),
      this.effect(rule),
      el("div", { class: "rule-notes", "aria-live": "polite" }),
    );
  }

  /** @param {Rule} rule @param {number} place */
  condition({ when }, place) {
    const { facts, comparisons } = this.schema;
    const condition = when[place];
    const fact = chosenOf(facts, condition.fact) || { kind: "number" };
    const options = fact.kind === "topic" ? this.topics : fact.options;
    /** @param {Partial<Condition>} changes */
    const set = (changes) => this.change(() => Object.assign(condition, changes));
    const parts = {
      fact: picker(gettext("Fact"), facts, condition.fact, (name) => set(this.newCondition(name))),
      comparison: picker(gettext("Comparison"), comparisons, condition.is, (is) => set({ is })),
      value: options
        ? picker(gettext("Value"), options, condition.value, (value) => set({ value }))
        : numberBox(gettext("Value"), fact, condition),
    };
    return el(
      "p",
      { class: "rule-clause" },
      el("b", {}, place ? gettext("and") : gettext("When")),
      ...weave(conditionTemplate(fact), parts),
      tool(gettext("Remove this condition"), "close", () =>
        this.change(() => when.splice(place, 1)),
      ),
    );
  }

  /** @param {Rule} rule */
  effect({ when, then }) {
    const { targets, operations } = this.schema;
    const operation = chosenOf(operations, then.do) || operations[0];
    /** @param {Partial<Rule["then"]>} changes */
    const set = (changes) => this.change(() => Object.assign(then, changes));
    const parts = {
      do:
        operations.length > 1
          ? picker(gettext("Change"), operations, then.do, (name) => set({ do: name }))
          : operation.title,
      on: picker(gettext("What changes"), targets, then.on, (on) => set({ on })),
      value: numberBox(gettext("Amount"), operation, then),
    };
    const opening = el("b", {}, when.length ? gettext("Then") : gettext("Always"));
    return el(
      "p",
      { class: "rule-clause", "data-key": "effect" },
      opening,
      ...weave(operation.description, parts),
    );
  }
}
