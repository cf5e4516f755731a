// The offered actions, as buttons. A no is as large and as near as a yes.
import { el, part } from "../../web/js/dom.js";
import { gettext, signed } from "../../web/js/i18n.js";
import { seatNames } from "../../web/js/people.js";
import { redraw } from "../../web/js/room/redraw.js";
import { optionControls, stakeOf } from "./options.js";
import { symbol } from "./symbols.js";
import { total } from "./terms.js";

/** @import { Child } from "../../web/js/dom.js" */
/** @import { Room } from "../../web/js/types.js" */
/** @import { Options } from "./options.js" */
/** @import { Heat, Offer, Snapshot, Update, View } from "./types.js" */
/** @typedef {{label: Child[], fields?: object, heat?: Heat, isYes?: boolean}} Answer */

/** @param {HTMLElement} table @param {Room} room @returns {Update} */
export function mountAnswers(table, room) {
  const [row, panel] = [part(table, "answers"), part(table, "options")];
  /** @type {Options} */
  let options = {};
  /** @type {Snapshot} */
  let latest;
  /** @param {Snapshot} snapshot */
  function draw(snapshot) {
    const { view, actions, you } = snapshot;
    const offers = /** @type {Offer[]} */ (actions).filter(({ type }) => type !== "veto");
    const yes = offers.find(({ type }) => type === "accept" || type === "join");
    const focused = document.activeElement;
    redraw(panel, [yes, you], () => {
      options = {};
      return yes ? optionControls(yes, view, options, () => draw(latest)) : [];
    });
    redraw(row, [offers, you, options, view.terms, seatNames(snapshot)], () =>
      offers.flatMap((offer) =>
        answersTo(offer, view, room, options).map((answer) => answerButton(offer, answer, room)),
      ),
    );
    // Focus goes to the question, never on to another answer: Enter twice must not be a yes.
    if (focused && !focused.isConnected) part(table, "headline").focus({ preventScroll: true });
  }
  return (snapshot) => {
    latest = snapshot;
    draw(snapshot);
  };
}

/** @param {Offer} offer @param {Answer} answer @param {Room} room */
function answerButton({ type, at }, { label, fields, heat, isYes }, room) {
  const attributes = { type: "button", "data-action": type, "data-heat": heat };
  const node = el("button", { ...attributes, class: isYes ? "button gold" : "button" }, ...label);
  node.addEventListener("click", () => room.act({ type, at, ...fields }, node));
  return node;
}

/** @param {string} words @param {number} points @param {string} [nothing] */
function priced(words, points, nothing = gettext("free")) {
  return [el("span", {}, words), " ", el("small", {}, points ? signed(points) : nothing)];
}

/** @param {string} words @param {number} points @param {Options} [fields] @returns {Answer} */
function yesFor(words, points, fields) {
  return { label: priced(words, points, gettext("no points")), fields, isYes: true };
}

/** @param {Offer} offer @param {View} view @param {Room} room @param {Options} options @returns {Answer[]} */
function answersTo(offer, view, room, options) {
  const [{ type, choices }, { card, couple }] = [offer, view];
  if (!card) return (choices.heat ?? []).map(drawAnswer);
  switch (type) {
    case "accept":
      return [yesFor(gettext("Accept"), stakeOf(offer, view, options), options)];
    case "penalty":
      return [{ label: priced(gettext("Forfeit"), -card.penalty) }];
    case "refuse":
      return [{ label: priced(gettext("Refuse"), -card.refusal) }];
    case "pick":
      return (choices.partner ?? []).map((partner) => ({
        label: [room.name(partner)],
        fields: { partner },
        isYes: true,
      }));
    case "join":
      return [yesFor(gettext("Join in"), stakeOf(offer, view, options), options)];
    case "decline":
      return [{ label: priced(gettext("No, thanks"), couple ? -card.penalty : 0) }];
    case "give_up":
      return [{ label: [gettext("Give up")] }];
    default:
      return [yesFor(gettext("Done"), total(view.terms))];
  }
}

/** @param {Heat} heat @returns {Answer} */
function drawAnswer(heat) {
  const words = heat === "hot" ? gettext("Draw hot") : gettext("Draw cold");
  return { label: [symbol(heat), words], fields: { heat }, heat };
}
