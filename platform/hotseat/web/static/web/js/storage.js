import { orElse } from "./values.js";

// A browser may refuse storage altogether. Preferences then last as long as the page.
/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** A draft lasts only as long as its tab. @param {string} key */
function storageFor(key) {
  return key.startsWith("draft.") ? sessionStorage : localStorage;
}

/** @template T @param {string} key @param {T} fallback @returns {T} */
export function recall(key, fallback) {
  try {
    const stored = JSON.parse(storageFor(key).getItem(`hotseat.${key}`) || "null");
    return orElse(unsaved.get(key), orElse(stored, fallback));
  } catch {
    return /** @type {T} */ (orElse(unsaved.get(key), fallback));
  }
}

/** Null forgets. @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    if (value === null) storageFor(key).removeItem(`hotseat.${key}`);
    else storageFor(key).setItem(`hotseat.${key}`, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}
