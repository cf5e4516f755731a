"""Hotseat behind the proxies of deploy/."""

import json
import re
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from decks import subprocesses
from tests.proxies import Caddy, Nginx
from tests.rooms.client import answer
from tests.servers import PASSWORD, ROOT, Server


@pytest.fixture(scope="module", params=[Nginx, Caddy])
def proxy(request, tmp_path_factory):
    front = request.param()
    server = Server(tmp_path_factory.mktemp("proxied"), HOTSEAT_PUBLIC_URL=front.url)
    with server, front.in_front_of(server):
        yield front


@pytest.fixture
def browser(proxy):
    options = {"headers": {"Origin": proxy.url}, "trust_env": False, "timeout": 60}
    with httpx.Client(base_url=proxy.url, verify=proxy.trust, **options) as client:
        client.get("/admin/login/")
        client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
        yield client


def test_forms_work_and_cookies_are_secure(proxy, browser):
    link = re.search(rf"{proxy.url}/accounts/setup/\S+", proxy.server.log.read_text())[0]
    form = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
    page = browser.post(link, data=form, follow_redirects=True)
    assert page.url == f"{proxy.url}/admin/"
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert {cookie.secure for cookie in browser.cookies.jar} == {True}


def test_a_socket_works_with_the_cookie_and_only_from_our_pages(proxy, browser):
    room = {"game": "spicy", "name": "Ana", "cookie": True}
    code = answer(browser.post("/api/v1/rooms", json=room), 201)["code"]
    cookie = {"Cookie": "; ".join(f"{name}={value}" for name, value in browser.cookies.items())}

    def open_socket(origin):
        address = f"wss://127.0.0.1:{proxy.port}/ws/rooms/{code}/"
        return connect(
            address, ssl=proxy.trust, origin=origin, additional_headers=cookie, proxy=None
        )

    with open_socket(proxy.url) as socket:
        socket.send('{"type": "hello"}')
        assert json.loads(socket.recv(60))["you"] == 0
    with pytest.raises(InvalidStatus, match="403"), open_socket("https://elsewhere.test"):
        pass
    assert "HOTSEAT_PUBLIC_URL" in proxy.server.log.read_text()


def test_a_form_from_another_origin_names_the_setting(browser):
    page = browser.post("/admin/login/", headers={"Origin": "https://elsewhere.test"})
    assert page.status_code == 403
    assert "HOTSEAT_PUBLIC_URL" in page.text


def test_plain_http_is_sent_to_https(proxy):
    at_proxy = httpx.get(f"http://127.0.0.1:{proxy.plain_port}/r/ABC", trust_env=False)
    assert re.fullmatch(r"https://127.0.0.1(:\d+)?/r/ABC", at_proxy.headers["Location"])
    plain = {"X-Forwarded-Proto": "http", "Authorization": "Bearer x"}
    at_hotseat = proxy.server.get("/api/v1/rooms/ABC", headers=plain)
    assert at_hotseat.headers["Location"] == f"{proxy.url}/api/v1/rooms/ABC"


def test_a_proxy_that_omits_the_scheme_is_not_redirected_for_ever(proxy):
    assert proxy.server.get("/admin/login/").status_code == 200


def test_a_large_upload_reaches_hotseat(browser):
    sent = browser.post("/api/v1/deck-files/check", content=b"x" * 20_000_000)
    assert "code" in sent.json()


def test_the_proxy_logs_no_guest_while_hotseat_is_down(proxy, browser):
    proxy.server.stop()
    try:
        assert browser.get("/accounts/password/a-secret/").status_code == 502
    finally:
        proxy.server.start()
    assert "a-secret" not in proxy.log.read_text()


def test_nginx_waits_as_long_as_the_longest_job():
    seconds = re.search(r"proxy_read_timeout (\d+)s", (ROOT / "deploy/nginx.conf").read_text())[1]
    assert int(seconds) > subprocesses.MAX_WAIT_SECONDS + subprocesses.MAX_SECONDS


class PortTeller(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(204)
        self.send_header("X-Port", self.server.server_port)
        self.end_headers()


@pytest.mark.parametrize("kind", [Nginx, Caddy])
def test_a_room_stays_on_one_worker_and_rooms_spread_over_all(kind):
    workers = [ThreadingHTTPServer(("127.0.0.1", 0), PortTeller) for _ in range(2)]
    for worker in workers:
        Thread(target=worker.serve_forever, daemon=True).start()
    ports, reached = [worker.server_port for worker in workers], defaultdict(set)
    with (
        kind().in_front_of(None, ports) as front,
        httpx.Client(base_url=front.url, verify=front.trust, trust_env=False) as client,
    ):
        for code in (f"ROOM{number}" for number in range(30)):
            for path in ("/ws/rooms/{}/", "/api/v1/rooms/{}", "/api/v1/rooms/{}/actions?x=1"):
                reached[code].add(int(client.get(path.format(code)).headers["X-Port"]))
    for worker in workers:
        worker.shutdown()
        worker.server_close()
    assert set(map(frozenset, reached.values())) == {frozenset([port]) for port in ports}
