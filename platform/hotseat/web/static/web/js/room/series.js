// The party's tally. The server forgets it with the room, so the host's device may keep a copy.

import { confirmDialog } from "../dialogs.js";
import { box, button, el, icon } from "../dom.js";
import { attempt } from "../feedback.js";
import { field, select, toggle } from "../forms.js";
import { gettext, listOf, ngettext } from "../i18n.js";
import { playerName } from "../people.js";
import { recall, remember } from "../storage.js";
import { get } from "../values.js";

/** @import { LiveRoom } from "./room.js" */
/** `seat` is the one that they had in the room `code`.
 * @typedef {{name: string, wins: number, points: number, seat?: number}} Line */
/** `absent` holds the lines of those who have not come to the room `code`, or have left it.
 * @typedef {{code: string, games: number, first_to: number | null, lines: Line[], absent: Line[]}} Kept */

const TARGETS = [2, 3, 4, 5, 7, 10];

/** @param {LiveRoom} room @returns {Kept | null} */
const keptBy = (room) => allKept()[room.game.id] || null;
/** By game. @returns {Record<string, Kept | null>} */
const allKept = () => recall("series", {});
/** @param {LiveRoom} room @param {Kept | null} kept */
const store = (room, kept) => remember("series", { ...allKept(), [room.game.id]: kept });

/** @param {LiveRoom} room @param {Line[]} absent */
function keep(room, absent) {
  const { games, first_to, standings } = room.snapshot.series;
  const lines = standings
    .map(({ seat, wins, points }) => ({ name: room.seat(seat).name, wins, points, seat }))
    .filter(({ name }) => name);
  store(room, { code: room.snapshot.code, games, first_to, lines, absent });
}

/** Keeps the copy up to date. Whoever goes home stays in it, unless they ask to be forgotten.
 * @param {LiveRoom} room */
export function runSeries(room) {
  room.observe(({ code, series, forgotten_seats }) => {
    const kept = keptBy(room);
    if (!kept || kept.code !== code) return;
    const gone = kept.lines.filter((line) => !series.standings.some((s) => s.seat === line.seat));
    const absent = [...kept.absent, ...gone].filter(
      (line) => !forgotten_seats.some((seat) => seat === line.seat),
    );
    keep(room, series.games ? absent : []);
  });
}

/** @param {string} name */
const nameKey = (name) => name.normalize("NFKC").toLowerCase();

/** @param {LiveRoom} room */
function offerToResume(room) {
  const [kept, { code, series }] = [keptBy(room), room.snapshot];
  const isResumed = kept && kept.code === code;
  if (!(kept && kept.games) || (series.games > 0 && !isResumed)) return null;
  const waiting = isResumed ? kept.absent : [...kept.lines, ...kept.absent];
  /** @param {Line} line */
  const seatOf = (line) => room.seated.find(({ name }) => nameKey(name) === nameKey(line.name));
  const here = waiting.filter(seatOf);
  if (!here.length) return null;
  const { games, first_to } = isResumed ? series : kept;
  const standings = room.seated.flatMap(({ seat }) => {
    const lines = here.filter((line) => get(seatOf(line), "seat") === seat);
    const all = [...lines, ...series.standings.filter((each) => each.seat === seat)];
    const sum = (/** @type {"wins" | "points"} */ key) => all.reduce((n, one) => n + one[key], 0);
    return all.length ? [{ seat, wins: sum("wins"), points: sum("points") }] : [];
  });
  const absent = waiting
    .filter((line) => !seatOf(line))
    .map((line) => (isResumed ? line : { ...line, seat: undefined }));
  /** @param {Element} node */
  async function resume(node) {
    await attempt(node, async () => {
      room.show(await room.ownApi("PUT", "/series", { games, first_to, standings }));
      keep(room, absent);
      room.redraw();
    });
  }
  const tally = here.map(({ name, wins }) => `${name} ${wins}`).join(" · ");
  return box(
    "stack tight",
    el("p", {}, gettext("This device has kept these wins: %(tally)s", { tally })),
    button(gettext("Resume the series"), resume, { icon: "refresh" }),
  );
}

