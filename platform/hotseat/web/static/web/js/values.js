// What `?.`, `??` and `.at(-1)` do, for the modules that a TV loads: Chromium 79 has none of them.

/** @template {object} T @template {keyof T} K
 * @param {T | null | undefined} object @param {K} key @returns {T[K] | undefined} */
export function get(object, key) {
  return object ? object[key] : undefined;
}

/** Unlike `||`, keeps 0, "" and false.
 * @template T, F @param {T | null | undefined} value @param {F} fallback @returns {T | F} */
export function orElse(value, fallback) {
  return value === null || value === undefined ? fallback : value;
}

/** @template T @param {readonly T[]} list @returns {T | undefined} */
export function lastOf(list) {
  return list[list.length - 1];
}
