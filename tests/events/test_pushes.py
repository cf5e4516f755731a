"""An event's socket, on a real server. The changes come through another worker."""

import json
import re
from contextlib import contextmanager

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from hotseat.rooms.service import GUEST_COOKIE
from tests.events.party import TONIGHT
from tests.rooms.client import answer, http
from tests.servers import PASSWORD, Server
from tests.services import Postgres


class Evening:
    def __init__(self, writer, watched):
        self.writer, self.watched = writer, watched
        self.token = writer.manage("token", "olive").split()[-1]
        self.path = "/events"
        self.code = self.call("POST", "", name="Night", starts_at=TONIGHT)["code"]
        self.path += f"/{self.code}"
        self.sofa = self.call("POST", "/tables", name="Sofa", game="spicify")["id"]
        self.call("POST", "/tables", name="Kitchen", game="spicy")

    def call(self, method, path, **body):
        headers = {"Authorization": f"Bearer {self.token}"}
        sent = http(self.writer.url).request(method, self.path + path, json=body, headers=headers)
        assert sent.is_success, sent.text
        return sent.content and sent.json()

    def arrive(self, name, path="/guests", **body):
        sent = http(self.writer.url).post(self.path + path, json={"name": name, **body})
        return f"{GUEST_COOKIE}={answer(sent, 201)['guest_token']}"

    @contextmanager
    def page(self, page, cookie="", code=None, origin="", **hello):
        url = self.watched.url
        address = f"{url.replace('http', 'ws')}/ws/events/{code or self.code}/"
        origin = url if origin == "" else origin
        headers = {"Cookie": cookie}
        with connect(address, proxy=None, origin=origin, additional_headers=headers) as socket:
            socket.send(json.dumps({"type": "hello", "page": page, **hello}))
            yield Page(socket)


class Page:
    def __init__(self, socket):
        self.socket, self.sections, self.heard = socket, {}, ""

    def until(self, text):
        while text not in (html := "".join("".join(s) for _, s in sorted(self.sections.items()))):
            self.last = self.socket.recv(30)
            self.heard += self.last
            for number, length, pieces in json.loads(self.last)["sections"]:
                old = self.sections.get(number)
                self.sections[number] = [pieces.get(str(n)) or old[n] for n in range(length)]
        return html

    def closing_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.until("never shown")
        return closed.value.rcvd.code


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pushes")
    with Postgres() as postgres:
        shared = {"DATABASE_URL": postgres.new_database()}
        with Server(folder, **shared) as writer, Server(folder, **shared) as watched:
            writer.add_user("olive", "organiser")
            yield Evening(writer, watched)


def test_guests_are_sent_what_changes_and_what_they_may_see(evening):
    minna, adam = evening.arrive("Minna"), evening.arrive("Adam", adult=True)
    with evening.page("guest", minna) as minor, evening.page("guest", adam, language="it") as adult:
        minor.until("You are here as Minna")
        assert "Take a seat" not in adult.until("Adam")
        evening.arrive("Cyrus", f"/tables/{evening.sofa}/seats", adult=True)
        adult.until("Cyrus")
        assert "Kitchen" not in adult.last
        minor.until("Seats taken: 1")
        evening.call("PATCH", "", revision=1, shows_adult_tables=False)
        evening.call("POST", "/announcement", text="Cake")
        assert "Cyrus" not in adult.until("Cake")
        minor.until("Cake")
        assert not re.search("Cyrus|Adam", minor.heard)

        guests = {
            guest["name"]: guest["id"] for guest in evening.call("GET", "/dashboard")["guests"]
        }
        evening.call("PUT", f"/guests/{guests['Minna']}/status", status="removed")
        evening.call("POST", "/announcement", text="Tea is served")
        assert minor.closing_code() == 4403
        assert "Tea is served" not in minor.heard
    with evening.page("guest", adam, origin=None) as no_page:
        assert "Adam" not in no_page.until("Check in")


def test_a_tv_is_cut_off_when_its_link_is_revoked(evening):
    secret = evening.call("GET", "/dashboard")["tv_url"].partition("#")[2]
    with evening.page("tv", token=secret) as tv:
        tv.until("Kitchen")
        evening.call("DELETE", "/tv")
        evening.call("POST", "/announcement", text="Punch")
        assert tv.closing_code() == 4401
        assert "Punch" not in tv.heard


def test_a_dashboard_is_cut_off_when_its_organiser_signs_out(evening):
    with httpx.Client(base_url=evening.writer.url, trust_env=False, timeout=60) as browser:

        def post(path, **form):
            browser.post(path, data=form | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})

        browser.get("/admin/login/")
        post("/admin/login/", username="olive", password=PASSWORD)
        with evening.page("dashboard", f"sessionid={browser.cookies['sessionid']}") as dashboard:
            dashboard.until("Take over")
            post("/admin/logout/")
            assert dashboard.closing_code() == 4401


def test_strangers_and_nonsense_are_sent_nothing(evening):
    for code, page, options in (
        (4401, "tv", {"token": "WRONG"}),
        (4401, "dashboard", {}),
        (4404, "guest", {"code": "AAAAAAAA"}),
        (4422, "kitchen", {}),
    ):
        with evening.page(page, **options) as refused:
            assert (refused.closing_code(), refused.heard) == (code, "")
    with pytest.raises(InvalidStatus), evening.page("guest", origin="http://elsewhere.test"):
        pass
