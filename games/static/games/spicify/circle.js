import { el, part, syncList } from "../../web/js/dom.js";
import { gettext } from "../../web/js/i18n.js";
import { avatar, presenceLabel } from "../../web/js/people.js";
import { redraw } from "../../web/js/room/redraw.js";
import { TEAM_TONES, teamName } from "./words.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Snapshot, Team, Update } from "./types.js" */
/** @typedef {{seat: number, team: number}} Place */

const CROWD = 10;

/** The teams alternate round the circle. @param {Team[]} teams @returns {Place[]} */
function places(teams) {
  const ranked = teams.flatMap(({ seats }, team) => seats.map((seat, at) => ({ seat, team, at })));
  return ranked.sort((a, b) => a.at - b.at || a.team - b.team);
}

/** @param {HTMLElement} table @param {Room} room @returns {Update} */
export function mountCircle(table, room) {
  const circle = part(table, "circle");
  return (snapshot) => {
    const everyone = places(snapshot.view.teams);
    const mine = everyone.findIndex(({ seat }) => seat === snapshot.you);
    circle.classList.toggle("is-crowded", everyone.length > CROWD);
    syncList(
      circle,
      everyone,
      ({ seat }) => seat,
      () => el("li"),
      (row, place, index) => {
        putOnRing(row, (index - Math.max(mine, 0)) / everyone.length);
        showPlayer(row, place, snapshot, room);
      },
    );
  };
}

/** Clockwise from the bottom, where one sits oneself. @param {HTMLElement} row @param {number} turn */
function putOnRing(row, turn) {
  row.style.setProperty("--x", (-Math.sin(turn * 2 * Math.PI)).toFixed(3));
  row.style.setProperty("--y", Math.cos(turn * 2 * Math.PI).toFixed(3));
}

/** @param {HTMLElement} row @param {Place} place @param {Snapshot} snapshot @param {Room} room */
function showPlayer(row, { seat, team }, { view, you, awaited }, room) {
  const entry = room.seat(seat);
  const name = seat === you ? gettext("You") : room.name(seat);
  const absence = presenceLabel(entry);
  const role = { [view.drawer ?? -1]: gettext("Drawer"), [view.partner ?? -2]: gettext("Partner") }[
    seat
  ];
  row.dataset.tone = String(TEAM_TONES[team]);
  row.classList.toggle("is-involved", role !== undefined || awaited.includes(seat));
  row.classList.toggle("is-absent", absence !== "");
  redraw(row, [entry.name, name, absence, role, teamName(team, room)], () => [
    teamColoured(avatar(entry)),
    el("span", { class: "spicify-name" }, name),
    el("span", { class: "sr-only" }, `, ${teamName(team, room)} `),
    (absence || role) && el("small", {}, absence || role),
  ]);
}

/** @param {HTMLElement} face */
function teamColoured(face) {
  delete face.dataset.tone;
  return face;
}
