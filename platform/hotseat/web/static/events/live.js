import { byId } from "../web/js/dom.js";
import { render } from "../web/js/render.js";
import { listen } from "./pushes.js";
import { drawClocks, setClock } from "./round-clock.js";

const PATIENCE_MS = 10_000;
const GONE = [401, 403, 404];
// How long a new socket has to bring the page, before it is fetched instead.
const HEAD_START_MS = 1000;
const RETRY_SOCKET_MS = 10_000;
let wake = () => {};
let startAfresh = () => {};

/** The HTML; or null if there is no answer just now; or false if there never will be.
 * @param {string} url @param {HeadersInit | undefined} headers */
async function load(url, headers) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, { headers, signal: patience.signal });
    setClock(response);
    if (GONE.includes(response.status) || response.redirected) return false;
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  }
}

/** @param {string} html */
function show(html) {
  const parsed = document.createElement("template");
  parsed.innerHTML = html;
  render(byId("live"), ...parsed.content.childNodes);
  byId("stale").hidden = true;
  drawClocks();
}

/**
 * Keeps `#live` up to date while the page is in view: by the event's socket, and while there is
 * none, by fetching its `data-source`. Only a fetch decides that the page is gone for good.
 * @param {{page: string, everyMs: number, token?: string, gone?: () => void}} options
 */
export async function keepLive({ page, everyMs, token, gone = () => location.reload() }) {
  const { source, event } = byId("live").dataset;
  const headers = token === undefined ? undefined : { Authorization: `Bearer ${token}` };
  const hello = { page, token, language: document.documentElement.lang };
  let line = { isOpen: false, isLive: false, close() {} };
  let retryAt = 0;
  let starts = 0;
  // A socket that slept may be dead without knowing it.
  startAfresh = () => {
    line.close();
    retryAt = 0;
    starts += 1;
    wake();
  };
  document.addEventListener("visibilitychange", refresh);
  for (const change of ["online", "offline"]) addEventListener(change, refresh);
  for (;;) {
    const start = starts;
    if (!document.hidden && !line.isOpen && performance.now() >= retryAt) {
      line = listen(String(event), hello, show, () => wake());
      retryAt = performance.now() + RETRY_SOCKET_MS * (1 + Math.random());
      await pause(HEAD_START_MS);
    }
    if (!document.hidden && !line.isLive && start === starts) {
      const html = await load(String(source), headers);
      if (html === false) {
        line.close();
        return gone();
      }
      if (!line.isLive && html) show(html);
      else if (!line.isLive) byId("stale").hidden = false;
    }
    if (start === starts) await pause(everyMs);
  }
}

/** Catches up now, since this page has just changed something, perhaps its cookie too. */
export function refresh() {
  startAfresh();
}

/** Ends early when a phone wakes, or its socket closes. @param {number} ms */
function pause(ms) {
  return new Promise((resolve) => {
    wake = () => resolve(null);
    setTimeout(resolve, ms);
  });
}
