import { cue } from "../cues.js";
import { announce, toast } from "../feedback.js";
import { gettext, signed } from "../i18n.js";
import { presenceLabel } from "../people.js";

/** @import { Snapshot } from "../types.js" */
/** @import { LiveRoom } from "./room.js" */

/** @param {LiveRoom} room @param {Snapshot} snapshot */
function isMyTurn(room, snapshot) {
  const { status, awaited, you } = snapshot;
  if (status !== "playing" || you === null) return false;
  return room.table.isMyTurn ? room.table.isMyTurn(snapshot) : awaited.includes(you);
}

/** @param {LiveRoom} room @param {{seat: number, points: number}} correction */
export function describeCorrection(room, { seat, points }) {
  const values = { name: room.name(seat), points: signed(points) };
  return gettext("The host corrected the score of %(name)s by %(points)s.", values);
}

/** @param {LiveRoom} room @param {Snapshot} snapshot @param {Snapshot} previous */
function announceComingsAndGoings(room, snapshot, previous) {
  for (const seat of snapshot.seats) {
    const before = previous.seats.find((other) => other.seat === seat.seat);
    const name = room.name(seat.seat);
    if (!before) announce(gettext("%(name)s has joined.", { name }));
    else if (seat.presence !== before.presence && !["here", "away"].includes(seat.presence)) {
      announce(`${name}: ${presenceLabel(seat)}`);
    }
  }
}

/** @param {LiveRoom} room @param {Snapshot} snapshot @param {Snapshot} previous */
function alertToChanges(room, snapshot, previous) {
  if (isMyTurn(room, snapshot) && !isMyTurn(room, previous)) {
    cue("turn");
    // An open dialog covers the table's own words.
    if (document.querySelector("dialog[open]")) toast(gettext("Your turn"));
  }
  if (snapshot.can_host && !previous.can_host) toast(gettext("You are the host now."), "good");
  if (snapshot.game_number !== previous.game_number) return;
  if (previous.status === "paused" && snapshot.status === "playing")
    announce(gettext("The game goes on."));
  for (const correction of snapshot.corrections.slice(previous.corrections.length)) {
    toast(describeCorrection(room, correction));
  }
  announceComingsAndGoings(room, snapshot, previous);
}

/** What reaches a player who is not looking: sound, speech, the tab's title and a glow.
 * @param {LiveRoom} room */
export function runAlerts(room) {
  const { title } = document;
  room.observe((snapshot, previous) => {
    document.title = isMyTurn(room, snapshot) ? `● ${gettext("Your turn")} · ${title}` : title;
    document.body.classList.toggle("my-turn", isMyTurn(room, snapshot));
    if (previous) alertToChanges(room, snapshot, previous);
  });
}
