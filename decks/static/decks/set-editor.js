import { cardFace } from "../games/spicify/card.js";
import { fillList, input, liveAnswers, openEditor } from "./editor.js";
import { offerPlaceholders } from "./placeholders.js";

/** @typedef {import("../games/spicify/types.js").Card} Card */

const form = openEditor();
const ask = liveAnswers(form, show);
let current = form.querySelector(".card-row:target") ?? form.querySelector(".card-row");

/** @param {Element} row @param {string} name */
function field(row, name) {
  return input(form, `${row.getAttribute("data-row")}-${name}`);
}

/** @param {Element} row */
function topicNames(row) {
  const labels = row.querySelectorAll(".chips label:has(:checked)");
  return [...labels].map((label) => String(label.textContent).trim());
}

/** @param {Element} row */
function preview(row) {
  current?.classList.remove("previewed");
  row.classList.add("previewed");
  current = row;
  const prefix = `${row.getAttribute("data-row")}-`;
  const body = new FormData();
  for (const [name, value] of new FormData(form)) {
    if (name.startsWith(prefix)) body.append(name.slice(prefix.length), value);
  }
  ask(body);
}

/** @param {{card?: Card, problems: string[]}} answer */
function show({ card, problems }) {
  fillList(form.querySelector("#preview [data-part=problems]"), problems);
  if (!card || !current) return;
  field(current, "refusal").placeholder = String(card.refusal);
  field(current, "penalty").placeholder = String(card.penalty);
  const shown = { ...card, text: card.text || "Your challenge…", topics: topicNames(current) };
  form.querySelector("#preview [data-part=face]")?.replaceChildren(cardFace(shown));
}

/** Whoever picks a topic has looked at the list. @param {Element} row @param {Element} changed */
function sumUpTopics(row, changed) {
  const reviewed = field(row, "reviewed");
  if (changed.matches(".chips :checked")) reviewed.checked = true;
  const names = [...topicNames(row), ...(reviewed.checked ? [] : ["not reviewed"])];
  row.querySelector("[data-part=topics]")?.replaceChildren(names.join(", ") || "none");
}

/** @param {Element} row */
function warnOfSolo(row) {
  const words = ["text", "penalty_text"].map((name) => field(row, name).value).join(" ");
  const isAmiss = field(row, "partner").value === "none" && words.includes("{partner}");
  row.querySelector("[data-part=solo]")?.toggleAttribute("hidden", !isAmiss);
}

/** @param {Event} event */
function follow({ target, type }) {
  if (!(target instanceof Element)) return;
  const row = target.closest(".card-row");
  if (row && type === "input") sumUpTopics(row, target);
  if (row && type === "input") warnOfSolo(row);
  if (row && (type === "input" || row !== current)) preview(row);
}

offerPlaceholders(form);
form.addEventListener("input", follow);
form.addEventListener("focusin", follow);
if (current) preview(current);
form.querySelector(".card-row.faulty")?.scrollIntoView({ block: "nearest" });
