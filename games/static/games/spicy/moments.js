import { cue } from "../../web/js/cues.js";
import { clone, el, part, setText } from "../../web/js/dom.js";
import { gettext } from "../../web/js/i18n.js";
import { seatNames } from "../../web/js/people.js";
import { cardFace, claimChip, picture } from "./cards.js";
import { fly } from "./flights.js";
import { aside, describe, doubted, won } from "./words.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Challenge, Game, LogEvent } from "./types.js" */

export const REVEAL_MS = 3600;
const TROPHY_MS = 2200;
const FLIP_MS = 1000;
/** The next play moves a moment out of its way, but not before the verdict has landed. */
const SHORTEST_MS = FLIP_MS + 400;

/** Acts out what has just happened: flying cards, the reveal, a trophy. */
export class Moments {
  /** @type {{scene: HTMLElement, end(): void, since: number} | null} */
  #showing = null;

  /** @param {HTMLElement} root @param {Room} room */
  constructor(root, room) {
    this.root = root;
    this.room = room;
    this.pile = part(root, "layers");
  }

  /** @param {Game} game @param {Game | null} previous */
  follow(game, previous) {
    const names = seatNames(game);
    // A scene is worded once, so it must not outlast a name in it, or a spell offline.
    const isCurrent = previous && seatNames(previous).every((name) => names.includes(name));
    if (!isCurrent) this.#showing?.scene.remove();
    if (!previous?.view?.log) return;
    const seen = previous.view.log.at(-1)?.n ?? 0;
    const events = game.view.log.filter(({ n }) => n > seen);
    for (const [index, event] of events.entries()) {
      if (event.type === "challenge") this.#reveal(event, events[index + 1]);
      else if (event.type !== "trophy" || events[index - 1]?.type !== "challenge") this.#act(event);
    }
  }

  /** @param {LogEvent} event */
  #act(event) {
    const seat = this.#seat(event.seat);
    if (event.type === "pass") fly(part(this.root, "until-end"), seat);
    if (event.type === "raid") fly(this.pile, seat, event.cards);
    if (event.type === "trophy") this.#celebrate(event);
    if (event.type === "play" || event.type === "copy") {
      cue("play");
      fly(seat, this.pile, 1 + (event.extras ?? 0));
      this.#makeWay();
    }
  }

  /** @param {Challenge} event @param {LogEvent | undefined} next */
  #reveal(event, next) {
    const { room } = this;
    const holds = event.winner === event.owner;
    const scene = clone("spicy-reveal");
    scene.classList.add(holds ? "truth" : "bluff");
    setText(part(scene, "doubt"), doubted(event, room));
    part(scene, "claim").replaceWith(claimChip(event.claim, "said"));
    part(scene, "flip").append(cardFace(event.card));
    setText(part(scene, "verdict"), holds ? gettext("True!") : gettext("Bluff!"));
    setText(part(scene, "won"), won(event, room));
    setText(
      part(scene, "note"),
      next?.type === "trophy" ? describe(next, room) : aside(event, room),
    );
    this.#show(scene, REVEAL_MS, () => fly(this.pile, this.#seat(event.winner), event.cards));
    cue("reveal");
    if (room.snapshot.you === event.seat || room.snapshot.you === event.owner) {
      setTimeout(cue, FLIP_MS, room.snapshot.you === event.winner ? "good" : "bad");
    }
  }

  /** @param {LogEvent} event */
  #celebrate(event) {
    const words = el("p", { class: "spicy-outcome" }, describe(event, this.room));
    const attributes = { class: "spicy-moment prize", "aria-hidden": true };
    this.#show(el("div", attributes, picture("trophy"), words), TROPHY_MS);
    cue("good");
  }

  /** @param {HTMLElement} scene @param {number} duration @param {() => void} [afterwards] */
  #show(scene, duration, afterwards) {
    const end = () => {
      if (!scene.isConnected) return;
      scene.remove();
      afterwards?.();
    };
    this.#showing?.end();
    this.#showing = { scene, end, since: performance.now() };
    part(this.root, "scenery").append(scene);
    scene.addEventListener("click", end);
    setTimeout(end, duration);
  }

  #makeWay() {
    if (!this.#showing) return;
    const { scene, since } = this.#showing;
    setTimeout(() => scene.classList.add("aside"), since + SHORTEST_MS - performance.now());
  }

  /** @param {number} seat */
  #seat(seat) {
    return this.root.querySelector(`[data-seat="${seat}"]`);
  }
}
