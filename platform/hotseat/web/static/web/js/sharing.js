// Handing a link to another device.
import { csrfToken } from "./api.js";
import { openDialog } from "./dialogs.js";
import { box, button, el } from "./dom.js";
import { toast } from "./feedback.js";
import { gettext } from "./i18n.js";

/** @type {Map<string, Promise<string>>} */
const qrCodes = new Map();

/** Posted, because it may hold a secret that must stay out of logs. @param {string} fields */
async function loadQrCode(fields) {
  const headers = { "X-CSRFToken": csrfToken() };
  const answer = await fetch("/qr", {
    method: "POST",
    body: new URLSearchParams(fields),
    headers,
  });
  if (!answer.ok) throw new Error("No QR code");
  return `data:image/svg+xml,${encodeURIComponent(await answer.text())}`;
}

/** @param {string} url */
export function qrCode(url) {
  return qrCodeOf({ url }, gettext("QR code of the link"));
}

/** @param {Record<string, string>} fields What `/qr` takes. @param {string} alt */
export function qrCodeOf(fields, alt) {
  const key = String(new URLSearchParams(fields));
  const image = el("img", { class: "qr", "data-key": key, alt, width: 200, height: 200 });
  const loading = qrCodes.get(key) || loadQrCode(key);
  qrCodes.set(key, loading);
  loading.then(
    (source) => image.setAttribute("src", source),
    () => {
      qrCodes.delete(key);
      image.remove();
    },
  );
  return image;
}

/** The clipboard API needs a secure context, so there is the old way too.
 * @param {string} text @param {HTMLElement} origin */
async function copy(text, origin) {
  const written = await (navigator.clipboard &&
    navigator.clipboard.writeText(text).then(
      () => true,
      () => false,
    ));
  if (written) return true;
  const source = el("span", { class: "sr-only" }, text);
  origin.after(source);
  const selection = getSelection();
  if (selection) selection.selectAllChildren(source);
  const copied = document.execCommand("copy");
  source.remove();
  return copied;
}

/** @param {string} url */
export function copyButton(url) {
  /** @param {HTMLElement} node */
  async function onclick(node) {
    if (await copy(url, node)) toast(gettext("Link copied."), "good");
    else
      toast(
        gettext("Your browser would not copy it. Select the link and copy it yourself."),
        "bad",
      );
  }
  return button(gettext("Copy link"), onclick, { icon: "copy" });
}

/** @param {string} title @param {string} advice @param {string} url @param {import("./dom.js").Child[]} more */
export function showUrl(title, advice, url, ...more) {
  const code = box("stack centre", qrCode(url), el("p", { class: "address" }, url));
  return openDialog(title, el("p", { class: "muted" }, advice), code, copyButton(url), ...more);
}
