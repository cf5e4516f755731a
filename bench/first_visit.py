"""A guest's first visit to a room's link: Chromium with an empty cache, over a slow network."""

import httpx
from playwright.sync_api import Browser, sync_playwright

from bench.slow_link import slow_link
from bench.targets import Figures, hotseat
from tests.browser.helpers import HOST, launch_chromium
from tests.rooms.client import open_room

ROUND_TRIP = 0.15
BITS_PER_SECOND = 1_600_000
TYPING_MS = 3000
NEW_TAB_MS = 500
VISITS = (("spicy", "en"), ("spicy", "de"), ("spicify", "de"))
# The guest lives in the page, so that driving the browser adds nothing to the times.
GUEST = """window.visit = (async (typingMs) => {
  const frame = () => new Promise(requestAnimationFrame);
  async function painted(selector) {
    while (!document.querySelector(selector)?.checkVisibility()) await frame();
    await new Promise((next) => setTimeout(next));
    return performance.now();
  }
  const form = await painted("#door [name=name]");
  await new Promise((typed) => setTimeout(typed, typingMs));
  document.querySelector("#door [name=name]").value = "Zelda";
  document.querySelector("#door [name=adult]")?.click();
  const sent = performance.now();
  document.querySelector("#door form button").click();
  const lobby = await painted("#lobby .roster");
  const files = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
  const by = (time) => files.filter((file) => file.responseEnd <= time);
  return {
    form_s: form / 1000,
    form_requests: by(form).length,
    lobby_s: (lobby - sent) / 1000,
    lobby_requests: by(lobby).length,
    kb: by(lobby).reduce((sum, file) => sum + file.transferSize, 0) / 1000,
  };
})"""


def measure_first_visit() -> Figures:
    """Prints each visit, and gives the worst of each figure."""
    visits = []
    with hotseat() as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        # A browser that has only just started is slow to draw its first page.
        with browser.new_context() as context:
            context.new_page().goto(server.url)
        with slow_link(server.port, ROUND_TRIP, BITS_PER_SECOND) as port:
            for game, language in VISITS:
                path = f"/r/{open_room(server.url, game)[0].code}"
                # The host has been here before the guest, so the server is warm.
                httpx.get(server.url + path, headers={"Accept-Language": language}, trust_env=False)
                visits.append(_visit(browser, f"http://{HOST}:{port}{path}", language))
                print(f"First visit to {game} in {language}: {visits[-1]}", flush=True)
    return {f"visit_{name}": max(visit[name] for visit in visits) for name in visits[0]}


def _visit(browser: Browser, url: str, language: str) -> Figures:
    with browser.new_context(locale=language, viewport={"width": 390, "height": 844}) as context:
        page = context.new_page()
        page.add_init_script(f"{GUEST}({TYPING_MS})")
        page.wait_for_timeout(NEW_TAB_MS)
        page.goto(url, wait_until="commit")
        # Playwright's waiting costs the page some work, so it starts late.
        page.wait_for_timeout(TYPING_MS + 2000)
        page.locator("#lobby .roster").wait_for()
        figures = page.evaluate("window.visit")
    figures |= {
        f"{step}_round_trips": figures[f"{step}_s"] / ROUND_TRIP for step in ("form", "lobby")
    }
    return {name: round(value, 2) for name, value in sorted(figures.items())}


if __name__ == "__main__":
    print(measure_first_visit())
