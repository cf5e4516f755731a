// What every admin form does by itself: it is sent once, Back never refills it by position,
// and what was typed stays in this browser until the server has taken it.
// A form opts out of the keeping with `data-keep="no"`.

import { csrfToken } from "../web/js/api.js";
import { button, el } from "../web/js/dom.js";
import { changesIn, putBack } from "./form-changes.js";

/** @typedef {{at: number, url: string, title: string, changes: import("./form-changes.js").Change[]}} Work */

const KEPT_MS = 7 * 24 * 3600 * 1000;
const RESEND_MS = 5000;
const PREFIX = "hotseat-unsaved:";
const SENT = "hotseat-sent";

// What the server and answer.js know of this page.
const page = /** @type {HTMLElement} */ (document.getElementById("answer")).dataset;
const user = page.user;
const mine = `${PREFIX}${user}:`;
const posting = /** @type {NodeListOf<HTMLFormElement>} */ (
  document.querySelectorAll("#content form[method=post]")
);
const forms = [...posting].filter((form) => !form.querySelector("[type=password]"));
/** @type {WeakMap<EventTarget, number>} */
const sentAt = new WeakMap();
const firstToken = csrfToken();
let wasSent = false;

/** A login in another tab replaces the token. Otherwise the form keeps its own, by which the
 * server tells a repeat from a new visit. @param {HTMLFormElement} form */
function renewToken(form) {
  const field = form.csrfmiddlewaretoken;
  if (field && csrfToken() !== firstToken) field.value = csrfToken();
}

/** @param {HTMLFormElement} form */
function keyOf(form) {
  return `${mine}${location.pathname}${location.search}:${form.getAttribute("action") ?? ""}:${forms.indexOf(form)}`;
}

/** @param {string} key @returns {Work | null} */
function load(key) {
  return JSON.parse(localStorage.getItem(key) ?? "null");
}

function storedKeys(prefix = mine) {
  return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
}

/** @param {HTMLFormElement} form @param {boolean} isRefused */
function keep(form, isRefused) {
  const changes = changesIn(form, isRefused);
  const title = document.title.replace(" · Hotseat", "");
  const work = { at: Date.now(), url: location.pathname + location.search, title, changes };
  if (changes.length) localStorage.setItem(keyOf(form), JSON.stringify(work));
  else localStorage.removeItem(keyOf(form));
}

/** The key of the form that was sent, if this page shows it again. Any other page has taken it. */
function refusedKey() {
  if (!page.answers) return null;
  if (forms.some((form) => keyOf(form) === page.answers)) return page.answers;
  if (!page.messages?.includes("error")) localStorage.removeItem(page.answers);
  return null;
}

/** @param {string} key @param {Work} work @param {HTMLFormElement} [form] */
function offer(key, work, form) {
  const typed = work.changes.flatMap((change) => change.words);
  const list = el("ul", {}, ...typed.map((words) => el("li", { dir: "auto" }, words)));
  const when = new Date(work.at).toLocaleString("en-GB", {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const discard = button("Discard it", drop);
  const resume = form
    ? button("Put it back", () => restore(form), { kind: "primary" })
    : el("a", { href: work.url, class: "button primary" }, "Carry on");
  const notice = el(
    "div",
    { class: "notice unsaved-work" },
    el("p", {}, `This browser kept work on “${work.title}” that was not saved (${when}).`),
    typed.length ? el("details", {}, el("summary", {}, "What you typed"), list) : "",
    el("p", { class: "toolbar" }, resume, discard),
  );
  function drop() {
    localStorage.removeItem(key);
    notice.remove();
  }
  /** @param {HTMLFormElement} target */
  function restore(target) {
    if (!putBack(target, work.changes).length) return drop();
    notice.replaceChildren(el("p", {}, "Some of it has no place here any more:"), list, discard);
  }
  return notice;
}

/** @param {HTMLFormElement} form @param {boolean} isRefused */
function watch(form, isRefused) {
  const key = keyOf(form);
  // Set aside, so that new typing does not overwrite work that is still on offer.
  const earlier = localStorage.getItem(key);
  if (earlier && !isRefused) {
    localStorage.setItem(`${key}@${load(key)?.at}`, earlier);
    localStorage.removeItem(key);
  }
  for (const each of storedKeys(`${key}@`)) {
    form.before(offer(each, /** @type {Work} */ (load(each)), form));
  }
  for (const type of ["input", "change"]) form.addEventListener(type, () => keep(form, isRefused));
}

for (const form of forms) form.setAttribute("autocomplete", "off");

// On the document, so that a page's own listeners have had their say.
document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  renewToken(form);
  if (form.id === "logout-form") for (const key of storedKeys()) localStorage.removeItem(key);
  if (event.defaultPrevented || !forms.includes(form)) return;
  if (event.timeStamp - (sentAt.get(form) ?? -RESEND_MS) < RESEND_MS) return event.preventDefault();
  sentAt.set(form, event.timeStamp);
  wasSent = true;
  const from = location.origin + location.pathname + location.search;
  sessionStorage.setItem(SENT, JSON.stringify({ key: keyOf(form), from }));
});

// A page from the back-forward cache still holds the rows and revisions of before the save.
addEventListener("pageshow", (event) => event.persisted && wasSent && location.reload());

for (const key of storedKeys(PREFIX)) {
  if (Date.now() - (load(key)?.at ?? 0) > KEPT_MS) localStorage.removeItem(key);
}
const refused = refusedKey();
if (user) {
  for (const form of forms) {
    const isKept = form.dataset.keep !== "no" && form.id !== "changelist-form";
    if (isKept) watch(form, keyOf(form) === refused);
  }
  const offers = () => storedKeys().map((key) => offer(key, /** @type {Work} */ (load(key))));
  document.getElementById("unsaved-work")?.replaceWith(...offers());
}
