// Parts of the page that follow the room: each is drawn whole at every redraw.
import { openDialog } from "../dialogs.js";
import { el } from "../dom.js";
import { render } from "../render.js";

/** @import { Child } from "../dom.js" */
/** @import { LiveRoom } from "./room.js" */

/** @param {LiveRoom} room @param {Element} parent @param {(room: LiveRoom) => Child[]} draw */
export function follow(room, parent, draw) {
  return room.observe(() => render(parent, ...draw(room)));
}

/** @param {LiveRoom} room @param {string} title @param {(room: LiveRoom) => Child[]} draw */
export function liveDialog(room, title, draw) {
  const body = el("div", { class: "stack" });
  const stop = follow(room, body, draw);
  openDialog(title, body).addEventListener("close", stop);
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Rebuilds a small panel only when `facts` change. Focus returns to the control in the same place.
 * @param {Element} parent @param {unknown} facts @param {() => import("../dom.js").Child[]} draw
 */
export function redraw(parent, facts, draw) {
  const signature = JSON.stringify(facts);
  if (drawn.get(parent) === signature) return;
  drawn.set(parent, signature);
  const controls = () =>
    /** @type {HTMLElement[]} */ ([...parent.querySelectorAll("a, button, input, select")]);
  const place = controls().indexOf(/** @type {HTMLElement} */ (document.activeElement));
  parent.replaceChildren(...draw().flatMap((child) => child || []));
  controls()[place]?.focus({ preventScroll: true });
}
