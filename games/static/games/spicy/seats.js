import { clone, part, setText, syncList } from "../../web/js/dom.js";
import { gettext } from "../../web/js/i18n.js";
import { avatar, presenceLabel } from "../../web/js/people.js";
import { cardBack, picture } from "./cards.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Game, Player } from "./types.js" */

/** Clockwise, by how many sit round the table. You sit below it, with your hand. */
const PLACES = ["", "n", "w e", "w n e", "w nw ne e", "w nw n ne e", "w nw ne e se sw"];
const WIDEST_FAN = 9;

/** @param {HTMLElement} list @param {Game} game @param {Room} room */
export function drawSeats(list, game, room) {
  const { players } = game.view;
  const mine = players.findIndex((player) => player.seat === game.you);
  const others = mine < 0 ? players : [...players.slice(mine + 1), ...players.slice(0, mine)];
  const places = (PLACES[others.length] ?? "").split(" ");
  syncList(
    list,
    others,
    ({ seat }) => `${seat} ${room.name(seat)} ${room.seat(seat).bot}`,
    ({ seat }) => createSeat(seat, room),
    (node, player, index) => {
      node.dataset.place = node.style.gridArea = places[index] ?? "";
      drawSeat(node, player, game, room);
    },
  );
}

/** @param {HTMLElement} node @param {Player} player */
export function drawTally(node, { seat, cards, won, trophies, points }) {
  node.dataset.seat = String(seat);
  setText(part(node, "cards"), cards);
  setText(part(node, "won"), won);
  repeat(part(node, "trophies"), trophies, () => picture("trophy"));
  setText(
    part(node, "spoken"),
    gettext("In hand: %(cards)s. Won: %(won)s. Trophies: %(trophies)s. Points: %(points)s.", {
      cards,
      won,
      trophies,
      points,
    }),
  );
}

/** Keeps `count` children, and tells CSS each one's `--index`.
 * @param {HTMLElement} parent @param {number} count @param {(index: number) => HTMLElement} create */
export function repeat(parent, count, create) {
  parent.style.setProperty("--count", String(count));
  syncList(parent, [...Array(count).keys()], String, create, (node, index) =>
    node.style.setProperty("--index", String(index)),
  );
}

/** @param {number} seat @param {Room} room */
function createSeat(seat, room) {
  const node = clone("spicy-seat");
  part(node, "portrait").append(avatar(room.seat(seat)));
  setText(part(node, "name"), room.name(seat));
  return node;
}

/** @param {HTMLElement} node @param {Player} player @param {Game} game @param {Room} room */
function drawSeat(node, player, game, room) {
  const absence = presenceLabel(room.seat(player.seat));
  node.classList.toggle("awaited", game.awaited.includes(player.seat));
  node.classList.toggle("absent", Boolean(absence));
  repeat(part(node, "fan"), Math.min(player.cards, WIDEST_FAN), cardBack);
  setText(part(node, "remark"), absence || remarkOf(player, game));
  drawTally(node, player);
}

/** @param {Player} player @param {Game} game */
function remarkOf({ seat }, { view, awaited, status }) {
  const latest = view.log.at(-1);
  const isOpen = status === "playing" && ["hold", "last_card"].includes(view.phase);
  if (isOpen && seat !== view.top?.seat && !awaited.includes(seat)) return gettext("Fine by me");
  if (latest?.type !== "pass" || latest.seat !== seat) return "";
  /** @type {Record<string, string>} */
  const reasons = {
    unannounced: gettext("Not announced"),
    illegal_claim: gettext("Did not fit"),
    timeout: gettext("Out of time"),
    skipped: gettext("Skipped"),
  };
  return reasons[latest.why ?? ""] ?? gettext("I pass");
}
