/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Rebuilds a small panel only when `facts` change. Focus returns to the control in the same place.
 * @param {Element} parent @param {unknown} facts @param {() => import("../dom.js").Child[]} draw
 */
export function redraw(parent, facts, draw) {
  const signature = JSON.stringify(facts);
  if (drawn.get(parent) === signature) return;
  drawn.set(parent, signature);
  const controls = () =>
    /** @type {HTMLElement[]} */ ([...parent.querySelectorAll("a, button, input, select")]);
  const place = controls().indexOf(/** @type {HTMLElement} */ (document.activeElement));
  parent.replaceChildren(...draw().flatMap((child) => child || []));
  controls()[place]?.focus({ preventScroll: true });
}
