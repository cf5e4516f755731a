// Chromium reads `gap` from version 66, but before 84 applies it only to grids. On such a TV,
// this turns the gaps of flex boxes into margins.
import { el } from "./dom.js";

/** The rules that have been added to the page, each with the word in `data-gaps` that selects it.
 * @type {Map<string, string>} */
const words = new Map();
let isDue = false;

function hasFlexGap() {
  const style = { display: "flex", "flex-direction": "column", gap: "1px", position: "absolute" };
  const probe = el("div", { style }, el("div"), el("div"));
  document.body.append(probe);
  const { scrollHeight } = probe;
  probe.remove();
  return scrollHeight === 1;
}

/** @param {Element} box @returns {Node[]} In the order in which they are laid out. */
function itemsOf(box) {
  /** @param {Node} node */
  const orderOf = (node) => (node instanceof Element ? Number(getComputedStyle(node).order) : 0);
  const items = [...box.childNodes].flatMap((node) => {
    if (!(node instanceof Element)) return node instanceof Text && node.data.trim() ? [node] : [];
    const { display, position } = getComputedStyle(node);
    if (display === "contents") return itemsOf(node);
    return display === "none" || ["absolute", "fixed"].includes(position) ? [] : [node];
  });
  return items.sort((a, b) => orderOf(a) - orderOf(b));
}

/** @param {Element} box @returns {[Node, string, number][]} An item, its side, and pixels to add. */
function gapsIn(box) {
  const { flexDirection, flexWrap, rowGap, columnGap } = getComputedStyle(box);
  const [down, across] = [rowGap, columnGap].map((gap) => Number.parseFloat(gap) || 0);
  const isColumn = flexDirection.startsWith("column");
  const sides = isColumn ? ["bottom", "top"] : ["right", "left"];
  const [after, before] = flexDirection.endsWith("reverse") ? sides.reverse() : sides;
  const items = itemsOf(box);
  /** @type {[Node, string, number][]} */
  const gaps = [];
  items.forEach((item, place) => {
    const next = items[place + 1];
    const gap = isColumn ? down : across;
    // Bare text takes no margin, so its neighbour does.
    if (next) gaps.push(item instanceof Element ? [item, after, gap] : [next, before, gap]);
    if (!isColumn && flexWrap === "wrap")
      gaps.push([item, "top", down / 2], [item, "bottom", down / 2]);
  });
  return gaps;
}

/** An attribute outlives a morph, which rewrites `style`.
 * @param {Element} item @param {string} rule What follows the selector. */
function addRule(item, rule) {
  if (!words.has(rule)) {
    words.set(rule, `g${words.size}`);
    document.styleSheets[0].insertRule(`[data-gaps~="${words.get(rule)}"]${rule}`);
  }
  item.setAttribute("data-gaps", `${item.getAttribute("data-gaps") || ""} ${words.get(rule)}`);
}

/** @param {Element} box @returns {[Element, string][]} */
function rulesFor(box) {
  if (!getComputedStyle(box).display.endsWith("flex")) return [];
  /** @type {[Element, string][]} */
  const rules = [];
  for (const [item, side, gap] of gapsIn(box)) {
    if (!(item instanceof Element) || !gap) continue;
    // Where supported: every Chromium that lacks flex gaps has it.
    const own = String(item.computedStyleMap().get(`margin-${side}`));
    if (own !== "auto") rules.push([item, `{margin-${side}: calc(${own} + ${gap}px) !important}`]);
  }
  // A dot or a spinner before the words is an item too.
  const { content, position } = getComputedStyle(box, "::before");
  if (content !== "none" && position === "static")
    rules.push([box, `::before {margin-right: ${getComputedStyle(box).columnGap}}`]);
  return rules;
}

function addMargins() {
  isDue = false;
  for (const item of document.querySelectorAll("[data-gaps]")) item.removeAttribute("data-gaps");
  const rules = [document.body, ...document.body.querySelectorAll("*")].flatMap(rulesFor);
  for (const [item, rule] of rules) addRule(item, rule);
}

function schedule() {
  if (!isDue) requestAnimationFrame(addMargins);
  isDue = true;
}

if (!hasFlexGap()) {
  const attributeFilter = ["class", "hidden", "data-screen"];
  const changes = { subtree: true, childList: true, attributeFilter };
  new MutationObserver(schedule).observe(document.body, changes);
  addEventListener("resize", schedule);
  schedule();
}
