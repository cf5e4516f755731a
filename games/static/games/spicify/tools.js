// The dock: the answers, and what is always in reach (the veto, one's limits, hiding the screen).
import { button, el, focus, icon } from "../../web/js/dom.js";
import { gettext } from "../../web/js/i18n.js";
import { box, find } from "../elements.js";
import { answers } from "./answers.js";
import { hideScreen } from "./curtain.js";
import { noteOffered } from "./hold.js";
import { openLimits } from "./limits.js";
import { sharesScreen, whoAnswers } from "./one-screen.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Snapshot } from "./types.js" */

/** @param {Snapshot} snapshot @param {Room} room */
export function dock(snapshot, room) {
  const { view, actions, you } = snapshot;
  const { options, signpost, buttons } = answers(snapshot, room);
  const offer = actions.find(({ type }) => type === "veto");
  /** @param {{currentTarget: Element}} event */
  const onclick = (event) => offer && room.act({ type: "veto", at: offer.at }, event.currentTarget);
  const veto = { class: "button spicify-veto", "aria-disabled": String(!offer), onclick };
  const limits = { class: "button quiet", onclick: () => openLimits(room) };
  const tools = box(
    "spicify-tools",
    tool("veto", "shield", gettext("Veto"), { ...veto, hidden: you === null }),
    tool("limits", "lock", gettext("My limits"), limits),
    tool("hide", "eye-off", gettext("Hide screen"), { class: "button quiet", onclick: hideScreen }),
  );
  const promise =
    view.teams.flatMap(({ seats }) => seats).length > 2
      ? gettext("A veto is free, and nobody sees who gave it.")
      : gettext("A veto is free. With two players, it is obvious who gave it.");
  const note =
    you !== null && el("p", { class: "spicify-promise", "data-part": "promise" }, promise);
  return el(
    "div",
    // Focus goes to the question, never on to another answer: Enter twice must not be a yes.
    { class: "spicify-dock", hidden: room.tv, "data-refocus": "[data-part=headline]" },
    options,
    box(
      "spicify-buttons",
      view.hold === "latecomer" && welcome(room),
      signpost,
      sharesScreen(snapshot) && answerer(snapshot, room),
      buttons,
      tools,
      note,
    ),
  );
}

/** @param {string} name @param {string} symbol @param {string} words
 * @param {import("../../web/js/dom.js").Attributes} attributes */
function tool(name, symbol, words, attributes) {
  return el("button", { type: "button", "data-part": name, ...attributes }, icon(symbol), words);
}

/** On one phone, whose answer these buttons give. @param {Snapshot} snapshot @param {Room} room */
function answerer({ status, view, awaited, you }, room) {
  if (status !== "playing" || view.hold || !awaited.length) return null;
  const [seat] = awaited;
  const name = room.name(seat);
  if (!awaited.some((each) => each === you))
    return button(gettext("I am %(name)s", { name }), () => room.speakFor(seat));
  return view.phase === "decide" && whoAnswers(name);
}

/** A latecomer's first step. @param {Room} room */
function welcome(room) {
  function goOn() {
    noteOffered(room.snapshot.code, [room.snapshot.you]);
    room.redraw();
    focus(find("headline"), { preventScroll: true });
  }
  return el(
    "div",
    { class: "spicify-answers", "data-key": "welcome" },
    button(gettext("Set my limits"), (pressed) => openLimits(room, pressed, goOn), {
      kind: "gold",
    }),
    button(gettext("Show me the game"), goOn),
  );
}
