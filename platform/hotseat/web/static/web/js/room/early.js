// Looks after the join form in the first HTML until door.js takes it over. This is no module, so
// that it runs before the form shows.
(() => {
  const DRAFT = "hotseat.draft.name";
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

  function release() {
    for (const button of document.querySelectorAll("[data-early] button"))
      button.removeAttribute("aria-busy");
  }

  /** Only the last press counts. @param {Element | null} pressed */
  function hold(pressed) {
    if (!pressed) return;
    release();
    pressed.setAttribute("aria-busy", "true");
  }

  /** @param {HTMLElement} target @param {(input: HTMLInputElement) => void} use */
  function withName(target, use) {
    try {
      if (target instanceof HTMLInputElement && target.name === "name") use(target);
    } catch {
      // Without storage, the name lasts as long as the page.
    }
  }

  whileEarly("submit", (form, event) => {
    event.preventDefault();
    hold(form.querySelector("button"));
  });
  whileEarly("click", (target) => hold(target.closest("[type=button]")));
  whileEarly("focusin", (target) =>
    withName(target, (input) => {
      if (!input.value) input.value = JSON.parse(sessionStorage.getItem(DRAFT) || '""');
    }),
  );
  whileEarly("input", (target) => {
    // The press was for what the form held then.
    release();
    withName(target, (input) => sessionStorage.setItem(DRAFT, JSON.stringify(input.value)));
  });
})();
