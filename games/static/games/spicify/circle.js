import { el } from "../../web/js/dom.js";
import { gettext } from "../../web/js/i18n.js";
import { alternating } from "../../web/js/lobby/teams.js";
import { avatar, presenceLabel } from "../../web/js/people.js";
import { TEAM_TONES, teamName } from "./words.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Snapshot } from "./types.js" */
/** @typedef {{seat: number, team: number}} Place */

const CROWD = 10;

/** @param {Snapshot} snapshot @param {Room} room */
export function circle(snapshot, room) {
  const everyone = alternating(snapshot.view.teams.map(({ seats }) => seats));
  const mine = everyone.findIndex(({ seat }) => seat === snapshot.you);
  const players = everyone.map((place, index) =>
    player(place, (2 * Math.PI * (index - Math.max(mine, 0))) / everyone.length, snapshot, room),
  );
  const looks = everyone.length > CROWD ? "spicify-circle is-crowded" : "spicify-circle";
  return el("ol", { class: looks, "aria-label": gettext("Players") }, ...players);
}

/** @param {Place} place @param {number} angle Clockwise from the bottom, where one sits oneself.
 * @param {Snapshot} snapshot @param {Room} room */
function player({ seat, team }, angle, { view, you, awaited }, room) {
  const absence = presenceLabel(room.seat(seat));
  const role =
    seat === view.partner ? gettext("Partner") : seat === view.drawer && gettext("Drawer");
  const looks = `${role || awaited.includes(seat) ? "is-involved" : ""} ${absence && "is-absent"}`;
  const style = { "--x": (-Math.sin(angle)).toFixed(3), "--y": Math.cos(angle).toFixed(3) };
  const face = avatar(room.seat(seat));
  // It takes its team's colour.
  delete face.dataset.tone;
  return el(
    "li",
    { class: looks, style, "data-key": seat, "data-tone": TEAM_TONES[team] },
    face,
    el("span", { class: "spicify-name one-line" }, seat === you ? gettext("You") : room.name(seat)),
    el("span", { class: "sr-only" }, `, ${teamName(team, room)} `),
    (absence || role) && el("small", {}, absence || role),
  );
}
