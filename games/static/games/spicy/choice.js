import { sorted } from "./cards.js";
import { answer, offerOf } from "./offers.js";

/** @import { Game, Offer } from "./types.js" */
/** @typedef {{key: string, card: string}} Held */
/** @typedef {{key: string, claim: string, offer: Offer}} Move */

/** Each card has a key that outlasts draws, so that focus and selection do too.
 * @param {string[]} hand @returns {Held[]} */
function keyed(hand) {
  return sorted(hand).map((card, index, all) => ({
    card,
    key: `${card} ${index - all.indexOf(card)}`,
  }));
}

/** Every way to lay a card now: each legal claim, and a copy. @param {Game} game @returns {Move[]} */
function movesOf(game) {
  const [play, copy, top] = [offerOf(game, "play"), offerOf(game, "copy"), game.view.top];
  const plays = play
    ? (play.choices.claim || []).map((claim) => ({ key: claim, claim, offer: play }))
    : [];
  return copy && top
    ? [...plays, { key: `copy ${top.claim}`, claim: top.claim, offer: copy }]
    : plays;
}

/** @param {Game} game @param {import("../../web/js/types.js").Room} room */
export function choiceOf(game, room) {
  const choice = room.local("choice", () => new Choice());
  choice.follow(game);
  return choice;
}

/** What a player has picked so far. A pick lasts for as long as it stays on offer. */
export class Choice {
  /** @type {Held[]} */ hand = [];
  /** @type {Move[]} */ moves = [];
  /** @type {Set<string>} */ extraKeys = new Set();
  cardKey = "";
  moveKey = "";
  announce = false;
  isNext = false;

  /** @param {Game} game */
  follow(game) {
    this.hand = keyed(game.view.hand);
    this.moves = movesOf(game);
    this.isNext = game.view.turn === game.you;
    if (!this.held) this.cardKey = "";
  }

  clear() {
    this.cardKey = this.moveKey = "";
    this.announce = false;
    this.extraKeys.clear();
  }

  /** A claim picked for one card does not carry over to another. @param {string} key */
  pickCard(key) {
    if (this.held) this.moveKey = "";
    this.cardKey = key;
    this.extraKeys.delete(key);
  }

  get held() {
    return this.hand.find(({ key }) => key === this.cardKey);
  }

  /** The claim that was picked, or else the true one, or else the only one. */
  get move() {
    const picked = this.moves.find(({ key }) => key === this.moveKey);
    const truthful = this.moves.find(({ claim }) => claim === (this.held && this.held.card));
    // Whoever is about to play must not find a false copy under their thumb.
    const mustAsk = this.isNext && this.moves.length > 0 && this.moves[0].offer.type === "copy";
    return picked || truthful || (this.moves.length === 1 && !mustAsk ? this.moves[0] : undefined);
  }

  get needsClaim() {
    return (
      Boolean(this.held) && !this.move && this.moves.some(({ offer }) => offer.type === "play")
    );
  }

  get mostExtras() {
    const { move } = this;
    const extras = move && move.offer.optional && move.offer.optional.extras;
    return this.held && move && extras && extras.claims.includes(move.claim) ? extras.max : 0;
  }

  get extras() {
    return this.hand.filter(({ key }) => this.extraKeys.has(key)).slice(0, this.mostExtras);
  }

  get canAnnounce() {
    return this.moves.some(({ offer }) => offer.optional && offer.optional.announce);
  }

  get action() {
    const { held, move } = this;
    if (!held || !move) return null;
    return answer(move.offer, {
      card: held.card,
      claim: move.offer.type === "play" ? move.claim : undefined,
      extras: this.mostExtras ? this.extras.map(({ card }) => card) : undefined,
      announce: this.canAnnounce ? this.announce : undefined,
    });
  }
}
