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
