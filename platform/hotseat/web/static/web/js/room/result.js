import { cue } from "../cues.js";
import { button, byId, el, icon, part } from "../dom.js";
import { announce } from "../feedback.js";
import { gettext, listOf, ngettext } from "../i18n.js";
import { avatar, playerName, seatNames } from "../people.js";
import { describeCorrection } from "./alerts.js";
import { courseChart } from "./chart.js";
import { showScreen } from "./page.js";
import { redraw } from "./redraw.js";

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
  const bySeat = () =>
    result.scores.map(({ seat, points }) => ({
      label: playerName(room, seat),
      seats: [seat],
      points,
    }));
  /** @param {Standing} standing */
  const won = ({ seats }) => Number(seats.some((seat) => result.winners.includes(seat)));
  /** @param {Standing} a @param {Standing} b */
  const compare = (a, b) => won(b) - won(a) || b.points - a.points;
  const standings = [...(room.table.standings?.(result, room) ?? bySeat())].sort(compare);
  return standings.map((standing) => {
    const place = standings.findIndex((other) => compare(other, standing) === 0) + 1;
    return el(
      "li",
      { class: won(standing) ? "won" : null },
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
    const piece = el("i", { "data-tone": index % 7 });
    piece.style.setProperty("--across", String(index / CONFETTI));
    piece.style.setProperty("--luck", String(Math.random()));
    return piece;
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
  ];
}

export function clearResult() {
  for (const name of ["podium", "course", "breakdown", "next"]) {
    redraw(part(byId("result"), name), null, () => []);
  }
}

/** @param {LiveRoom} room @param {boolean} fresh Whether the game ended before this player's eyes. */
export function showResult(room, fresh) {
  const { result, corrections, you, host } = room.snapshot;
  if (!result) return;
  const screen = byId("result");
  const names = seatNames(room.snapshot);
  const facts = [result, you, names];
  redraw(part(screen, "podium"), facts, () => [
    confetti(),
    el("span", { class: "medal" }, icon("trophy")),
    el("h2", { class: result.winners.length > 1 && "several" }, headline(room, result)),
    el("p", { class: "muted" }, room.table.ending(result, room)),
    ...(room.table.spotlight?.(result, room) ?? []),
    el("ol", { class: "ranking" }, ...ranking(room, result)),
  ]);
  redraw(part(screen, "course"), facts, () => [courseChart(room.table.course(result, room))]);
  redraw(part(screen, "breakdown"), facts, () => [
    room.table.breakdown(result, room),
    ...corrections.map((entry) =>
      el("p", { class: "small muted" }, describeCorrection(room, entry)),
    ),
  ]);
  redraw(part(screen, "next"), [host, room.hosting, names], () => whatNext(room));
  showScreen("result");
  if (!fresh) return;
  announce(headline(room, result));
  cue(you === null || result.winners.includes(you) ? "win" : "reveal");
}
