// What a host says about a card, so that private limits can judge it.

import { el } from "../web/js/dom.js";
import { choices } from "../web/js/forms.js";
import { gettext } from "../web/js/i18n.js";
import { termChoices } from "./card-form.js";
import { namesPartner, soloWarning } from "./placeholders.js";

/** @import { OwnCard, Topic } from "./types.js" */

let forms = 0;

export function untaggedNote() {
  return gettext(
    "Limits go by what you mark, not by a card’s words. A card with no topics marked is kept from anyone who avoids any topic. Unless you mark it otherwise, it counts as cold and fully dressed.",
  );
}

/** As `card` would be played if it were sent now. @param {OwnCard} card */
function partnerOf({ partner, text }) {
  return partner || (namesPartner(text) ? "either" : "none");
}

/** @param {OwnCard} card */
export function isTagged({ reviewed, topics }) {
  return typeof reviewed === "boolean" ? reviewed : Boolean(topics && topics.length);
}

/** Controls that write what is chosen into `card`.
 * @param {OwnCard} card @param {Topic[]} topics @param {HTMLElement} scope Holds all its fields. */
export function termFields(card, topics, scope) {
  const id = ++forms;
  // From here on the pills say who takes part, whatever the words become.
  card.partner = partnerOf(card);
  /** @param {HTMLElement} node @param {(input: HTMLInputElement) => object} changes */
  function bound(node, changes) {
    node.addEventListener("change", ({ target }) =>
      Object.assign(card, changes(/** @type {HTMLInputElement} */ (target))),
    );
    return node;
  }
  /** @type {[string, string][]} */
  const tags = topics.map(({ slug, name }) => [slug, name]);
  const ticked = card.topics && card.topics.length ? card.topics : [""];
  const pills = choices(
    gettext("Topics"),
    `topics-${id}`,
    [...tags, ["", gettext("None of these")]],
    isTagged(card) ? ticked : [],
  );
  /** @param {HTMLInputElement} input */
  function tag(input) {
    const boxes = [...pills.querySelectorAll("input")];
    for (const box of boxes) if (!box.value !== !input.value) box.checked = false;
    const values = boxes.filter(({ checked }) => checked).map(({ value }) => value);
    return { topics: values.filter(Boolean), reviewed: values.length > 0 };
  }
  const terms = { heat: card.heat || "cold", partner: card.partner, clothes: card.clothes || 0 };
  const [heat, partner, clothes] = termChoices(terms, false, `-${id}`);
  const warning = el("p", { class: "notice small", role: "status" });
  function warn() {
    warning.textContent = soloWarning(card);
    warning.hidden = !warning.textContent;
  }
  warn();
  for (const kind of ["input", "change"]) scope.addEventListener(kind, warn);
  return [
    bound(pills, tag),
    // The points follow the heat.
    bound(heat, ({ value }) => ({ heat: value, reward: null, refusal: null, penalty: null })),
    bound(partner, ({ value }) => ({ partner: value })),
    warning,
    bound(clothes, ({ value }) => ({ clothes: Number(value) })),
  ];
}
