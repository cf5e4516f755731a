import { button, byId, el, icon } from "../dom.js";
import { announce } from "../feedback.js";
import { gettext } from "../i18n.js";
import { render } from "../render.js";
import { recall, remember } from "../storage.js";
import { get, lastOf, orElse } from "../values.js";
import { showScreen } from "./page.js";
import { follow } from "./redraw.js";
import { celebrate, drawResult } from "./result.js";

/** @import { Snapshot } from "../types.js" */
/** @import { LiveRoom } from "./room.js" */

const MOVES_KEPT = 30;

/** Whether two snapshots are of one game, with nothing missed, as it is by a sleeping phone.
 * @param {Snapshot} snapshot @param {Snapshot | null} previous */
function followsOn({ view, status, game_number }, previous) {
  if (!previous || status === "lobby" || game_number !== previous.game_number) return false;
  const [first, seen] = [(view.log || [])[0], lastOf(previous.view.log || [])];
  return (first ? first.n : 0) <= (seen ? seen.n : 0) + 1;
}

/** @param {LiveRoom} room */
function runMoves(room) {
  const list = byId("moves");
  /** @type {{n: number}[]} */
  let events = [];
  room.observe((snapshot, previous) => {
    const isLive = followsOn(snapshot, previous);
    if (!isLive) events = [];
    const last = orElse(get(lastOf(events), "n"), -1);
    // A move stays a person's own after a bot has taken their seat.
    const seated = room.seated.map(({ seat }) => seat);
    for (const event of snapshot.view.log || [])
      if (event.n > last) events.push({ ...event, seated });
    events = events.slice(-MOVES_KEPT);
    // Worded afresh each time: a guest who asks to be forgotten loses their name here too.
    const moves = events.map((event) => {
      const text = room.table.describe(event, room);
      if (text && isLive && event.n > last) announce(text);
      return text && el("li", { "data-key": event.n }, text);
    });
    render(list, ...moves.reverse());
  });
}

/** Advice for a player's first game, unless they have dismissed it. @param {LiveRoom} room */
function currentHint(room) {
  const { status, you } = room.snapshot;
  const [seenKey, playedKey] = [`hints.${room.game.id}`, `played.${room.game.id}`];
  if (status === "finished" && you !== null) remember(playedKey, true);
  const learning = status === "playing" && you !== null && !recall(playedKey, false);
  const hint = learning ? room.table.hint && room.table.hint(room.snapshot, room) : null;
  const seen = recall(seenKey, /** @type {string[]} */ ([]));
  if (!hint || seen.includes(hint.id)) return null;
  const dismiss = () => {
    remember(seenKey, [...seen, hint.id]);
    room.redraw();
    byId("play").focus({ preventScroll: true });
  };
  return { ...hint, dismiss };
}

/** @param {LiveRoom} room */
function runTable(room) {
  const main = byId("play-main");

  room.observe((snapshot, previous) => {
    if (snapshot.status === "lobby") return render(main);
    const hint = currentHint(room);
    const table = room.table.draw(snapshot, room);
    render(
      main,
      hint &&
        el(
          "div",
          { class: "notice cold", id: "hint" },
          icon("help"),
          el("p", {}, hint.text),
          button(gettext("Got it"), hint.dismiss),
        ),
      el(
        "div",
        { id: "table-frame" },
        el("div", { id: "table", "data-key": snapshot.game_number }, ...table),
      ),
    );

    for (const line of main.querySelectorAll("[data-hint]")) render(line, hint && hint.text);
    if (snapshot !== previous && room.table.react)
      room.table.react(snapshot, followsOn(snapshot, previous) ? previous : null, room);
  });
}

/** The table fills what the notices above it leave, so that a hand never slides off the screen. */
function fitToScreen() {
  const play = byId("play");
  const observer = new ResizeObserver(() => {
    requestAnimationFrame(() => play.style.setProperty("--top", `${play.offsetTop}px`));
  });
  for (const id of ["notices", "holder", "trouble", "lobby", "result", "door"])
    observer.observe(byId(id));
}

/** Only a secure context has this lock. Elsewhere the phone sleeps, and catches up as it wakes.
 * @param {LiveRoom} room */
function keepAwake(room) {
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  let lock;
  function review() {
    const wanted = !document.hidden && (room.tv || room.snapshot.status === "playing");
    // Where supported, which is never over plain http.
    if (wanted)
      lock = lock || (navigator.wakeLock && navigator.wakeLock.request().catch(() => null));
    else {
      if (lock) lock.then((held) => held && held.release());
      lock = undefined;
    }
  }
  room.observe(review);
  document.addEventListener("visibilitychange", review);
}

/** Shows the lobby, the table or the result. The table stays up for the last move's finale.
 * @param {LiveRoom} room */
export function runPlay(room) {
  const result = byId("result");
  let finale = 0;
  const isOver = () => room.snapshot.status === "finished" && !finale;
  function endFinale() {
    finale = 0;
    room.redraw();
    if (result.isConnected) celebrate(room);
  }
  room.observe((snapshot, previous) => {
    if (snapshot.status !== "finished") {
      clearTimeout(finale);
      finale = 0;
    } else if (followsOn(snapshot, previous) && get(previous, "status") !== "finished") {
      const wait = get(snapshot.result, "reason") === "ended_by_host" ? 0 : room.table.finaleMs;
      finale = setTimeout(endFinale, wait);
    }
    showScreen(snapshot.status === "lobby" ? "lobby" : isOver() ? "result" : "play");
  });
  follow(room, result, () => (isOver() ? drawResult(room) : []));
  runMoves(room);
  runTable(room);
  fitToScreen();
  keepAwake(room);
}
