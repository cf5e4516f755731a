// `data-opens` names a dialog. `data-closes`, or a tap beside the dialog, closes it.

/** @param {HTMLDialogElement} dialog @param {MouseEvent} event */
function isBeside(dialog, { target, clientX: x, clientY: y }) {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  return target === dialog && (x < left || x > right || y < top || y > bottom);
}

addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  const name = event.target.closest("[data-opens]")?.getAttribute("data-opens");
  const wanted = name && document.getElementById(name);
  if (wanted instanceof HTMLDialogElement) return wanted.showModal();
  const dialog = event.target.closest("dialog");
  if (dialog && (event.target.closest("[data-closes]") || isBeside(dialog, event))) dialog.close();
});
