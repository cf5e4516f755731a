// Writing a card and reporting one. Their screens are fetched on first use.
import { ApiError } from "../../web/js/api.js";
import { button } from "../../web/js/dom.js";
import { attempt } from "../../web/js/feedback.js";
import { gettext } from "../../web/js/i18n.js";

/** @import { Room } from "../../web/js/types.js" */
/** @import { Update } from "./types.js" */

/** @type {{dialog: HTMLDialogElement, seat: number | null} | null} */
let opened = null;

/**
 * @param {Room} room @param {Element | null} pressed
 * @param {(screens: typeof import("../../guest-cards/at-table.js")) => Promise<HTMLDialogElement>} show
 */
function open(room, pressed, show) {
  return attempt(pressed, async () => {
    const screens = await import("../../guest-cards/at-table.js").catch(() => {
      throw new ApiError("offline", gettext("Something went wrong. Please try again."), 0);
    });
    opened = { seat: room.snapshot.you, dialog: await show(screens) };
  });
}

/** @param {Room} room @param {Element | null} [pressed] */
export function writeCard(room, pressed = null) {
  return open(room, pressed, (screens) => screens.openDesk(room));
}

/** @param {Room} room @param {Element} pressed */
function reportCard(room, pressed) {
  const { text } = room.snapshot.view.card;
  return open(room, pressed, (screens) => screens.openReport(room, text));
}

/** The row of quiet buttons under the table.
 * @param {HTMLElement} row @param {Room} room @returns {Update} */
export function mountExtras(row, room) {
  const write = button(gettext("Write a card"), (pressed) => writeCard(room, pressed), {
    icon: "pencil",
    kind: "quiet",
  });
  const report = button(gettext("Report this card"), (pressed) => reportCard(room, pressed), {
    icon: "flag",
    kind: "quiet",
  });
  row.append(write, report);
  return ({ you, view }) => {
    row.hidden = room.tv || you === null;
    report.hidden = !view.card?.text;
    // On a shared phone, the next person must not find somebody's cards open.
    if (opened && opened.seat !== you) opened.dialog.close();
  };
}
