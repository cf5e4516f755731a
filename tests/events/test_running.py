import re
from urllib.parse import urlsplit

from hotseat.events.models import Event
from hotseat.events.standings import standings
from hotseat.rooms.state import Placing
from tests.events.party import Caller, Guest, Organiser, answer, purge_everything, refusal


def tv(url):
    return Caller(urlsplit(url).fragment)


def connect(night, table, url):
    """The room's path in the API, and the caller that its TV is."""
    screen = answer(tv(url).call("POST", f"{night.path}/tables/{table}/screen"))
    return urlsplit(screen["url"]).path.replace("/tv/", "/rooms/"), Caller(screen["token"])


def test_the_dashboard_shows_state_players_scores_and_waiting_cards(night):
    ana, bo = night.play(night.couple, "Ana", "Bo")
    answer(ana.room("POST", "/corrections", seat=bo.seat, points=7))
    answer(bo.room("POST", "/submissions", text="Whistle a waltz"), 201)
    state = night.state(night.couple)
    assert (state["status"], state["taken"], state["waiting_submissions"]) == ("playing", 2, 1)
    players = [(p["name"], p["host"], p["awaited"], p["points"]) for p in state["players"]]
    assert players == [("Ana", True, True, 0), ("Bo", False, False, 7)]
    assert night.state(night.teams)["status"] == "empty"


def test_an_organiser_reviews_the_cards_of_their_own_event_only(night, owner, stranger, client):
    (ana,) = night.seat(night.couple, "Ana")
    answer(ana.room("POST", "/submissions", text="Whistle a waltz"), 201)
    assert answer(night.organiser.call("GET", "/submissions"))["count"] == 1
    assert "waltz" not in Organiser(stranger).call("GET", "/submissions").text
    client.force_login(owner)
    dashboard = client.get(f"/admin/events/event/{Event.objects.get().pk}/live/").text
    link = re.search(r'href="([^"]+)">1 card waits', dashboard)[1]
    assert "Whistle a waltz" in client.get(link).text


def test_nothing_that_an_organiser_reads_depends_on_limits_or_shows_a_card(night, owner, client):
    ana, bo = night.play(night.couple, "Ana", "Bo")
    cy, _ = night.play(night.spicy, "Cy", "Dee")
    secrets = [ana.do("draw")["view"]["card"]["text"][:20], *cy.snapshot()["view"]["hand"]]
    client.force_login(owner)
    admin = f"/admin/events/event/{Event.objects.get().pk}"

    def everything():
        board = tv(night.dashboard()["tv_url"])
        answers = [night.call("GET"), night.call("GET", "/dashboard")]
        answers += [board.call("GET", f"{night.path}/board"), client.get(f"{admin}/live/now/")]
        answers += [board.client.get(f"/e/{night.code}/tv/now")]
        assert all(each.status_code == 200 for each in answers)
        return "".join(each.text for each in answers)

    before = everything()
    bo.limits(avoid_topics=["touch"], avoid_seats=[ana.seat], max_clothes=0)
    assert everything() == before
    assert not [secret for secret in secrets if secret in before]


def test_an_organiser_pauses_resumes_ends_and_reopens_a_table(night):
    assert refusal(night.control(night.spicy, "pause")) == (409, "not_started")
    ana, _ = night.play(night.spicy, "Ana", "Bo")
    steps = {"pause": "paused", "resume": "playing", "end": "finished", "rematch": "lobby"}
    for control, status in steps.items():
        answer(night.control(night.spicy, control))
        assert ana.snapshot()["status"] == status


def test_taking_over_gives_the_hosts_controls_and_no_hand(night, teammate):
    answer(night.call("PATCH", revision=1, co_organisers=["theo"]))
    ana, bo = night.play(night.spicy, "Organiser", "Bo")
    answer(ana.room("POST", "/lock", locked=True))
    theo, tables = Organiser(teammate), f"{night.path}/tables"
    assert refusal(theo.call("POST", f"{tables}/{night.teams}/takeover")) == (403, "adults_only")
    ticket = answer(theo.call("POST", f"{tables}/{night.spicy}/takeover"), 201)
    steward, room = Caller(ticket["token"]), f"/rooms/{ticket['code']}"
    snapshot = answer(steward.call("POST", f"{room}/host", seat=bo.seat))
    assert (snapshot["host"], snapshot["watchers"][0]["name"]) == (bo.seat, "Organiser 2")
    assert not snapshot["view"].get("hand")

    answer(night.call("PATCH", revision=2, co_organisers=[]))
    assert refusal(steward.call("POST", f"{room}/pause")) == (403, "host_only")


