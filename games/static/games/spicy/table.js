import { clone, part } from "../../web/js/dom.js";
import { drawBoard } from "./board.js";
import { mountFraming } from "./framing.js";
import { hint } from "./hints.js";
import { Moments, REVEAL_MS } from "./moments.js";
import { mountReactions } from "./reactions.js";
import { breakdown, course, ending } from "./result.js";
import { drawStatus } from "./status.js";
import { mountTray } from "./tray.js";
import { describe } from "./words.js";

/** @import { GameModule, Mounted, Room } from "../../web/js/types.js" */
/** @import { View } from "./types.js" */

/** @param {HTMLElement} parent @param {Room} room @returns {Mounted<View>} */
function mount(parent, room) {
  const root = parent.appendChild(clone("spicy-table"));
  const moments = new Moments(root, room);
  const controls = [
    mountReactions(part(root, "reactions"), room),
    mountTray(root, room),
    mountFraming(root, room),
  ];
  return {
    update(game, previous) {
      root.classList.toggle("watching", !game.view.players.some(({ seat }) => seat === game.you));
      root.dataset.version = String(game.version);
      root.dataset.phase = game.view.phase;
      drawBoard(root, game, room);
      drawStatus(part(root, "status"), game, room);
      for (const draw of controls) draw(game);
      moments.follow(game, previous);
    },
  };
}

/** @type {GameModule} */
export default {
  mount,
  describe,
  ending,
  breakdown,
  course,
  hint,
  isMyTurn: ({ view, you }) => view.phase === "turn" && view.turn === you,
  finaleMs: REVEAL_MS,
};
