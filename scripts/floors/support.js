// The oldest browsers that Hotseat runs in, and what MDN's data says that they lack.
import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** @typedef {Record<string, number>} Floor A browser's name in MDN's data, and its version. */
/** @typedef {{line: number, name: string, feature: any}} Use */

// web/js/startup.js tells these versions from older ones. Change both together.
export const PHONES = { safari_ios: 15.4, chrome_android: 105, firefox: 121 };
export const TVS = { ...PHONES, chrome: 79 };

/** @param {any} statement @param {number} version */
function covers(statement, version) {
  const number = (/** @type {unknown} */ text) => Number.parseFloat(`${text}`.replace("≤", ""));
  if (statement.flags || statement.prefix || statement.alternative_name) return false;
  return (
    number(statement.version_added) <= version && !(number(statement.version_removed) <= version)
  );
}

/** The floor's browsers that lack a feature. @param {any} feature @param {Floor} floor */
export function lacking(feature, floor) {
  const support = feature?.__compat?.support;
  if (!support) return [];
  return Object.entries(floor)
    .filter(([browser, version]) => ![support[browser]].flat().some((s) => covers(s, version)))
    .map(([browser, version]) => `${data.browsers[browser].name} ${version}`);
}
