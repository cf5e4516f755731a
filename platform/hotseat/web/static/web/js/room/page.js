import { byId } from "../dom.js";

/**
 * What the server wrote into this page.
 * @type {{code: string, mode: "play" | "return" | "carry" | "tv", game: import("../types.js").GameFacts,
 *   base_url: string, door: import("./door.js").Door | null}}
 */
export const page = JSON.parse(byId("page").textContent || "");

/** @param {"door" | "lobby" | "play" | "result"} name */
export function showScreen(name) {
  const screen = document.getElementById(name);
  if (!(screen && screen.hidden)) return;
  for (const other of document.querySelectorAll(".screen")) other.toggleAttribute("hidden", true);
  screen.hidden = false;
  document.body.dataset.screen = name;
  scrollTo(0, 0);
  screen.focus({ preventScroll: true });
}
