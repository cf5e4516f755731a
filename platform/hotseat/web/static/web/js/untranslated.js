// A browser's own translation would turn Rose into Rosa, so text that holds a name is kept from it.

/** @type {RegExp | null} */
let pattern = null;

/** @param {string[]} names */
export function keepUntranslated(names) {
  const literals = names.filter(Boolean).map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  pattern = literals.length ? new RegExp(`(^|\\P{L})(${literals.join("|")})($|\\P{L})`, "u") : null;
}

/** @param {unknown} child */
export function holdsAName(child) {
  return typeof child === "string" && !!pattern && pattern.test(child);
}
