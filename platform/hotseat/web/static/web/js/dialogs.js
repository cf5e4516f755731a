import { button, el } from "./dom.js";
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
    el("div", { class: "dialog-head" }, el("h2", {}, title), close),
    el("div", { class: "dialog-body stack" }, ...content),
    // A modal dialog silences the page's own live region.
    el("div", { class: "sr-only", "aria-live": "polite", "data-announcer": true }),
  );
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("mousedown", (event) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const inside = event.x >= left && event.x <= right && event.y >= top && event.y <= bottom;
    // A stray tap must not throw away what was typed.
    if (event.target === dialog && !inside && !dialog.querySelector(".form")) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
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
