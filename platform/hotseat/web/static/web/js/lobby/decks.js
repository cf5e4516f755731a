import { ApiError, allItems } from "../api.js";
import { formDialog } from "../dialogs.js";
import { el, fill } from "../dom.js";
import { checkbox, toggle } from "../forms.js";
import { gettext, listOf, ngettext } from "../i18n.js";
import { descriptionLanguage, descriptionOf, setTitleOf, titleOf } from "../languages.js";
import { render } from "../render.js";
import { OWN } from "./own-cards.js";
import { rememberSwitch } from "./repeats.js";
import { hasTeams, teamName } from "./teams.js";

/** @import { Setup, SetupInWords } from "../types.js" */
/** @import { LiveRoom } from "../room/room.js" */
/** @typedef {{name: string, heat: string, cards: number, total_reward: number}} CardSet */
/** @typedef {import("../languages.js").Titled & {slug: string, sets: CardSet[], translated_cards: Record<string, Record<string, number>>}} Deck */

/** @param {string[][]} sets */
function differ(sets) {
  return new Set(sets.map((refs) => [...refs].sort().join())).size > 1;
}

/** Sets are called `cold-1`, `hot-2` and so on until their writer names them. @param {string} name */
function setName(name) {
  const [, heat, number] = name.match(/^(cold|hot)(?:-(\d+))?$/) || [];
  if (!heat) return name;
  return `${heat === "hot" ? gettext("Hot") : gettext("Cold")} ${number || ""}`.trim();
}

/** @param {string} slug */
function fromSlug(slug) {
  if (slug === OWN) return gettext("Our own cards");
  return slug.charAt(0).toUpperCase() + slug.slice(1).replace(/-/g, " ");
}

/** Such as "Cold 1 and Hot 1 (Starter)". @param {string[]} refs @param {SetupInWords} setup */
function setNames(refs, { deck_titles: titles, set_titles }) {
  const slugs = [...new Set(refs.map((ref) => ref.split("/")[0]))];
  const decks = slugs.map((slug) => {
    const own = refs.filter((ref) => ref.startsWith(`${slug}/`));
    const names = own.map((ref) => set_titles[ref] || setName(ref.slice(slug.length + 1)));
    return `${listOf(names)} (${titles[slug] || fromSlug(slug)})`;
  });
  return decks.join(", ");
}

/** @param {SetupInWords} setup */
export function setsInWords(setup) {
  const names = setup.sets.map((refs) => setNames(refs, setup));
  if (!differ(setup.sets))
    return names.slice(0, 1).map((sets) => gettext("Cards: %(sets)s.", { sets }));
  return names.map((sets, side) =>
    gettext("Cards for %(team)s: %(sets)s.", { team: teamName(side), sets }),
  );
}

/** One language goes without saying, if it is the reader's. @param {SetupInWords} setup */
export function languagesInWords({ languages }) {
  if (languages.every(({ code }) => code === document.documentElement.lang)) return [];
  const names = languages.map(({ name, complete }) => (complete ? name : partly(name)));
  return [gettext("Card languages: %(languages)s.", { languages: names.join(", ") })];
}

/** @param {string} language */
function partly(language) {
  return gettext("%(language)s (in part)", { language });
}

/** Such as "EN, IT, DE (in part)". @param {Deck} deck @param {CardSet} set */
function setLanguages({ language, translated_cards }, { name, cards }) {
  const counts = Object.entries({ [language]: cards, ...translated_cards[name] });
  const codes = counts.map(([code, n]) => (n < cards ? partly : String)(code.toUpperCase()));
  return codes.join(", ");
}

/** @param {number} cards @param {number} points */
function size(cards, points) {
  return ngettext(
    "%(count)s card, %(points)s points",
    "%(count)s cards, %(points)s points",
    cards,
    { points },
  );
}

