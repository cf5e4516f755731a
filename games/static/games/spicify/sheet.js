// The result: why the game ended, the prizes, and the score sheet.

import { box, el, icon } from "../../web/js/dom.js";
import { gettext, listOf, ngettext, signed } from "../../web/js/i18n.js";
import { lastOf } from "../../web/js/values.js";
import { cardsSeen } from "./seen.js";
import { heatWords, symbol } from "./symbols.js";
import { termList } from "./terms.js";
import { namesOf, wordingOf, wordsIn } from "./wording.js";
import { outcomeWords, scoreText, TEAM_TONES, teamName } from "./words.js";

/** @import { Result, Room } from "../../web/js/types.js" */
/** @import { Card, Line, Prize } from "./types.js" */

const TEAMS = [0, 1];

/** @param {Result} result */
export function ending({ reason }) {
  /** @type {Record<string, string>} */
  const endings = {
    no_cards: gettext("Every card has been played."),
    max_turns: gettext("That was the last turn."),
    too_few_players: gettext("One side had nobody left, so the scores stand."),
  };
  return endings[reason] || gettext("Ended early: the scores stand.");
}

/** @param {Result} result @param {number} team @returns {number} */
function scoreOf(result, team) {
  return lastOf(result.course[team].points) || 0;
}

/** @param {Result} result @param {Room} room */
export function standings(result, room) {
  return TEAMS.map((team) => {
    const seats = /** @type {number[]} */ (result.teams[team]);
    const names = listOf(seats.map((seat) => room.name(seat)));
    const label = room.snapshot.view.couple
      ? names
      : gettext("%(team)s: %(names)s", { team: teamName(team, room), names });
    return { label, seats, points: scoreOf(result, team) };
  });
}

/** @param {Result} result @param {Room} room */
export function course(result, room) {
  return TEAM_TONES.map((tone, team) => ({
    label: teamName(team, room),
    tone,
    points: result.course[team].points,
  }));
}

/** @param {Result} result @param {Room} room */
export function breakdown(result, room) {
  const vetoes = ngettext(
    "%(count)s card was vetoed.",
    "%(count)s cards were vetoed.",
    result.vetoes,
  );
  return box(
    "spicify-sheet stack",
    scoreSheet(result, room),
    result.vetoes > 0 && el("p", { class: "small muted" }, icon("shield"), " ", vetoes),
  );
}

/** @param {Result} result @param {Room} room */
export function spotlight(result, room) {
  return /** @type {Prize[]} */ (result.prizes).map((won) => prize(won, room));
}

/** @param {Prize} won @param {Room} room */
function prize({ seat, prize: words }, room) {
  const title = gettext("The prize for %(name)s", { name: room.name(seat) });
  return box(
    "spicify-prize inline",
    icon("gift"),
    el("p", {}, el("span", {}, title), " ", el("b", {}, words)),
  );
}

/** @param {Result} result @param {Room} room */
function scoreSheet(result, room) {
  const headings = [gettext("Turn"), ...TEAMS.map((team) => teamName(team, room))];
  const totals = TEAMS.map((team) => el("td", {}, scoreText(scoreOf(result, team))));
  return el(
    "table",
    { class: "data", "aria-label": gettext("Score sheet") },
    el("thead", {}, el("tr", {}, ...headings.map((words) => el("th", { scope: "col" }, words)))),
    el("tbody", {}, ...rows(result.breakdown, room)),
    el("tfoot", {}, el("tr", {}, el("th", { scope: "row" }, gettext("Total")), ...totals)),
  );
}

/** @param {Line[]} lines @param {Room} room */
function rows(lines, room) {
  const [seen, turns] = [cardsSeen(room), lines.filter(({ outcome }) => outcome !== "correction")];
  // A card that was reported or taken down is not shown again.
  const cardOf = (/** @type {Line} */ line) =>
    line.outcome !== "withdrawn" && seen[turns.indexOf(line)];
  return lines.map((line) => row(line, cardOf(line) || null, room));
}

/** @param {Line} line @param {Card | null} card @param {Room} room */
function row(line, card, room) {
  const { heat, terms } = line;
  const mark =
    heat &&
    el("span", { "data-heat": heat, role: "img", "aria-label": heatWords(heat) }, symbol(heat));
  return el(
    "tr",
    {},
    el(
      "th",
      { scope: "row" },
      mark,
      outcomeWords(line, room),
      card &&
        wordsIn(
          "q",
          { class: "spicify-sheet-card" },
          wordingOf(card).challenge,
          namesOf(room, line.seat, line.partner),
        ),
      terms.length > 1 && termList(terms, room),
    ),
    ...line.points.map((points) => el("td", { "data-sign": Math.sign(points) }, signed(points))),
  );
}
