import { clone, part } from "../../web/js/dom.js";
import { gettext } from "../../web/js/i18n.js";
import { mountAnswers } from "./answers.js";
import { mountCentre } from "./centre.js";
import { mountChime } from "./chime.js";
import { mountCircle } from "./circle.js";
import { hideScreen } from "./curtain.js";
import { mountExtras, writeCard } from "./extras.js";
import { hint } from "./hints.js";
import { heldBack, holdOn, noteOffered } from "./hold.js";
import { mountLimitsPanel, openLimits, updateOpenLimits } from "./limits.js";
import { outboxOf } from "./outbox.js";
import { mountPiles } from "./piles.js";
import { mountPrompt } from "./prompt.js";
import { mountScores } from "./scores.js";
import { breakdown, course, ending, spotlight, standings } from "./sheet.js";
import { mountTools } from "./tools.js";
import { describe } from "./words.js";

/** @import { GameModule, Mounted, Room } from "../../web/js/types.js" */
/** @import { Snapshot } from "./types.js" */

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
  /** @param {Snapshot} whole @param {Snapshot | null} previous */
  function update(whole, previous) {
    const snapshot = heldBack(whole, holdOn(room));
    table.dataset.version = String(snapshot.version);
    table.dataset.phase = snapshot.view.phase;
    table.classList.toggle("has-card", snapshot.view.card !== null);
    table.classList.toggle("is-couple", snapshot.view.couple);
    table.classList.toggle("is-held", snapshot.view.hold !== undefined);
    part(table, "welcome").hidden = snapshot.view.hold !== "latecomer";
    for (const updatePart of [...updates, updateExtras]) updatePart(snapshot, previous);
    updateOpenLimits(room);
  }
  const refresh = () => table.isConnected && update(room.snapshot, room.snapshot);
  mountWelcome(table, room, refresh);
  outboxOf(room).watch(table, refresh);
  return { update };
}

/** A latecomer's first step. @param {HTMLElement} table @param {Room} room @param {() => void} refresh */
function mountWelcome(table, room, refresh) {
  function goOn() {
    noteOffered(room.snapshot.code, [room.snapshot.you]);
    refresh();
    part(table, "headline").focus({ preventScroll: true });
  }
  const open = part(table, "first-limits");
  open.addEventListener("click", () => openLimits(room, open, goOn));
  part(table, "go-on").addEventListener("click", goOn);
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
