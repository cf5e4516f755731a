// The lobby of two people on one phone, who have nobody left to invite.
import { api } from "../api.js";
import { formDialog } from "../dialogs.js";
import { box, button, el, icon, pressable } from "../dom.js";
import { attempt } from "../feedback.js";
import { field } from "../forms.js";
import { gettext } from "../i18n.js";
import { sexAskedKey, sexField } from "../identity.js";
import { remember } from "../storage.js";
import { currentProfile } from "./rules.js";

/** @import { Seat } from "../types.js" */
/** @import { LiveRoom } from "../room/room.js" */

export const COUPLE = 2;

/** @param {LiveRoom} room */
export function isCoupleOnOnePhone(room) {
  return room.seated.length === COUPLE && room.onThisPhone.length === COUPLE;
}

/** @param {LiveRoom} room */
export function playsForPrizes(room) {
  return room.game.profile.includes("prize") && room.seated.length <= COUPLE;
}

/** @param {LiveRoom} room @param {number} seat Any seat on this phone. */
export async function editDetails(room, seat) {
  /** @param {string} method @param {object} [body] */
  const call = (method, body) =>
    api(method, `/rooms/${room.snapshot.code}/me`, body, { "X-Seat": String(seat) });
  const me = await call("GET");
  /** @param {FormData} data */
  async function save(data) {
    await call("PUT", Object.fromEntries(data));
    if (data.has("sex")) remember(sexAskedKey(room.snapshot.code), true);
    room.redraw();
  }
  const input = el("input", {
    name: "prize",
    value: me.prize,
    maxlength: 200,
    autocomplete: "off",
  });
  const prize = field(
    gettext("Your prize"),
    input,
    gettext("For a couple: what you get if you win. It is shown at the end."),
  );
  const sex = sexField(currentProfile(room), me.sex);
  formDialog(me.name, gettext("Save"), save, room.game.profile.includes("prize") && prize, sex);
}

/** The prize itself stays a surprise. @param {LiveRoom} room @param {Seat} entry */
function prizeOf(room, { seat, has_prize }) {
  const state = has_prize ? gettext("Prize saved") : gettext("Name your prize");
  return pressable(
    { class: has_prize ? "button" : "button gold", "data-key": seat },
    (node) => attempt(node, () => editDetails(room, seat)),
    el("b", {}, room.name(seat)),
    " ",
    el("span", {}, icon(has_prize ? "check" : "gift"), " ", state),
  );
}

/** @param {LiveRoom} room @param {() => void} invite */
export function couplePanel(room, invite) {
  return [
    box("couple", ...room.onThisPhone.map((entry) => prizeOf(room, entry))),
    button(gettext("Invite"), invite, { icon: "qr", kind: "quiet" }),
  ];
}
