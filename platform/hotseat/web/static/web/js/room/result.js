import { cue } from "../cues.js";
import { box, button, el, icon, panel } from "../dom.js";
import { announce } from "../feedback.js";
import { gettext, listOf, ngettext } from "../i18n.js";
import { avatar, playerName } from "../people.js";
import { describeCorrection } from "./alerts.js";
import { courseChart } from "./chart.js";
import { seriesPanel, seriesVerdict } from "./series.js";

/** @import { Result, Standing } from "../types.js" */
/** @import { LiveRoom } from "./room.js" */

const CONFETTI = 28;

/** @param {LiveRoom} room @param {Result} result */
function headline(room, { winners, scores }) {
  const names = listOf(winners.map((seat) => playerName(room, seat)));
  if (!winners.length) return gettext("Game over");
  if (winners.length === scores.length) return gettext("It’s a tie!");
  if (winners.length === 1 && winners[0] === room.snapshot.you && room.onThisPhone.length === 1)
    return gettext("You win!");
  return ngettext("%(names)s wins!", "%(names)s win!", winners.length, { names });
}

/** Winners come first: a game can be won outright with fewer points.
 * @param {LiveRoom} room @param {Result} result */
function ranking(room, result) {
  const bySeat = result.scores.map(({ seat, points }) => ({
    label: playerName(room, seat),
    seats: [seat],
    points,
  }));
  /** @param {Standing} standing */
  const won = ({ seats }) => Number(seats.some((seat) => result.winners.includes(seat)));
  /** @param {Standing} a @param {Standing} b */
  const compare = (a, b) => won(b) - won(a) || b.points - a.points;
  const standings = room.table.standings ? [...room.table.standings(result, room)] : bySeat;
  standings.sort(compare);
  return standings.map((standing) => {
    const place = standings.findIndex((other) => compare(other, standing) === 0) + 1;
    return el(
      "li",
      { class: won(standing) ? "inline won" : "inline", "data-seat": standing.seats[0] },
      el("span", { class: "place" }, String(place)),
      el(
        "span",
        { class: "faces" },
        ...standing.seats.slice(0, 3).map((seat) => avatar(room.seat(seat))),
      ),
      el("span", { class: "grow" }, standing.label),
      el("b", {}, String(standing.points).replace("-", "−")),
    );
  });
}

function confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, index) => {
    const style = { "--across": index / CONFETTI, "--luck": Math.abs(Math.sin(index ** 2)) };
    return el("i", { "data-tone": index % 7, style });
  });
  return el("div", { class: "confetti", "aria-hidden": true }, ...pieces);
}

/** @param {LiveRoom} room */
function whatNext(room) {
  const { event, host } = room.snapshot;
  const waiting =
    host === null ? "" : gettext("%(name)s can start a rematch.", { name: room.name(host) });
  return [
    room.hosting
      ? button(gettext("Rematch"), (node) => room.request(node, "POST", "/rematch"), {
          kind: "primary large",
          icon: "refresh",
        })
      : el("p", { class: "muted" }, waiting),
    event && !room.tv && el("a", { class: "button", href: `/e/${event}` }, gettext("Other tables")),
    event &&
      room.game.cards &&
      room.snapshot.you !== null &&
      el("a", { class: "button", href: `/e/${event}#rate` }, gettext("Rate the cards")),
  ];
}

/** @param {LiveRoom} room */
export function drawResult(room) {
  const { result, corrections } = room.snapshot;
  if (!result) return [];
  const podium = box(
    "stage stack centre podium",
    confetti(),
    el("span", { class: "medal" }, icon("trophy")),
    el("h2", { class: result.winners.length > 1 && "several" }, headline(room, result)),
    el("p", { class: "muted" }, room.table.ending && room.table.ending(result, room)),
    seriesVerdict(room),
    ...((room.table.spotlight && room.table.spotlight(result, room)) || []),
    el("ol", { class: "ranking" }, ...ranking(room, result)),
  );
  const course = room.table.course && room.table.course(result, room);
  const detail = [
    room.table.breakdown && room.table.breakdown(result, room),
    ...corrections.map((each) => el("p", { class: "small muted" }, describeCorrection(room, each))),
  ];
  const panels = box(
    "stack",
    seriesPanel(room),
    ...((room.table.story && room.table.story(result, room)) || []),
    course && panel(gettext("How it went"), courseChart(course)),
    detail.some(Boolean) && panel(gettext("The score in detail"), ...detail),
  );
  return [box("result-columns", podium, panels), box("start-bar row centre", ...whatNext(room))];
}

/** For a game that ended before this player's eyes. @param {LiveRoom} room */
export function celebrate(room) {
  const { result, you } = room.snapshot;
  if (!result) return;
  announce(headline(room, result));
  cue(you === null || result.winners.includes(you) ? "win" : "reveal");
}
