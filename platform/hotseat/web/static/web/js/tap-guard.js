// The one guard against double taps. The spot where a button was tapped is deaf for a moment, and
// again whenever another control appears there, however slow the answer was. Keyboards and screen
// readers are not affected. A button with `data-repeats` may be tapped as fast as one likes.
import { recall, remember } from "./storage.js";

const AFTER_TAP_MS = 700;
const AFTER_CHANGE_MS = 450;
// How long a tap still counts on the page that it led to.
const ACROSS_PAGES_MS = 3000;
const FINGER_PX = 20;
const CONTROLS = "button, a, label, summary, input, select";
const KEY = "draft.tap";

/** @type {{x: number, y: number} | null} */
let spot = null;
/** @type {{control?: Element | null, words?: string | null}} */
let seen = {};
/** @type {HTMLElement[]} */
let covered = [];
let deafUntil = 0;
let frame = 0;

/** @param {{left: number, right: number, top: number, bottom: number}} box */
function touches({ left, right, top, bottom }) {
  if (!spot) return false;
  const across = Math.max(left - spot.x, spot.x - right);
  return Math.max(across, top - spot.y, spot.y - bottom) < FINGER_PX;
}

/** The controls under the finger take no pointer while the spot is deaf, so none looks pressed. */
function review() {
  cancelAnimationFrame(frame);
  for (const control of covered.splice(0)) control.style.pointerEvents = "";
  if (!spot) return;
  const touched = document.elementFromPoint(spot.x, spot.y);
  const control = touched && touched.closest(CONTROLS);
  // Digits are left out, since a countdown on a button does not make it another button.
  const words = control && control.textContent && control.textContent.replace(/\d/g, "");
  if (control && (control !== seen.control || words !== seen.words))
    deafUntil = Math.max(deafUntil, Date.now() + AFTER_CHANGE_MS);
  seen = { control, words };
  if (Date.now() >= deafUntil) return;
  const controls = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(CONTROLS)]);
  covered = controls.filter((each) => touches(each.getBoundingClientRect()));
  for (const each of covered) each.style.pointerEvents = "none";
  frame = requestAnimationFrame(review);
}

/** @param {MouseEvent} event */
function onPointer(event) {
  const { clientX: x, clientY: y, target } = event;
  // A label passes its click on to its input, and a keyboard's click has no `detail`.
  if (!event.detail || !event.isTrusted || !(target instanceof Element)) return;
  // Covered controls let the pointer through, and what lies behind them must not get it either.
  const isOnSpot = Date.now() < deafUntil && touches({ left: x, right: x, top: y, bottom: y });
  if (isOnSpot && !target.closest(CONTROLS)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click") {
    guard(target.closest("[data-repeats], label, input, select") ? null : { x, y }, Date.now());
  } else if (Date.now() >= deafUntil) {
    // A press that has begun in earnest must not be cut off by what it changes on the page.
    spot = null;
  }
}

/** @param {typeof spot} tapped @param {number} at */
function guard(tapped, at) {
  spot = tapped;
  deafUntil = spot ? at + AFTER_TAP_MS : 0;
  // Not at once: this very click has yet to reach its button.
  frame = requestAnimationFrame(review);
  remember(KEY, { spot, at });
}

const last = recall(KEY, { spot, at: 0 });
if (Date.now() - last.at < ACROSS_PAGES_MS) guard(last.spot, last.at);
addEventListener("mousedown", onPointer, true);
addEventListener("click", onPointer, true);
new MutationObserver(review).observe(document.body, {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["hidden", "open", "class"],
});
