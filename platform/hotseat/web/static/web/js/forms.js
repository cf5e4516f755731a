import { el } from "./dom.js";
import { attempt } from "./feedback.js";

/** @import { Attributes, Child } from "./dom.js" */

/** @param {string} label @param {Element} control @param {string} [help] */
export function field(label, control, help) {
  return el(
    "label",
    { class: "field" },
    el("span", {}, label),
    control,
    help && el("small", {}, help),
  );
}

/** @param {string} label @param {Attributes} attributes @param {string} [help] @param {string} [look] */
export function checkbox(label, attributes, help, look = "check") {
  const words = el("span", {}, label, help && el("small", {}, help));
  return el("label", { class: look }, el("input", { type: "checkbox", ...attributes }), words);
}

/** @param {string} label @param {boolean} on @param {(on: boolean) => unknown} change @param {string} [help] */
export function toggle(label, on, change, help) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = (event) => change(event.target.checked);
  return checkbox(label, { checked: on, onchange }, help, "switch");
}

/** @param {Attributes & {value?: string | number}} input @param {Child[]} words */
export function pill(input, ...words) {
  const control = el("input", { type: "checkbox", ...input });
  return el("label", { "data-key": input.value }, control, el("span", {}, ...words));
}

/**
 * A row of pills, of which one may be chosen, or several if `chosen` is a list.
 * @param {string} legend @param {string} name
 * @param {[value: string, label: string][]} options
 * @param {string | string[]} chosen @param {string} [help]
 */
export function choices(legend, name, options, chosen, help) {
  const type = Array.isArray(chosen) ? "checkbox" : "radio";
  const pills = options.map(([value, label]) => {
    const checked = [chosen].flat().includes(value);
    return el("label", {}, el("input", { type, name, value, checked }), el("span", {}, label));
  });
  const note = help && el("small", {}, help);
  return el("fieldset", { class: "choices" }, el("legend", {}, legend), ...pills, note);
}

/** @param {[value: string, label: string][]} options @param {string} chosen @param {Attributes} [attributes] */
export function select(options, chosen, attributes = {}) {
  const nodes = options.map(([value, label]) => new Option(label, value, false, value === chosen));
  return el("select", attributes, ...nodes);
}

/**
 * A form that shows a refusal above its button, and keeps what was typed.
 * @param {string | Child[]} label @param {(data: FormData) => Promise<unknown>} submit
 * @param {Child[]} fields
 */
export function form(label, submit, ...fields) {
  const problem = el("p", { class: "notice bad", role: "alert", hidden: true });
  const send = el("button", { class: "button primary large wide" }, ...[label].flat());
  const node = el(
    "form",
    { class: "stack form" },
    ...fields,
    el("div", { class: "stack form-end" }, problem, send),
  );
  handleSubmit(node, send, problem, submit);
  return node;
}

/** @param {HTMLFormElement} node @param {HTMLElement} send @param {HTMLElement} problem
 * @param {(data: FormData) => Promise<unknown>} submit */
export function handleSubmit(node, send, problem, submit) {
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    problem.hidden = true;
    attempt(
      send,
      () => submit(new FormData(node)),
      (error) => {
        problem.textContent = error.message;
        problem.hidden = false;
        send.scrollIntoView({ block: "nearest" });
      },
    );
  });
}
