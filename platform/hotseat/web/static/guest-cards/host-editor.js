// The host types, pastes or loads the table's own cards.
import { heatWords } from "../games/spicify/symbols.js";
import { allItems, api } from "../web/js/api.js";
import { formDialog } from "../web/js/dialogs.js";
import { box, button, el, fill, focus } from "../web/js/dom.js";
import { attempt } from "../web/js/feedback.js";
import { checkbox, field } from "../web/js/forms.js";
import { gettext } from "../web/js/i18n.js";
import { OWN } from "../web/js/lobby/own-cards.js";
import { recall, remember } from "../web/js/storage.js";
import { loadStyles } from "./desk.js";
import { fromFile, fromLines, saveFile } from "./host-files.js";
import { isTagged, termFields, untaggedNote } from "./host-terms.js";
import { tidy } from "./placeholders.js";

/** @import { LiveRoom } from "../web/js/room/room.js" */
/** @import { OwnCard, Topic } from "./types.js" */
/** @typedef {{code: string, cards: OwnCard[], typed: string}} Draft */

const DRAFT_KEY = "draft.own-cards";

/** @param {string} ref */
const isOwn = (ref) => ref.startsWith(`${OWN}/`);

/** @param {OwnCard} card @param {"text" | "penalty_text"} name @param {string} label */
function wordsField(card, name, label) {
  const input = el("textarea", { rows: 2, dir: "auto" }, card[name]);
  // A translation of the old words would say something else.
  input.addEventListener("input", () =>
    Object.assign(card, { [name]: tidy(input.value), translations: {} }),
  );
  return field(label, input);
}

/** @param {OwnCard} card @param {Topic[]} topics @param {() => void} remove */
function entry(card, topics, remove) {
  const summary = el("summary");
  const details = el("details", {}, summary);
  function describe() {
    fill(
      summary,
      el("span", { class: "guest-card-text", dir: "auto" }, card.text.slice(0, 500)),
      " ",
      el("span", { class: "badge bad", hidden: card.heat !== "hot" }, heatWords("hot")),
      " ",
      el("span", { class: "badge gold", hidden: isTagged(card) }, gettext("No topics yet")),
    );
  }
  // There may be hundreds, so each gets its fields only when it is opened.
  const unfold = () =>
    details.append(
      box(
        "stack",
        wordsField(card, "text", gettext("Challenge")),
        ...termFields(card, topics, details),
        wordsField(card, "penalty_text", gettext("Forfeit")),
        button(gettext("Remove this card"), remove, { icon: "trash", kind: "quiet" }),
      ),
    );
  details.addEventListener("toggle", unfold, { once: true });
  details.addEventListener("change", describe);
  describe();
  return el("li", {}, details);
}

/** @param {LiveRoom} room @param {OwnCard[]} cards @param {boolean} mixed */
async function bring(room, cards, mixed) {
  const { setup } = await room.ownApi("PUT", "/own-cards", { cards });
  /** @type {string[]} */
  const own = setup.own_cards.sets.map((/** @type {{name: string}} */ s) => `${OWN}/${s.name}`);
  /** @type {string[][]} */
  const groups = mixed ? setup.sets : [[]];
  const sets = groups.map((refs) => [...refs.filter((ref) => !isOwn(ref)), ...own]);
  if (own.length) await room.ownApi("PUT", "/setup", { sets });
}

/** @param {LiveRoom} room */
export async function openEditor(room) {
  const [stored, topics, policy] = await Promise.all([
    room.ownApi("GET", "/own-cards"),
    allItems("/topics"),
    api("GET", "/policy"),
    loadStyles(),
  ]);
  const { code, setup } = room.snapshot;
  /** @type {Draft} */
  const fresh = { code, cards: stored.cards, typed: "" };
  const unsent = recall(DRAFT_KEY, fresh);
  const { cards, typed } = unsent.code === code ? unsent : fresh;
  const lines = el("textarea", { rows: 4, dir: "auto" }, typed);
  const list = el("ol", { class: "guest-own", "aria-label": gettext("Our own cards") });
  const keep = () => remember(DRAFT_KEY, { code, cards, typed: lines.value });

  /** @param {OwnCard} card */
  function show(card) {
    const node = entry(card, topics, () => {
      cards.splice(cards.indexOf(card), 1);
      node.remove();
      focus(tools.querySelector("button"), { preventScroll: true });
      keep();
    });
    list.append(node);
  }
  /** What was typed joins the list first, so that a refusal's number points at a card.
   * @param {OwnCard[]} [loaded] */
  function add(loaded = []) {
    const known = new Set(cards.map(({ text }) => text));
    for (const card of [...fromLines(lines.value), ...loaded]) {
      if (known.has(card.text)) continue;
      known.add(card.text);
      cards.push(card);
      show(card);
    }
    lines.value = "";
    keep();
    return cards;
  }
  /** @param {FormData} data */
  async function save(data) {
    await bring(room, add(), data.has("mixed"));
    remember(DRAFT_KEY, null);
  }
  const picker = el("input", { type: "file", accept: ".json,.txt", hidden: true });
  picker.addEventListener("change", async () => {
    for (const file of picker.files || []) await attempt(null, () => fromFile(file).then(add));
    picker.value = "";
  });
  const tools = box(
    "row guest-files",
    button(gettext("Load a file"), () => picker.click(), { icon: "up", kind: "quiet" }),
    button(gettext("Save to a file"), () => saveFile(add()), { icon: "down", kind: "quiet" }),
    picker,
  );
  const refs = setup ? setup.sets.flat() : [];
  const hasDecks = refs.some((ref) => !isOwn(ref));
  const mixed = { name: "mixed", checked: hasDecks && refs.some(isOwn) };
  const asking = gettext(
    "A partner is asked to agree only if the card holds %(placeholder)s, or you mark it as a partner card.",
    { placeholder: "{partner}" },
  );
  const help = gettext("One on each line, up to 200. %(placeholder)s becomes the partner’s name.", {
    placeholder: "{partner}",
  });
  const dialog = formDialog(
    gettext("Our own cards"),
    gettext("Use these cards"),
    save,
    field(gettext("Type or paste cards"), lines, help),
    button(gettext("Add and mark them"), () => add(), { icon: "plus" }),
    list,
    el("p", { class: "notice cold small" }, `${untaggedNote()} ${asking}`),
    hasDecks && checkbox(gettext("Mix them with the chosen sets"), mixed),
    tools,
    el("p", { class: "small muted" }, policy.summary),
  );
  for (const card of cards) show(card);
  for (const kind of ["input", "change"]) dialog.addEventListener(kind, keep);
  dialog.classList.add("long-form");
}
