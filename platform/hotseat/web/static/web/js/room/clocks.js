import { render } from "../render.js";

/** @import { LiveRoom } from "./room.js" */

const TICK_MS = 100;

/** @param {number} seconds */
function reading(seconds) {
  if (seconds < 100) return String(seconds);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {LiveRoom} room */
function tick(room) {
  const { clock, paused_at } = room.snapshot;
  for (const node of document.querySelectorAll(/** @type {"span"} */ ("[data-clock]"))) {
    const kinds = node.dataset.clock;
    // Setting `hidden` again at each tick would wake flex-gap.js.
    node.toggleAttribute("hidden", !clock || (!!kinds && !kinds.split(" ").includes(clock.kind)));
    if (!clock || node.hidden) continue;
    const left = Math.max(0, Math.min(clock.seconds, clock.ends_at - (paused_at || room.now())));
    node.setAttribute("role", "timer");
    node.style.setProperty("--left", (left / clock.seconds).toFixed(3));
    render(node, reading(Math.ceil(left)));
  }
}

/** Drives every `[data-clock]` on the page. @param {LiveRoom} room */
export function runClocks(room) {
  room.observe(() => tick(room));
  setInterval(() => room.snapshot.clock && tick(room), TICK_MS);
}
