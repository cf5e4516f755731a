// Previews an import in place, so that the chosen file stays in the form until it is saved.
import { el } from "../../web/js/dom.js";

const PAUSE_MS = 400;
const SHAPES_PREVIEW =
  /^(file|pasted|encoding|header_row|mode|language|(column|heat|set|placeholder):.*)$/;

const form = /** @type {HTMLFormElement} */ (document.getElementById("import"));
const outcome = /** @type {HTMLElement} */ (document.getElementById("outcome"));
const progress = /** @type {HTMLElement} */ (document.getElementById("progress"));
const file = /** @type {HTMLInputElement} */ (form.elements.namedItem("file"));
const pasted = /** @type {HTMLTextAreaElement} */ (form.elements.namedItem("pasted"));

let timer = 0;
let request = new AbortController();
let isSaving = false;

/** Only what has been previewed can be saved. */
function outdate() {
  clearTimeout(timer);
  request.abort();
  outcome.querySelector("[name=save]")?.setAttribute("disabled", "");
}

async function preview() {
  outdate();
  request = new AbortController();
  const { signal } = request;
  outcome.ariaBusy = "true";
  progress.textContent = "Reading…";
  try {
    const response = await fetch(form.action, { method: "POST", body: new FormData(form), signal });
    show(response.status, await response.text());
  } catch {
    if (signal.aborted) return;
    fail("The file could not be sent. If you have edited it, choose it again.");
  }
  outcome.ariaBusy = "false";
}

/** @param {number} status @param {string} html */
function show(status, html) {
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("outcome");
  if (!fresh) {
    fail(status === 413 ? "The file is too large." : "That did not work. Reload, and try again.");
    return;
  }
  const focused = document.activeElement?.id;
  outcome.replaceChildren(...fresh.childNodes);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  progress.textContent = outcome.querySelector("[data-summary]")?.textContent ?? "";
}

/** @param {string} message */
function fail(message) {
  progress.textContent = message;
  outcome.replaceChildren(el("p", { class: "notice bad" }, message));
}

form.addEventListener("input", ({ target }) => {
  if (!SHAPES_PREVIEW.test(/** @type {HTMLInputElement} */ (target).name)) return;
  if (target === pasted) file.value = "";
  outdate();
  timer = setTimeout(preview, target instanceof HTMLSelectElement ? 0 : PAUSE_MS);
});

// A browser reports no change when a mended file is chosen again under the same name.
file.addEventListener("cancel", () => file.value && preview());

form.addEventListener("submit", (event) => {
  if (event.submitter?.getAttribute("name") !== "save") {
    event.preventDefault();
    preview();
  } else if (isSaving) {
    event.preventDefault();
  } else {
    isSaving = true;
    progress.textContent = "Saving…";
  }
});

addEventListener("pageshow", () => {
  isSaving = false;
});

// The server takes far less in a text field than in a file.
form.addEventListener("formdata", ({ formData }) => {
  if (pasted.value.length < 100_000) return;
  formData.delete("pasted");
  if (!file.value) formData.set("file", new File([pasted.value], "Pasted cards"));
});
