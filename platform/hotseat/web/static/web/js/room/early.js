// Looks after the join form in the first HTML until door.js takes it over. This is no module, so
// that it runs before the form shows.
(() => {
  const NAME = "hotseat.draft.name";
  // As `keepChoices` in identity.js keeps them.
  const CHOICES = "hotseat.draft.choices";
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

  /** @param {string} key */
  function recall(key) {
    try {
      return JSON.parse(sessionStorage.getItem(key) || "null");
    } catch {
      return null;
    }
  }

  /** @param {string} key @param {unknown} value */
  function remember(key, value) {
    try {
      sessionStorage.setItem(key, JSON.stringify(value));
    } catch {
      // Without storage, a draft lasts as long as the page.
    }
  }

  /** Before any press, so that what is sent is what was seen. */
  function restoreChoices() {
    const kept = recall(CHOICES);
    if (!kept || kept.path !== location.pathname) return;
    for (const input of document.querySelectorAll(/** @type {"input"} */ ("[data-early] input"))) {
      if (input.name === "sex" && input.value === kept.sex) input.checked = true;
      if (input.name === "watch" && kept.watch) input.checked = true;
      if (input.name === "next_game" && kept.watch) input.checked = false;
    }
  }

  /** @param {HTMLFormElement} form */
  function keepChoices(form) {
    const data = new FormData(form);
    const watch = form.querySelector("[name=next_game]:not(:checked), [name=watch]:checked");
    remember(CHOICES, { path: location.pathname, sex: data.get("sex"), watch: Boolean(watch) });
  }

  whileEarly("submit", (form, event) => {
    event.preventDefault();
    hold(form.querySelector("button"));
  });
  whileEarly("click", (target) => hold(target.closest("[type=button]")));
  whileEarly("focusin", (target) => {
    const input = /** @type {HTMLInputElement} */ (target);
    if (input.name === "name" && !input.value) input.value = recall(NAME) || "";
  });
  whileEarly("input", (target) => {
    // The press was for what the form held then.
    release();
    const { name, value, form } = /** @type {HTMLInputElement} */ (target);
    if (name === "name") remember(NAME, value);
    else if (form) keepChoices(form);
  });
  // The first change comes as the HTML ends, and does not wait for the modules.
  document.addEventListener("readystatechange", restoreChoices, { once: true });
})();
