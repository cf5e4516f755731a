// A table's own cards in the lobby and the notices. Their screens are fetched on first use.
import { allItems, notLoaded } from "../api.js";
import { button, el, icon } from "../dom.js";
import { attempt } from "../feedback.js";
import { gettext, ngettext } from "../i18n.js";

/** @import { Setup } from "../types.js" */
/** @import { LiveRoom } from "../room/room.js" */

export const OWN = "@own";

/** @param {LiveRoom} room */
export function ownCardsButton(room) {
  async function open() {
    const { openEditor } = await import("../../../guest-cards/host-editor.js").catch(notLoaded);
    await openEditor(room);
  }
  return button(gettext("Our own cards"), (node) => attempt(node, open), { icon: "pencil" });
}

/** Everyone reads this before the start. It says nothing about anyone's limits.
 * @param {Setup} setup */
export function ownCardsNote({ own_cards: own }) {
  if (!(own && own.in_play + own.left_out)) return null;
  const words = [
    own.in_play > 0 &&
      ngettext(
        "%(count)s card is this table’s own. No moderator has read it.",
        "%(count)s cards are this table’s own. No moderator has read them.",
        own.in_play,
      ),
    own.unreviewed > 0 &&
      ngettext(
        "%(count)s has no topics yet, so it is kept from anyone who avoids a topic.",
        "%(count)s have no topics yet, so they are kept from anyone who avoids a topic.",
        own.unreviewed,
      ),
    own.left_out > 0 &&
      ngettext(
        "The house rules leave out %(count)s of your own cards, for its topics or because none are marked.",
        "The house rules leave out %(count)s of your own cards, for their topics or because none are marked.",
        own.left_out,
      ),
    own.in_play > 0 &&
      gettext(
        "Your limits go by how the host marked a card, not by its words. Unmarked, it counts as cold and fully dressed. A veto is always free.",
      ),
  ];
  const text = el("p", {}, words.filter(Boolean).join(" "));
  return el("div", { class: "notice cold small", "data-part": "own" }, icon("pencil"), text);
}

/** @type {{version: number, count: number}} */
const waiting = { version: 0, count: 0 };

/** @param {LiveRoom} room @returns {import("../room/notices.js").Notice[]} */
export function reviewsNotice(room) {
  const { code, reviews_version: version } = room.snapshot;
  if (!room.hosting) return [];
  const load = () => allItems(`/rooms/${code}/reviews`);
  if (waiting.version !== version) {
    waiting.version = version;
    load().then(
      ({ length }) => {
        if (waiting.version === version) waiting.count = length;
        room.redraw();
      },
      // Without an answer, the next snapshot tries again.
      ({ status }) => Object.assign(waiting, status ? { count: 0 } : { version: 0 }),
    );
  }
  async function open() {
    const { openReviews } = await import("../../../guest-cards/host-review.js").catch(notLoaded);
    await openReviews(room, load);
  }
  if (!waiting.count) return [];
  const text = ngettext(
    "%(count)s card waits for your review.",
    "%(count)s cards wait for your review.",
    waiting.count,
  );
  return [
    { key: "reviews", icon: "pencil", text, answers: [[gettext("Read"), (n) => attempt(n, open)]] },
  ];
}
