import { reducedMotion } from "../../web/js/dom.js";
import { cardBack } from "./cards.js";

const MOST_CARDS = 8;
const FLIGHT_MS = 450;
const GAP_MS = 70;

/** @param {Element} node */
function centreOf(node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  return `${x + width / 2}px ${y + height / 2}px`;
}

/** Sends face-down cards from one place on the table to another.
 * @param {Element | null} from @param {Element | null} to @param {number} [count] */
export function fly(from, to, count = 1) {
  if (!(from && from.clientWidth) || !(to && to.clientWidth) || reducedMotion() || document.hidden)
    return;
  const path = {
    translate: [centreOf(from), centreOf(to)],
    rotate: ["-20deg", "8deg"],
    opacity: [0, 1, 1, 1, 0],
  };
  for (let index = 0; index < Math.min(count, MOST_CARDS); index++) {
    const card = cardBack();
    card.classList.add("spicy-flight");
    document.body.append(card);
    const timing = { duration: FLIGHT_MS, delay: index * GAP_MS, easing: "ease-in-out" };
    card.animate(path, { ...timing, fill: "both" }).onfinish = () => card.remove();
  }
}
