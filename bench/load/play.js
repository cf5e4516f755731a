// How the simulated players choose. Both servers get this same play.

export const SPICES = ["chili", "wasabi", "pepper"];
const CHALLENGES = 0.25;
const PASSES = 0.1;

/** @template T @param {T[]} values */
const anyOf = (values) => values[Math.floor(Math.random() * values.length)];

/** @param {{claim: string} | null} top @returns {string[]} */
export function legalClaims(top) {
  if (!top) return SPICES.flatMap((spice) => [1, 2, 3].map((n) => `${spice}-${n}`));
  const [spice, last] = top.claim.split("-");
  const [from, count] = last === "10" ? [1, 3] : [Number(last) + 1, 10 - Number(last)];
  return Array.from({ length: count }, (_, n) => `${spice}-${from + n}`);
}

/**
 * @typedef {{view: any, awaited: number[], actions?: any[], version: number, over: boolean}} Sight
 * @typedef {{seat: number, action: Record<string, any>}} Move
 */

/** Honest where it can be, with the lowest bluff otherwise. @param {Sight[]} sights @returns {Move} */
export function spicyMove(sights) {
  const { view, awaited } = sights[0];
  if (view.top && view.top_is !== "safe" && Math.random() < CHALLENGES) {
    const seat = anyOf([...sights.keys()].filter((other) => other !== view.top.seat));
    return { seat, action: { type: "challenge", trait: anyOf(["number", "spice"]) } };
  }
  const seat = awaited[0];
  if (view.phase === "last_card") return { seat, action: { type: "allow" } };
  if (Math.random() < PASSES) return { seat, action: { type: "pass" } };
  const { hand } = sights[seat].view;
  const claims = legalClaims(view.top);
  const honest = claims.find((claim) => hand.includes(claim));
  return { seat, action: { type: "play", card: honest ?? anyOf(hand), claim: honest ?? claims[0] } };
}

/** Any offer but a veto. @param {Sight[]} sights @returns {Move} */
export function offeredMove(sights) {
  const seat = sights[0].awaited[0];
  const offer = anyOf(sights[seat].actions.filter(({ type }) => type !== "veto"));
  const choices = Object.entries(offer.choices ?? {}).map(([name, all]) => [name, anyOf(all)]);
  return { seat, action: { type: offer.type, ...Object.fromEntries(choices) } };
}
