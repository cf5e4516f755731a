"""Coming back, being forgotten, and the limits of a room."""

import sqlite3
from contextlib import closing

import httpx
import pytest

from games.refusals import Refusal
from hotseat.challenges import guest_cards, outcomes
from hotseat.events.standings import standings as event_standings
from hotseat.rooms.transitions import devices, hosting, leaving, lobby, records, seating
from tests.rooms.client import Seat, answer, open_room, refusal, start_game
from tests.rooms.table import Table, arrival
from tests.servers import wait_until

FORGET = "/me?forget=true"


@pytest.fixture
def url(server):
    return server.url


class Browser:
    def __init__(self, host):
        self.code = host.code
        self.client = httpx.Client(base_url=host.url, trust_env=False, timeout=60)
        self.client.get(f"/r/{self.code}")

    def call(self, method, path="", **body):
        headers = {"X-CSRFToken": self.client.cookies["csrftoken"]}
        path = f"/api/v1/rooms/{self.code}{path}"
        return self.client.request(method, path, json=body or None, headers=headers)

    def join(self, name, **body):
        return answer(self.call("POST", "/seats", name=name, cookie=True, **body), 201)["seat"]


def on_disk(server, word):
    files = (server.folder / "data").glob("*.sqlite3*")
    return any(word.encode() in path.read_bytes() for path in files)


def names(seat):
    snapshot = seat.snapshot()
    return [person["name"] for person in snapshot["seats"] + snapshot["watchers"]]


@pytest.mark.parametrize("how", ["left", "banned", "watcher"])
@pytest.mark.parametrize("steps", [0, 1, 2, 3])
def test_an_old_token_can_ask_to_be_forgotten_and_nothing_else(server, how, steps):
    ana, _ = open_room(server.url)
    name = f"Quillon {how} {steps}"
    gone = ana.join(name, watch=how == "watcher")
    for path in ("/start", "/end")[:steps]:
        ana.post(path)
    if how == "left":
        answer(gone.call("DELETE", "/me"), 204)
    else:
        place = "/seats/2" if how == "banned" else f"/watchers/{gone.snapshot()['me']['id']}"
        answer(ana.call("DELETE", f"{place}?ban=true"), 204)
    if steps == 3:
        ana.post("/rematch")
    for method, path in (("GET", ""), ("GET", "/me"), ("DELETE", "/me"), ("POST", "/rematch")):
        assert gone.call(method, path).status_code == 401
    assert on_disk(server, name)
    for _ in range(2):
        answer(gone.call("DELETE", FORGET), 204)
    assert not on_disk(server, name)
    assert names(ana)[:2] == ["Ana", "Bo"]


@pytest.mark.parametrize("alone", [True, False])
def test_a_phone_can_have_those_who_left_it_forgotten(server, alone):
    ana, *_ = open_room(server.url, "spicify", players=4)
    name = f"Wendeline {alone}"
    ana.post("/companions", 201, name=name, adult=True)
    ana.post("/start")
    answer(ana.call("DELETE", "/seats/4"), 204)
    assert ana.snapshot()["me"]["carried"] == [4]
    if alone:
        ana.headers["X-Seat"] = "4"
    else:
        answer(ana.call("DELETE", "/me"), 204)
    answer(ana.call("DELETE", FORGET), 204)
    assert not on_disk(server, name)
    if alone:
        del ana.headers["X-Seat"]
        assert ana.snapshot()["me"] == {"id": 0, "carries": [0], "carried": []}


def test_a_token_whose_seat_moved_on_cannot_erase_its_new_holder(url):
    ana, bo = start_game(url)
    answer(bo.call("DELETE", "/me"), 204)
    answer(ana.knock("Bo", "/claims"), 202)
    ana.post(f"/claims/{ana.snapshot()['claims'][0]['id']}", 204, approve=True)
    assert bo.call("DELETE", FORGET).status_code == 401
    assert names(ana) == ["Ana", "Bo"]


