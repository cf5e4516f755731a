import json

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import HOST
from tests.browser.shell.steps import (
    button,
    close_dialog,
    expect_connection,
    link_in_dialog,
    set_visible,
    sit,
    tap,
    wait_on,
)
from tests.rooms.client import start_game


class Network:
    """Sits between a page and the server, and loses or forges frames on demand."""

    def __init__(self, page):
        self.page = page
        self.sockets, self.sent, self.received = [], [], []
        self.lost_types = set()
        self.down = False
        page.clock.install()
        page.route_web_socket("**/ws/**", self._connect)

    def _connect(self, socket):
        if self.down:
            return
        upstream = socket.connect_to_server()
        self.sockets.append(socket)
        socket.on_message(lambda text: self._relay(text, self.sent, upstream))
        upstream.on_message(lambda text: self._relay(text, self.received, socket))

    def _relay(self, text, log, target):
        log.append(json.loads(text))
        if log[-1]["type"] not in self.lost_types:
            target.send(text)

    def wait_for(self, log, kind, count=1):
        def frames():
            found = [frame for frame in log if frame["type"] == kind]
            return found if len(found) >= count else None

        return wait_on(self.page, frames)

    def forge(self, **frame):
        self.sockets[-1].send(json.dumps(frame))


@pytest.fixture
def table(phones, server):
    """Ana's page on her turn, the network under it, and both seats."""
    ana, bo = start_game(server.url)
    network = Network(phones())
    sit(network.page, ana)
    network.wait_for(network.received, "pong")
    return network.page, network, ana, bo


def test_an_unanswered_move_is_resent_with_its_id_and_counts_once(table):
    page, network, ana, _ = table
    network.lost_types = {"ack", "update", "pong"}
    button(page, "Pass").dblclick()
    expect(button(page, "Pass")).to_have_attribute("aria-busy", "true")
    network.wait_for(network.received, "ack")
    network.wait_for(network.received, "update", 2)
    network.lost_types = set()
    page.clock.fast_forward(7000)
    first, again = network.wait_for(network.sent, "action", 2)
    assert first == again
    expect(page.locator("[aria-busy]")).to_have_count(0)
    assert len(ana.snapshot()["view"]["hand"]) == 7


def test_the_heartbeat_notices_a_lost_broadcast(table):
    page, network, ana, _ = table
    network.lost_types = {"update"}
    ana.do("pass")
    network.wait_for(network.received, "update", 2)
    network.lost_types = set()
    page.clock.fast_forward(8000)
    expect(page.locator("#moves")).to_contain_text("pass")


def test_a_tv_link_that_the_page_has_not_heard_of_is_shown_again_until_switched_off(table):
    page, network, ana, _ = table
    # A pong would tell the page that it is behind.
    network.lost_types = {"update", "pong"}

    def link():
        tap(page, "Menu", "Show on a TV")
        shown = link_in_dialog(page)
        close_dialog(page)
        return shown

    first = link()
    assert link() == first
    (screen,) = ana.snapshot()["watchers"]
    assert ana.call("DELETE", f"/watchers/{screen['id']}").is_success
    assert link() != first


def test_a_waking_phone_gives_a_dead_socket_one_second(table):
    page, network, ana, _ = table
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    network.lost_types = {"update", "ping"}
    ana.do("pass")
    network.wait_for(network.received, "update", 2)
    network.lost_types = {"ping"}
    set_visible(page, True)
    page.clock.run_for(1300)
    expect(page.locator("#moves")).to_contain_text("pass")


def test_an_outage_is_admitted_and_heals_by_itself(table):
    page, network, _, _ = table
    network.down = True
    network.sockets[-1].close()
    expect_connection(page, "reconnecting")
    page.clock.fast_forward(3000)
    expect(page.locator("#trouble")).to_contain_text("may be out of date")
    tap(page, "Pass")
    network.down = False
    page.clock.fast_forward(13000)
    expect_connection(page, "online")
    expect(page.locator("#trouble")).to_be_hidden()
    expect(page.locator("#moves")).to_contain_text("pass")


def test_a_move_that_cannot_be_saved_is_tried_again_and_a_refusal_is_explained(table):
    page, network, _, _ = table
    network.lost_types = {"action"}
    tap(page, "Pass")
    (move,) = network.wait_for(network.sent, "action")
    network.forge(type="error", id=move["id"], code="unavailable", message="Try again.")
    expect_connection(page, "unavailable")
    assert network.wait_for(network.sent, "action", 2)[1] == move
    network.forge(type="error", id=move["id"], code="stale", message="Too late.")
    expect(page.locator(".toast")).to_have_text("Too late.")
    expect_connection(page, "online")


def test_an_old_snapshot_is_ignored_and_an_announcement_is_shown_once(table):
    page, network, _, _ = table
    now = network.wait_for(network.received, "update")[0]["parts"]["room"]
    now["version"] += 5

    def forge(**changes):
        network.forge(type="update", parts={"room": now | changes})

    forge(announcement={"n": 1, "text": "Pizza is here"})
    forge(version=now["version"] - 1, status="paused")
    expect(page.locator("#notices")).to_contain_text("Pizza is here")
    button(page.locator("#notices"), "Got it").click()
    forge(announcement={"n": 1, "text": "Pizza is here"})
    expect(page.locator("#notices")).to_be_empty()


def test_a_socket_refused_for_its_origin_names_the_setting(table):
    page, network, _, _ = table

    def as_a_wrong_proxy(route):
        url = route.request.url.replace(HOST, "127.0.0.1")
        headers = route.request.all_headers() | {"origin": "https://party.example"}
        route.fulfill(response=route.fetch(url=url, headers=headers))

    page.route("**/api/v1/origin", as_a_wrong_proxy)
    network.down = True
    network.sockets[-1].close()
    expect_connection(page, "reconnecting")
    page.clock.fast_forward(3000)
    expect(page.locator("#trouble")).to_contain_text("HOTSEAT_PUBLIC_URL")
