// What is drawn from the snapshot loses a name by itself. This clears what was said only once.

/** @import { Snapshot } from "../types.js" */
/** @import { LiveRoom } from "./room.js" */

/** @param {Snapshot} snapshot */
function namesIn({ seats, watchers }) {
  return [...seats, ...watchers].map(({ name }) => name).filter(Boolean);
}

/** Whether any text in the node has the name as a word of its own: "Bo" is not in "Bonus".
 * @param {Element} node @param {string} name */
function mentions(node, name) {
  const literal = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const word = new RegExp(`(^|[^\\p{L}\\p{N}])${literal}($|[^\\p{L}\\p{N}])`, "u");
  const texts = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) if (word.test(texts.currentNode.textContent || "")) return true;
  return false;
}

/** @param {string} name */
function erase(name) {
  for (const line of document.querySelectorAll("[data-announcer] > *, .toast")) {
    if (mentions(line, name)) line.remove();
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    // A form is closed only if it is about them, so that nothing typed is lost by coincidence.
    const subject = dialog.querySelector("form") ? dialog.querySelector("h2") : dialog;
    if (subject && mentions(subject, name)) dialog.close();
  }
}

/** @param {LiveRoom} room */
export function eraseLostNames(room) {
  room.observe((snapshot, previous) => {
    const kept = namesIn(snapshot);
    const lost = previous ? namesIn(previous).filter((name) => !kept.includes(name)) : [];
    // After the other observers, so that a dialog which follows the room can stay open.
    for (const name of lost) queueMicrotask(() => erase(name));
  });
}