def test_the_log_is_scrubbed_once_a_reader_lets_go(server):
    ana, _ = open_room(server.url)
    gone = ana.join("Xanthippe")
    (database,) = (server.folder / "data").glob("*.sqlite3")
    # Closing any file of the database drops this process's locks, so the log is read alone.
    with closing(sqlite3.connect(database, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM rooms_room").fetchall()
        answer(gone.call("DELETE", FORGET), 204)
        assert b"Xanthippe" in database.with_name(f"{database.name}-wal").read_bytes()
    wait_until(lambda: not on_disk(server, "Xanthippe"))


def test_one_browser_has_one_seat_even_if_an_answer_is_lost(url):
    (ana,) = open_room(url, players=1)
    browser = Browser(ana)
    assert browser.join("Bo") == 1
    del browser.client.cookies[f"seat_{ana.code}"]
    assert browser.join("Bo") == 1
    token = browser.client.cookies[f"seat_{ana.code}"]
    assert browser.join("Cy") == browser.join("Dee", watch=True) == 1
    assert (browser.client.cookies[f"seat_{ana.code}"], names(ana)) == (token, ["Ana", "Bo"])
    claim = browser.call("POST", "/claims", name="Ana", cookie=True)
    assert refusal(claim) == (409, "already_seated")


def test_a_leavers_browser_gets_the_hand_back_but_their_name_or_a_removed_one_does_not(url):
    ana, _ = open_room(url)
    browser = Browser(ana)
    browser.join("Cy")
    ana.post("/start", starter=0)
    hand = answer(browser.call("GET"))["view"]["hand"]
    answer(browser.call("DELETE", "/me"), 204)
    assert refusal(ana.knock("Cy")) == (409, "already_started")
    assert browser.join("cy") == 2
    assert answer(browser.call("GET"))["view"]["hand"] == hand
    answer(ana.call("DELETE", "/seats/2"), 204)
    assert refusal(browser.call("POST", "/seats", name="Cy", cookie=True))[1] == "already_started"
    assert browser.join("Cy", watch=True) is None
    answer(browser.call("DELETE", FORGET), 204)
    assert names(ana) == ["Ana", "Bo", ""]


def test_a_used_return_link_works_again_only_for_its_holder(url):
    ana, _ = start_game(url)
    link = {"secret": ana.post("/seats/1/invite")["url"].partition("#")[2], "cookie": True}
    browser = Browser(ana)
    assert [answer(browser.call("POST", "/return", **link))["seat"] for _ in range(2)] == [1, 1]
    assert refusal(Browser(ana).call("POST", "/return", **link)) == (404, "unknown_invite")


def test_a_watcher_moves_to_another_phone(url):
    ana, _ = start_game(url)
    old = ana.join("Cy", watch=True)
    assert refusal(ana.knock("Cy", watch=True)) == (409, "name_taken")
    new = Seat(url, answer(ana.knock("Cy", "/claims"), 202))
    ana.post(f"/claims/{ana.snapshot()['watcher_claims'][0]['id']}", 204, approve=True)
    assert (new.snapshot()["you"], old.call("GET").status_code) == (None, 401)


def test_a_closed_page_frees_a_watchers_name_but_never_a_players():
    table = Table(players=2).do(lambda room, now: seating.watch(room, arrival("Cy")))
    table.drop("Cy").drop("Bo").wait(600).join("cy")
    with pytest.raises(Refusal, match="has that name"):
        table.join("bo")
    assert [member.name for member in table.room.members] == ["Ana", "Bo", "cy"]


def test_a_name_is_corrected_between_games(url):
    ana, bo = open_room(url)
    assert refusal(bo.call("PUT", "/me", name=" ANA")) == (409, "name_taken")
    assert refusal(bo.call("PUT", "/me", name=" ")) == (422, "invalid_name")
    assert answer(bo.call("PUT", "/me", name="BO"))["name"] == "BO"
    ana.post("/start")
    assert refusal(bo.call("PUT", "/me", name="Bob")) == (409, "already_started")
    ana.post("/end")
    answer(bo.call("PUT", "/me", name="Bob"))
    assert names(ana) == ["Ana", "Bob"]


def test_whoever_waits_in_the_lobby_gets_the_first_free_seat(url):
    ana, *_ = open_room(url, players=5)
    first, second = (ana.join(name, watch=True, next_game=True) for name in ("Fay", "Gus"))
    assert (first.snapshot()["you"], second.snapshot()["you"]) == (5, None)
    answer(ana.call("DELETE", "/seats/1"), 204)
    assert second.snapshot()["you"] == 6


def test_the_result_stays_up_for_a_waiting_watcher_when_the_last_player_leaves():
    table = Table(players=2).start()
    table.do(lambda room, now: seating.watch(room, arrival("Cy"), next_game=True))
    assert table.leave(0).leave(1).wait(lobby.RESULT_SECONDS - 1).room.status == "finished"
    assert (table.wait(2).room.status, table.room.host) == ("lobby", 2)


@pytest.mark.parametrize(
    "link",
    ["http://party.test/r/%s?utm=a/b", "party.test/r/%s/#x", "Join! http://a/r/%s/return#s/t"],
)
def test_a_pasted_link_finds_its_room(server, link):
    response = server.get("/join", params={"code": link % "k7qm2x"})
    assert response.headers["Location"] == "/r/K7QM2X"


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("/corrections", {"seat": 1, "points": 5000}, "Points: The highest value is 1000."),
        ("/corrections", {"seat": 1, "points": 1.5}, "Points: This must be a whole number."),
        ("/companions", {"name": "n" * 999}, "A name needs 1 to 40 characters."),
    ],
)
def test_a_forms_mistake_is_refused_in_plain_words(url, path, body, message):
    ana, _ = start_game(url)
    assert answer(ana.call("POST", path, **body), 422)["message"] == message


