// What the set and preset editors share: added rows, live answers, and a guard on unsaved work.
import { el } from "../web/js/dom.js";

const PAUSE_MS = 150;

export function openEditor() {
  const form = document.getElementById("editor");
  if (!(form instanceof HTMLFormElement)) throw new Error("This page has no editor.");
  for (const group of form.querySelectorAll("[data-rows]")) {
    group.querySelector("[data-add]")?.addEventListener("click", () => addRow(form, group));
  }
  guardUnsaved(form);
  return form;
}

/** @param {HTMLFormElement} form @param {string} name */
export function input(form, name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/** @param {HTMLFormElement} form @param {Element} group */
function addRow(form, group) {
  const prefix = group.getAttribute("data-rows");
  const total = input(form, `${prefix}-TOTAL_FORMS`);
  const template = /** @type {HTMLTemplateElement} */ (group.querySelector("template"));
  const blank = template.innerHTML.replaceAll(`${prefix}-__prefix__`, `${prefix}-${total.value}`);
  template.insertAdjacentHTML("beforebegin", blank);
  total.value = String(Number(total.value) + 1);
  const first = template.previousElementSibling?.querySelector("textarea, [type=text]");
  if (first instanceof HTMLElement) first.focus();
  const isFull = Number(total.value) >= Number(input(form, `${prefix}-MAX_NUM_FORMS`).value);
  group.querySelector("[data-add]")?.toggleAttribute("hidden", isFull);
}

/** @param {HTMLFormElement} form */
function guardUnsaved(form) {
  form.addEventListener("input", () => form.toggleAttribute("data-unsaved", true));
  form.addEventListener("submit", () => form.removeAttribute("data-unsaved"));
  addEventListener("beforeunload", (event) => {
    if (form.hasAttribute("data-unsaved")) event.preventDefault();
  });
}

/**
 * Gives a function that asks the server about some fields, once typing pauses.
 * Only the newest question's answer is shown.
 * @template Answer
 * @param {HTMLFormElement} form @param {(answer: Answer) => void} show
 */
export function liveAnswers(form, show) {
  let newest = 0;
  /** @param {FormData} body */
  return async (body) => {
    const question = ++newest;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (question !== newest) return;
    body.set("csrfmiddlewaretoken", input(form, "csrfmiddlewaretoken").value);
    const answer = await fetch(String(form.dataset.live), { method: "POST", body })
      .then((response) => response.json())
      .catch(() => ({
        problems: ["No preview: the server did not answer, or you are logged out."],
      }));
    if (question === newest) show(answer);
  };
}

/** @param {Element | null} list @param {string[]} lines */
export function fillList(list, lines = []) {
  list?.replaceChildren(...lines.map((line) => el("li", {}, line)));
}
