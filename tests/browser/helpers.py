import os
import shutil
import tempfile
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.servers import ROOT

# Unlike localhost, this name is no secure context, just like a laptop's address on home Wi-Fi.
HOST = "party.test"
PATIENCE_MS = 30_000
# The headless shell draws the same pages with far less work.
CHROMIUM_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)

CALL_API = """async ([method, path, body]) => {
  const headers = {"X-CSRFToken": document.documentElement.dataset.csrf};
  const response = await fetch(path, {method, headers, body: body && JSON.stringify(body)});
  return [response.status, await response.json().catch(() => null)];
}"""
RUN_AXE = """async () => {
  const ending = document.getAnimations().filter((a) => a.effect.getTiming().iterations < Infinity);
  await Promise.allSettled(ending.map((animation) => animation.finished));
  const rules = {"target-size": {enabled: true}};
  const {violations} = await axe.run({preload: false, resultTypes: ["violations"], rules});
  return violations.flatMap((v) => v.nodes.map((n) => `${v.id}: ${n.html} ${n.failureSummary}`));
}"""


def launch_chromium(playwright):
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]
    return playwright.chromium.launch(executable_path=path, args=flags)


@cache
def _axe_source():
    for folder in (ROOT, *ROOT.parents):
        if (path := folder / "node_modules/axe-core/axe.min.js").exists():
            return path.read_text()
    raise FileNotFoundError("axe-core is missing: run `npm install --no-package-lock`")


def assert_fits(page):
    root = "document.documentElement"
    overflow = page.evaluate(f"{root}.scrollWidth - {root}.clientWidth")
    assert overflow <= 0, f"{page.url} scrolls sideways by {overflow} px"


def assert_accessible(page):
    page.wait_for_load_state()
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe_source())
    violations = page.evaluate(RUN_AXE)
    assert not violations, "\n".join(violations)
    assert_fits(page)


def screenshot(page, name):
    if os.environ.get("HOTSEAT_SCREENSHOTS"):
        path = Path(tempfile.gettempdir(), "hotseat-shots", f"{name}.png")
        page.screenshot(path=path, full_page=not page.locator("dialog[open]").count())


def call_api(page, method, path, body=None):
    if page.url == "about:blank":
        page.goto("/")
    status, answer = page.evaluate(CALL_API, [method, f"/api/v1{path}", body])
    assert status < 300, answer
    return answer


def room_api(page, method, path, body=None):
    code = urlsplit(page.url).path.split("/")[2]
    return call_api(page, method, f"/rooms/{code}{path}", body)


def _enter(page, path, body):
    code = call_api(page, "POST", path, {"adult": True, "cookie": True} | body)["code"]
    page.goto(f"/r/{code}")
    expect(page.locator("#connection")).to_have_attribute("data-state", "online")
    return code


def open_room(page, game, name, **body):
    return _enter(page, "/rooms", {"game": game, "name": name} | body)


def join_room(page, code, name, **body):
    _enter(page, f"/rooms/{code}/seats", {"name": name} | body)
