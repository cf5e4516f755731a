// Acts out what has just happened: flying cards, the reveal, a trophy.

import { cue } from "../../web/js/cues.js";
import { el, reducedMotion } from "../../web/js/dom.js";
import { gettext } from "../../web/js/i18n.js";
import { get, lastOf, orElse } from "../../web/js/values.js";
import { box, find, named } from "../elements.js";
import { cardBack, cardFace, claimChip, trophy } from "./cards.js";
import { fly } from "./flights.js";
import { frameTable } from "./framing.js";
import { aside, describe, doubted, firstAwards, won } from "./words.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Game, LogEvent } from "./types.js" */
/** @typedef {{event: LogEvent, next?: LogEvent, since: number, isAside?: boolean}} Scene */

export const REVEAL_MS = 3600;
const TROPHY_MS = 2200;
const FLIP_MS = 1000;
/** The next play moves a moment out of its way, but not before the verdict has landed. */
const SHORTEST_MS = FLIP_MS + 400;

/** @param {Room} room @returns {{scene?: Scene}} */
const stageOf = (room) => room.local("stage", () => ({}));
/** @param {number} seat */
const placeOf = (seat) => document.querySelector(`#table [data-seat="${seat}"]`);

/** @param {Room} room */
export function sceneMs(room) {
  const latest = lastOf(room.snapshot.view.log);
  const type = latest && latest.type;
  if (type === "challenge") return REVEAL_MS;
  return type === "trophy" ? TROPHY_MS : 0;
}

/** Until the card has turned, your hand, the tallies and the turn would give the verdict away.
 * @param {Game} game @param {Room} room @returns {Game} */
export function beforeVerdict(game, room) {
  /** @type {{shown?: Game, seen?: number, until?: number}} */
  const held = room.local("verdict", () => ({}));
  const { log } = game.view;
  const seen = orElse(held.seen, Number.POSITIVE_INFINITY);
  held.seen = get(lastOf(log), "n") || 0;
  // Without motion, the verdict is there at once.
  if (log.some(({ n, type }) => n > seen && type === "challenge") && !reducedMotion()) {
    clearTimeout(held.until);
    held.until = setTimeout(() => {
      held.until = undefined;
      room.redraw();
    }, FLIP_MS);
  }
  if (held.until && held.shown) return { ...held.shown, actions: [] };
  held.shown = game;
  return game;
}

/** Screen readers hear the same from the recent moves. @param {Room} room */
export function moment(room) {
  const { scene } = stageOf(room);
  if (!scene) return null;
  const { event, next, isAside } = scene;
  /** @param {string} kind @param {Node[]} content */
  function frame(kind, ...content) {
    const looks = { class: `spicy-moment ${kind} ${isAside ? "aside" : ""}`, "aria-hidden": true };
    return el(
      "div",
      { ...looks, "data-key": event.n, onclick: () => end(scene, room) },
      ...content,
    );
  }
  const outcome = { class: "spicy-outcome" };
  if (event.type !== "challenge")
    return frame("prize", trophy(), el("p", outcome, describe(event, room)));
  const holds = event.winner === event.owner;
  const verdict = holds ? gettext("True!") : gettext("Bluff!");
  const note = next && next.type === "trophy" ? describe(next, room) : aside(event, room);
  return frame(
    holds ? "truth" : "bluff",
    named("p", "doubt", doubted(event, room)),
    box(
      "spicy-evidence",
      claimChip(event.claim, "said"),
      el("span", { class: "spicy-flip" }, cardBack(), cardFace(event.card)),
      el("span", { class: "spicy-verdict", "data-part": "verdict" }, verdict),
    ),
    el("p", outcome, named("span", "won", won(event, room)), named("span", "note", note)),
    ...(event.rules ? [named("p", "rules", firstAwards(event, room).join(" "))] : []),
  );
}

/** @param {Game} game @param {Game | null} previous @param {Room} room */
export function actOut(game, previous, room) {
  // A scene must not outlast a spell offline.
  if (!previous) return end(stageOf(room).scene, room);
  const seen = get(lastOf(previous.view.log), "n") || 0;
  const events = game.view.log.filter(({ n }) => n > seen);
  for (const [index, event] of events.entries()) {
    if (event.type === "pass") fly(find("until-end"), placeOf(event.seat));
    if (event.type === "raid") fly(find("layers"), placeOf(event.seat), event.cards);
    if (event.type === "play" || event.type === "copy") {
      cue("play");
      fly(placeOf(event.seat), find("layers"), 1 + (event.extras || 0));
      makeWay(room);
    } else if (event.type === "challenge") {
      show({ event, next: events[index + 1], since: performance.now() }, REVEAL_MS, room);
      cue("reveal");
      if (game.you === event.seat || game.you === event.owner)
        setTimeout(cue, FLIP_MS, game.you === event.winner ? "good" : "bad");
    } else if (event.type === "trophy" && get(events[index - 1], "type") !== "challenge") {
      show({ event, since: performance.now() }, TROPHY_MS, room);
      cue("good");
    }
  }
}

/** @param {Scene} scene @param {number} duration @param {Room} room */
function show(scene, duration, room) {
  end(stageOf(room).scene, room);
  stageOf(room).scene = scene;
  room.redraw();
  setTimeout(end, duration, scene, room);
}

/** @param {Scene | undefined} scene @param {Room} room */
function end(scene, room) {
  if (!scene || scene !== stageOf(room).scene) return;
  stageOf(room).scene = undefined;
  room.redraw();
  frameTable(room);
  const { event } = scene;
  if (event.type === "challenge") fly(find("layers"), placeOf(event.winner), event.cards);
}

/** @param {Room} room */
function makeWay(room) {
  const { scene } = stageOf(room);
  if (!scene) return;
  const wait = scene.since + SHORTEST_MS - performance.now();
  setTimeout(() => {
    scene.isAside = true;
    room.redraw();
  }, wait);
}
