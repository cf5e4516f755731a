// A page shows before its modules have loaded. What is typed or pressed meanwhile is passed on
// once they have. This is no module, so that it runs before the page shows.
(() => {
  /** @type {Set<EventTarget | null>} */
  const typedIn = new Set();
  /** @type {HTMLButtonElement | null} */
  let pressed = null;

  /** @param {Event} event */
  function noteTyping(event) {
    typedIn.add(event.target);
  }

  /** Only the last press counts. @param {Event} event */
  function holdPress(event) {
    const button = /** @type {Element} */ (event.target).closest("button");
    // A plain form works without the modules.
    if (!button || (button.form && button.type === "submit" && !button.dataset.confirm)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    pressed?.removeAttribute("aria-busy");
    pressed = button;
    pressed.setAttribute("aria-busy", "true");
  }

  function passOn() {
    document.removeEventListener("input", noteTyping, true);
    document.removeEventListener("click", holdPress, true);
    for (const field of typedIn) field?.dispatchEvent(new Event("input", { bubbles: true }));
    pressed?.removeAttribute("aria-busy");
    // A table's QR code opens its dialog by itself, and the button now lies behind that.
    if (!document.querySelector("dialog[open]")) pressed?.click();
  }

  document.addEventListener("input", noteTyping, true);
  document.addEventListener("click", holdPress, true);
  // On the window, so that the document's own listeners have run.
  addEventListener("DOMContentLoaded", passOn);
})();
