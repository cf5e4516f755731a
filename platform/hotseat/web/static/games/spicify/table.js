import { clone, part } from "../../web/js/dom.js";
import { gettext } from "../../web/js/i18n.js";
import { mountAnswers } from "./answers.js";
import { mountCentre } from "./centre.js";
import { mountChime } from "./chime.js";
import { mountCircle } from "./circle.js";
import { hideScreen } from "./curtain.js";
import { mountExtras, writeCard } from "./extras.js";
import { hint } from "./hints.js";
import { closeLimitsOfOthers, mountLimitsPanel, openLimits } from "./limits.js";
import { mountPiles } from "./piles.js";
import { mountPrompt } from "./prompt.js";
import { mountScores } from "./scores.js";
import { breakdown, course, ending, spotlight, standings } from "./sheet.js";
import { mountTools } from "./tools.js";
import { describe } from "./words.js";

/** @import { GameModule, Mounted, Room } from "../../web/js/types.js" */

const PARTS = [
  mountScores,
  mountCircle,
  mountPiles,
  mountPrompt,
  mountCentre,
  mountAnswers,
  mountTools,
  mountChime,
];

/** @param {HTMLElement} root @param {Room} room @returns {Mounted} */
function mount(root, room) {
  const table = clone("spicify-table");
  root.append(table);
  const updates = PARTS.map((mountPart) => mountPart(table, room));
  const updateExtras = mountExtras(part(table, "extras"), room);
  return {
    update(snapshot, previous) {
      table.dataset.version = String(snapshot.version);
      table.dataset.phase = snapshot.view.phase;
      table.classList.toggle("has-card", snapshot.view.card !== null);
      table.classList.toggle("is-couple", snapshot.view.couple);
      for (const update of [...updates, updateExtras]) update(snapshot, previous);
      closeLimitsOfOthers(snapshot);
    },
  };
}

/** @param {Room} room */
function menu(room) {
  const hide = { label: gettext("Hide screen"), icon: "eye-off", run: hideScreen };
  if (room.snapshot.you === null) return [hide];
  return [
    { label: gettext("My limits"), icon: "lock", run: () => openLimits(room) },
    { label: gettext("Write a card"), icon: "pencil", run: () => writeCard(room) },
    hide,
  ];
}

/** @type {GameModule} */
export default {
  mount,
  describe,
  ending,
  spotlight,
  breakdown,
  course,
  standings,
  hint,
  menu,
  lobby: mountLimitsPanel,
  finaleMs: 1500,
};
