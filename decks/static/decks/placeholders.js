/** Makes each card's buttons put their placeholder where its text was last edited.
 * @param {HTMLFormElement} form */
export function offerPlaceholders(form) {
  /** @type {HTMLTextAreaElement | null} */
  let last = null;
  form.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLTextAreaElement) last = target;
  });
  form.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLElement && target.dataset.insert)) return;
    const row = target.closest(".card-row");
    const field = row?.contains(last) ? last : row?.querySelector("textarea");
    if (!field) return;
    if (field !== last) field.selectionStart = field.value.length;
    field.setRangeText(target.dataset.insert, field.selectionStart, field.selectionEnd, "end");
    field.focus();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
