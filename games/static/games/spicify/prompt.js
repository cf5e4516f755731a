import { el } from "../../web/js/dom.js";
import { announce } from "../../web/js/feedback.js";
import { gettext } from "../../web/js/i18n.js";
import { orElse } from "../../web/js/values.js";
import { box, find } from "../elements.js";
import { heldBack, holdOn } from "./hold.js";
import { sharesScreen } from "./one-screen.js";
import { namesOf } from "./wording.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Snapshot } from "./types.js" */
/** @typedef {[headline: string, detail?: string]} Prompt */

const MARGIN_PX = 6;

/** @param {Snapshot} snapshot */
export function isMine({ status, awaited, you }) {
  return status === "playing" && awaited.includes(orElse(you, -1));
}

/** @param {Snapshot} snapshot @param {Room} room */
export function prompt(snapshot, room) {
  const [headline, detail] = promptOf(snapshot, room);
  const words = [
    el("h2", { tabindex: -1, "data-part": "headline" }, headline),
    el("p", { class: "muted" }, detail),
    el("p", { "data-hint": true }),
  ];
  const clock = el("span", { class: "clock", "data-clock": true, hidden: true });
  return box("spicify-prompt inline", el("div", {}, ...words), clock);
}

/** @type {(() => void) | undefined} */
let stopFollowing;

/** Reads out each new question, and scrolls to it. A hold changes it without any snapshot.
 * @param {Room} room */
export function followPrompt(room) {
  if (stopFollowing) stopFollowing();
  stopFollowing = room.observe(({ status }, previous) => {
    if (status === "lobby") stopFollowing && stopFollowing();
    else pointOut(room, previous !== null);
  });
}

/** @param {Room} room @param {boolean} isLive */
function pointOut(room, isLive) {
  const snapshot = heldBack(room.snapshot, holdOn(room));
  const last = room.local("prompt", () => ({ headline: "", mine: false }));
  const [[headline, detail = ""], mine] = [promptOf(snapshot, room), isMine(snapshot)];
  const isNew = isLive && last.headline !== headline;
  if (isNew && mine) announce(`${headline} ${detail}`);
  if (isNew ? mine || last.mine : mine && !isLive) requestAnimationFrame(bringIntoView);
  Object.assign(last, { headline, mine });
}

/** @param {Snapshot} snapshot @param {Room} room @returns {Prompt} */
function promptOf(snapshot, room) {
  if (snapshot.view.hold === "latecomer") {
    return [
      gettext("First, your limits"),
      snapshot.you === null
        ? gettext("Your limits apply once you have a seat. While you watch, you see every card.")
        : gettext("Say what you would rather not do, and with whom. Nobody is told."),
    ];
  }
  if (snapshot.view.hold === "unsaved") {
    return [
      gettext("Your limits are not saved yet"),
      gettext("This phone keeps trying. Until then, cards stay covered. You can still veto."),
    ];
  }
  if (snapshot.status === "paused") return [gettext("Paused")];
  if (sharesScreen(snapshot)) return promptForBoth(snapshot, room);
  return isMine(snapshot) ? myPrompt(snapshot, room) : theirPrompt(snapshot, room);
}

/** "You" would not say who. @param {Snapshot} snapshot @param {Room} room @returns {Prompt} */
function promptForBoth(snapshot, room) {
  const { hold, phase } = snapshot.view;
  if (hold) return nothingToDo();
  if (phase !== "decide") return theirPrompt(snapshot, room);
  return [gettext("%(name)s, will you do it?", namesIn(snapshot, room))];
}

/** @returns {Prompt} */
function nothingToDo() {
  return [
    gettext("Nothing to do"),
    gettext("This card will be set aside in a moment, at no cost."),
  ];
}

/** Scrolls just far enough for the card's foot to clear the dock, and never past the question. */
function bringIntoView() {
  const [headline, extras] = [find("headline"), find("extras")];
  if (!headline || !(extras && extras.parentElement)) return;
  const foot = extras.parentElement.getBoundingClientRect().bottom - extras.offsetHeight;
  scrollBy({ top: Math.min(headline.getBoundingClientRect().top - MARGIN_PX, foot - innerHeight) });
}

/** @param {Snapshot} snapshot @param {Room} room */
function namesIn({ view, awaited }, room) {
  const { drawer: name = "", partner = "" } = namesOf(room, view.drawer, view.partner);
  return { name, partner, chooser: awaited.length ? room.name(awaited[0]) : "" };
}

/** @param {Snapshot} snapshot @param {Room} room @returns {Prompt} */
function theirPrompt(snapshot, room) {
  const names = namesIn(snapshot, room);
  switch (snapshot.view.phase) {
    case "draw":
      return [gettext("%(name)s draws next", names)];
    case "decide":
      return [gettext("%(name)s is deciding", names)];
    case "pick":
      return [gettext("%(chooser)s is picking a partner", names)];
    case "ask":
      return [gettext("Will %(partner)s join %(name)s?", names)];
    case "fallback":
      return [gettext("%(name)s may ask a teammate", names)];
    case "perform":
      if (snapshot.view.forfeit) return [gettext("%(name)s does the forfeit", names)];
      if (snapshot.view.partner === null) return [gettext("Over to %(name)s", names)];
      return [gettext("Over to %(name)s and %(partner)s", names)];
    default:
      return [gettext("Game over")];
  }
}

/** @param {Snapshot} snapshot @param {Room} room @returns {Prompt} */
function myPrompt(snapshot, room) {
  const { view, actions, you } = snapshot;
  const names = namesIn(snapshot, room);
  const offered = actions.map(({ type }) => type);
  if (offered.every((type) => type === "veto")) return nothingToDo();
  switch (view.phase) {
    case "draw":
      return [gettext("Your turn: draw a card")];
    case "decide":
      return [gettext("Will you do it?")];
    case "pick":
      if (you !== view.drawer) return [gettext("Pick a partner for %(name)s", names)];
      return [gettext("Whom will you ask?"), gettext("With an opponent, both teams score.")];
    case "ask":
      return request(snapshot, offered.includes("join"), names);
    case "fallback":
      return [gettext("Ask a teammate?"), gettext("Giving up costs nothing.")];
    default:
      return [gettext("Over to you"), gettext("You can still veto at any time.")];
  }
}

/** @param {Snapshot} snapshot @param {boolean} mayJoin @param {{name: string}} names @returns {Prompt} */
function request({ view }, mayJoin, names) {
  const headline = gettext("Will you join %(name)s?", names);
  if (!mayJoin) {
    return [
      headline,
      gettext("This is outside your limits. It will be declined for you, like any other no."),
    ];
  }
  return view.couple ? [headline] : [headline, gettext("Saying no costs nothing.")];
}
