// People's words may run from right to left, inside an interface that runs from left to right.

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** Keeps a name from reordering the sentence round it. @param {string} words */
export function isolated(words) {
  return RIGHT_TO_LEFT.test(words) && !words.includes("\u2068") ? `\u2068${words}\u2069` : words;
}

/** By its first letter, apart from isolated names. @param {string} text */
export function isRightToLeft(text) {
  if (!RIGHT_TO_LEFT.test(text)) return false;
  const [first] = text.replace(/\u2068.*?\u2069/g, "").match(/\p{L}/u) || [""];
  return RIGHT_TO_LEFT.test(first);
}
