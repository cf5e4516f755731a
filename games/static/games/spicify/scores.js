import { el, part } from "../../web/js/dom.js";
import { ngettext } from "../../web/js/i18n.js";
import { redraw } from "../../web/js/room/redraw.js";
import { scoreText, TEAM_TONES, teamName } from "./words.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Update, View } from "./types.js" */

/** @param {HTMLElement} table @param {Room} room @returns {Update} */
export function mountScores(table, room) {
  return ({ view }) => {
    view.teams.forEach(({ seats, score }, team) => {
      const plate = part(table, `team-${team}`);
      const name = teamName(team, room);
      plate.dataset.tone = String(TEAM_TONES[team]);
      plate.classList.toggle("is-drawing", seats.includes(view.drawer ?? -1));
      redraw(plate, [name, score], () => [
        el("span", {}, name),
        " ",
        el("b", {}, scoreText(score)),
      ]);
    });
    showProgress(part(table, "progress"), view);
  };
}

/** @param {HTMLElement} node @param {View} view */
function showProgress(node, { turns_played, turns_left }) {
  node.style.setProperty("--played", String(turns_played / (turns_played + turns_left || 1)));
  node.textContent = ngettext("%(count)s card left", "%(count)s cards left", turns_left);
}
