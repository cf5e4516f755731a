import { box, button, el } from "../dom.js";
import { gettext } from "../i18n.js";
import { avatar } from "../people.js";

/** @import { Setup } from "../types.js" */
/** @import { LiveRoom } from "../room/room.js" */

/** Gold and teal, so that no team looks like a heat. */
export const TEAM_TONES = [2, 1];

/** @param {number} index */
export function teamName(index) {
  return index === 0 ? gettext("Team 1") : gettext("Team 2");
}

/** @param {Setup} setup */
export function hasTeams({ teams }) {
  return (teams && teams.every((team) => team.length > 1)) || false;
}

/** @param {number[]} seats @param {number} one @param {number} other */
export function swap(seats, one, other) {
  return seats.map((seat) => (seat === one ? other : seat === other ? one : seat));
}

/** The teams alternate round the circle. @param {number[][]} teams */
export function alternating(teams) {
  const places = teams.flatMap((seats, team) => seats.map((seat, at) => ({ seat, team, at })));
  return places.sort((a, b) => a.at - b.at || a.team - b.team);
}

/** How to sit. @param {LiveRoom} room @param {number[][]} teams */
function circle(room, teams) {
  const places = alternating(teams);
  const chairs = places.map(({ seat, team }, index) => {
    const face = avatar(room.seat(seat));
    face.dataset.tone = String(TEAM_TONES[team]);
    const angle = (2 * Math.PI * index) / places.length;
    const style = { "--x": Math.sin(angle).toFixed(3), "--y": (-Math.cos(angle)).toFixed(3) };
    return el(
      "span",
      { class: "chair", style },
      face,
      el("small", { class: "one-line" }, room.name(seat)),
    );
  });
  const look = places.length > 8 ? "circle stage crowded" : "circle stage";
  return el("div", { class: look, "aria-hidden": true }, ...chairs);
}

/** The host picks two players, who swap places. @param {LiveRoom} room @param {number[][]} teams */
function lineUps(room, teams) {
  /** @type {{seat?: number}} */
  const picked = room.local(`swap in ${JSON.stringify(teams)}`, () => ({}));
  /** @param {number} seat @param {Element} node */
  function pick(seat, node) {
    const first = picked.seat;
    picked.seat = first === undefined ? seat : undefined;
    room.redraw();
    if (first === undefined || first === seat) return;
    room.request(node, "PUT", "/setup", { teams: teams.map((team) => swap(team, first, seat)) });
  }
  /** @param {number} seat */
  function member(seat) {
    const control = button(room.name(seat), (node) => pick(seat, node), { kind: "wide" });
    control.setAttribute("aria-pressed", String(seat === picked.seat));
    return el("li", { "data-key": seat }, room.snapshot.can_direct ? control : room.name(seat));
  }
  const columns = teams.map((team, side) =>
    el(
      "div",
      { "data-tone": TEAM_TONES[side] },
      el("h3", {}, teamName(side)),
      el("ol", { class: "stack" }, ...team.map(member)),
    ),
  );
  return box("line-ups", ...columns);
}

/** @param {LiveRoom} room @param {number[][]} teams */
export function teamsPanel(room, teams) {
  /** @param {Element} node */
  const propose = (node) => room.request(node, "PUT", "/setup", { teams: null });
  return el(
    "div",
    { class: "panel stack", "data-key": "teams", "data-part": "teams" },
    el("h2", {}, gettext("Teams")),
    el("p", { class: "small muted" }, gettext("Sit in a circle, with the teams alternating.")),
    circle(room, teams),
    lineUps(room, teams),
    room.snapshot.can_direct &&
      el("p", { class: "small muted" }, gettext("Tap two names to swap them.")),
    room.snapshot.can_direct &&
      button(gettext("Use the suggested teams"), propose, { icon: "refresh", kind: "quiet" }),
  );
}
