import { el, part, setText, syncList } from "../../web/js/dom.js";
import { gettext, ngettext } from "../../web/js/i18n.js";
import { cardBack, cardName, claimChip, picture } from "./cards.js";
import { drawSeats, repeat } from "./seats.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Game, View } from "./types.js" */

const TILTS = [-3, 7, -10, 13, -16, 3, 19, -6];
const TROPHIES = 3;
const NEAR_THE_END = 8;

/** @param {HTMLElement} root @param {Game} game @param {Room} room */
export function drawBoard(root, game, room) {
  drawFuse(part(root, "fuse"), game.view);
  drawPrizes(part(root, "prizes"), game.view);
  drawSeats(part(root, "seats"), game, room);
  drawPile(root, game.view);
  setText(part(root, "caption"), captionOf(game.view, room));
}

/** @param {HTMLElement} fuse @param {View} view */
function drawFuse(fuse, { until_end: left, until_end_at_start: all, variants }) {
  fuse.style.setProperty("--left-over", String(left / all));
  fuse.classList.toggle("near", left <= NEAR_THE_END);
  setText(
    part(fuse, "until-end"),
    ngettext("%(count)s card to World’s End", "%(count)s cards to World’s End", left),
  );
  syncList(part(fuse, "variants"), variants, String, (variant) =>
    el("span", { class: "badge" }, variantName(variant)),
  );
}

/** @param {HTMLElement} prizes @param {View} view */
function drawPrizes(prizes, { players }) {
  const left = players.reduce((rest, { trophies }) => rest - trophies, TROPHIES);
  const words = ngettext("%(count)s trophy is left", "%(count)s trophies are left", left);
  prizes.setAttribute("aria-label", words);
  repeat(prizes, left, () => picture("trophy"));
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

/** @param {HTMLElement} root @param {View} view */
function drawPile(root, view) {
  repeat(part(root, "layers"), Math.min(view.stack, TILTS.length), (index) => {
    const layer = cardBack();
    layer.style.setProperty("--tilt", `${TILTS[index]}deg`);
    return layer;
  });
  syncList(
    part(root, "said"),
    view.top ? [view.top] : [],
    ({ seat, claim }) => `${seat} ${claim}`,
    ({ claim }) => claimChip(claim, "said"),
  );
  label(
    part(root, "size"),
    view.stack ? ngettext("%(count)s card", "%(count)s cards", view.stack) : "",
  );
  label(part(root, "flag"), flagOf(view));
}

/** @param {HTMLElement} node @param {string} text */
function label(node, text) {
  node.hidden = !text;
  setText(node, text);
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
