// `data-opens` names a dialog. `data-closes`, or a tap beside the dialog, closes it.
import { isBeside } from "../web/js/dom.js";

addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  const name = event.target.closest("[data-opens]")?.getAttribute("data-opens");
  const wanted = name && document.getElementById(name);
  if (wanted instanceof HTMLDialogElement) return wanted.showModal();
  const dialog = event.target.closest("dialog");
  if (dialog && (event.target.closest("[data-closes]") || isBeside(dialog, event))) dialog.close();
});
