// The private limits screen. Every tap is saved at once, so closing it never loses a limit.
import { allItems } from "../../web/js/api.js";
import { confirmDialog, openDialog } from "../../web/js/dialogs.js";
import { clone, part, setText } from "../../web/js/dom.js";
import { attempt, toast } from "../../web/js/feedback.js";
import { gettext } from "../../web/js/i18n.js";
import { noteOffered } from "./hold.js";
import { fillGroups, followSeats, loosens, NO_LIMITS, readGroup, tick } from "./limits-form.js";
import { outboxOf } from "./outbox.js";

/** @import { Mounted, Room } from "../../web/js/types.js" */
/** @import { Known } from "./limits-form.js" */
/** @import { Limits, LimitsChange } from "./types.js" */

/** @type {{dialog: HTMLDialogElement, seat: number} | undefined} */
let shown;

/** @param {HTMLElement} root @param {Room} room @returns {Mounted} */
export function mountLimitsPanel(root, room) {
  const panel = clone("spicify-limits-panel");
  const button = part(panel, "open");
  const outbox = outboxOf(room);
  function warn() {
    const isStuck = outbox.isFailing && outbox.changesOf(room.snapshot.you).length > 0;
    part(panel, "unsaved").hidden = !isStuck;
  }
  button.addEventListener("click", () => openLimits(room, button));
  root.append(panel);
  outbox.watch(panel, warn);
  return {
    update({ code, me }) {
      noteOffered(code, me.carries);
      updateOpenLimits(room);
      warn();
    },
  };
}

/** While the screen is open, a shared phone may change hands, and people may go.
 * @param {Room} room */
export function updateOpenLimits(room) {
  if (shown?.seat === room.snapshot.you) followSeats(shown.dialog, room);
  else shown?.dialog.close();
}

/** What the server answered, with the changes that it has yet to get. Hidden limits stay hidden.
 * @param {Known} known @param {LimitsChange[]} changes @returns {Known} */
function withChanges(known, changes) {
  const latest = Object.assign({}, known, ...changes);
  const entries = Object.entries(known).map(([name, limit]) => [
    name,
    limit === null ? null : latest[name],
  ]);
  return Object.fromEntries(entries);
}

/** @param {Room} room @param {Element} [button] @param {() => void} [done] */
export function openLimits(room, button, done) {
  const seat = room.snapshot.you;
  return attempt(button, async () => {
    const unsaved = outboxOf(room).changesOf(seat);
    const [known, topics] = await Promise.all([room.api("GET", "/limits"), allItems("/topics")]);
    if (shown?.dialog.open || seat === null || room.snapshot.you !== seat) return;
    const form = clone("spicify-limits");
    fillGroups(form, topics, room);
    const dialog = openDialog(gettext("My limits"), form);
    shown = { dialog, seat };
    saveChanges(form, withChanges(known, unsaved), seat, room);
    closeOnceSaved(form, dialog, seat, room, done);
  });
}

/** @param {HTMLElement} form @param {Known} known @param {number} seat @param {Room} room */
function saveChanges(form, known, seat, room) {
  const outbox = outboxOf(room);
  const hidden = Object.entries(known).flatMap(([name, limit]) => (limit === null ? name : []));
  let chosen = known;
  tick(form, chosen);
  part(form, "concealed").hidden = part(form, "afresh").hidden = !hidden.length;
  part(form, "clear").hidden = hidden.length > 0;
  form.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    const name = /** @type {keyof Limits} */ (target.name);
    const change = readGroup(form, name);
    if (hidden.includes(name) && loosens(chosen[name], change[name])) {
      tick(form, chosen);
      return toast(gettext("On this phone, only starting afresh loosens a limit."));
    }
    chosen = { ...chosen, ...change };
    outbox.post(seat, change);
  });
  function startAfresh() {
    chosen = NO_LIMITS;
    tick(form, chosen);
    outbox.post(seat, { ...NO_LIMITS, afresh: true });
  }
  part(form, "clear").addEventListener("click", startAfresh);
  part(form, "afresh").addEventListener("click", async () => {
    const warning = gettext("All your earlier limits go, the hidden ones too. Then choose again.");
    const isSure = await confirmDialog(
      gettext("Start afresh"),
      warning,
      gettext("Remove all my limits"),
    );
    if (isSure && form.isConnected) startAfresh();
  });
}

/** @param {HTMLElement} form @param {HTMLDialogElement} dialog @param {number} seat
 * @param {Room} room @param {() => void} [done] */
function closeOnceSaved(form, dialog, seat, room, done) {
  const outbox = outboxOf(room);
  const { refusals } = outbox;
  const isUnsaved = () => outbox.changesOf(seat).length > 0;
  function status() {
    if (outbox.refusals > refusals) return gettext("Your limits were not saved.");
    if (!isUnsaved()) return gettext("Saved");
    return outbox.isFailing ? gettext("Not saved yet. Trying again…") : gettext("Saving…");
  }
  outbox.watch(form, () => setText(part(form, "status"), status()));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const before = outbox.refusals;
    await outbox.flush();
    if (isUnsaved() || outbox.refusals > before) return;
    dialog.close();
    done?.();
  });
}
