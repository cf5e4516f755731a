import { cue } from "../../web/js/cues.js";
import { toast } from "../../web/js/feedback.js";
import { gettext } from "../../web/js/i18n.js";

let timer = 0;

/** Says when a card's timer has run out, since nobody is watching it by then.
 * @param {import("../../web/js/types.js").Room} room */
export function setChime(room) {
  const { clock, status } = room.snapshot;
  const left =
    clock && clock.kind === "card" && status === "playing" ? clock.ends_at - room.now() : 0;
  function chime() {
    if (room.snapshot.status !== "playing" || !document.querySelector(".spicify")) return;
    cue("turn");
    toast(gettext("Time is up."));
  }
  clearTimeout(timer);
  if (left > 0) timer = setTimeout(chime, left * 1000);
}
