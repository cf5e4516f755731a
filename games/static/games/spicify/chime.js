import { cue } from "../../web/js/cues.js";
import { toast } from "../../web/js/feedback.js";
import { gettext } from "../../web/js/i18n.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Update } from "./types.js" */

/** Says when a card's timer has run out, since nobody is watching it by then.
 * @param {HTMLElement} table @param {Room} room @returns {Update} */
export function mountChime(table, room) {
  let timer = 0;
  function chime() {
    if (!table.isConnected) return;
    cue("turn");
    toast(gettext("Time is up."));
  }
  return ({ clock, status }) => {
    clearTimeout(timer);
    const left = clock?.kind === "card" && status === "playing" ? clock.ends_at - room.now() : 0;
    if (left > 0) timer = setTimeout(chime, left * 1000);
  };
}
