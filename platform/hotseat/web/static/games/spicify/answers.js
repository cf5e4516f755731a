// The offered actions, as buttons. A no is as large and as near as a yes.
import { el, icon, part } from "../../web/js/dom.js";
import { gettext, signed } from "../../web/js/i18n.js";
import { redraw } from "../../web/js/room/redraw.js";
import { optionControls } from "./options.js";
import { symbol } from "./symbols.js";

/** @import { Child } from "../../web/js/dom.js" */
/** @import { Room } from "../../web/js/types.js" */
/** @import { Options } from "./options.js" */
/** @import { Heat, Offer, Update, View } from "./types.js" */
/** @typedef {{label: Child[], fields?: object, heat?: Heat, isYes?: boolean}} Answer */

/** @param {HTMLElement} table @param {Room} room @returns {Update} */
export function mountAnswers(table, room) {
  const [row, panel] = [part(table, "answers"), part(table, "options")];
  /** @type {Options} */
  let options = {};
  return ({ view, actions, you }) => {
    const offers = /** @type {Offer[]} */ (actions).filter(({ type }) => type !== "veto");
    const yes = offers.find(({ type }) => type === "accept" || type === "join");
    const focused = document.activeElement;
    redraw(panel, [yes, you], () => {
      options = {};
      return yes ? optionControls(yes, view, options) : [];
    });
    redraw(row, [offers, you], () =>
      offers.flatMap((offer) =>
        answersTo(offer, view, room, options).map((answer) => answerButton(offer, answer, room)),
      ),
    );
    // Focus goes to the question, never on to another answer: Enter twice must not be a yes.
    if (focused && !focused.isConnected) part(table, "headline").focus({ preventScroll: true });
  };
}

/** @param {Offer} offer @param {Answer} answer @param {Room} room */
function answerButton({ type, at }, { label, fields, heat, isYes }, room) {
  const attributes = { type: "button", "data-action": type, "data-heat": heat };
  const node = el("button", { ...attributes, class: isYes ? "button gold" : "button" }, ...label);
  node.addEventListener("click", (event) => {
    // The second half of a double tap would land on the next question's button.
    if (event.detail < 2) room.act({ type, at, ...fields }, node);
  });
  return node;
}

/** @param {string} words @param {number} points */
function priced(words, points) {
  return [el("span", {}, words), " ", el("small", {}, points ? signed(points) : gettext("free"))];
}

/** @param {Offer} offer @param {View} view @param {Room} room @param {Options} options @returns {Answer[]} */
function answersTo({ type, choices }, { card, couple }, room, options) {
  if (!card) return (choices.heat ?? []).map(drawAnswer);
  switch (type) {
    case "accept":
      return [{ label: priced(gettext("Accept"), card.reward), fields: options, isYes: true }];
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
      return [{ label: [gettext("Join in")], fields: options, isYes: true }];
    case "decline":
      return [{ label: priced(gettext("No, thanks"), couple ? -card.penalty : 0) }];
    case "give_up":
      return [{ label: [gettext("Give up")] }];
    default:
      return [{ label: [icon("check"), gettext("Done")], isYes: true }];
  }
}

/** @param {Heat} heat @returns {Answer} */
function drawAnswer(heat) {
  const words = heat === "hot" ? gettext("Draw hot") : gettext("Draw cold");
  return { label: [symbol(heat), words], fields: { heat }, heat };
}
