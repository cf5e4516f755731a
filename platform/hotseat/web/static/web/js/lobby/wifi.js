// A second QR code on a room's TV, which joins the Wi-Fi. Only that TV's browser keeps it.
import { formDialog } from "../dialogs.js";
import { box, button, el } from "../dom.js";
import { field } from "../forms.js";
import { gettext } from "../i18n.js";
import { qrCodeOf } from "../sharing.js";
import { recall, remember } from "../storage.js";

/** @import { LiveRoom } from "../room/room.js" */

const NONE = { name: "", password: "" };

/** @param {LiveRoom} room */
function ask(room) {
  /** @param {FormData} data */
  function save(data) {
    const [name, password] = [data.get("name"), data.get("password")];
    remember("wifi", name ? { name, password } : null);
    room.redraw();
  }
  const { name, password } = recall("wifi", NONE);
  const plain = { autocomplete: "off", autocapitalize: "off" };
  formDialog(
    gettext("Wi-Fi code"),
    gettext("Save"),
    save,
    field(
      gettext("Network’s name"),
      el("input", { name: "name", value: name, maxlength: 32, ...plain }),
      gettext("Leave it empty to show no Wi-Fi code."),
    ),
    field(
      gettext("Password"),
      el("input", { name: "password", value: password, minlength: 8, maxlength: 63, ...plain }),
      gettext("Whoever sees this screen can read it from the code."),
    ),
  );
}

/** @param {LiveRoom} room */
export function wifiButton(room) {
  if (room.snapshot.status !== "lobby") return [];
  return [button(gettext("Wi-Fi code"), () => ask(room), { icon: "wifi", kind: "quiet" })];
}

/** @param {LiveRoom} room */
export function wifiCode(room) {
  const wifi = recall("wifi", NONE);
  if (!room.tv || !wifi.name) return null;
  const name = el("b", { translate: "no" }, wifi.name);
  return box(
    "wifi-code inline",
    qrCodeOf(wifi, gettext("QR code of the Wi-Fi")),
    el("p", {}, gettext("First join the Wi-Fi:"), name),
  );
}
