"""The rooms' routes, against a real server."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from hotseat.rooms.api.responses import Snapshot
from tests.rooms.client import (
    Seat,
    answer,
    http,
    open_room,
    pick,
    play_to_the_end,
    refusal,
    start_game,
)
from tests.servers import wait_until


@pytest.fixture
def url(server):
    return server.url


@pytest.mark.parametrize(("game", "players"), [("spicy", 3), ("spicify", 2), ("spicify", 5)])
def test_a_whole_game_and_a_rematch(url, game, players):
    seats = start_game(url, game, players)
    last = play_to_the_end(seats)
    assert [score["seat"] for score in last["result"]["scores"]] == list(range(players))
    assert last["view"]["phase"] == "over"
    lobby = seats[0].post("/rematch")
    assert (lobby["status"], lobby["result"], len(lobby["seats"])) == ("lobby", None, players)
    playing = seats[0].post("/start")
    for snapshot in (last, lobby, playing):
        assert set(snapshot) == set(Snapshot.model_fields)
        Snapshot.model_validate(snapshot)


def test_an_id_counts_once_and_a_refusal_does_not_use_it_up(url):
    ana, bo = start_game(url)
    action = pick(ana.offer("pass"))
    assert bo.act(action, "one").status_code == 409
    assert ana.act({"type": "nonsense"}, "one").status_code == 422
    first = answer(ana.act(action, "one"))
    assert answer(ana.act(action, "one")) == first
    assert answer(bo.act(pick(bo.offer("pass")), "one"))["version"] == first["version"] + 1


def test_of_two_challenges_at_once_one_counts_and_the_other_is_stale(url):
    ana, bo, cy = start_game(url, players=3)
    ana.do("play")
    action = pick(bo.offer("challenge"))
    with ThreadPoolExecutor() as pool:
        won, lost = sorted(pool.map(lambda s: s.act(action), (bo, cy)), key=lambda r: r.status_code)
    assert sum(player["won"] for player in answer(won)["view"]["players"]) == 1
    assert refusal(lost) == (409, "stale")


def test_a_token_opens_only_its_own_room(url):
    (ana,), (other,) = open_room(url, players=1), open_room(url, players=1)
    assert refusal(http(url).get(f"/rooms/{ana.code}")) == (401, "unauthenticated")
    assert http(url).get(f"/rooms/{ana.code}", headers=other.headers).status_code == 401
    assert refusal(http(url).get("/rooms/AAAAAA", headers=ana.headers)) == (404, "unknown_room")
    assert answer(http(url).get(f"/rooms/{ana.code.lower()}", headers=ana.headers))["you"] == 0


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        *(("POST", f"/{verb}", {}) for verb in ("start", "pause", "resume", "end", "rematch")),
        ("PUT", "/setup", {"starter": 1}),
        ("POST", "/bots", {"strength": "easy"}),
        ("POST", "/skip", {"seat": 0}),
        ("POST", "/corrections", {"seat": 1, "points": 5}),
        ("POST", "/lock", {"locked": True}),
        ("POST", "/host", {"seat": 1}),
        ("POST", "/screens", {"hide_text": False}),
        ("POST", "/claims/0", {"approve": True}),
        ("POST", "/seats/0/invite", {}),
        ("DELETE", "/seats/0", {}),
        ("DELETE", "/watchers/0", {}),
        ("GET", "/bans", {}),
    ],
)
def test_only_the_host_hosts(url, method, path, body):
    _, bo = open_room(url)
    assert refusal(bo.call(method, path, **body)) == (403, "host_only")


@pytest.mark.parametrize(
    ("content", "status"),
    [
        (b"", 422),
        (b"{", 422),
        (b"[]", 422),
        (b"\xff\xfe", 422),
        (b'{"id": 7, "action": {}}', 422),
        (b'{"id": "\\ud800", "action": {}}', 422),
        (b'{"id": "a", "action": {"type": ["play"], "at": NaN}}', 422),
        (b'{"id": "a", "action": {"type": "pass", "at": 1e999}}', 422),
        (b'{"id": "a", "action": {"x": ' + b"[" * 5000 + b"]" * 5000 + b"}}", 422),
        (b'{"id": "a", "action": {"x": "' + b"a" * 3_000_000 + b'"}}', 413),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_action_changes_nothing(url, content, status):
    ana, _ = start_game(url)
    before = ana.snapshot()
    response = http(url).post(f"/rooms/{ana.code}/actions", content=content, headers=ana.headers)
    assert refusal(response)[0] == status
    assert ana.snapshot() == before


@pytest.mark.parametrize(
    ("body", "expected", "says"),
    [
        ({"game": "chess"}, (422, "unknown_game"), "spicy"),
        ({"name": " \u200b "}, (422, "invalid_name"), "1 to 40"),
        ({"rules": {"hand_size": -1}}, (422, "invalid_rules"), "hand_size"),
        ({"rules": {"nope": 1}}, (422, "invalid_rules"), "nope"),
        ({"adult": "yes"}, (422, "malformed"), "adult"),
        ({"game": "spicify"}, (403, "adults_only"), "18"),
        ({"game": "spicify", "adult": True, "bots": ["easy"]}, (409, "no_bots"), "people"),
        ({"game": "spicify", "adult": True, "sets": [["starter/x"]]}, (404, "unknown_set"), "set"),
    ],
)
def test_a_bad_room_is_refused_with_the_reason(url, body, expected, says):
    response = http(url).post("/rooms", json={"game": "spicy", "name": "Ana"} | body)
    assert refusal(response) == expected
    assert says in response.json()["message"]


def test_unknown_paths_and_methods_get_the_same_kind_of_error(url):
    assert refusal(http(url).get("/nothing")) == (404, "not_found")
    assert refusal(http(url).patch("/rooms")) == (405, "method_not_allowed")


def test_watchers_confirm_their_age_and_cannot_act(url):
    ana, _ = start_game(url, "spicify")
    assert refusal(ana.knock("Wes", watch=True)) == (403, "adults_only")
    assert ana.knock("Wes", adult=True).status_code == 409
    wes = ana.join("Wes", watch=True)
    assert (wes.seat, wes.snapshot()["you"], wes.snapshot()["actions"]) == (None, None, [])
    assert refusal(wes.act(pick(ana.offer("draw")))) == (403, "only_watching")
    assert [watcher["name"] for watcher in ana.snapshot()["watchers"]] == ["Wes"]


def test_limits_merge_and_change_nothing_that_others_see(url):
    ana, bo = open_room(url, "spicify")
    before = ana.snapshot()
    answer(bo.call("PUT", "/limits", max_clothes=1))
    mine = answer(bo.call("PUT", "/limits", avoid_topics=["kissing"]))
    assert (mine["max_clothes"], mine["avoid_topics"]) == (1, ["kissing"])
    assert ana.snapshot() == before
    assert answer(ana.call("GET", "/limits"))["max_clothes"] == 4
    assert bo.call("PUT", "/limits", max_cloths=0).status_code == 422


def test_a_preset_is_adjusted_and_everyone_reads_it_in_words(url):
    ana, bo = open_room(url)
    plain = answer(bo.call("GET", "/setup"))["in_words"]
    slug = answer(http(url).get("/presets?game=spicy"))["items"][0]["slug"]
    answer(ana.call("PUT", "/setup", preset=slug, rules={"hand_size": 9}))
    setup = answer(bo.call("GET", "/setup"))
    assert (setup["preset"], setup["rules"]["hand_size"]) == (slug, 9)
    assert setup["in_words"] != plain
    assert len(ana.post("/start")["view"]["hand"]) == 9


def test_bots_take_their_turns(url):
    (ana,) = open_room(url, players=1, bots=["strong"])
    started = ana.post("/start", starter=1)
    assert wait_until(lambda: ana.snapshot()["version"] > started["version"])


def test_a_turn_runs_out_with_nobody_connected(url):
    ana, _ = start_game(url, rules={"turn_seconds": 1})
    assert wait_until(lambda: len(ana.snapshot()["view"]["hand"]) > 6)


def test_a_leaver_gets_the_same_hand_back_through_the_hosts_link(url):
    ana, bo = start_game(url)
    hand = bo.snapshot()["view"]["hand"]
    answer(bo.call("DELETE", "/seats/1"), 204)
    assert bo.call("GET").status_code == 401
    assert ana.snapshot()["seats"][1]["bot"]
    assert ana.join("Bo", watch=True).seat is None
    link = {"secret": ana.post("/seats/1/invite")["url"].split("#")[1]}
    back = Seat(url, answer(http(url).post(f"/rooms/{ana.code}/return", json=link)))
    assert (back.snapshot()["view"]["hand"], ana.snapshot()["seats"][1]["bot"]) == (hand, False)
    assert http(url).post(f"/rooms/{ana.code}/return", json=link).status_code == 404


def test_moving_device_needs_the_host_kills_the_old_token_and_hides_the_limits(url):
    ana, bo = open_room(url, "spicify")
    answer(bo.call("PUT", "/limits", max_clothes=1))
    new = Seat(url, answer(ana.knock("bo", "/claims", adult=True), 202))
    assert refusal(new.call("GET")) == (403, "awaiting_host")
    ana.post(f"/claims/{ana.snapshot()['claims'][0]['id']}", 204, approve=True)
    assert (new.snapshot()["you"], bo.call("GET").status_code) == (1, 401)
    limits = answer(new.call("PUT", "/limits", max_heat="cold"))
    assert (limits["max_heat"], limits["max_clothes"]) == (None, None)


def test_one_phone_speaks_for_its_companions_and_nobody_else(url):
    ana, bo = open_room(url, "spicify")
    assert ana.post("/companions", 201, name="Cy", adult=True)["seat"] == 2
    assert refusal(ana.call("POST", "/companions", name="Dee")) == (403, "adults_only")
    for seat in (ana, bo):
        seat.headers["X-Seat"] = "2"
    assert (ana.snapshot()["you"], ana.snapshot()["me"]["carries"]) == (2, [0, 2])
    assert answer(ana.call("PUT", "/limits", max_clothes=0))["max_clothes"] is None
    assert refusal(bo.call("GET")) == (403, "not_your_seat")


def test_a_hosts_request_for_somebody_elses_seat_changes_nothing(url):
    ana, bo = start_game(url)
    ana.headers["X-Seat"] = "1"
    assert refusal(ana.call("POST", "/pause")) == (403, "not_your_seat")
    assert bo.snapshot()["status"] == "playing"


def test_a_ban_holds_until_it_is_lifted(url):
    ana, _ = open_room(url)
    answer(ana.call("DELETE", "/seats/1?ban=true"), 204)
    assert refusal(ana.knock("BO")) == (403, "banned")
    (ban,) = answer(ana.call("GET", "/bans"))["items"]
    answer(ana.call("DELETE", f"/bans/{ban['id']}"), 204)
    assert ana.join("Bo").seat == 2


def test_forget_me_leaves_no_trace_in_the_database_files(url, server):
    ana, *_ = open_room(url, "spicify", 3)
    leaver = ana.join("Zebediah", sex="male", prize="a zeppelin ride")
    answer(leaver.call("PUT", "/limits", avoid_topics=["zucchini"]))
    ana.post("/start")
    answer(leaver.call("DELETE", "/me?forget=true"), 204)
    stored = b"".join(path.read_bytes() for path in (server.folder / "data").glob("*.sqlite3*"))
    assert ana.code.encode() in stored
    assert [word for word in (b"Zebediah", b"zeppelin", b"zucchini") if word in stored] == []


def test_a_cookie_needs_the_csrf_token_and_a_script_gets_no_cookie(url):
    secret = "c" * 32
    browser = {"Cookie": f"csrftoken={secret}", "X-CSRFToken": secret}
    body = {"game": "spicy", "name": "Ana"}
    assert "set-cookie" not in http(url).post("/rooms", json=body).headers
    assert refusal(http(url).post("/rooms", json=body | {"cookie": True})) == (403, "csrf")
    created = http(url).post("/rooms", json=body | {"cookie": True}, headers=browser)
    http(url).cookies.clear()
    code = answer(created, 201)["code"]
    assert created.json()["token"] is None
    assert all("HttpOnly" in cookie for cookie in created.headers.get_list("set-cookie"))
    browser["Cookie"] += f"; seat_{code}={created.cookies[f'seat_{code}']}"
    lock = {"url": f"/rooms/{code}/lock", "json": {"locked": True}}
    assert refusal(http(url).post(**lock, headers={"Cookie": browser["Cookie"]})) == (403, "csrf")
    assert answer(http(url).post(**lock, headers=browser))["locked"]


def test_a_prize_is_named_between_games(url):
    ana, bo = open_room(url, "spicify")
    answer(bo.call("PUT", "/me", prize="Breakfast  in bed"))
    assert answer(bo.call("GET", "/me")) == {
        "name": "Bo",
        "sex": "unspecified",
        "prize": "Breakfast in bed",
    }
    ana.post("/start")
    assert refusal(bo.call("PUT", "/me", prize="More")) == (409, "already_started")
