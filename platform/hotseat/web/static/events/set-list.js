// Searching a long list of sets. Those that are ticked stay in it.
import { el } from "../web/js/dom.js";

const TYPING_MS = 250;

/** @param {HTMLElement} list @param {string} source */
export function makeSearchable(list, source) {
  const [search, status, boxes] = /** @type {HTMLInputElement[]} */ ([...list.children]);
  let timer = 0;

  /** @param {string} value @param {string} label */
  function add(value, label, checked = false) {
    const box = el("input", { type: "checkbox", name: list.dataset.name, value });
    boxes.append(el("div", {}, el("label", {}, Object.assign(box, { checked }), ` ${label}`)));
  }

  /** @param {[string, string][]} sets */
  function offer(sets) {
    const ticked = new Set();
    for (const row of [...boxes.children]) {
      const box = row.querySelector("input");
      if (box && box.checked) ticked.add(box.value);
      else row.remove();
    }
    for (const [value, label] of sets) if (!ticked.has(value)) add(value, label);
  }

  async function find() {
    const q = search.value;
    try {
      const { sets, more } = await (await fetch(`${source}?${new URLSearchParams({ q })}`)).json();
      if (q !== search.value) return;
      offer(sets);
      status.textContent = more ? "More sets match. Keep typing." : `Sets found: ${sets.length}.`;
    } catch {
      status.textContent = "The search failed. Check your connection, and that you are signed in.";
    }
  }

  search.addEventListener("input", () => {
    clearTimeout(timer);
    timer = window.setTimeout(find, TYPING_MS);
  });
  list.addEventListener("putback", (event) => {
    const listed = [...boxes.querySelectorAll("input")].map((box) => box.value);
    for (const [value, label] of /** @type {CustomEvent<string[][]>} */ (event).detail)
      if (!listed.includes(value)) add(value, label, true);
  });
  // Enter would save the form.
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
}
