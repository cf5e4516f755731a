import { isRightToLeft } from "./direction.js";

import { holdsAName } from "./untranslated.js";

/** @typedef {Record<string, string | number | boolean | null | undefined | Record<string, string | number> | ((event: any) => unknown)>} Attributes */
/** @typedef {Node | string | null | undefined | false} Child */

const ICONS = new URL("../icons.svg", import.meta.url).pathname;

/** The names of each element's `on…` properties, which a morph carries over.
 * @type {WeakMap<Element, string[]>} */
export const handlers = new WeakMap();

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} node @param {Attributes} attributes @param {Child[]} children
 */
function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      Object.assign(node, { [name]: value });
      handlers.set(node, [...(handlers.get(node) || []), name]);
    } else if (value && typeof value === "object") {
      for (const [property, each] of Object.entries(value))
        node.style.setProperty(property, `${each}`);
    } else if (value === true) node.setAttribute(name, name.startsWith("aria-") ? "true" : "");
    else if (value !== false && value != null) node.setAttribute(name, String(value));
  }
  if (children.some(holdsAName)) node.setAttribute("translate", "no");
  for (const child of children) if (child) node.append(child);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const [filled, node] = [children.filter(Boolean), document.createElement(tag)];
  /** @param {Child} child */
  const turns = (child) => typeof child === "string" && isRightToLeft(child);
  // Whatever people wrote gets its own direction here, so that no screen can forget it.
  if (tag === "textarea" || (tag === "input" && (attributes.type || "text") === "text"))
    node.dir = "auto";
  else if (filled.length === 1 && turns(filled[0])) node.dir = "rtl";
  const wraps = filled.length > 1 && !attributes.dir;
  const parts = filled.map((child) =>
    wraps && turns(child) ? build(document.createElement("bdi"), {}, [child]) : child,
  );
  return build(node, attributes, parts);
}

/** @param {string} tag @param {Attributes} [attributes] @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", "aria-hidden": true },
    svg("use", { href: `${ICONS}#${name}` }),
  );
}

/** A button with no look of its own.
 * @param {Attributes} attributes @param {(button: HTMLButtonElement) => unknown} press
 * @param {Child[]} children */
export function pressable(attributes, press, ...children) {
  /** @param {{currentTarget: HTMLButtonElement}} event */
  const onclick = (event) => press(event.currentTarget);
  return el("button", { type: "button", ...attributes, onclick }, ...children);
}

/** A `round` button shows only its icon.
 * @param {string} label @param {(button: HTMLButtonElement) => unknown} press
 * @param {Attributes & {icon?: string, kind?: string}} [options] */
export function button(label, press, { icon: name, kind = "", ...more } = {}) {
  const text = el("span", { class: kind.includes("round") && "sr-only" }, label);
  const attributes = { class: `button ${kind}`, "data-key": label, ...more };
  return pressable(attributes, press, name && icon(name), text);
}

/** @param {string} className @param {Child[]} children */
export function box(className, ...children) {
  return el("div", { class: className }, ...children);
}

/** @param {string} title @param {Child[]} content */
export function panel(title, ...content) {
  return el("div", { class: "panel stack", "data-key": title }, el("h2", {}, title), ...content);
}

/** @param {string} id */
export function byId(id) {
  const node = document.getElementById(id);
  if (!node) throw new Error(`No #${id} on this page`);
  return node;
}

/** A copy of a `<template>`'s only element. @param {string} id */
export function clone(id) {
  const { content } = /** @type {HTMLTemplateElement} */ (byId(id));
  return /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
}

/** @param {ParentNode} root @param {string} name */
export function part(root, name) {
  return /** @type {HTMLElement} */ (root.querySelector(`[data-part="${name}"]`));
}

/** Puts `children` in place of all that `node` holds. Chromium 79 has no `replaceChildren`.
 * @param {Element | null} node @param {(Node | string)[]} children */
export function fill(node, ...children) {
  if (!node) return;
  node.textContent = "";
  node.append(...children);
}

/** @param {Element | null | undefined} node @param {FocusOptions} [options] */
export function focus(node, options) {
  if (node instanceof HTMLElement) node.focus(options);
}

export function reducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Whether a tap fell on the dialog's backdrop. @param {Element} dialog @param {MouseEvent} event */
export function isBeside(dialog, { target, clientX: x, clientY: y }) {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  return target === dialog && (x < left || x > right || y < top || y > bottom);
}
