// After the game: its awards, the bluffs that were shown, and the way through it move by move.

import { openDialog } from "../../web/js/dialogs.js";
import { button, el, panel } from "../../web/js/dom.js";
import { attempt } from "../../web/js/feedback.js";
import { gettext, listOf, ngettext } from "../../web/js/i18n.js";
import { avatar, playerName } from "../../web/js/people.js";
import { render } from "../../web/js/render.js";
import { fetched } from "../../web/js/room/redraw.js";
import { box } from "../elements.js";
import {
  cardBack,
  cardFace,
  cardName,
  claimChip,
  picture,
  repeat,
  sorted,
  trophy,
} from "./cards.js";
import { describe } from "./words.js";

/** @import { Json, Result, Room } from "../../web/js/types.js" */
/** @typedef {{shown: number[], steps: Json[]}} Story */

const RETRY_MS = 3000;

/** Fetched again whenever somebody shows their bluffs. @param {Room} room
 * @returns {Story | undefined} */
function storyOf(room) {
  const retry = () => setTimeout(() => room.redraw(), RETRY_MS);
  const shown = room.snapshot.shown_plays.join();
  return fetched(room, "story", shown, () => room.api("GET", "/story"), retry);
}

/** @param {string} id @param {number} count @returns {[title: string, why: string]} */
function awardWords(id, count) {
  if (id === "boldest_call")
    return [
      gettext("Boldest call"),
      ngettext(
        "Right, with %(count)s card at stake",
        "Right, with %(count)s cards at stake",
        count,
      ),
    ];
  if (id === "biggest_stack")
    return [gettext("Biggest stack"), ngettext("%(count)s card", "%(count)s cards", count)];
  if (id === "most_caught")
    return [gettext("Most often caught"), ngettext("%(count)s time", "%(count)s times", count)];
  return [gettext("Never doubted"), ngettext("%(count)s play", "%(count)s plays", count)];
}

/** @param {Result} result @param {Room} room */
function awards(result, room) {
  /** @type {{id: string, seats: number[], count: number}[]} */
  const given = result.awards || [];
  const tiles = given.map(({ id, seats, count }) => {
    const [title, why] = awardWords(id, count);
    const names = listOf(seats.map((seat) => playerName(room, seat)));
    const words = [el("small", {}, title), el("b", {}, names), el("small", {}, why)];
    return el(
      "li",
      { class: "inline", "data-key": id },
      avatar(room.seat(seats[0])),
      box("grow", ...words),
    );
  });
  return (
    tiles.length > 0 && panel(gettext("Awards"), el("ul", { class: "spicy-awards" }, ...tiles))
  );
}

/** @param {string | null} card @param {string} claim */
function laid(card, claim) {
  const values = { card: card ? cardName(card) : "?", claim: cardName(claim) };
  const label = gettext("Claimed: %(claim)s. Shown: %(card)s.", values);
  const looks = { class: "spicy-laid", role: "img", "aria-label": label };
  return el("span", looks, card ? cardFace(card) : cardBack(), claimChip(claim, "said"));
}

/** @param {number} seat @param {Story} story @param {Room} room */
function bluffsOf(seat, { steps }, room) {
  const lies = steps.filter((s) => s.seat === seat && s.challenged === false && s.card !== s.claim);
  const name = room.name(seat);
  const text = lies.length
    ? ngettext(
        "%(name)s got away with %(count)s bluff.",
        "%(name)s got away with %(count)s bluffs.",
        lies.length,
        { name },
      )
    : gettext("%(name)s has no hidden bluffs.", { name });
  const cards = box("spicy-bluffs row", ...lies.map(({ card, claim }) => laid(card, claim)));
  return el("div", { "data-key": seat }, el("p", {}, text), cards);
}

/** @param {Story} story @param {Room} room */
function bluffs(story, room) {
  const { you, game_number } = room.snapshot;
  const isHidden = you !== null && !story.shown.includes(you);
  /** @param {Element} node */
  const show = (node) => attempt(node, () => room.api("POST", "/story/show", { game_number }));
  const note = gettext("The others see the cards that you played only if you show them.");
  if (room.tv && !story.shown.length) return null;
  return panel(
    gettext("Who bluffed?"),
    isHidden && el("p", { class: "small muted" }, note),
    !room.tv &&
      box(
        "row",
        isHidden && button(gettext("Show my bluffs"), show, { icon: "eye" }),
        button(gettext("Step through the game"), () => stepThrough(story, room), { icon: "play" }),
      ),
    ...story.shown.map((seat) => bluffsOf(seat, story, room)),
  );
}

/** @param {Json} step @param {Room} room */
function scene(step, room) {
  const isLie = step.card && step.type !== "challenge" && step.card !== step.claim;
  /** @type {Record<string, number>[]} */
  const players = step.players;
  const tallies = players.map(({ seat, cards, won, trophies }) => {
    const label = gettext("In hand: %(cards)s. Won: %(won)s. Trophies: %(trophies)s.", {
      cards,
      won,
      trophies,
    });
    const figures = [picture("hand"), el("b", {}, `${cards}`), picture("paw"), `${won}`];
    return el(
      "li",
      { class: "row", "data-key": seat },
      el("b", { class: "grow" }, room.name(seat)),
      repeat({}, trophies, trophy),
      el("span", { class: "spicy-tally inline", role: "img", "aria-label": label }, ...figures),
    );
  });
  const hand = sorted(step.hand);
  const label = `${gettext("Your hand")}: ${hand.map(cardName).join(", ")}`;
  const words = step.type === "deal" ? gettext("The cards are dealt.") : describe(step, room);
  return [
    box(
      "spicy-step stage inline",
      step.claim && laid(step.card, step.claim),
      el("p", { "aria-live": "polite" }, words, isLie && el("b", {}, ` ${gettext("Bluff!")}`)),
    ),
    el("ul", { class: "spicy-step-players" }, ...tallies),
    hand.length > 0 &&
      el(
        "div",
        { class: "spicy-bluffs row", role: "img", "aria-label": label },
        ...hand.map(cardFace),
      ),
  ];
}

/** @param {Story} first @param {Room} room */
function stepThrough(first, room) {
  const body = box("stack");
  const dialog = openDialog(gettext("Step through the game"), body);
  const last = first.steps.length - 1;
  let at = 0;
  /** @param {number} wanted */
  function go(wanted) {
    if (room.snapshot.status !== "finished") return dialog.close();
    at = Math.max(0, Math.min(last, wanted));
    /** @param {string} label @param {string} icon @param {number} by */
    const arrow = (label, icon, by) =>
      button(label, () => go(at + by), { icon, kind: "round", "data-repeats": true });
    /** @param {{target: HTMLInputElement}} event */
    const oninput = ({ target }) => go(Number(target.value));
    const label = gettext("Move %(step)s of %(steps)s", { step: at, steps: last });
    const range = { type: "range", min: 0, max: last, value: at, "aria-label": label, oninput };
    const slider = el("input", range);
    render(
      body,
      box(
        "spicy-stepper inline",
        arrow(gettext("Previous move"), "back", -1),
        el("label", { class: "grow small" }, label, slider),
        arrow(gettext("Next move"), "next", 1),
      ),
      ...scene((storyOf(room) || first).steps[at], room),
    );
  }
  const stop = room.observe(() => go(at));
  dialog.addEventListener("close", stop);
}

/** @param {Result} result @param {Room} room */
export function story(result, room) {
  const told = storyOf(room);
  return [awards(result, room), told && told.steps.length > 1 && bluffs(told, room)];
}
