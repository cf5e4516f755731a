import { allItems } from "../../web/js/api.js";
import { cue } from "../../web/js/cues.js";
import { el, icon, part } from "../../web/js/dom.js";
import { announce } from "../../web/js/feedback.js";
import { gettext, signed } from "../../web/js/i18n.js";
import { seatNames } from "../../web/js/people.js";
import { redraw } from "../../web/js/room/redraw.js";
import { cardFace, coveredCard, forfeitText, spokenCard } from "./card.js";
import { termList, termRow, total } from "./terms.js";
import { outcomeWords, TEAM_TONES, teamName } from "./words.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Card, Line, Snapshot, Update, View } from "./types.js" */

/** @type {Partial<Record<Line["outcome"], string>>} */
const SEALS = { done: "check", forfeit: "swap", vetoed: "shield", withdrawn: "flag" };

/** The card on the table and what it is worth, or else how the last one ended.
 * @param {HTMLElement} table @param {Room} room @returns {Update} */
export function mountCentre(table, room) {
  /** @type {Map<string, string>} */
  const topicNames = new Map();
  /** @type {Snapshot | undefined} */
  let latest;
  /** @param {Snapshot} snapshot */
  function showCard(snapshot) {
    const { card, covered, forfeit, hold } = snapshot.view;
    const named = card && withTopicNames(card, topicNames);
    redraw(part(table, "card"), [named, covered, forfeit, hold], () => [
      named && face(named, snapshot),
    ]);
  }
  allItems("/topics").then(
    (topics) => {
      for (const { slug, name } of topics) topicNames.set(slug, name);
      if (latest) showCard(latest);
    },
    // The tags will do.
    () => {},
  );
  return (snapshot, previous) => {
    const { view } = snapshot;
    const { card, terms } = view;
    const ended = card ? undefined : lastEnding(view);
    const names = seatNames(snapshot);
    latest = snapshot;
    showCard(snapshot);
    redraw(part(table, "stake"), [terms, names], () => [terms.length > 1 && stake(view, room)]);
    redraw(part(table, "outcome"), [ended?.n, names], () => (ended ? outcome(ended, room) : []));
    if (previous) signalChanges(view, previous.view);
  };
}

/** @param {Card} card @param {Map<string, string>} names */
function withTopicNames(card, names) {
  return { ...card, topics: card.topics.map((tag) => names.get(tag) ?? tag.replaceAll("-", " ")) };
}

/** @param {View} view */
function lastEnding(view) {
  return view.log.filter(({ type }) => type === "ended").at(-1);
}

/** @param {Card} card @param {Snapshot} snapshot */
function face(card, { view, you }) {
  if (!view.covered) return cardFace(card, view);
  if (view.hold) return coveredCard(card.heat, gettext("The card is covered for now."));
  const note =
    you === null
      ? gettext("The card is on the players’ phones.")
      : gettext("This card is outside your limits, so it is covered on your screen.");
  return coveredCard(card.heat, note);
}

/** @param {View} view @param {Room} room */
function stake({ terms }, room) {
  const list = termList(terms, room);
  const sum = termRow(gettext("At stake"), total(terms));
  sum.classList.add("spicify-total");
  list.append(sum);
  return list;
}

/** @param {Line} line @param {Room} room */
function outcome(line, room) {
  const gains = line.points.map(
    (points, team) =>
      points !== 0 &&
      el(
        "span",
        { "data-tone": TEAM_TONES[team] },
        teamName(team, room),
        " ",
        el("b", {}, signed(points)),
      ),
  );
  const unchanged = !gains.some(Boolean) && gettext("No score changes.");
  return [
    el(
      "span",
      { class: "spicify-seal", "data-outcome": line.outcome },
      icon(SEALS[line.outcome] ?? "minus"),
    ),
    el("p", { class: "spicify-verdict" }, outcomeWords(line, room)),
    el("p", { class: "spicify-gains" }, ...gains, unchanged),
    line.terms.length > 1 && termList(line.terms, room),
  ];
}

/** @param {View} view @param {View} before */
function signalChanges(view, before) {
  const { card } = view;
  const isNewTurn = view.turns_played !== before.turns_played;
  if (isNewTurn && lastEnding(view)?.outcome === "done") cue("good");
  if (!card || (before.card && !isNewTurn && view.forfeit === before.forfeit)) return;
  cue("reveal");
  if (view.covered) return;
  announce(view.forfeit ? forfeitText(card) : spokenCard(card));
}
