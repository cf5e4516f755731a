import { showUrl } from "../sharing.js";
import { recall } from "../storage.js";
import { page } from "./page.js";

/** The address at which other devices reach `link`, a path or URL on this server. @param {string} link */
export function shareable(link) {
  const { pathname, hash } = new URL(link, location.origin);
  return recall("address", page.base_url) + pathname + hash;
}

/** @param {string} title @param {string} advice @param {string} link @param {import("../dom.js").Child[]} more */
export function showLink(title, advice, link, ...more) {
  return showUrl(title, advice, shareable(link), ...more);
}