def test_an_edit_reaches_the_lobby_at_once_and_a_game_only_after_it(night):
    table = f"/tables/{night.spicy}"
    ana, _ = night.seat(night.spicy, "Ana", "Bo")
    answer(night.call("PATCH", table, revision=1, rules={"hand_size": 4}))
    assert len(answer(ana.room("POST", "/start"))["view"]["hand"]) == 4
    playing = ana.snapshot()
    answer(night.call("PATCH", table, revision=2, rules={"hand_size": 5}))
    assert ana.snapshot() == playing
    assert answer(ana.room("GET", "/setup"))["rules"]["hand_size"] == 4
    answer(ana.room("POST", "/end"))
    assert answer(ana.room("POST", "/rematch"))["setup"]["rules"]["hand_size"] == 5


def test_a_host_cannot_go_above_the_tables_highest_heat(night):
    ana, _ = night.seat(night.couple, "Ana", "Bo")
    ana.room("PUT", "/setup", sets=[["starter/hot-1"]])
    started = ana.room("POST", "/start")
    assert refusal(started) == (409, "too_hot")


def test_an_announcement_reaches_open_and_later_tables_until_it_is_taken_down(night):
    (ana,) = night.seat(night.spicy, "Ana")
    answer(night.call("POST", "/announcement", text="Pizza <b>is</b> here"))
    (bo,) = night.seat(night.teams, "Bo")
    for guest in (ana, bo):
        assert guest.snapshot()["announcement"]["text"] == "Pizza <b>is</b> here"
    assert "Pizza &lt;b&gt;" in ana.client.get(f"/e/{night.code}").text
    assert night.call("POST", "/announcement", text="x" * 201).status_code == 422
    answer(night.call("POST", "/announcement", text=""))
    assert ana.snapshot()["announcement"] is None


def test_standings_add_up_a_guests_games_at_every_table_even_a_deleted_one(night):
    ana, bo = night.seat(night.couple, "Ana", "Bo")
    for table in (night.couple, night.spicy):
        for guest in (ana, bo):
            guest.sit(table)
        answer(ana.room("POST", "/start"))
        answer(ana.room("POST", "/corrections", seat=bo.seat, points=50))
        answer(night.control(table, "end"))
    answer(night.call("DELETE", f"/tables/{night.couple}"), 204)
    table = [(s["place"], s["name"], s["wins"], s["games"]) for s in ana.door()["standings"]]
    assert table == [(1, "Bo", 2, 2), (2, "Ana", 0, 2)]
    assert Guest(night).door()["standings"] == []


def test_wins_rank_before_points_and_ties_share_a_place():
    results = [("Ana", 90, False), ("Bo", 5, True), ("Cy", 5, True)]
    ranked = standings(Placing(1, name, name, points, won) for name, points, won in results)
    assert [(each.place, each.name) for each in ranked] == [(1, "Bo"), (1, "Cy"), (3, "Ana")]


def test_the_events_tv_needs_its_own_link_until_that_is_revoked(plan):
    dashboard = plan.dashboard()
    board = f"{plan.path}/board"
    assert len(answer(tv(dashboard["tv_url"]).call("GET", board))["tables"]) == 3
    assert tv(dashboard["tables"][0]["tv_url"]).call("GET", board).status_code == 401
    assert Caller().client.get(f"/e/{plan.code}/tv/now").status_code == 401
    fresh = answer(plan.call("DELETE", "/tv"))["tv_url"]
    assert tv(dashboard["tv_url"]).call("GET", board).status_code == 401
    assert tv(fresh.lower()).call("GET", board).status_code == 200


def test_a_tables_tv_link_outlasts_its_room_hides_text_and_can_be_revoked(night):
    url, settings = night.state(night.couple)["tv_url"], f"/tables/{night.couple}/tv"
    connect(night, night.couple, url)
    purge_everything()
    ana, _ = night.play(night.couple, "Ana", "Bo")
    text = ana.do("draw")["view"]["card"]["text"]
    connect(night, night.couple, url)
    room, screen = connect(night, night.couple, url)
    assert len(ana.snapshot()["watchers"]) == 1
    assert text[:20] not in screen.call("GET", room).text

    answer(night.call("PUT", settings, hide_text=False))
    assert answer(screen.call("GET", room))["view"]["card"]["text"] == text
    answer(night.call("DELETE", settings))
    assert screen.call("GET", room).status_code == 401
    assert tv(url).call("POST", f"{night.path}/tables/{night.couple}/screen").status_code == 401


def test_games_play_on_when_their_event_is_deleted(night):
    ana, _ = night.play(night.spicy, "Ana", "Bo")
    room, screen = connect(night, night.spicy, night.state(night.spicy)["tv_url"])
    answer(night.call("DELETE"), 204)
    assert screen.call("GET", room).status_code == 401
    assert ana.do("pass")["event"] is None
    assert ana.client.get(f"/e/{night.code}").status_code == 404
