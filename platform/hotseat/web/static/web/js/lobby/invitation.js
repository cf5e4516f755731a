import { formDialog } from "../dialogs.js";
import { box, button, el, icon } from "../dom.js";
import { field } from "../forms.js";
import { gettext } from "../i18n.js";
import { shareable } from "../room/links.js";
import { page } from "../room/page.js";
import { liveDialog } from "../room/redraw.js";
import { copyButton, qrCode } from "../sharing.js";
import { recall, remember } from "../storage.js";

/** @import { LiveRoom } from "../room/room.js" */

/** @param {LiveRoom} room */
function changeAddress(room) {
  /** @param {FormData} data */
  function save(data) {
    const typed = String(data.get("address"));
    remember("address", typed ? new URL(typed).origin : null);
    room.redraw();
  }
  const value = recall("address", page.base_url);
  const input = el("input", { name: "address", type: "url", pattern: "https?://.+", value });
  const help = gettext(
    "The address at which other phones reach this server. Leave it empty for the server’s own guess.",
  );
  formDialog(
    gettext("Change the address"),
    gettext("Save"),
    save,
    field(gettext("Address"), input, help),
  );
}

const THIS_MACHINE = /^(127\.|\[::1\]$|(.+\.)?localhost$)/;
const HOME_NETWORK = /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.|169\.254\.)|\.local$/;

/** @param {string} url */
function networkHint(url) {
  const { hostname } = new URL(url);
  if (THIS_MACHINE.test(hostname)) {
    return gettext(
      "Only this computer can open this link. To let phones in, start Hotseat again by double-clicking “Start Hotseat” in its folder.",
    );
  }
  return HOME_NETWORK.test(hostname) ? gettext("Phones must be on the same Wi-Fi.") : "";
}

/** The code, its QR code and its link. @param {LiveRoom} room */
export function invitation(room) {
  const url = shareable(`/r/${page.code}`);
  const hint = networkHint(url);
  const edit = button(gettext("Change the address"), () => changeAddress(room), {
    icon: "pencil",
    kind: "quiet round",
  });
  // Where supported: the button is shown only there.
  const share = () => navigator.share({ url }).catch(() => {});
  const tools = [copyButton(url), "share" in navigator && button(gettext("Share"), share)];
  return box(
    "invitation",
    box(
      "invitation-code",
      el("p", { class: "eyebrow" }, gettext("Room code")),
      el("p", { class: "room-code" }, page.code),
    ),
    qrCode(url),
    box(
      "invitation-link",
      box("invitation-address", el("p", { class: "address" }, url), edit),
      hint && el("p", { class: "small muted" }, icon("wifi"), " ", hint),
    ),
    box("row invitation-tools", ...tools),
  );
}

/** @param {LiveRoom} room */
export function showInvitation(room) {
  liveDialog(room, gettext("Invite"), () => [invitation(room)]);
}
