// The private limits screen. Every tap is saved at once, so closing it never loses a limit.
import { allItems } from "../../web/js/api.js";
import { openDialog } from "../../web/js/dialogs.js";
import { clone, part, setText } from "../../web/js/dom.js";
import { attempt, toast } from "../../web/js/feedback.js";
import { gettext } from "../../web/js/i18n.js";
import { fillGroups, NO_LIMITS, readGroup, tick } from "./limits-form.js";

/** @import { Mounted, Room, Snapshot } from "../../web/js/types.js" */
/** @import { Limits } from "./types.js" */

/** @type {{dialog: HTMLDialogElement, seat: number | null} | undefined} */
let shown;

/** @param {HTMLElement} root @param {Room} room @returns {Mounted} */
export function mountLimitsPanel(root, room) {
  const panel = clone("spicify-limits-panel");
  const button = part(panel, "open");
  button.addEventListener("click", () => openLimits(room, button));
  root.append(panel);
  return { update: closeLimitsOfOthers };
}

/** A shared phone may change hands while the screen is open. @param {Snapshot} snapshot */
export function closeLimitsOfOthers({ you }) {
  if (shown?.seat !== you) shown?.dialog.close();
}

/** @param {Room} room @param {Element} [button] */
export function openLimits(room, button) {
  const seat = room.snapshot.you;
  return attempt(button, async () => {
    const [limits, topics] = await Promise.all([room.api("GET", "/limits"), allItems("/topics")]);
    if (shown?.dialog.open || room.snapshot.you !== seat) return;
    const form = clone("spicify-limits");
    fillGroups(form, topics, room);
    tick(form, limits);
    shown = { dialog: openDialog(gettext("My limits"), form), seat };
    saveChanges(form, shown.dialog, saver(part(form, "status"), room));
  });
}

/** @param {HTMLElement} form @param {HTMLDialogElement} dialog @param {ReturnType<typeof saver>} save */
function saveChanges(form, dialog, save) {
  form.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) save(readGroup(form, target.name));
  });
  part(form, "clear").addEventListener("click", () => {
    tick(form, NO_LIMITS);
    save(NO_LIMITS);
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await save({})) dialog.close();
  });
}

/** Sends changes in order. What could not be sent goes again with the next.
 * @param {HTMLElement} status @param {Room} room */
function saver(status, room) {
  const seat = room.snapshot.you;
  /** @type {Partial<Limits>} */
  let unsent = {};
  let queue = Promise.resolve(true);
  async function send() {
    const changes = unsent;
    unsent = {};
    if (!Object.keys(changes).length) return true;
    setText(status, gettext("Saving…"));
    const saved =
      room.snapshot.you === seat &&
      (await attempt(null, () => room.api("PUT", "/limits", changes)));
    if (!saved) unsent = { ...changes, ...unsent };
    if (!saved && !status.isConnected) toast(gettext("Your limits were not saved."), "bad");
    setText(status, saved ? gettext("Saved") : gettext("Not saved. Tap Done to try again."));
    return saved;
  }
  /** @param {Partial<Limits>} changes */
  return (changes) => {
    Object.assign(unsent, changes);
    queue = queue.then(send);
    return queue;
  };
}
