import { byId, el, part, setText, syncList } from "../dom.js";
import { announce } from "../feedback.js";
import { isSeated } from "../people.js";
import { render } from "../render.js";
import { recall, remember } from "../storage.js";
import { eraseLostNames } from "./forgetting.js";
import { showScreen } from "./page.js";
import { clearResult, showResult } from "./result.js";

/** @import { Mounted, Snapshot } from "../types.js" */
/** @import { LiveRoom } from "./room.js" */

const MOVES_KEPT = 30;

/** Whether nothing was missed between two snapshots of one game, as it is by a sleeping phone.
 * @param {Snapshot} snapshot @param {Snapshot} previous */
function followsOn({ view }, previous) {
  return (view.log?.at(0)?.n ?? 0) <= (previous.view.log?.at(-1)?.n ?? 0) + 1;
}

/** Returns what updates the recent moves of one game. @param {LiveRoom} room */
function moveList(room) {
  const list = byId("moves");
  /** @type {{n: number}[]} */
  let events = [];
  /** @param {Snapshot} snapshot @param {boolean} isLive */
  return (snapshot, isLive) => {
    if (!isLive) events = [];
    /** @type {typeof events} */
    const log = snapshot.view.log ?? [];
    // A move stays a person's own after a bot has taken their seat.
    const seated = snapshot.seats.filter(isSeated).map(({ seat }) => seat);
    const news = log
      .filter(({ n }) => n > (events.at(-1)?.n ?? -1))
      .map((event) => ({ ...event, seated }));
    events = [...events, ...news].slice(-MOVES_KEPT);
    // Worded afresh each time: a guest who asks to be forgotten loses their name here too.
    const moves = events
      .map((event) => ({ event, text: room.table.describe(event, room) ?? "" }))
      .filter(({ text }) => text);
    for (const { event, text } of moves)
      if (isLive && news.some(({ n }) => n === event.n)) announce(text);
    syncList(
      list,
      moves.reverse(),
      ({ event }) => event.n,
      () => el("li"),
      (row, { text }) => setText(row, text),
    );
  };
}

/** @param {LiveRoom} room */
function runHints(room) {
  const box = byId("hint");
  const [seenKey, playedKey] = [`hints.${room.game.id}`, `played.${room.game.id}`];
  const seen = () => recall(seenKey, /** @type {string[]} */ ([]));
  function refresh() {
    const { status, you } = room.snapshot;
    if (status === "finished" && you !== null) remember(playedKey, true);
    const learning = status === "playing" && you !== null && !recall(playedKey, false);
    const hint = learning ? room.table.hint?.(room.snapshot, room) : null;
    box.hidden = !hint || seen().includes(hint.id);
    box.dataset.id = hint?.id;
    for (const line of byId("play").querySelectorAll("[data-hint]"))
      setText(line, hint && !box.hidden ? hint.text : "");
  }
  part(box, "dismiss").addEventListener("click", () => {
    remember(seenKey, [...seen(), box.dataset.id]);
    refresh();
    byId("play").focus({ preventScroll: true });
  });
  room.observe(refresh);
}

/** @param {LiveRoom} room @param {HTMLElement} frame @returns {Mounted} */
function mountTable(room, frame) {
  const root = el("div", { id: "table" });
  frame.replaceChildren(root);
  const table = room.table.mount?.(root, room);
  const updateMoves = moveList(room);
  return {
    update(snapshot, previous) {
      updateMoves(snapshot, previous !== null);
      table?.update(snapshot, previous);
      if (room.table.draw) render(root, ...room.table.draw(snapshot, room));
      if (snapshot !== previous) room.table.react?.(snapshot, previous, room);
    },
  };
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
    if (wanted) lock ??= navigator.wakeLock?.request().catch(() => null);
    else {
      lock?.then((held) => held?.release());
      lock = undefined;
    }
  }
  room.observe(review);
  document.addEventListener("visibilitychange", review);
}

/** Mounts the game's table for each game, and follows it with the result. @param {LiveRoom} room */
export function runPlay(room) {
  const frame = byId("table-frame");
  /** @type {Mounted | null} */
  let table = null;
  let finale = 0;
  room.observe((snapshot, previous) => {
    const over = snapshot.status === "finished";
    if (snapshot.status === "lobby" || snapshot.game_number !== previous?.game_number) {
      clearTimeout(finale);
      finale = 0;
      table = null;
      frame.replaceChildren();
      byId("moves").replaceChildren();
      clearResult();
    }
    if (snapshot.status === "lobby") return;
    const shown = table && previous && followsOn(snapshot, previous) ? previous : null;
    const justEnded = over && shown !== null && shown.status !== "finished";
    if (!over) showScreen("play");
    table ??= mountTable(room, frame);
    table.update(snapshot, shown);
    if (justEnded) {
      const wait = snapshot.result?.reason === "ended_by_host" ? 0 : room.table.finaleMs;
      finale = setTimeout(() => {
        finale = 0;
        if (frame.isConnected) showResult(room, true);
      }, wait);
    } else if (over && !finale) showResult(room, false);
  });
  eraseLostNames(room);
  runHints(room);
  fitToScreen();
  keepAwake(room);
}
