// Chromium reads `gap` from version 66, but before 84 applies it only to grids. On such a TV,
// this turns the gaps of flex boxes into margins.
import { el } from "./dom.js";

/** Margins are held by animations, which the morph and the security policy both leave alone.
 * @type {Animation[]} */
let margins = [];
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
  const { display, flexDirection, flexWrap, rowGap, columnGap } = getComputedStyle(box);
  if (!display.endsWith("flex")) return [];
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

function addMargins() {
  isDue = false;
  for (const margin of margins) margin.cancel();
  const frames = [document.body, ...document.body.querySelectorAll("*")]
    .flatMap(gapsIn)
    .flatMap(([item, side, gap]) => {
      if (!(item instanceof Element) || !gap) return [];
      // Where supported: every Chromium that lacks flex gaps has it.
      const own = String(item.computedStyleMap().get(`margin-${side}`));
      const name = `margin${side[0].toUpperCase()}${side.slice(1)}`;
      return own === "auto" ? [] : [{ item, frame: { [name]: `calc(${own} + ${gap}px)` } }];
    });
  margins = frames.map(({ item, frame }) => item.animate([frame, frame], { fill: "forwards" }));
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
