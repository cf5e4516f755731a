// Looks after the join form in the first HTML until door.js takes it over. This is no module, so
// that it runs before the form shows.
(() => {
  // A stylesheet that a script adds does not hold up the first paint.
  const styles = /** @type {HTMLTemplateElement} */ (document.getElementById("later-styles"));
  document.head.appendChild(styles.content);

  /** @param {string} type @param {(target: HTMLElement, event: Event) => void} listener */
  function whileEarly(type, listener) {
    document.addEventListener(type, (event) => {
      const target = /** @type {HTMLElement} */ (event.target);
      if (target.closest("[data-early]")) listener(target, event);
    });
  }

  /** Only the last press counts. @param {Element | null} pressed */
  function hold(pressed) {
    if (!pressed) return;
    for (const button of document.querySelectorAll("[data-early] button"))
      button.removeAttribute("aria-busy");
    pressed.setAttribute("aria-busy", "true");
  }

  whileEarly("submit", (form, event) => {
    event.preventDefault();
    hold(form.querySelector("button"));
  });
  whileEarly("click", (target) => hold(target.closest("[type=button]")));
  whileEarly("input", (target) => {
    if (!(target instanceof HTMLInputElement) || target.name !== "name") return;
    try {
      sessionStorage.setItem("hotseat.draft.name", JSON.stringify(target.value));
    } catch {
      // Without storage, the name lasts as long as the page.
    }
  });
})();
