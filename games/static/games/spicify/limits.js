// The private limits screen. Every tap is saved at once, so closing it never loses a limit.
import { allItems } from "../../web/js/api.js";
import { confirmDialog, openDialog } from "../../web/js/dialogs.js";
import { button, el, icon } from "../../web/js/dom.js";
import { attempt, toast } from "../../web/js/feedback.js";
import { gettext } from "../../web/js/i18n.js";
import { render } from "../../web/js/render.js";
import { box } from "../elements.js";
import { keepPrivate } from "./curtain.js";
import { noteOffered } from "./hold.js";
import { groups, loosens, NO_LIMITS } from "./limits-form.js";
import { outboxOf } from "./outbox.js";

/** @import { Room, Snapshot } from "../../web/js/types.js" */
/** @import { Known, Limit } from "./limits-form.js" */
/** @import { Limits, LimitsChange } from "./types.js" */

/** Whoever is shown this panel has had the chance to set limits.
 * @param {Snapshot} snapshot @param {Room} room */
export function limitsPanel({ code, me, you }, room) {
  noteOffered(code, me.carries);
  const isStuck = outboxOf(room).isFailing && outboxOf(room).changesOf(you).length > 0;
  const purpose = gettext(
    "Say what you would rather not do, and with whom. The game steers round it, and nobody is told.",
  );
  const warning = gettext("Your limits are not saved yet. This phone keeps trying.");
  return [
    el("h2", {}, icon("lock"), " ", gettext("Your private limits")),
    el("p", { class: "muted" }, purpose),
    isStuck && el("p", { class: "notice bad", role: "alert" }, warning),
    button(gettext("Set my limits"), (pressed) => openLimits(room, pressed)),
  ];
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

/** @param {Room} room @param {Element} [pressed] @param {() => void} [done] */
export function openLimits(room, pressed, done) {
  const seat = room.snapshot.you;
  return attempt(pressed, async () => {
    const unsaved = outboxOf(room).changesOf(seat);
    const [known, topics] = await Promise.all([room.api("GET", "/limits"), allItems("/topics")]);
    if (document.querySelector("[open] .spicify-limits")) return;
    if (room.snapshot.you === seat)
      showLimits(withChanges(known, unsaved), topics, seat, room, done);
  });
}

/** @param {Known} known @param {{slug: string, name: string}[]} topics @param {number | null} seat
 * @param {Room} room @param {() => void} [done] */
function showLimits(known, topics, seat, room, done) {
  const outbox = outboxOf(room);
  const { refusals } = outbox;
  const isUnsaved = () => outbox.changesOf(seat).length > 0;
  const isConcealed = Object.values(known).includes(null);
  const form = el("form", { class: "spicify-limits stack loose", onsubmit: closeOnceSaved });
  const whose = seat !== null && room.snapshot.me.carries.length > 1 ? ` (${room.name(seat)})` : "";
  const dialog = openDialog(gettext("My limits") + whose, form);
  let [chosen, hasChanged] = [known, false];

  // Whoever wakes a shared phone may be somebody else.
  const closeIfShared = () =>
    document.hidden && room.snapshot.me.carries.length > 1 && dialog.close();
  document.addEventListener("visibilitychange", closeIfShared);
  dialog.addEventListener("close", () =>
    document.removeEventListener("visibilitychange", closeIfShared),
  );

  /** @param {keyof Limits} name @param {Limit} limit */
  function choose(name, limit) {
    if (known[name] === null && loosens(chosen[name], limit)) {
      form.reset();
      return toast(gettext("On this phone, only starting afresh loosens a limit."));
    }
    chosen = { ...chosen, [name]: limit };
    outbox.post(seat, { [name]: limit });
  }

  async function startAfresh() {
    const warning = gettext("All your earlier limits go, the hidden ones too. Then choose again.");
    const ask = () =>
      confirmDialog(gettext("Start afresh"), warning, gettext("Remove all my limits"));
    if (isConcealed && !((await ask()) && dialog.open)) return;
    chosen = NO_LIMITS;
    outbox.post(seat, { ...NO_LIMITS, afresh: true });
  }

  /** @param {Event} event */
  async function closeOnceSaved(event) {
    event.preventDefault();
    const before = outbox.refusals;
    await outbox.flush();
    if (isUnsaved() || outbox.refusals > before) return;
    dialog.close();
    if (done) done();
  }

  // A couple's phone follows the questions by itself, so it may speak for the wrong person.
  const { carries } = room.snapshot.me;
  const others = carries.length === 2 ? carries.filter((each) => each !== seat) : [];

  /** @param {number} other */
  function handOver(other) {
    if (!room.speakFor(other)) return;
    const stop = room.observe(({ you }) => {
      if (you === seat) return;
      stop();
      openLimits(room);
    });
  }

  function status() {
    hasChanged = hasChanged || isUnsaved();
    if (outbox.refusals > refusals) return gettext("Your limits were not saved.");
    if (!isUnsaved()) return hasChanged && gettext("Saved");
    return outbox.isFailing ? gettext("Not saved yet. Trying again…") : gettext("Saving…");
  }

  const promise = gettext(
    "Nobody else sees these, not even the host. They apply at once, and never cost you points.",
  );
  const forWatchers = gettext(
    "Nobody else sees these, not even the host. They apply once you have a seat. Until then, you see every card.",
  );
  const concealed = gettext(
    "Earlier choices still apply, but this phone does not show them. What you choose now can only tighten them. To loosen them, start afresh.",
  );
  const caveat = gettext(
    "A limit looks like any other veto or no. Still, over many turns an attentive table can guess a pattern, and with two players it is often obvious.",
  );
  keepPrivate(dialog, seat, room, () =>
    render(
      form,
      ...others.map((other) =>
        button(gettext("I am %(name)s", { name: room.name(other) }), () => handOver(other), {
          icon: "swap",
        }),
      ),
      el("p", {}, seat === null ? forWatchers : promise),
      isConcealed && el("p", { class: "notice" }, concealed),
      ...groups(chosen, topics, room, choose),
      box("notice cold small", el("p", {}, caveat)),
      isConcealed
        ? button(gettext("Start afresh"), startAfresh)
        : button(gettext("Remove all my limits"), startAfresh, { kind: "quiet" }),
      box(
        "spicify-limits-foot inline",
        el("p", { role: "status" }, status()),
        el("button", { class: "button primary" }, gettext("Done")),
      ),
    ),
  );
}
