// Loaded only when a player opens one of these sheets.

import { api } from "../web/js/api.js";
import { openDialog } from "../web/js/dialogs.js";
import { button, el } from "../web/js/dom.js";
import { attempt, toast } from "../web/js/feedback.js";
import { gettext } from "../web/js/i18n.js";
import { Desk, loadStyles } from "./desk.js";

/** @import { Room } from "../web/js/types.js" */
/** @import { Policy } from "./types.js" */

/** @param {Room} room */
export async function openDesk(room) {
  const { cold_only, can_ask_host } = await room.api("GET", "/card-form");
  const desk = await Desk.open({
    reviewer: can_ask_host ? "host" : undefined,
    call: (method, path, body) => room.api(method, `/submissions${path}`, body),
    key: String(room.snapshot.you),
    isRoom: true,
    coldOnly: cold_only,
  });
  return openDialog(gettext("Write a card"), desk);
}

/** @param {Room} room @param {string} text the card that was on the table at the tap
 * @param {string} [shown] its words as this player read them */
export async function openReport(room, text, shown = text) {
  /** @type {[Policy, unknown]} */
  const [policy] = await Promise.all([api("GET", "/policy"), loadStyles()]);
  /** @param {string} reason */
  async function send(reason) {
    await room.api("POST", "/reports", { text, reason });
    dialog.close();
    toast(gettext("Reported. The card is out of this game."), "good");
  }
  const reasons = policy.reasons.map(({ id, label }) =>
    button(label, (pressed) => attempt(pressed, () => send(id))),
  );
  const dialog = openDialog(
    gettext("Report this card"),
    el("p", { class: "guest-card guest-card-text" }, shown),
    el(
      "p",
      {},
      gettext("It leaves this game at once, at no cost. Nobody is told who reported it."),
    ),
    el("div", { class: "guest-reasons", role: "group", "aria-label": gettext("Why?") }, ...reasons),
  );
  return dialog;
}
