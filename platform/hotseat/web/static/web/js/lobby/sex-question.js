// For whoever sat down before the table had cards with a sex symbol, such as its host.

import { el } from "../dom.js";
import { attempt } from "../feedback.js";
import { sexAskedKey, sexField } from "../identity.js";
import { fetched } from "../room/redraw.js";
import { recall, remember } from "../storage.js";
import { COUPLE } from "./couple.js";
import { currentProfile } from "./rules.js";

/** @import { LiveRoom } from "../room/room.js" */

/** A guest may have brought an answer from another table. @param {LiveRoom} room */
function isUnanswered(room) {
  const me = fetched(room, "me", "", () => room.ownApi("GET", "/me"));
  return me && me.sex === "unspecified";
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
