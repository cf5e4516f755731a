// Both ends of the link that moves a player to another browser.
import { api } from "./api.js";
import { el } from "./dom.js";
import { attempt } from "./feedback.js";
import { form } from "./forms.js";
import { gettext } from "./i18n.js";
import { showUrl } from "./sharing.js";

/** @param {Element | null} node @param {string} route A room's or an event's.
 * @param {(link: string) => string} [shareable] */
export function showCarryLink(node, route, shareable = (link) => link) {
  const advice = gettext(
    "Copy this link into your other browser, or scan it with your other phone. It works once, for 10 minutes. Whoever opens it takes your place, so keep it to yourself.",
  );
  return attempt(node, async () => {
    const { url } = await api("POST", `${route}/me/carry`);
    showUrl(gettext("Move to another browser"), advice, shareable(url));
  });
}

/** The link works once, so it waits for a tap: a scanner's preview must not use it up.
 * @param {(data: FormData) => Promise<unknown>} follow @param {import("./dom.js").Child[]} fields */
export function carryForm(follow, ...fields) {
  return [
    el("h2", {}, gettext("Play on in this browser")),
    el("p", { class: "muted" }, gettext("Your old browser is then signed out.")),
    form(gettext("Move here"), follow, ...fields),
  ];
}
