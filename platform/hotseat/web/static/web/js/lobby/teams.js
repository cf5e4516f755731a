import { button, el } from "../dom.js";
import { gettext } from "../i18n.js";
import { avatar } from "../people.js";
import { redraw } from "../room/redraw.js";

/** @import { Setup } from "../types.js" */
/** @import { LiveRoom } from "../room/room.js" */

const TEAM_TONES = [2, 1];

/** @param {number} index */
export function teamName(index) {
  return index === 0 ? gettext("Team 1") : gettext("Team 2");
}

/** @param {Setup} setup */
export function hasTeams({ teams }) {
  return teams?.every((team) => team.length > 1) ?? false;
}

/** How to sit: the teams alternate round the circle. @param {LiveRoom} room @param {number[][]} teams */
function circle(room, teams) {
  const places = teams.flatMap((team, side) => team.map((seat, rank) => ({ seat, side, rank })));
  places.sort((a, b) => a.rank - b.rank || a.side - b.side);
  const chairs = places.map(({ seat, side }, index) => {
    const face = avatar(room.seat(seat));
    face.dataset.tone = String(TEAM_TONES[side]);
    const chair = el("span", { class: "chair" }, face, el("small", {}, room.name(seat)));
    chair.style.setProperty("--angle", `${index / places.length}turn`);
    return chair;
  });
  const node = el("div", { class: "circle stage", "aria-hidden": true }, ...chairs);
  node.classList.toggle("crowded", places.length > 8);
  return node;
}

/** Returns what picks a player. The second pick swaps the two.
 * @param {LiveRoom} room @param {number[][]} teams */
function swapper(room, teams) {
  /** @type {{seat: number, node: Element} | null} */
  let first = null;
  /** @param {number} seat @param {Element} node */
  return (seat, node) => {
    const earlier = first;
    first = earlier ? null : { seat, node };
    (earlier?.node ?? node).setAttribute("aria-pressed", String(!earlier));
    if (!earlier || earlier.seat === seat) return;
    const swap = (/** @type {number} */ each) =>
      each === seat ? earlier.seat : each === earlier.seat ? seat : each;
    room.request(node, "PUT", "/setup", { teams: teams.map((team) => team.map(swap)) });
  };
}

/** @param {LiveRoom} room @param {number[][]} teams */
function lineUps(room, teams) {
  const pick = swapper(room, teams);
  /** @param {number} seat */
  function member(seat) {
    if (!room.hosting) return el("li", {}, room.name(seat));
    const node = button(room.name(seat), () => pick(seat, node), { kind: "wide" });
    node.setAttribute("aria-pressed", "false");
    return el("li", {}, node);
  }
  const columns = teams.map((team, side) =>
    el(
      "div",
      { "data-tone": TEAM_TONES[side] },
      el("h3", {}, teamName(side)),
      el("ol", { class: "stack" }, ...team.map(member)),
    ),
  );
  return el("div", { class: "line-ups" }, ...columns);
}

/** @param {HTMLElement} panel @param {LiveRoom} room @param {Setup} setup */
export function updateTeams(panel, room, setup) {
  const { teams } = setup;
  panel.hidden = !hasTeams(setup);
  if (!teams || panel.hidden) return redraw(panel, null, () => []);
  /** @param {Element} node */
  const propose = (node) => room.request(node, "PUT", "/setup", { teams: null });
  redraw(panel, [teams, teams.flat().map((seat) => room.name(seat)), room.hosting], () => [
    el("h2", {}, gettext("Teams")),
    el("p", { class: "small muted" }, gettext("Sit in a circle, with the teams alternating.")),
    circle(room, teams),
    lineUps(room, teams),
    room.hosting && el("p", { class: "small muted" }, gettext("Tap two names to swap them.")),
    room.hosting &&
      button(gettext("Use the suggested teams"), propose, { icon: "refresh", kind: "quiet" }),
  ]);
}
