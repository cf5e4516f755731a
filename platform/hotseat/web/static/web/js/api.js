import { gettext } from "./i18n.js";

/** @import { Json } from "./types.js" */

const TIMEOUT_MS = 20_000;

export class ApiError extends Error {
  /** @param {string} code @param {string} message @param {number} status */
  constructor(code, message, status) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

function noAnswer() {
  const message = gettext("The server did not answer. Check your connection and try again.");
  return new ApiError("offline", message, 0);
}

/** For an `import()` that failed. @returns {never} */
export function notLoaded() {
  throw new ApiError("offline", gettext("Something went wrong. Please try again."), 0);
}

export function csrfToken() {
  // The cookie is the fresher of the two: signing in from another tab replaces it.
  const cookie = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
  return (cookie && cookie[1]) || document.documentElement.dataset.csrf || "";
}

/** `crypto.randomUUID` needs a secure context, which a party's Wi-Fi is not. */
export function newId() {
  const words = [...crypto.getRandomValues(new Uint32Array(4))];
  return words.map((word) => word.toString(16).padStart(8, "0")).join("");
}

/** The keys of commands whose answers never came. Trying one again reuses its key, so that it
 * counts once. @type {Map<string, string>} */
const unanswered = new Map();

/** @param {string} url @param {RequestInit} request */
async function send(url, request) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), TIMEOUT_MS);
  try {
    return await fetch(url, { ...request, signal: patience.signal });
  } catch {
    throw noAnswer();
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {string} method @param {string} path @param {Json} [body]
 * @param {Record<string, string>} [headers]
 * @returns {Promise<Json>}
 */
export async function api(method, path, body, headers = {}, since = performance.now()) {
  const command = JSON.stringify([method, path, body, headers]);
  const key = unanswered.get(command) || newId();
  if (method !== "GET") unanswered.set(command, key);
  const response = await send(`/api/v1${path}`, {
    method,
    body: JSON.stringify(body),
    headers: {
      "Content-Type": "application/json",
      "X-CSRFToken": csrfToken(),
      "Idempotency-Key": key,
      ...headers,
    },
  });
  const answer = await response.json().catch(() => null);
  // The server has not begun on it, so trying again is safe.
  if (answer && answer.code === "busy" && performance.now() - since < TIMEOUT_MS) {
    const seconds = Number(response.headers.get("Retry-After")) * (1 + Math.random());
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    return api(method, path, body, headers, since);
  }
  if (response.ok && answer === null && response.status !== 204) throw noAnswer();
  // After a command that worked, the same wish as an older one is a new wish.
  if (response.ok && method !== "GET") unanswered.clear();
  if (response.ok) return answer;
  const message = (answer && answer.message) || gettext("Something went wrong. Please try again.");
  throw new ApiError((answer && answer.code) || "failed", message, response.status);
}

/** A browser is never told why a socket was refused, so this asks the server over HTTP.
 * @returns {Promise<string | null>} */
export function originProblem() {
  return api("POST", "/origin").then(
    () => null,
    (error) => (error.code === "foreign_origin" ? error.message : null),
  );
}

/** Every item of a paged list. @param {string} path @param {Record<string, string>} [filters] */
export async function allItems(path, filters = {}) {
  /** @type {Json[]} */
  const all = [];
  for (;;) {
    const query = new URLSearchParams({ ...filters, offset: String(all.length) });
    const { items, count } = await api("GET", `${path}?${query}`);
    all.push(...items);
    if (all.length >= count || !items.length) return all;
  }
}
