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
