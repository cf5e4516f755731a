import { RuleEditor } from "../web/js/lobby/rule-editor.js";
import { fillList, liveAnswers, openEditor } from "./editor.js";

const form = openEditor();

/** The sentences stand in for the field that carries them, which is sent as one value. */
function openOwnRules() {
  const field = form.querySelector("textarea[data-own-rules]");
  if (!(field instanceof HTMLTextAreaElement)) return null;
  const { schema, topics, notes } = JSON.parse(
    document.getElementById("own-rules-data")?.textContent ?? "",
  );
  const editor = new RuleEditor(schema, JSON.parse(field.value) ?? [], topics);
  field.hidden = true;
  field.after(editor.node);
  editor.annotate(notes);
  editor.node.addEventListener("input", () => {
    field.parentElement?.querySelector(".errorlist")?.remove();
    field.value = JSON.stringify(editor.read());
  });
  // Work that this browser kept is put back into the field.
  field.addEventListener("input", () => editor.load(JSON.parse(field.value) ?? []));
  return editor;
}

/** An option that has no effect stays out of the way, unless it is at fault. */
function showWhatApplies() {
  for (const control of form.querySelectorAll("[data-only-with]")) {
    const name = `rules-${control.getAttribute("data-only-with")}`;
    const isOn = form.querySelector(`[name=${name}]:checked`) !== null;
    const isSound = control.matches(":valid:not([aria-invalid])");
    control.closest(".field")?.toggleAttribute("hidden", !isOn && isSound);
  }
  const garments = form.querySelector("#tryout [data-field=garments]");
  garments?.toggleAttribute(
    "hidden",
    !form.querySelector("[name=rules-clothing_adjustment]:checked"),
  );
}

/** @param {Record<string, any>} answer */
function explain(answer) {
  for (const name of ["problems", "example", "in_words"]) {
    fillList(document.querySelector(`#explained [data-part=${name}]`), answer[name]);
  }
  fillList(document.querySelector("#tryout .tried"), answer.tried ?? answer.problems);
  ownRules?.annotate(answer.notes ?? []);
}

const ownRules = openOwnRules();
const ask = liveAnswers(form, explain);
form.addEventListener("input", () => {
  showWhatApplies();
  ask(new FormData(form));
});
showWhatApplies();
