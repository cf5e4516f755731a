// The cards that a host's device has seen, kept as marks that say nothing about the cards.
import { el, icon } from "../dom.js";
import { toggle } from "../forms.js";
import { gettext } from "../i18n.js";
import { recall, remember } from "../storage.js";

/** @import { Setup } from "../types.js" */
/** @import { LiveRoom } from "../room/room.js" */
/** `proposed` names the last room whose sets were proposed, so that a reload keeps the host's own.
 * @typedef {{marks: string[], proposed: string}} Memory */

const KEY = "seen-cards";
const MOST = 1000;

/** @returns {Memory | null} */
const memory = () => recall(KEY, null);

/** @param {Partial<Memory>} changes */
function update(changes) {
  const kept = memory();
  if (kept) remember(KEY, { ...kept, ...changes });
}

/** @param {LiveRoom} room */
async function catchUp(room) {
  const { marks } = await room.ownApi("GET", "/seen-cards");
  const { code, status, can_direct, game_number, event } = room.snapshot;
  const kept = memory();
  if (!kept) return;
  const all = [...kept.marks.filter((mark) => !marks.includes(mark)), ...marks].slice(-MOST);
  update({ marks: all });
  if (status !== "lobby" || !can_direct || !all.length) return;
  const propose = !event && game_number === 0 && kept.proposed !== code;
  await room.ownApi("PUT", "/seen-cards", { marks: all, propose });
  update({ proposed: code });
}

/** @param {LiveRoom} room */
export function runSeenCards(room) {
  let synced = "";
  room.observe(({ game_number, status, view }) => {
    const isOn = room.game.cards && room.hosting && memory() !== null;
    const moment = isOn ? [game_number, status, view.turns_played].join() : "";
    if (moment === synced) return;
    synced = moment;
    // After a failure, the next snapshot tries again.
    if (isOn)
      catchUp(room).catch(() => {
        synced = "";
      });
  });
}

/** @param {LiveRoom} room */
export function rememberSwitch(room) {
  /** @param {boolean} on */
  function change(on) {
    remember(KEY, on ? { marks: [], proposed: room.snapshot.code } : null);
    if (!on) room.request(null, "PUT", "/seen-cards", { marks: [] });
    room.redraw();
  }
  const help = gettext(
    "Rooms that you host deal unseen cards first. Switch it off to forget them.",
  );
  return toggle(gettext("Remember seen cards on this device"), memory() !== null, change, help);
}

/** @param {Setup} setup */
export function repeatsNote({ sets, played_sets }) {
  const refs = sets.flat();
  const played = refs.filter((ref) => played_sets.includes(ref));
  if (!played_sets.length || !refs.length) return null;
  const words = played.length
    ? gettext("You have played some of these cards already.")
    : gettext("New cards: you have not played these sets yet.");
  return el("p", { class: "small muted" }, icon("refresh"), " ", words);
}
