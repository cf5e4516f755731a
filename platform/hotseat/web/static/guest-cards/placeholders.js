// `{drawer}` and `{partner}`, as people type them on a phone.
import { gettext } from "../web/js/i18n.js";

/** A phone's keyboard may capitalise them. @param {string} text */
export function tidy(text) {
  return text.replace(/\{(drawer|partner)\}/gi, (name) => name.toLowerCase());
}

/** @param {string} text */
export function namesPartner(text) {
  return tidy(text).includes("{partner}");
}

/** Empty if there is nothing to warn of. @param {{text: string, partner?: string}} card */
export function soloWarning({ text, partner }) {
  if (partner !== "none" || !namesPartner(text)) return "";
  return gettext("This card names a partner, but it is solo, so no partner is asked to agree.");
}