def test_a_ban_past_the_limit_is_refused_and_lifts_none():
    table = Table(players=2)

    def ban(name):
        table.join(name).do(lambda room, now: leaving.remove(room, room.members[-1], True, now))

    for number in range(leaving.MAX_BANS):
        ban(f"Pest {number}")
    with pytest.raises(Refusal, match="all the bans"):
        ban("One more")
    with pytest.raises(Refusal, match="barred"):
        table.join("Pest 0")


def test_a_claim_past_the_limit_is_refused_and_cancels_none():
    table = Table("spicify", players=0)
    people = [f"Guest {number}" for number in range(devices.MAX_CLAIMS + 1)]
    for name in people:
        table.join(name)

    def claim(name):
        table.do(lambda room, now: devices.claim(room, arrival(name.upper())))

    for name in people[:-1]:
        claim(name)
    with pytest.raises(Refusal, match="Too many devices"):
        claim(people[-1])
    assert [claim.seat for claim in table.stored().claims] == list(range(devices.MAX_CLAIMS))


def test_a_room_that_cannot_remember_more_leavers_takes_no_more_guests(monkeypatch):
    monkeypatch.setattr(seating, "MAX_LEAVERS", 2)
    table = Table().leave(1).leave(2)
    with pytest.raises(Refusal, match="Too many people"):
        table.join("Dee")


def test_a_long_record_is_added_up_and_loses_nothing(monkeypatch):
    def record():
        table = Table("spicify", 2)
        for _ in range(7):
            table.start().take(0, "draw").take(0, "refuse").do(hosting.end).do(lobby.rematch)
        room = table.stored()
        standings = [(s.name, s.games, s.wins, s.points) for s in event_standings(room.placings)]
        return len(room.placings), standings, outcomes.of_deck_cards(room)

    monkeypatch.setattr("secrets.randbits", lambda bits: 7)
    rows, *whole = record()
    monkeypatch.setattr(records, "MAX_PLACINGS", 3)
    monkeypatch.setattr(outcomes, "MAX_OUTCOMES", 2)
    assert rows == 14
    assert record() == (2, *whole)


def test_no_number_of_reports_brings_a_reported_card_back():
    room = Table("spicify", 2).room
    for number in range(600):
        room = guest_cards.bar(room, str(number), 0)
    assert "0" in room.reported_cards
