import { ApiError } from "./api.js";
import { el, icon } from "./dom.js";
import { lastOf } from "./values.js";
import "./tap-guard.js";

const READING_MS = 6000;

/** Everything outside the topmost modal dialog is covered and inert. */
function topLayer() {
  return lastOf([...document.querySelectorAll("dialog[open]")]) || document.body;
}

/** Says something to screen readers only. @param {string} text */
export function announce(text) {
  const line = el("p", {}, text);
  const announcer = topLayer().querySelector(":scope > [data-announcer]");
  if (announcer) announcer.append(line);
  setTimeout(() => line.remove(), READING_MS);
}

/** @param {string} text @param {"bad" | "good" | "info"} [kind] */
export function toast(text, kind = "info") {
  const symbol = icon({ bad: "alert", good: "check", info: "megaphone" }[kind]);
  const note = el("p", { class: `toast notice ${kind}`, "aria-hidden": true }, symbol, text);
  for (const old of document.querySelectorAll(".toast")) old.remove();
  topLayer().append(note);
  announce(text);
  setTimeout(() => note.remove(), kind === "bad" ? READING_MS : READING_MS / 2);
}

/**
 * Runs `work` with the button shown as busy, and deaf to a second tap. A refusal is shown.
 * @param {Element | null | undefined} button
 * @param {() => Promise<unknown>} work
 * @param {(error: ApiError) => void} [showRefusal]
 */
export async function attempt(button, work, showRefusal = (error) => toast(error.message, "bad")) {
  if (button && button.hasAttribute("aria-busy")) return false;
  if (button) button.setAttribute("aria-busy", "true");
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    showRefusal(error);
    return false;
  } finally {
    if (button) button.removeAttribute("aria-busy");
  }
}
