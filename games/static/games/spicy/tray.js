import { el, part, setText, syncList } from "../../web/js/dom.js";
import { toast } from "../../web/js/feedback.js";
import { gettext, ngettext } from "../../web/js/i18n.js";
import { cardFace, cardName, claimChip } from "./cards.js";
import { Choice } from "./choice.js";
import { answer, offerOf, setOffered } from "./offers.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Held, Move } from "./choice.js" */
/** @import { Game } from "./types.js" */

/** Your hand, and everything with which you lay a card or pass.
 * @param {HTMLElement} root @param {Room} room @returns {(game: Game) => void} */
export function mountTray(root, room) {
  const choice = new Choice();
  const [lay, pass] = [part(root, "lay"), part(root, "pass")];

  function draw() {
    drawHand(part(root, "hand"), choice);
    drawClaims(root, choice);
    drawOptions(root, choice);
    drawLayButton(lay, choice);
    setOffered(pass, offerOf(room.snapshot, "pass"));
  }

  /** @param {object} action @param {HTMLElement} button */
  async function send(action, button) {
    if (await room.act(action, button)) choice.clear();
    draw();
  }

  root.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) pick(choice, target);
    draw();
  });
  lay.addEventListener("click", () => {
    if (choice.action) send(choice.action, lay);
    else if (choice.moves.length) toast(whatIsMissing(choice));
  });
  pass.addEventListener("click", () => {
    const offer = offerOf(room.snapshot, "pass");
    if (offer) send(answer(offer), pass);
  });

  return (game) => {
    choice.follow(game);
    draw();
  };
}

/** @param {Choice} choice @param {HTMLInputElement} input */
function pick(choice, { name, value, checked }) {
  if (name === "card") choice.pickCard(value);
  if (name === "claim") choice.moveKey = value;
  if (name === "announce") choice.announce = checked;
  if (name === "extra") choice.extraKeys[checked ? "add" : "delete"](value);
}

/** @param {Choice} choice */
function whatIsMissing({ held }) {
  return held ? gettext("Now pick what you say it is.") : gettext("Pick a card first.");
}

/** @param {"card" | "claim" | "extra"} name @param {string} value @param {string} label @param {Node} face */
function pickable(name, value, label, face) {
  const type = name === "extra" ? "checkbox" : "radio";
  const input = el("input", { type, name, value, "aria-label": label });
  return el("label", { class: "spicy-pick", title: label }, input, face);
}

/** @param {HTMLLabelElement} label */
function inputOf(label) {
  return /** @type {HTMLInputElement} */ (label.firstElementChild);
}

/** @param {Held | Move} item */
function keyOf({ key }) {
  return key;
}

/** @param {HTMLElement} hand @param {Choice} choice */
function drawHand(hand, choice) {
  hand.style.setProperty("--count", String(choice.hand.length));
  syncList(
    hand,
    choice.hand,
    keyOf,
    ({ key, card }) => pickable("card", key, cardName(card), cardFace(card)),
    (label, { key, card }) => {
      const isTrue = choice.moves.some(({ claim }) => claim === card);
      inputOf(label).checked = key === choice.cardKey;
      inputOf(label).title = isTrue ? gettext("You can play this truthfully") : "";
      label.classList.toggle("true", isTrue);
    },
  );
}

/** @param {HTMLElement} root @param {Choice} choice */
function drawClaims(root, choice) {
  const claims = part(root, "claims");
  // The claims go when the turn does. The hand is the nearest place that stays.
  const hadFocus = claims.contains(document.activeElement);
  syncList(claims, choice.moves, keyOf, claimOption, (label, { key }) => {
    inputOf(label).checked = key === choice.move?.key;
  });
  part(root, "choices").classList.toggle("needed", choice.needsClaim);
  claims.hidden = !choice.moves.length;
  part(root, "no-claims").hidden = !claims.hidden || !choice.hand.length;
  if (hadFocus && !claims.contains(document.activeElement)) focusHand(part(root, "hand"));
}

/** @param {HTMLElement} hand */
function focusHand(hand) {
  const input = hand.querySelector("input:checked") ?? hand.querySelector("input");
  if (input instanceof HTMLElement) input.focus({ preventScroll: true });
}

/** @param {Move} move */
function claimOption({ key, claim, offer }) {
  const chip = claimChip(claim);
  if (offer.type === "play") return pickable("claim", key, cardName(claim), chip);
  chip.append(el("small", {}, gettext("Copy")));
  return pickable("claim", key, gettext("Copy %(claim)s", { claim: cardName(claim) }), chip);
}

/** @param {HTMLElement} root @param {Choice} choice */
function drawOptions(root, choice) {
  const { mostExtras: most, extras } = choice;
  part(root, "announcing").hidden = !choice.canAnnounce;
  part(root, "announce", HTMLInputElement).checked = choice.announce;
  part(root, "swapping").hidden = !most;
  setText(
    part(root, "swap-limit"),
    ngettext("You may swap %(count)s more card", "You may swap up to %(count)s more cards", most),
  );
  syncList(
    part(root, "extras"),
    most ? choice.hand.filter(({ key }) => key !== choice.cardKey) : [],
    keyOf,
    ({ key, card }) => pickable("extra", key, cardName(card), cardFace(card)),
    (label, held) => {
      inputOf(label).checked = extras.includes(held);
      inputOf(label).disabled = extras.length >= most && !extras.includes(held);
    },
  );
}

/** @param {HTMLElement} button @param {Choice} choice */
function drawLayButton(button, { held, move }) {
  const truthful = move?.offer.type === "copy" ? gettext("Copy") : gettext("Play");
  setOffered(button, held && move);
  if (!held || !move) return button.replaceChildren(truthful);
  const spoken = el("span", { class: "sr-only" }, cardName(move.claim));
  const verb = held.card === move.claim ? truthful : gettext("Bluff");
  button.replaceChildren(verb, claimChip(move.claim), spoken);
}
