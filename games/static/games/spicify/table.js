import { el } from "../../web/js/dom.js";
import { gettext } from "../../web/js/i18n.js";
import { box } from "../elements.js";
import { centre, loadTopicNames, signalChanges } from "./centre.js";
import { setChime } from "./chime.js";
import { circle } from "./circle.js";
import { hideScreen } from "./curtain.js";
import { extras, writeCard } from "./extras.js";
import { hint } from "./hints.js";
import { heldBack, holdOn } from "./hold.js";
import { limitsPanel, openLimits } from "./limits.js";
import { drawIfWanted, sharesScreen } from "./one-screen.js";
import { piles } from "./piles.js";
import { followPrompt, isMine, prompt } from "./prompt.js";
import { scores } from "./scores.js";
import { noteCard } from "./seen.js";
import { breakdown, course, ending, spotlight, standings } from "./sheet.js";
import { dock } from "./tools.js";
import { describe } from "./words.js";

/** @import { GameModule, Room } from "../../web/js/types.js" */
/** @import { Snapshot } from "./types.js" */

/** @param {Snapshot} whole @param {Room} room */
function draw(whole, room) {
  const snapshot = heldBack(whole, holdOn(room));
  const { view, version } = snapshot;
  // A hold can lift without any snapshot, so only here is it known what shows.
  noteCard(snapshot, room);
  const states = [view.card && "has-card", view.couple && "is-couple", view.hold && "is-held"];
  const looks = ["spicify stage stack", ...states, isMine(snapshot) && "is-mine"].filter(Boolean);
  const table = el(
    "div",
    { class: looks.join(" "), "data-version": version, "data-phase": view.phase },
    scores(view, room),
    prompt(snapshot, room),
    box("spicify-ring", circle(snapshot, room), piles(snapshot, room)),
    centre(snapshot, room),
    dock(snapshot, room),
    extras(snapshot, room),
  );
  return [table];
}

/** @param {Snapshot} whole @param {Snapshot | null} previous @param {Room} room */
function react(whole, previous, room) {
  setChime(room);
  drawIfWanted(whole, room);
  if (previous) return signalChanges(heldBack(whole, holdOn(room)).view, previous.view, room);
  followPrompt(room);
  loadTopicNames(room);
}

/** @param {Room} room */
function menu(room) {
  const hide = { label: gettext("Hide screen"), icon: "eye-off", run: hideScreen };
  const limits = { label: gettext("My limits"), icon: "lock", run: () => openLimits(room) };
  const write = { label: gettext("Write a card"), icon: "pencil", run: () => writeCard(room) };
  if (room.tv) return [hide];
  return room.snapshot.you === null ? [limits, hide] : [limits, write, hide];
}

/** @type {GameModule} */
export default {
  draw,
  react,
  describe,
  ending,
  spotlight,
  breakdown,
  course,
  standings,
  hint,
  menu,
  sharesScreen,
  drawLobby: limitsPanel,
  finaleMs: 1500,
};
