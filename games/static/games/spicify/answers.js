// The offered actions, as buttons. A no is as large and as near as a yes.
import { el, pressable } from "../../web/js/dom.js";
import { gettext, signed } from "../../web/js/i18n.js";
import { get } from "../../web/js/values.js";
import { finishAndDraw, nextHeats, sharesScreen, whoAnswers } from "./one-screen.js";
import { optionControls, signpost, stakeOf } from "./options.js";
import { symbol } from "./symbols.js";
import { total } from "./terms.js";

/** @import { Child } from "../../web/js/dom.js" */
/** @import { Room } from "../../web/js/types.js" */
/** @import { Options } from "./options.js" */
/** @import { Heat, Offer, Snapshot, View } from "./types.js" */
/** @typedef {{label: Child[], fields?: Options & {heat?: Heat, partner?: number}, isYes?: boolean}} Answer */

/** @param {Snapshot} snapshot @param {Room} room */
export function answers(snapshot, room) {
  const { view, actions, you } = snapshot;
  const offers = /** @type {Offer[]} */ (actions).filter(({ type }) => type !== "veto");
  const yes = offers.find(({ type }) => type === "accept" || type === "join");
  // What was chosen for one offer never goes with another.
  /** @type {Options} */
  const chosen = room.local(JSON.stringify([yes]), () =>
    yes && yes.choices.garments ? { garments: 0 } : {},
  );
  const controls = yes ? optionControls(yes, view, chosen, room) : [];
  const done = sharesScreen(snapshot) && offers.find(({ type }) => type === "done");
  const onward = done ? nextHeats(view).map((heat) => onwardButton(done, heat, view, room)) : [];
  // Beside those, a plain "Done" is the way to take a break.
  const looks = onward.length ? { isYes: false } : {};
  const buttons = offers.flatMap((offer) =>
    answersTo(offer, view, room, chosen).map((answer) =>
      answerButton(offer, { ...answer, ...looks }, room),
    ),
  );
  const isPartnersTurn = sharesScreen(snapshot) && you !== null && get(yes, "type") === "join";
  return {
    options: el(
      "div",
      { class: "spicify-options", "data-part": "options", "data-key": `${you} ${yes && yes.at}` },
      ...controls,
    ),
    signpost: signpost(controls),
    buttons: el(
      "div",
      { class: "spicify-answers", "data-key": `answers ${you}` },
      // It takes the place of the drawer's yes, so that their next tap there answers for nobody.
      isPartnersTurn && whoAnswers(room.name(you)),
      ...onward,
      ...buttons,
    ),
  };
}

/** @param {Offer} offer @param {Answer} answer @param {Room} room */
function answerButton({ type, at }, { label, fields, isYes }, room) {
  const attributes = {
    class: isYes ? "button gold" : "button",
    "data-key": `${type} ${at} ${(fields && fields.heat) || (fields && fields.partner)}`,
    "data-action": type,
    "data-heat": fields && fields.heat,
  };
  return pressable(attributes, (node) => room.act({ type, at, ...fields }, node), ...label);
}

/** @param {Offer} offer @param {Heat} heat @param {View} view @param {Room} room */
function onwardButton({ at }, heat, view, room) {
  const { teams, drawer } = view;
  const isOnly = nextHeats(view).length === 1;
  const [next] = teams.flatMap(({ seats }) => seats).filter((seat) => seat !== drawer);
  const name = room.name(next);
  const draws =
    heat === "hot"
      ? gettext("%(name)s draws hot", { name })
      : gettext("%(name)s draws cold", { name });
  const attributes = {
    class: isOnly ? "button gold" : "button",
    "data-key": `onward ${at} ${heat}`,
    "data-action": "done-and-draw",
    "data-heat": !isOnly && heat,
  };
  const words = [el("span", {}, gettext("Done, next card")), " ", el("small", {}, draws)];
  return pressable(attributes, (node) => finishAndDraw(room, at, heat, node), ...words);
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
  if (!card) return (choices.heat || []).map(drawAnswer);
  switch (type) {
    case "accept":
      return [yesFor(gettext("Accept"), stakeOf(offer, view, options), options)];
    case "penalty":
      return [{ label: priced(gettext("Forfeit"), -card.penalty) }];
    case "refuse":
      return [{ label: priced(gettext("Refuse"), -card.refusal) }];
    case "pick":
      return (choices.partner || []).map((partner) => ({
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
  return { label: [symbol(heat), words], fields: { heat } };
}