/** @param {Deck} deck @param {string} name @param {string[]} chosen @param {Setup} setup */
function deckChoices(deck, name, chosen, { max_heat, played_sets }) {
  const allowed = deck.sets.filter(({ heat }) => heat === "cold" || max_heat !== "cold");
  const boxes = allowed.map((set) => {
    const value = `${deck.slug}/${set.name}`;
    const totals = { "data-cards": set.cards, "data-points": set.total_reward };
    const box = checkbox(
      setTitleOf(deck, set.name) || setName(set.name),
      { name, value, checked: chosen.includes(value), ...totals },
      [
        size(set.cards, set.total_reward),
        setLanguages(deck, set),
        played_sets.includes(value) && gettext("Already played"),
      ]
        .filter(Boolean)
        .join(" · "),
    );
    box.append(
      el("span", { class: set.heat === "hot" ? "badge bad" : "badge cold" }, setName(set.heat)),
    );
    return box;
  });
  const about = el("small", { lang: descriptionLanguage(deck) }, descriptionOf(deck));
  return el(
    "details",
    { class: "deck", open: isChosen(deck, chosen) },
    el("summary", {}, titleOf(deck), about),
    el("fieldset", { "aria-label": titleOf(deck) }, ...boxes),
  );
}

/** @param {Deck} deck @param {string[]} chosen */
function isChosen({ slug }, chosen) {
  return chosen.some((ref) => ref.startsWith(`${slug}/`));
}

/** One team's sets, with a running total for the fairness check.
 * @param {Deck[]} decks @param {number} side @param {SetupInWords} setup */
function teamChoices(decks, side, setup) {
  const chosen = setup.sets[side] || setup.sets[0] || [];
  // An event's table may hold an organiser's private sets, which its host can keep but not list.
  const listed = decks.flatMap(({ slug, sets }) => sets.map(({ name }) => `${slug}/${name}`));
  const kept = chosen
    .filter((ref) => !listed.includes(ref))
    .map((value) =>
      checkbox(setNames([value], setup), {
        name: `sets-${side}`,
        value,
        checked: true,
      }),
    );
  const inUse = decks.filter((deck) => isChosen(deck, chosen));
  const others = decks.filter((deck) => !inUse.includes(deck));
  const total = el("p", { class: "badge gold", role: "status" });
  const heading = el("div", { class: "row spread" }, el("h3", {}, teamName(side)), total);
  const node = el(
    "div",
    { class: "stack" },
    heading,
    ...kept,
    ...[...inUse, ...others].map((deck) => deckChoices(deck, `sets-${side}`, chosen, setup)),
  );
  function count() {
    const boxes = [...node.querySelectorAll("input")].filter((box) => box.checked);
    const sum = (/** @type {string} */ key) =>
      boxes.reduce((all, box) => all + Number(box.dataset[key]), 0);
    total.hidden = boxes.some((box) => !box.dataset.cards);
    render(total, size(sum("cards"), sum("points")));
  }
  node.addEventListener("change", count);
  count();
  return node;
}

/** @param {CardSet[]} sets @returns {Deck} */
function ownDeck(sets) {
  const words = { title: fromSlug(OWN), description: "", language: "", translations: {} };
  return { slug: OWN, ...words, sets, translated_cards: {} };
}

/** @param {LiveRoom} room */
export async function chooseSets(room) {
  /** @type {[Deck[], SetupInWords]} */
  const [decks, setup] = await Promise.all([
    allItems("/decks", { playable: "true" }),
    room.ownApi("GET", "/setup"),
  ]);
  if (setup.own_cards && setup.own_cards.sets.length) decks.unshift(ownDeck(setup.own_cards.sets));
  const [first, second] = [0, 1].map((side) => teamChoices(decks, side, setup));
  /** @param {boolean} separate */
  function split(separate) {
    second.hidden = !separate;
    fill(first.querySelector("h3"), separate ? teamName(0) : gettext("For everyone"));
  }
  split(hasTeams(setup) && differ(setup.sets));
  /** @param {FormData} data */
  async function save(data) {
    const sets = (second.hidden ? [0] : [0, 1]).map((side) => data.getAll(`sets-${side}`));
    if (sets.some((refs) => !refs.length))
      throw new ApiError("no_sets", gettext("Tick at least one set."), 422);
    await room.ownApi("PUT", "/setup", { sets });
  }
  const help = gettext("For a fair game, both teams need as many cards and as many points.");
  const separate =
    hasTeams(setup) && toggle(gettext("Different sets for each team"), !second.hidden, split, help);
  const title = gettext("Choose cards");
  const fields = [first, second, rememberSwitch(room)];
  const dialog = formDialog(title, gettext("Save"), save, separate, ...fields);
  dialog.classList.add("long-form");
}
