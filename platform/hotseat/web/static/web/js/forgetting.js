import { api } from "./api.js";
import { confirmDialog } from "./dialogs.js";
import { button } from "./dom.js";
import { attempt, toast } from "./feedback.js";
import { gettext } from "./i18n.js";
import { remember } from "./storage.js";

export function forgetHere() {
  for (const key of ["room", "left", "name", "draft.name", "draft.cards"]) remember(key, null);
  for (const key of ["series", "seen-cards", "draft.own-cards", "draft.choices", "offered-limits"])
    remember(key, null);
}

/** For somebody who has left a room, or was removed.
 * @param {string} code @param {() => unknown} [done] */
export function forgetButton(code, done) {
  const label = gettext("Forget me in room %(code)s", { code });
  /** @param {HTMLElement} node */
  async function forget(node) {
    const text = gettext("Erases your name, and anything else you entered, at once.");
    if (!(await confirmDialog(label, text, gettext("Forget me")))) return;
    if (!(await attempt(node, () => api("DELETE", `/rooms/${code}/me?forget=true`)))) return;
    forgetHere();
    node.remove();
    toast(gettext("Your details are erased."), "good");
    if (done) done();
  }
  return button(label, forget, { icon: "trash" });
}
