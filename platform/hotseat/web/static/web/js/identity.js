import { el } from "./dom.js";
import { checkbox, choices, field } from "./forms.js";
import { gettext } from "./i18n.js";
import { recall, remember } from "./storage.js";

/** @import { GameFacts } from "./types.js" */

const MAX_NAME_LENGTH = 40;

/** @param {string} value @param {string} [label] */
export function nameField(value, label = gettext("Your name")) {
  const limits = { required: true, maxlength: MAX_NAME_LENGTH, autocomplete: "off" };
  return field(label, el("input", { name: "name", value, autofocus: !value, ...limits }));
}

/** For somebody on their way in. What they type outlives a reload.
 * @param {string} [fallback] @param {string} [label] */
export function ownNameField(fallback = recall("name", ""), label = undefined) {
  const node = nameField(recall("draft.name", fallback), label);
  keepDraft(/** @type {HTMLInputElement} */ (node.querySelector("input")));
  return node;
}

/** Makes a field that the server sent behave like `ownNameField`. @param {HTMLInputElement} input */
export function adoptNameField(input) {
  keepDraft(input);
  if (input.value) return;
  input.value = recall("draft.name", recall("name", ""));
  // They may be about to type, which must then replace this name.
  if (input === document.activeElement) input.select();
}

/** @param {HTMLInputElement} input */
function keepDraft(input) {
  input.addEventListener("input", () => remember("draft.name", input.value));
}

/**
 * Makes the choices in a join form outlive a reload of this page. Whoever holds the phone then
 * must confirm their own age, so that is never kept. Change room/early.js with this.
 * @template {Element} T @param {T} node @returns {T}
 */
export function keepChoices(node) {
  const kept = keptChoices();
  for (const input of node.querySelectorAll("input")) {
    if (input.name === "sex" && input.value === kept.sex) input.checked = true;
    if (input.name === "watch" && kept.watch) input.checked = true;
    if (input.name === "next_game" && kept.watch) input.checked = false;
  }
  node.addEventListener("change", ({ target }) => {
    const { name, value, checked } = /** @type {HTMLInputElement} */ (target);
    /** @type {Record<string, object>} */
    const choice = {
      sex: { sex: value },
      watch: { watch: checked },
      next_game: { watch: !checked },
    };
    if (name in choice) remember("draft.choices", Object.assign(keptChoices(), choice[name]));
  });
  return node;
}

/** @returns {{path: string, sex?: string, watch?: boolean}} */
function keptChoices() {
  const none = { path: location.pathname };
  const kept = recall("draft.choices", none);
  return kept.path === none.path ? kept : none;
}

/** Null forgets. @param {string | null} name */
export function rememberName(name) {
  remember("name", name);
  remember("draft.name", null);
  remember("draft.choices", null);
}

/** Only where the room's cards use it. @param {{profile: string[]}} room @param {string} [sex] */
export function sexField({ profile }, sex = "unspecified") {
  if (!profile.includes("sex")) return null;
  /** @type {[string, string][]} */
  const options = [
    ["female", gettext("Female")],
    ["male", gettext("Male")],
    ["unspecified", gettext("Rather not say")],
  ];
  const help = gettext("Some cards use it to find a partner. “Rather not say” fits them all.");
  return choices(gettext("Sex (optional)"), "sex", options, sex, help);
}

/** “Rather not say” is stored like no answer, so only this tab knows that it was asked.
 * @param {string} code The room's, or its event's. */
export function sexAskedKey(code) {
  return `draft.sex-asked.${code}`;
}

/** @param {GameFacts} game @param {boolean} [checked] */
export function ageField(game, checked = false) {
  if (!game.adults_only) return null;
  // Some browsers would tick it again after Back or a reload.
  const box = { name: "adult", required: true, checked, autocomplete: "off" };
  return checkbox(gettext("I am 18 or older"), box);
}

/** What the fields above hold, as the API takes it. @param {FormData} data */
export function identityFrom(data) {
  return {
    name: String(data.get("name") || "").trim(),
    adult: data.has("adult"),
    sex: data.get("sex") || undefined,
  };
}

/** Whoever finds their name taken may be looking at their own old seat.
 * @param {import("./api.js").ApiError} error @returns {never} */
export function pointToOldSeat(error) {
  const button = gettext("I was playing on another device");
  const advice = gettext("If it is you, tap “%(button)s”.", { button });
  if (error.code === "name_taken") error.message += ` ${advice}`;
  throw error;
}

/** @param {string} strength */
export function strengthLabel(strength) {
  return (
    { easy: gettext("Easy"), strong: gettext("Strong"), expert: gettext("Expert") }[strength] ||
    strength
  );
}
