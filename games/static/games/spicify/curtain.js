import { el, icon } from "../../web/js/dom.js";
import { gettext } from "../../web/js/i18n.js";

/** Covers everything until its owner lifts it, whatever happens in the game meanwhile. */
export function hideScreen() {
  const show = el("button", { type: "button", onclick: lift }, icon("eye"), gettext("Show screen"));
  const curtain = el(
    "dialog",
    { class: "spicify-curtain", "aria-label": gettext("Screen hidden") },
    show,
  );
  const stayDown = () => curtain.showModal();
  function lift() {
    curtain.removeEventListener("close", stayDown);
    curtain.close();
    curtain.remove();
  }
  curtain.addEventListener("cancel", lift);
  curtain.addEventListener("close", stayDown);
  document.body.append(curtain);
  curtain.showModal();
}

/** On a shared phone, the next person must not find somebody's dialog open.
 * @param {HTMLDialogElement} dialog @param {number | null} seat
 * @param {import("../../web/js/types.js").Room} room @param {() => void} [draw] */
export function keepPrivate(dialog, seat, room, draw) {
  const stop = room.observe(({ you }) => (you === seat ? draw && draw() : dialog.close()));
  dialog.addEventListener("close", stop);
}
