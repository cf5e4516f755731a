import { el } from "../../web/js/dom.js";
import { ngettext } from "../../web/js/i18n.js";
import { orElse } from "../../web/js/values.js";
import { box } from "../elements.js";
import { scoreText, TEAM_TONES, teamName } from "./words.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { View } from "./types.js" */

/** @param {View} view @param {Room} room */
export function scores({ teams, drawer, turns_played: played, turns_left: left }, room) {
  const [first, second] = teams.map(({ seats, score }, team) => {
    const looks = seats.includes(orElse(drawer, -1)) ? "is-drawing" : "";
    const plate = {
      class: `spicify-score inline ${looks}`,
      "data-part": `team-${team}`,
      "data-tone": TEAM_TONES[team],
    };
    const points = el("b", { "data-key": score }, scoreText(score));
    return el("p", plate, el("span", { class: "one-line" }, teamName(team, room)), " ", points);
  });
  const style = { "--played": played / (played + left || 1) };
  const words = ngettext("%(count)s card left", "%(count)s cards left", left);
  const progress = el("p", { class: "spicify-progress", "data-part": "progress", style }, words);
  return box("spicify-scores", first, progress, second);
}