/** @param {LiveRoom} room */
function keepSwitch(room) {
  const kept = keptBy(room);
  const isKept = kept && kept.code === room.snapshot.code;
  /** @param {boolean} on */
  function change(on) {
    if (on) keep(room, []);
    else store(room, null);
    room.redraw();
  }
  const help =
    kept && !isKept
      ? gettext("This replaces the tally that it keeps now.")
      : gettext("Resume it in another room, another day. The server keeps nothing.");
  return toggle(gettext("Keep the tally on this device"), !!isKept, change, help);
}

/** @param {LiveRoom} room */
function settings(room) {
  const { first_to, games } = room.snapshot.series;
  const targets = [...new Set([...TARGETS, first_to || TARGETS[0]])].sort((a, b) => a - b);
  /** @type {[string, string][]} */
  const options = targets.map((count) => [String(count), firstTo(count)]);
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) =>
    room.request(null, "PUT", "/series", { first_to: Number(target.value) || null });
  /** @param {Element} node */
  async function reset(node) {
    const [title, text] = [gettext("Start a new series"), gettext("The tally goes back to zero.")];
    if (await confirmDialog(title, text, title))
      room.request(node, "PUT", "/series", { games: 0, standings: [] });
  }
  const menu = select([["", gettext("No target")], ...options], String(first_to || ""), {
    onchange,
    "data-key": String(first_to),
  });
  return [
    el("div", { "data-refocus": "select" }, field(gettext("Play a series"), menu)),
    games > 0 && button(gettext("Start a new series"), reset, { kind: "quiet" }),
  ];
}

/** @param {number} count */
function firstTo(count) {
  return ngettext("First to %(count)s win", "First to %(count)s wins", count);
}

/** @param {LiveRoom} room */
function table(room) {
  const { standings, winners } = room.snapshot.series;
  const heads = [gettext("Player"), gettext("Wins"), gettext("Points")];
  const rows = [...standings]
    .sort((a, b) => b.wins - a.wins || b.points - a.points)
    .map(({ seat, wins, points }) =>
      el(
        "tr",
        { "data-key": seat },
        el("th", { scope: "row" }, playerName(room, seat), winners.includes(seat) && icon("crown")),
        el("td", {}, el("b", {}, String(wins))),
        el("td", {}, String(points).replace("-", "−")),
      ),
    );
  const head = el("tr", {}, ...heads.map((title) => el("th", { scope: "col" }, title)));
  return el("table", { class: "data" }, el("thead", {}, head), el("tbody", {}, ...rows));
}

/** @param {LiveRoom} room */
export function seriesVerdict(room) {
  const { winners } = room.snapshot.series;
  const names = listOf(winners.map((seat) => playerName(room, seat)));
  if (!winners.length) return null;
  const text = ngettext("%(names)s wins the series!", "%(names)s win the series!", winners.length, {
    names,
  });
  return el("p", { class: "series-verdict inline" }, icon("crown"), text);
}

/** For the lobby and the result. @param {LiveRoom} room */
export function seriesPanel(room) {
  const { series, status, can_direct, round } = room.snapshot;
  const inLobby = status === "lobby";
  const sets = inLobby && can_direct && !round;
  if (!series.games && !series.first_to && !sets) return null;
  const played = ngettext("%(count)s game", "%(count)s games", series.games);
  const facts = [series.games > 0 && played, series.first_to && firstTo(series.first_to)];
  const badge = facts.filter(Boolean).join(" · ");
  const title = el("h2", {}, gettext("Series"));
  return el(
    "div",
    { class: "panel stack series", "data-part": "series" },
    badge && box("row spread", title, el("span", { class: "badge" }, badge)),
    inLobby && seriesVerdict(room),
    series.games > 0 && table(room),
    sets && offerToResume(room),
    ...(sets ? settings(room) : []),
    room.hosting && series.games > 0 && keepSwitch(room),
  );
}
