// Writing a card and reporting one. Their screens are fetched on first use.
import { notLoaded } from "../../web/js/api.js";
import { button, el } from "../../web/js/dom.js";
import { attempt } from "../../web/js/feedback.js";
import { gettext } from "../../web/js/i18n.js";
import { keepPrivate } from "./curtain.js";
import { readingOf } from "./reading.js";
import { namedText, wordingOf } from "./wording.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Snapshot } from "./types.js" */

/**
 * @param {Room} room @param {Element | null} pressed
 * @param {(screens: typeof import("../../guest-cards/at-table.js")) => Promise<HTMLDialogElement>} show
 */
function open(room, pressed, show) {
  return attempt(pressed, async () => {
    const screens = await import("../../guest-cards/at-table.js").catch(notLoaded);
    const seat = room.snapshot.you;
    keepPrivate(await show(screens), seat, room);
  });
}

/** @param {Room} room @param {Element | null} [pressed] */
export function writeCard(room, pressed = null) {
  return open(room, pressed, (screens) => screens.openDesk(room));
}

/** The row of quiet buttons under the table. @param {Snapshot} snapshot @param {Room} room */
export function extras({ you, view }, room) {
  const text = (view.card && view.card.text) || "";
  const { names, wanted } = readingOf(view, room);
  const shown = view.card ? namedText(wordingOf(view.card, wanted).challenge, names) : "";
  /** @param {Element} pressed */
  const report = (pressed) =>
    open(room, pressed, (screens) => screens.openReport(room, text, shown));
  return el(
    "div",
    { class: "spicify-extras", "data-part": "extras", hidden: room.tv || you === null },
    button(gettext("Write a card"), (pressed) => writeCard(room, pressed), {
      icon: "pencil",
      kind: "quiet",
    }),
    text && button(gettext("Report this card"), report, { icon: "flag", kind: "quiet" }),
  );
}
