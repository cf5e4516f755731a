import { box, button, el, isBeside } from "./dom.js";
import { form } from "./forms.js";
import { gettext } from "./i18n.js";

/** @param {string} title @param {import("./dom.js").Child[]} content */
export function openDialog(title, ...content) {
  const close = button(gettext("Close"), () => dialog.close(), {
    icon: "close",
    kind: "quiet round",
  });
  const dialog = el(
    "dialog",
    { class: "dialog", "aria-label": title },
    box("dialog-head", el("h2", {}, title), close),
    box("dialog-body stack", ...content),
    // A modal dialog silences the page's own live region.
    el("div", { class: "sr-only", "aria-live": "polite", "data-announcer": true }),
  );
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("mousedown", (event) => {
    // A stray tap must not throw away what was typed.
    if (isBeside(dialog, event) && !dialog.querySelector(".form")) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A form in a dialog, which closes once `submit` has succeeded.
 * @param {string} title @param {string} label @param {(data: FormData) => unknown} submit
 * @param {import("./dom.js").Child[]} fields */
export function formDialog(title, label, submit, ...fields) {
  /** @param {FormData} data */
  async function send(data) {
    await submit(data);
    dialog.close();
  }
  const dialog = openDialog(title, form(label, send, ...fields));
  return dialog;
}

/** @param {string} title @param {string} text @param {string} yes @returns {Promise<boolean>} */
export function confirmDialog(title, text, yes) {
  const dialog = openDialog(
    title,
    el("p", {}, text),
    button(yes, () => dialog.close("yes"), { kind: "primary" }),
    button(gettext("Cancel"), () => dialog.close()),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
