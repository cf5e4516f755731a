// Parts of the page that follow the room: each is drawn whole at every redraw.
import { openDialog } from "../dialogs.js";
import { box } from "../dom.js";
import { render } from "../render.js";

/** @import { Child } from "../dom.js" */
/** @import { LiveRoom } from "./room.js" */

/** @param {LiveRoom} room @param {Element} parent @param {(room: LiveRoom) => Child[]} draw */
export function follow(room, parent, draw) {
  return room.observe(() => render(parent, ...draw(room)));
}

/** @param {LiveRoom} room @param {string} title @param {(room: LiveRoom) => Child[]} draw */
export function liveDialog(room, title, draw) {
  const body = box("stack");
  const stop = follow(room, body, draw);
  openDialog(title, body).addEventListener("close", stop);
}

/** The latest answer from `load`, which is asked again whenever `version` changes.
 * @template T @param {import("../types.js").Room} room @param {string} key @param {string} version
 * @param {() => Promise<T>} load @param {() => void} [failed] */
export function fetched(room, key, version, load, failed) {
  /** @type {{asked?: string, answer?: T}} */
  const held = room.local(key, () => ({}));
  if (held.asked === version) return held.answer;
  held.asked = version;
  load().then(
    (answer) => {
      if (held.asked === version) held.answer = answer;
      room.redraw();
    },
    // The next redraw, which a reconnection brings, tries again.
    () => {
      delete held.asked;
      if (failed) failed();
    },
  );
  return held.answer;
}
