import { byId } from "../web/js/dom.js";
import { render } from "../web/js/render.js";
import { drawClocks, setClock } from "./round-clock.js";

const PATIENCE_MS = 10_000;
const GONE = [401, 403, 404];
let wake = () => {};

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

/**
 * Keeps `#live` equal to what its `data-source` serves, while the page is in view.
 * @param {{everyMs: number, headers?: HeadersInit, gone?: () => void}} options
 */
export async function keepLive({ everyMs, headers, gone = () => location.reload() }) {
  const root = byId("live");
  const parsed = document.createElement("template");
  for (;;) {
    if (!document.hidden) {
      const html = await load(String(root.dataset.source), headers);
      if (html === false) return gone();
      byId("stale").hidden = html !== null;
      parsed.innerHTML = html || "";
      if (html) render(root, ...parsed.content.childNodes);
      drawClocks();
    }
    await pause(everyMs);
  }
}

/** Fetches now, since this page has just changed something. */
export function refresh() {
  wake();
}

/** Ends early when a phone wakes. @param {number} ms */
function pause(ms) {
  return new Promise((resolve) => {
    document.onvisibilitychange = resolve;
    wake = () => resolve(null);
    setTimeout(resolve, ms);
  });
}
