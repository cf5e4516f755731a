// The host's TV links. The server keeps only their digests, so this browser remembers the newest.
import { button, el } from "../dom.js";
import { attempt } from "../feedback.js";
import { toggle } from "../forms.js";
import { gettext } from "../i18n.js";
import { recall, remember } from "../storage.js";
import { shareable, showLink } from "./links.js";

/** @import { Watcher } from "../types.js" */
/** @import { LiveRoom } from "./room.js" */
/** @typedef {{code: string, id: number, url: string}} ScreenLink */

/** @param {LiveRoom} room @param {Pick<Watcher, "id">} screen */
export function screenName(room, { id }) {
  const others = room.snapshot.watchers.filter((each) => each.screen && each.id !== id);
  const number = others.filter((each) => each.id < id).length + 1;
  return others.length ? gettext("TV %(number)s", { number }) : gettext("TV");
}

/** A new screen's link can arrive before the update that lists it.
 * @param {LiveRoom} room @param {number} id */
async function findScreen(room, id) {
  /** @type {{watchers: Watcher[]}} */
  const { watchers } = room.watcher(id) ? room.snapshot : await room.ownApi("GET", "");
  return watchers.find((each) => each.id === id);
}

/** Shows the newest link again for as long as it works. @param {LiveRoom} room */
export async function showOnTv(room) {
  const link = recall("tv", /** @type {ScreenLink | null} */ (null));
  const screen = link && link.code === room.snapshot.code && (await findScreen(room, link.id));
  if (screen) showScreenLink(room, link, screen.hide_text);
  else await addScreen(room);
}

/** @param {LiveRoom} room */
async function addScreen(room) {
  const { id, url } = await room.ownApi("POST", "/screens", { hide_text: false });
  const link = { code: room.snapshot.code, id, url };
  remember("tv", link);
  showScreenLink(room, link, false);
}

/** @param {LiveRoom} room @param {ScreenLink} link @param {boolean} hidesText */
function showScreenLink(room, { id, url }, hidesText) {
  const advice = gettext(
    "Open or type this link on the big screen. It shows only what everyone may see. You can switch it off under “Players and watchers”.",
  );
  /** @param {boolean} on */
  const hide = (on) => room.request(null, "PUT", `/screens/${id}`, { hide_text: on });
  /** @param {HTMLElement} node */
  const another = async (node) => (await attempt(node, () => addScreen(room))) && dialog.close();
  const name = screenName(room, { id });
  const dialog = showLink(
    name === gettext("TV") ? gettext("Show on a TV") : name,
    advice,
    url,
    el(
      "a",
      { class: "button", href: shareable(url), target: "_blank" },
      gettext("Open it in a new tab"),
    ),
    room.game.cards && toggle(gettext("Hide card text"), hidesText, hide),
    button(gettext("Make a link for another TV"), another, { kind: "quiet" }),
  );
}
