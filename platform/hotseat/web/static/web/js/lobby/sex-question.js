// For whoever sat down before the table had cards with a sex symbol, such as its host.
import { el } from "../dom.js";
import { attempt } from "../feedback.js";
import { sexAskedKey, sexField } from "../identity.js";
import { recall, remember } from "../storage.js";
import { currentProfile } from "./rules.js";

/** @import { LiveRoom } from "../room/room.js" */

const COUPLE = 2;

/** A guest may have brought an answer from another table. @param {LiveRoom} room */
function isUnanswered(room) {
  const known = room.local("sex is unspecified", () => {
    const me = { unspecified: false };
    room.ownApi("GET", "/me").then(
      ({ sex }) => {
        me.unspecified = sex === "unspecified";
        room.redraw();
      },
      // “My details” still asks.
      () => {},
    );
    return me;
  });
  return known.unspecified;
}

/** @param {LiveRoom} room */
export function sexQuestion(room) {
  const { code, event, you, me } = room.snapshot;
  const wasAsked = [code, event || code].some((each) => recall(sexAskedKey(each), false));
  if (wasAsked || you === null || you !== me.carries[0] || room.seated.length <= COUPLE)
    return null;
  const question = sexField(currentProfile(room), "");
  if (!question || !isUnanswered(room)) return null;
  /** @param {{target: HTMLInputElement}} change */
  async function onchange({ target: input }) {
    if (await attempt(null, () => room.ownApi("PUT", "/me", { sex: input.value })))
      remember(sexAskedKey(event || code), true);
    else input.checked = false;
    room.redraw();
  }
  return el("div", { "data-key": "sex", onchange }, question);
}
