// The one way to update a page: build what it should show, and morph the page into that.
import { el, handlers } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** What each element was last asked to be. Whatever else it has gained since (an open `details`,
 * typed text, `aria-busy`) is left alone. @type {WeakMap<Element, Element>} */
const rendered = new WeakMap();

/**
 * Makes `parent`'s children equal to `children`, and changes only what differs, so that focus, a
 * selection and a finger on a button are not disturbed. An element is matched by its `data-key` or
 * `id`, or else by its place among those of its tag and first class. Another key makes a new
 * element, which restarts its CSS animations. Handlers must find their element as
 * `event.currentTarget`. If the focused element goes, `data-refocus` above it selects the next.
 * @param {Element} parent @param {Child[]} children
 */
export function render(parent, ...children) {
  const focused = document.activeElement;
  const scope = focused && focused.closest("[data-refocus]");
  const fallback = scope && scope.getAttribute("data-refocus");
  morphChildren(parent, el("div", {}, ...children));
  // Moving an element takes its focus away.
  const heir =
    focused && focused.isConnected ? focused : fallback && parent.querySelector(fallback);
  if (heir instanceof HTMLElement && heir !== document.activeElement)
    heir.focus({ preventScroll: true });
}

/** @param {Node} node */
function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const key = node.getAttribute("data-key") || node.getAttribute("id") || node.classList[0];
  return `${node.nodeName} ${key}`;
}

/** @param {Node} parent @param {Node} wanted */
function morphChildren(parent, wanted) {
  const spare = [...parent.childNodes];
  const nodes = [...wanted.childNodes].map((child) => {
    const place = spare.findIndex((old) => keyOf(old) === keyOf(child));
    return place < 0 ? adopt(child) : morph(spare.splice(place, 1)[0], child);
  });
  for (const old of spare) old.remove();
  nodes.forEach((node, place) => {
    if (parent.childNodes[place] !== node)
      parent.insertBefore(node, parent.childNodes[place] || null);
  });
}

/** @param {ChildNode} node */
function adopt(node) {
  if (node instanceof Element)
    for (const each of [node, ...node.querySelectorAll("*")])
      rendered.set(each, /** @type {Element} */ (each.cloneNode()));
  return node;
}

/** @param {any} node @param {any} wanted Of the same kind as `node`. @returns {ChildNode} */
function morph(node, wanted) {
  if (!(node instanceof Element)) {
    if (node.data !== wanted.data) node.data = wanted.data;
    return node;
  }
  const [live, before] = /** @type {any[]} */ ([node, rendered.get(node) || node.cloneNode()]);
  for (const name of new Set([...before.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (value === before.getAttribute(name)) continue;
    // What came in the first HTML may have been folded or unfolded since.
    if (name === "open" && !rendered.has(node)) continue;
    // The page's security policy refuses a `style` attribute, but not the object.
    if (name === "style") live.style.cssText = wanted.style.cssText;
    else if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
    if (["value", "checked", "selected"].includes(name)) live[name] = wanted[name];
  }
  for (const name of new Set([...(handlers.get(node) || []), ...(handlers.get(wanted) || [])]))
    live[name] = wanted[name];
  handlers.set(node, handlers.get(wanted) || []);
  morphChildren(node, wanted);
  rendered.set(node, wanted.cloneNode());
  return node;
}
