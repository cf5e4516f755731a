// While the server may not know someone's limits, their own page keeps every card from them.
import { recall, remember } from "../../web/js/storage.js";
import { isBeyondEither, sharesScreen } from "./one-screen.js";
import { outboxOf } from "./outbox.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Hold, Snapshot } from "./types.js" */

const KEY = "offered-limits";
const SEATS_KEPT = 64;

function offered() {
  return recall(KEY, /** @type {string[]} */ ([]));
}

/** Notes that these seats have had the chance to set limits on this device. Null is a watcher.
 * @param {string} code @param {(number | null)[]} seats */
export function noteOffered(code, seats) {
  const all = new Set([...offered(), ...seats.map((seat) => `${code}.${seat}`)]);
  remember(KEY, [...all].slice(-SEATS_KEPT));
}

/** @param {Room} room @returns {Hold | undefined} */
export function holdOn(room) {
  const { code, you, status } = room.snapshot;
  if (room.tv || status === "finished") return undefined;
  if (!offered().includes(`${code}.${you}`)) return "latecomer";
  const isShared = sharesScreen(room.snapshot);
  const readers = isShared ? room.snapshot.me.carries : [you];
  if (readers.some((seat) => seat !== null && outboxOf(room).changesOf(seat).length))
    return "unsaved";
  return isShared && isBeyondEither(room.snapshot) ? "shared" : undefined;
}

/** The snapshot without the card's words, and with only the answers that are a free no.
 * @param {Snapshot} snapshot @param {Hold | undefined} hold @returns {Snapshot} */
export function heldBack(snapshot, hold) {
  if (!hold) return snapshot;
  const { view, actions } = snapshot;
  const card = view.card && {
    ...view.card,
    text: "",
    penalty_text: "",
    topics: [],
    translations: {},
  };
  const free = view.couple ? ["veto"] : ["veto", "decline", "give_up"];
  return {
    ...snapshot,
    view: {
      ...view,
      hold,
      card,
      covered: card !== null,
      terms: [],
      bonuses: [],
      rules_in_force: [],
    },
    actions: actions.filter(({ type }) => free.includes(type)),
  };
}
