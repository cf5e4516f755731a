import { cardFace } from "../games/spicify/card.js";
import { clothingLevels, heatWords, partnerWords } from "../games/spicify/symbols.js";
import { api } from "../web/js/api.js";
import { box, el, fill } from "../web/js/dom.js";
import { checkbox, choices, field, form, select } from "../web/js/forms.js";
import { gettext } from "../web/js/i18n.js";
import { render } from "../web/js/render.js";
import { get } from "../web/js/values.js";
import { namesPartner, soloWarning, tidy } from "./placeholders.js";

/** @import { Card } from "../games/spicify/types.js" */
/** @import { Policy, Reviewer } from "./types.js" */
/** @typedef {Pick<Card, "text" | "penalty_text" | "heat" | "partner" | "clothes"> & {library: boolean, reviewer?: Reviewer}} Draft */

const LONGEST = 500;
const HEATS = /** @type {const} */ (["cold", "hot"]);
const PARTNERS = /** @type {const} */ (["none", "either", "opposite"]);

/** @type {Draft} */
export const BLANK = {
  text: "",
  penalty_text: "",
  heat: "cold",
  partner: "none",
  clothes: 0,
  library: false,
};

/** @param {FormData} data @returns {Draft} */
function read(data) {
  const fields = /** @type {Draft} */ (/** @type {unknown} */ (Object.fromEntries(data)));
  return {
    ...fields,
    text: tidy(fields.text),
    penalty_text: tidy(fields.penalty_text),
    clothes: Number(fields.clothes),
    library: data.has("library") && fields.reviewer !== "host",
  };
}

/** A card's heat, partner and clothes. `suffix` tells the cards of one form apart.
 * @param {Pick<Draft, "heat" | "partner" | "clothes">} card */
export function termChoices({ heat, partner, clothes }, coldOnly = false, suffix = "") {
  /** @type {Record<string, [string, string][]>} */
  const { heats, partners, levels } = {
    heats: HEATS.filter((id) => id === "cold" || !coldOnly).map((id) => [id, heatWords(id)]),
    partners: PARTNERS.map((id) => [id, partnerWords(id)]),
    levels: clothingLevels().map((words, level) => [String(level), words]),
  };
  return [
    choices(gettext("Heat"), `heat${suffix}`, heats, coldOnly ? "cold" : heat),
    choices(gettext("Partner"), `partner${suffix}`, partners, partner),
    field(gettext("Clothes"), select(levels, String(clothes), { name: `clothes${suffix}` })),
  ];
}

/** @param {Draft} draft @param {boolean} coldOnly */
function moreFields(draft, coldOnly) {
  const forfeit = el("textarea", { name: "penalty_text", rows: 2 }, draft.penalty_text);
  return el(
    "details",
    { class: "guest-more" },
    el("summary", {}, gettext("Forfeit, heat, partner and clothes")),
    box("stack", field(gettext("Forfeit"), forfeit), ...termChoices(draft, coldOnly)),
  );
}

/** @param {Reviewer} chosen */
function reviewerChoice(chosen) {
  /** @type {[Reviewer, string][]} */
  const options = [
    ["host", gettext("The host")],
    ["site", gettext("The site’s moderators")],
  ];
  return choices(gettext("Who reads it first?"), "reviewer", options, chosen);
}

/**
 * @param {Draft} draft @param {Policy} policy
 * @param {{label: string, asksLibrary: boolean, reviewer?: Reviewer, coldOnly: boolean, keep(draft: Draft): void, send(draft: Draft): Promise<void>}} use
 */
export function cardForm(draft, policy, { label, asksLibrary, reviewer, coldOnly, keep, send }) {
  const offer = gettext("Offer it to the public library too");
  const library = checkbox(offer, { name: "library", checked: draft.library }, policy.library_note);
  const preview = el("div", {
    class: "guest-preview",
    role: "group",
    "aria-label": gettext("Preview"),
  });
  const counter = el("small", { class: "guest-counter" });
  const text = el("textarea", { name: "text", rows: 3, required: true }, draft.text);
  const solo = el("p", { class: "notice small", role: "status" });
  const warning = el("div", { class: "stack tight", "aria-live": "polite" });
  /** @param {FormData} data */
  async function sendUnlessWarned(data) {
    const now = read(data);
    const words = { text: now.text, penalty_text: now.penalty_text };
    // If the check fails, sending the card gives the refusal in the writer's language.
    /** @type {{reason: string, words: string[]}[]} */
    const concerns = data.has("anyway")
      ? []
      : await api("POST", "/policy/check", words).catch(() => []);
    if (!concerns.length) return send(now);
    const notices = concerns.map(({ reason, words }) => {
      const rule = policy.reasons.find(({ id }) => id === reason);
      const said = el("span", {}, `${get(rule, "label")}: `, el("b", {}, words.join(", ")));
      return el("p", { class: "notice" }, said);
    });
    fill(warning, ...notices, checkbox(gettext("Send it anyway"), { name: "anyway" }));
    warning.scrollIntoView({ block: "center" });
  }
  const node = form(
    label,
    sendUnlessWarned,
    el("div", {}, field(gettext("Challenge"), text), counter),
    moreFields(draft, coldOnly),
    solo,
    preview,
    el("p", { class: "small muted" }, policy.summary),
    reviewer && reviewerChoice(draft.reviewer || reviewer),
    asksLibrary && library,
    warning,
  );
  let named = namesPartner(draft.text);
  text.addEventListener("input", () => {
    fill(warning);
    const pills = /** @type {RadioNodeList} */ (node.elements.namedItem("partner"));
    // The pills are folded away, and a partner who is named must be asked.
    if (!named && namesPartner(text.value) && pills.value === "none") pills.value = "either";
    named = namesPartner(text.value);
  });
  function redraw() {
    const now = read(new FormData(node));
    const length = [...now.text].length;
    render(counter, `${length} / ${LONGEST}`);
    counter.classList.toggle("is-over", length > LONGEST);
    const shown = { ...now, text: now.text.slice(0, 2 * LONGEST) || gettext("Your challenge…") };
    render(preview, cardFace({ ...policy.blanks[now.heat], ...shown }));
    solo.textContent = soloWarning(now);
    solo.hidden = !solo.textContent;
    library.hidden = now.reviewer === "host";
    keep(now);
  }
  node.addEventListener("input", redraw);
  redraw();
  return node;
}
