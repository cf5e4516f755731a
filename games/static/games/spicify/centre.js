import { allItems } from "../../web/js/api.js";
import { cue } from "../../web/js/cues.js";
import { el, icon } from "../../web/js/dom.js";
import { announce } from "../../web/js/feedback.js";
import { gettext, signed } from "../../web/js/i18n.js";
import { get, lastOf } from "../../web/js/values.js";
import { box } from "../elements.js";
import { cardFace, coveredCard, forfeitText, spokenCard } from "./card.js";
import { readingOf } from "./reading.js";
import { rulesInForce, shortened, termList } from "./terms.js";
import { outcomeWords, TEAM_TONES, teamName } from "./words.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Card, Line, Snapshot, View } from "./types.js" */

/** @type {Partial<Record<Line["outcome"], string>>} */
const SEALS = { done: "check", forfeit: "swap", vetoed: "shield", withdrawn: "flag" };

/** @type {Map<string, string>} */
const topicNames = new Map();

/** Until they come, or if they never do, the tags will do. @param {Room} room */
export async function loadTopicNames(room) {
  for (const { slug, name } of await allItems("/topics").catch(() => []))
    topicNames.set(slug, name);
  room.redraw();
}

/** The card on the table and what it is worth, or else how the last one ended.
 * @param {Snapshot} snapshot @param {Room} room */
export function centre(snapshot, room) {
  const { view } = snapshot;
  const { card, terms, covered, forfeit } = view;
  const ended = lastEnding(view);
  /** @param {string} name @param {unknown[]} key */
  const part = (name, ...key) => ({ "data-part": name, "data-key": `${name} ${key}` });
  return box(
    "spicify-centre stack",
    el(
      "div",
      { class: "spicify-stake", ...part("stake") },
      rulesInForce(view, room),
      terms.length > 1 && termList(shortened(terms), room, gettext("At stake")),
    ),
    el(
      "div",
      {
        class: view.rules_in_force.length ? "spicify-slot has-rules" : "spicify-slot",
        ...part("card", ended && ended.n, covered, forfeit),
      },
      card && face(card, snapshot, room),
    ),
    el(
      "div",
      { class: "spicify-outcome", ...part("outcome", ended && ended.n) },
      ...(ended && !card ? outcome(ended, room) : []),
    ),
  );
}

/** @param {View} view */
function lastEnding(view) {
  return lastOf(view.log.filter(({ type }) => type === "ended"));
}

/** @param {Card} card @param {Snapshot} snapshot @param {Room} room */
function face(card, { view, you }, room) {
  const topics = card.topics.map((tag) => topicNames.get(tag) || tag.replace(/-/g, " "));
  if (!view.covered) return cardFace({ ...card, topics }, view, readingOf(view, room));
  if (view.hold) return coveredCard(card.heat, gettext("The card is covered for now."));
  const note =
    you === null
      ? gettext("The card is on the players’ phones.")
      : gettext("This card is outside your limits, so it is covered on your screen.");
  return coveredCard(card.heat, note);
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
      icon(SEALS[line.outcome] || "minus"),
    ),
    el("p", { class: "spicify-verdict" }, outcomeWords(line, room)),
    el("p", { class: "spicify-gains row" }, ...gains, unchanged),
    line.terms.length > 1 && termList(shortened(line.terms), room),
  ];
}

/** @param {View} view @param {View} before @param {Room} room */
export function signalChanges(view, before, room) {
  const { card } = view;
  const isNewTurn = view.turns_played !== before.turns_played;
  if (isNewTurn && get(lastEnding(view), "outcome") === "done") cue("good");
  if (!card || (before.card && !isNewTurn && view.forfeit === before.forfeit)) return;
  cue("reveal");
  if (view.covered) return;
  const reading = readingOf(view, room);
  announce(
    view.forfeit
      ? forfeitText(card, reading)
      : `${spokenCard(card, reading, view.uses_clothes)} ${get(rulesInForce(view, room) || null, "textContent") || ""}`.trim(),
  );
}
