// A room's side of its event's rounds.
import { api } from "../api.js";
import { gettext } from "../i18n.js";
import { recall } from "../storage.js";

/** @import { LiveRoom } from "./room.js" */

/** A round takes guests from their tables. The event's page tells them where to go.
 * @param {string} code The room's. @returns {Promise<boolean>} Whether this page is leaving. */
export async function followRound(code) {
  try {
    const { event } = await api("GET", `/rooms/${code}/door`);
    const door = event && (await api("GET", `/events/${event}/door`));
    if (!(door && door.you)) return false;
    const inRound = door.you.next_table || (door.round && door.round.status !== "over");
    // A table that has changed its game has another room now.
    const isInUse = door.tables.some((/** @type {{room: string}} */ table) => table.room === code);
    if (!inRound && isInUse) return false;
    location.replace(`/e/${event}`);
    return true;
  } catch {
    return false;
  }
}

/** A table that changes its game gets another room, and its TV's own link leads there.
 * @returns {boolean} Whether this page is leaving. */
export function followTable() {
  const { room, link } = recall("draft.table-tv", { room: "", link: "" });
  if (room === location.pathname) location.replace(link);
  return room === location.pathname;
}

/** @param {LiveRoom} room */
export function roundNotice(room) {
  const { round, status } = room.snapshot;
  if (!round || status === "finished") return [];
  const { number, ends_at } = round;
  /** @param {string} text */
  const notice = (text) => [{ key: "round", icon: "flag", text }];
  if (ends_at === null || status === "paused")
    return status === "lobby" ? notice(gettext("Round %(number)s", { number })) : [];
  const end = new Date(Date.now() + (ends_at - room.now()) * 1000);
  const time = end.toLocaleTimeString(document.documentElement.lang, { timeStyle: "short" });
  return notice(gettext("Round %(number)s ends at %(time)s.", { number, time }));
}
