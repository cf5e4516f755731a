import { part } from "../../web/js/dom.js";
import { offerOf } from "./offers.js";

/** @import { Room } from "../../web/js/types.js" */

/** Where not all of it fits, scrolls to your buttons for your turn, and else to the table.
 * @param {HTMLElement} root @param {Room} room @returns {() => void} */
export function mountFraming(root, room) {
  let atButtons = false;
  function frame() {
    const wanted = !!offerOf(room.snapshot, "pass") && !root.querySelector(".spicy-moment");
    if (wanted === atButtons) return;
    atButtons = wanted;
    if (wanted) part(root, "dock").scrollIntoView({ block: "nearest" });
    else scrollTo({ top: 0 });
  }
  // A frame later, a first game's hint has taken its place.
  const frameSoon = () => requestAnimationFrame(frame);
  new MutationObserver(frameSoon).observe(part(root, "scenery"), { childList: true });
  return frameSoon;
}
