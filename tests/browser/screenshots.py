"""Plays a little of each game on a throwaway server, and photographs it for the README."""

import io
import tempfile

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser.helpers import HOST, PATIENCE_MS, launch_chromium
from tests.browser.shell.steps import hold
from tests.rooms.client import NO_WAITING, answer, open_room, start_game
from tests.servers import ROOT, Server

PHONE = {"viewport": {"width": 390, "height": 780}, "device_scale_factor": 1.5}
TV = {"viewport": {"width": 1920, "height": 1080}, "device_scale_factor": 2 / 3}
PAST_THE_HINTS = """for (const game of ["spicy", "spicify"]) {
  localStorage.setItem(`hotseat.played.${game}`, "true");
}
localStorage.setItem("hotseat.address", '"http://192.168.1.20:8000"');"""


class Camera:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server

    def take(self, name, path, ready, seat=None, **device):
        context = self.browser.new_context(reduced_motion="reduce", **(PHONE | device))
        context.add_init_script(PAST_THE_HINTS)
        page = context.new_page()
        if seat:
            hold(page, seat)
        page.goto(f"http://{HOST}:{self.server.port}{path}", wait_until="networkidle")
        expect(page.locator(ready).first).to_be_visible(timeout=PATIENCE_MS)
        if (past_the_limits := page.get_by_role("button", name="Show me the game")).count():
            past_the_limits.click()
        picture = Image.open(io.BytesIO(page.screenshot()))
        picture.save(ROOT / f"docs/images/{name}.webp", quality=85, method=6)


def photograph(camera, url):
    camera.take("first-page", "/", ".game")

    host, *_ = open_room(url, players=3)
    host.post("/bots", strength="strong")
    camera.take("lobby", f"/r/{host.code}", ".qr", host)

    seats = start_game(url, players=5, rules=NO_WAITING)
    for seat, number in zip(seats, (1, 3, 4, 6, 7), strict=True):
        seat.do("play", claim=f"chili-{number}")
    camera.take("spicy", f"/r/{seats[0].code}", "#table", seats[0])
    link = answer(seats[0].call("POST", "/screens", hide_text=False), 201)["url"]
    camera.take("tv", link[link.index("/tv/") :], "#table", **TV)

    drawer, *_ = start_game(url, "spicify", players=6)
    drawer.do("draw")
    camera.take("spicify", f"/r/{drawer.code}", "#table", drawer, color_scheme="dark")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as playwright,
    ):
        photograph(Camera(launch_chromium(playwright), server), server.url)
