import { csrfToken } from "../api.js";
import { openDialog } from "../dialogs.js";
import { button, el } from "../dom.js";
import { toast } from "../feedback.js";
import { gettext } from "../i18n.js";
import { recall } from "../storage.js";
import { page } from "./page.js";

/** The address at which other devices reach `link`, a path or URL on this server. @param {string} link */
export function shareable(link) {
  const { pathname, hash } = new URL(link, location.origin);
  return recall("address", page.base_url) + pathname + hash;
}

/** Posted, because a link may hold a secret that must stay out of logs. @param {string} url */
export function qrCode(url) {
  const image = el("img", {
    class: "qr",
    alt: gettext("QR code of the link"),
    width: 200,
    height: 200,
  });
  fetch("/qr", {
    method: "POST",
    body: new URLSearchParams({ url }),
    headers: { "X-CSRFToken": csrfToken() },
  })
    .then((response) => (response.ok ? response.text() : Promise.reject()))
    .then((source) => image.setAttribute("src", `data:image/svg+xml,${encodeURIComponent(source)}`))
    .catch(() => image.remove());
  return image;
}

/** The clipboard API needs a secure context, so there is the old way too.
 * @param {string} text @param {HTMLElement} origin */
async function copy(text, origin) {
  const written = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  if (written) return true;
  const source = el("span", { class: "sr-only" }, text);
  origin.after(source);
  getSelection()?.selectAllChildren(source);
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

/** @param {string} title @param {string} advice @param {string} link @param {import("../dom.js").Child[]} more */
export function showLink(title, advice, link, ...more) {
  const url = shareable(link);
  const code = el(
    "div",
    { class: "stack centre" },
    qrCode(url),
    el("p", { class: "address" }, url),
  );
  return openDialog(title, el("p", { class: "muted" }, advice), code, copyButton(url), ...more);
}
