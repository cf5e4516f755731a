"""deploy/ in real nginx and Caddy, with TLS. Only names, ports and paths are changed."""

import json
import os
import re
import ssl
import subprocess

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from decks import subprocesses
from tests.rooms.client import answer
from tests.servers import PASSWORD, ROOT, Server, free_port, wait_until
from tests.services import Service, find_program

TEMPORARY_FOLDERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=test"
    " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)


class Nginx(Service):
    def __init__(self):
        super().__init__()
        self.plain_port = free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        # Started by root, nginx's workers run as nobody.
        self.folder.chmod(0o755)
        subprocess.run(CERTIFICATE.split(), cwd=self.folder, check=True, capture_output=True)
        self.trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")

    def in_front_of(self, server):
        site = (ROOT / "deploy/nginx.conf").read_text()
        for example, real in {
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "127.0.0.1:8000;": f"127.0.0.1:{server.port};",
            "/etc/ssl/hotseat": str(self.folder),
        }.items():
            site = site.replace(example, real)
        folders = "".join(f"{name}_temp_path {name};" for name in TEMPORARY_FOLDERS)
        whole = f"daemon off; pid pid; events {{}} http {{ {folders}\n{site} }}"
        (self.folder / "nginx.conf").write_text(whole)
        self.server = server
        return self

    def command(self):
        return [find_program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]


class Caddy(Service):
    """For a loopback address, Caddy issues the certificate itself, and asks nobody."""

    def __init__(self):
        super().__init__()
        self.plain_port = free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        self.run_as = {"env": os.environ | folders | {"HOTSEAT_PUBLIC_URL": self.url}}

    def in_front_of(self, server):
        ports = f"http_port {self.plain_port}\nhttps_port {self.port}"
        options = f"admin off\nskip_install_trust\ndefault_bind 127.0.0.1\n{ports}"
        site = (ROOT / "deploy/Caddyfile").read_text().replace("admin off", options)
        site = site.replace("hotseat:8000", f"127.0.0.1:{server.port}")
        (self.folder / "Caddyfile").write_text(site)
        self.server = server
        return self

    def command(self):
        return [find_program("caddy"), "run"]

    def start(self):
        super().start()
        wait_until(lambda: "certificate obtained" in self.log.read_text())
        root = self.folder / "caddy/pki/authorities/local/root.crt"
        self.trust = ssl.create_default_context(cafile=root)
        return self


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
