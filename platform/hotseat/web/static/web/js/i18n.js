import { isolated } from "./direction.js";

/** @typedef {Record<string, string | number>} Values */

const language = document.documentElement.lang;

/** @param {string} template @param {Values} values */
function fill(template, values) {
  return template.replace(/%\((\w+)\)[sd]|%%/g, (_, name) =>
    name ? isolated(String(values[name])) : "%",
  );
}

/** @param {string} message @param {Values} [values] */
export function gettext(message, values = {}) {
  return fill(django.gettext(message), values);
}

/** @param {string} singular @param {string} plural @param {number} count @param {Values} [values] */
export function ngettext(singular, plural, count, values = {}) {
  return fill(django.ngettext(singular, plural, count), { count, ...values });
}

/** @param {string[]} names */
export function listOf(names) {
  return new Intl.ListFormat(language === "en" ? "en-GB" : language).format(names.map(isolated));
}

/** @param {number} number */
export function signed(number) {
  return number > 0 ? `+${number}` : String(number).replace("-", "−");
}
