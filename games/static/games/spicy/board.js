import { el } from "../../web/js/dom.js";
import { gettext, ngettext } from "../../web/js/i18n.js";
import { box, named } from "../elements.js";
import { cardBack, cardName, claimChip, picture, repeat, trophy } from "./cards.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { View } from "./types.js" */

const TILTS = [-3, 7, -10, 13, -16, 3, 19, -6];
const TROPHIES = 3;
const NEAR_THE_END = 8;

/** @param {View} view */
export function fuse({ until_end: left, until_end_at_start: all, variants, players }) {
  const prizes = players.reduce((rest, { trophies }) => rest - trophies, TROPHIES);
  const label = ngettext("%(count)s trophy is left", "%(count)s trophies are left", prizes);
  const words = ngettext("%(count)s card to World’s End", "%(count)s cards to World’s End", left);
  const badges = variants.map((variant) => el("span", { class: "badge" }, variantName(variant)));
  const near = left <= NEAR_THE_END ? "near" : "";
  return el(
    "div",
    { class: `spicy-fuse ${near}`, style: { "--left-over": left / all } },
    picture("worlds-end"),
    named("p", "until-end", words),
    repeat({ class: "spicy-prizes", role: "img", "aria-label": label }, prizes, trophy),
    el("span", { class: "spicy-fuse-track" }),
    el("p", { class: "row centre spicy-variants" }, ...badges),
  );
}

/** @param {string} variant */
function variantName(variant) {
  return {
    we_love_chili: gettext("We love chili"),
    start_it_up: gettext("Start it up"),
    spice_raider: gettext("Spice raider"),
    change_your_luck: gettext("Change your luck"),
    turn_it_up: gettext("Turn it up"),
    copy_cat: gettext("Copy cat"),
  }[variant];
}

/** @param {View} view @param {Room} room */
export function centre(view, room) {
  const { top, stack } = view;
  const flag = flagOf(view);
  const size = ngettext("%(count)s card", "%(count)s cards", stack);
  const layers = TILTS.slice(0, stack).map((tilt, index) =>
    cardBack({ "--index": index, "--tilt": `${tilt}deg` }),
  );
  const pile = box(
    "spicy-pile",
    el("span", { class: "spicy-layers", "data-part": "layers" }, ...layers),
    top && el("span", { "data-key": `${top.seat} ${top.claim}` }, claimChip(top.claim, "said")),
    el("span", { class: "spicy-flag", "data-part": "flag", hidden: !flag }, flag),
    el("span", { class: "badge", "data-part": "size", hidden: !stack }, size),
  );
  return box("spicy-centre", pile, named("p", "caption", captionOf(view, room)));
}

/** @param {View} view */
function flagOf({ phase, raider, top_is: nature }) {
  if (phase === "last_card") return gettext("Last card!");
  if (raider !== null) return gettext("Raid!");
  if (nature === "safe") return gettext("Safe");
  return nature === "copy" ? gettext("Copy!") : "";
}

/** @param {View} view @param {Room} room */
export function captionOf({ top }, room) {
  if (!top) return gettext("Open with a 1, 2 or 3");
  return gettext("%(name)s says %(claim)s", {
    name: room.name(top.seat),
    claim: cardName(top.claim),
  });
}
