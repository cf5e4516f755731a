// Pictures that float from a seat. The game names them, and nothing remembers them.

import { box, button, byId, el, reducedMotion } from "../dom.js";
import { announce, toast } from "../feedback.js";
import { toggle } from "../forms.js";
import { gettext } from "../i18n.js";
import { recall, remember } from "../storage.js";
import { follow } from "./redraw.js";

/** @import { LiveRoom } from "./room.js" */

const FLOAT_MS = 2400;
const [HEADROOM_PX, FOOTROOM_PX] = [110, 20];
/** Slow enough for the server's limit. */
const PAUSE_MS = 2000;
const isMuted = () => recall("reactions.muted", false);

/** @param {LiveRoom} room @param {string} id */
function picture(room, id) {
  const { href } = new URL(`../../../games/${room.game.id}/reactions/${id}.svg`, import.meta.url);
  return el("img", { src: href, alt: "" });
}

/** @param {LiveRoom} room @param {{seat: number, reaction: string}} frame */
function float(room, { seat, reaction }) {
  const known = room.game.reactions.find(({ id }) => id === reaction);
  const place = document.querySelector(`.screen:not([hidden]) [data-seat="${seat}"]`);
  if (isMuted() || !known || !place || document.hidden) return;
  const { x, y, width, height } = place.getBoundingClientRect();
  // A result's ranking may have been scrolled away.
  const down = Math.min(Math.max(y + height / 2, HEADROOM_PX), innerHeight - FOOTROOM_PX);
  const style = { "--x": `${x + width / 2}px`, "--y": `${down}px` };
  const said = `${room.name(seat)}: ${known.label}`;
  // It rises past other people's rows there, so it says whose it is.
  const words = place.closest("#result") ? said : known.label;
  const looks = { class: "reaction", "data-from": seat, "aria-hidden": true, style };
  const node = el("div", looks, picture(room, reaction), el("b", {}, words));
  document.body.append(node);
  const path = { opacity: [0, 1, 1, 1, 0], marginTop: ["0", reducedMotion() ? "0" : "-3rem"] };
  node.animate(path, { duration: FLOAT_MS, easing: "ease-out" }).onfinish = () => node.remove();
  announce(said);
}

/** @param {LiveRoom} room */
export function runReactions(room) {
  if (!room.game.reactions.length) return;
  room.connection.onReaction = (frame) => float(room, frame);
  const holder = el("div", { id: "reactions", "data-refocus": ".button" });
  byId("room-buttons").before(holder);
  let [isOpen, sentAt] = [false, 0];
  /** @param {boolean} open */
  function setOpen(open) {
    if (open === isOpen) return;
    isOpen = open;
    room.redraw();
  }
  /** @param {boolean} on */
  function mute(on) {
    remember("reactions.muted", on);
    room.redraw();
  }
  /** @param {string} id */
  function send(id) {
    setOpen(false);
    if (Date.now() < sentAt + PAUSE_MS) return void toast(gettext("One reaction at a time."));
    sentAt = Date.now();
    room.connection.react(id);
  }
  addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
  addEventListener("click", (event) => event.composedPath().includes(holder) || setOpen(false));

  function palette() {
    const offered = room.snapshot.you === null || isMuted() ? [] : room.game.reactions;
    const faces = offered.map(({ id, label }) => {
      const attributes = { type: "button", "aria-label": label, title: label, "data-key": id };
      return el("button", { ...attributes, onclick: () => send(id) }, picture(room, id));
    });
    const muting = toggle(gettext("Mute reactions"), isMuted(), mute);
    return box("reaction-palette panel", el("div", {}, ...faces), muting);
  }
  follow(room, holder, ({ snapshot, tv }) => {
    if (snapshot.status === "lobby") return [];
    const label = isMuted() ? gettext("Show reactions") : gettext("Mute reactions");
    const looks = { icon: isMuted() ? "eye-off" : "smile", kind: "quiet round" };
    if (tv) return [button(label, () => mute(!isMuted()), looks)];
    const opens = { ...looks, "aria-expanded": String(isOpen) };
    return [button(gettext("Reactions"), () => setOpen(!isOpen), opens), isOpen && palette()];
  });
}
