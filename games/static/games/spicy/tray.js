import { el } from "../../web/js/dom.js";
import { toast } from "../../web/js/feedback.js";
import { pill } from "../../web/js/forms.js";
import { gettext, ngettext } from "../../web/js/i18n.js";
import { box } from "../elements.js";
import { cardFace, cardName, claimChip } from "./cards.js";
import { answer, moveButton, offerOf } from "./offers.js";
import { status } from "./status.js";

/** @import { Attributes } from "../../web/js/dom.js" */
/** @import { Room } from "../../web/js/types.js" */
/** @import { Choice } from "./choice.js" */
/** @import { Game } from "./types.js" */

/** Your status, your hand, and everything with which you lay a card or pass.
 * @param {Game} game @param {Choice} choice @param {Room} room */
export function tray(game, choice, room) {
  /** @param {{target: HTMLInputElement}} event */
  function onchange({ target: { name, value, checked } }) {
    if (name === "card") choice.pickCard(value);
    if (name === "claim") choice.moveKey = value;
    if (name === "announce") choice.announce = checked;
    if (name === "extra") choice.extraKeys[checked ? "add" : "delete"](value);
    room.redraw();
  }
  const tick = { name: "announce", "data-part": "announce", checked: choice.announce };
  const announcing = pill(tick, gettext("Announce: last card!"));
  const dock = { class: "spicy-dock", "data-part": "dock" };
  return el(
    "div",
    { class: "spicy-tray", onchange },
    status(game, room),
    hand(choice),
    choice.mostExtras > 0 && extras(choice),
    el("div", { class: "choices spicy-announce", hidden: !choice.canAnnounce }, announcing),
    el("div", dock, claims(choice), moves(game, choice, room)),
  );
}

/** @param {string} key @param {string} title @param {Node} face @param {Attributes} input */
function pickable(key, title, face, input, kind = "") {
  const control = el("input", { type: "radio", value: key, "aria-label": title, ...input });
  return el("label", { class: `spicy-pick ${kind}`, "data-key": key, title }, control, face);
}

/** @param {Choice} choice */
function hand({ hand: held, moves, cardKey }) {
  const cards = held.map(({ key, card }) => {
    const isTrue = moves.some(({ claim }) => claim === card);
    const title = isTrue ? gettext("You can play this truthfully") : "";
    const input = { name: "card", checked: key === cardKey, title };
    return pickable(key, cardName(card), cardFace(card), input, isTrue ? "true" : "");
  });
  const group = { role: "radiogroup", "aria-label": gettext("Your hand"), "data-part": "hand" };
  return el("div", { class: "spicy-hand", ...group, style: { "--count": held.length } }, ...cards);
}

/** @param {Choice} choice */
function extras({ hand, cardKey, extras: picked, mostExtras: most }) {
  const others = hand.filter(({ key }) => key !== cardKey);
  const cards = others.map((held) => {
    const checked = picked.includes(held);
    const disabled = picked.length >= most && !checked;
    const input = { type: "checkbox", name: "extra", checked, disabled };
    return pickable(held.key, cardName(held.card), cardFace(held.card), input);
  });
  const limit = ngettext(
    "You may swap %(count)s more card",
    "You may swap up to %(count)s more cards",
    most,
  );
  const row = el("div", { class: "spicy-hand", "data-part": "extras" }, ...cards);
  return el("fieldset", { class: "spicy-options" }, el("legend", {}, limit), row);
}

/** @param {Choice} choice */
function claims({ hand, moves, move, needsClaim }) {
  const chips = moves.map(({ key, claim, offer }) => {
    const [name, input] = [cardName(claim), { name: "claim", checked: key === (move && move.key) }];
    if (offer.type === "play") return pickable(key, name, claimChip(claim), input);
    const chip = claimChip(claim, "", gettext("Copy"));
    return pickable(key, gettext("Copy %(claim)s", { claim: name }), chip, input);
  });
  const group = { role: "radiogroup", "aria-label": gettext("What you say it is") };
  const waiting = el("p", { class: "muted small" }, gettext("You can pick a card while you wait."));
  return box(
    needsClaim ? "spicy-choices needed" : "spicy-choices",
    moves.length > 0
      ? el("div", { class: "spicy-claims", "data-part": "claims", ...group }, ...chips)
      : hand.length > 0 && waiting,
  );
}

/** @param {Game} game @param {Choice} choice @param {Room} room */
function moves(game, choice, room) {
  const { held, move, action } = choice;
  const pass = offerOf(game, "pass");
  /** @param {object} chosen @param {Element} button */
  async function send(chosen, button) {
    if (await room.act(chosen, button)) choice.clear();
    room.redraw();
  }
  /** @param {Element} button */
  function lay(button) {
    if (action) send(action, button);
    else if (choice.moves.length)
      toast(held ? gettext("Now pick what you say it is.") : gettext("Pick a card first."));
  }
  const truthful = move && move.offer.type === "copy" ? gettext("Copy") : gettext("Play");
  const verb = held && move && held.card !== move.claim ? gettext("Bluff") : truthful;
  const claim = held && move && move.claim;
  const spoken = claim && el("span", { class: "sr-only" }, cardName(claim));
  return box(
    "spicy-moves",
    moveButton("lay", "primary", action, lay, verb, claim && claimChip(claim), spoken),
    moveButton("pass", "", pass, (button) => pass && send(answer(pass), button), gettext("Pass")),
  );
}
