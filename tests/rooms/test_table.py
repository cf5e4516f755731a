"""What happens in a room as people come and go, and as time passes."""

from contextlib import suppress
from random import Random

import pytest

from games.content import Card
from games.refusals import Refusal
from hotseat.challenges import guest_cards
from hotseat.rooms.codes import digest
from hotseat.rooms.names import clean_name
from hotseat.rooms.snapshots import Snapshots
from hotseat.rooms.transitions import (
    devices,
    flow,
    forgetting,
    hosting,
    lobby,
    moves,
    presence,
    seating,
)
from tests.rooms.client import pick
from tests.rooms.table import Table, arrival


@pytest.mark.parametrize(
    "twin",
    [
        "ANA MARIE",
        " ana   marie ",
        "Ａｎａ　Ｍａｒｉｅ",
        "A\u200bna \u200d Ma\u00adrie\ufe0f",
        "Ana Marie\u3164",
    ],
)
def test_names_that_look_alike_are_one_name(twin):
    table = Table(players=0).join("Ana Marie")
    with pytest.raises(Refusal) as refused:
        table.join(clean_name(twin))
    assert refused.value.code == "name_taken"


def test_a_name_keeps_its_emoji_and_loses_what_could_reorder_a_page():
    assert clean_name("\u202eZoë\x00\n👩\u200d🚀") == "Zoë 👩\u200d🚀"


@pytest.mark.parametrize("game", ["spicy", "spicify"])
def test_an_answer_that_the_end_of_the_game_overtook_is_stale(game):
    table = Table(game, players=2).start()
    late = pick(moves.offers(table.room, 0)[0])
    with pytest.raises(Refusal) as refused:
        table.do(hosting.end).act(0, late)
    assert refused.value.code == "stale"


def test_seats_keep_their_numbers():
    table = Table().leave(1).join("Dee")
    assert [member.seat for member in table.room.seated()] == [0, 2, 3]


def test_the_lowest_seat_present_hosts_when_the_host_leaves():
    assert Table().drop("Bo").leave(0).room.host == 2


def test_a_host_who_is_gone_for_a_minute_is_replaced():
    table = Table().drop("Ana")
    assert table.wait(59).room.host == 0
    assert table.wait(2).room.host == 1


def test_a_seat_that_never_opened_a_socket_is_never_disconnected():
    room = Table().wait(3600).room
    assert (room.host, {member.presence for member in room.members}) == (0, {"here"})


def test_a_reload_shows_nothing():
    table = Table()
    version = table.room.version
    assert table.drop("Ana").wait(2).connect("Ana").wait(100).room.version == version


def test_a_socket_on_another_worker_keeps_a_player_present_until_that_worker_dies():
    table = Table().connect("Bo", worker="there").drop("Bo").wait(100)
    assert table.room.at_seat(1).presence == "here"
    table.do(lambda room, now: presence.drop_dead_links(room, {"here"}, now)).wait(5)
    assert table.room.at_seat(1).presence == "disconnected"


def test_a_lost_connection_is_never_a_yes_and_costs_nothing():
    table = Table("spicify", 4).start().take(0, "draw").drop("Ana").wait(61)
    assert table.view["phase"] == "draw"
    assert [team["score"] for team in table.view["teams"]] == [0, 0]


def test_a_whole_lap_of_skips_pauses_the_room():
    table = Table("spicify", 2, decision_seconds=30).start().wait(3600)
    assert table.room.status == "paused"
    assert table.do(hosting.resume).room.status == "playing"


def test_only_a_veto_works_in_a_pause():
    table = Table("spicify", 2).start().take(0, "draw")
    accept = pick(moves.offers(table.room, 0)[0])
    table.do(hosting.pause)
    assert [offer["type"] for offer in moves.offers(table.room, 0)] == ["veto"]
    with pytest.raises(Refusal, match="paused"):
        table.act(0, accept)
    assert table.take(1, "veto").view["card"] is None


@pytest.mark.parametrize(
    "interrupt",
    [lambda t: t.do(hosting.pause).wait(500).do(hosting.resume), lambda t: t.outage(500)],
    ids=["pause", "outage"],
)
def test_a_running_clock_gets_its_time_back(interrupt):
    table = interrupt(Table(turn_seconds=30).start().wait(10))
    assert table.wait(19).view["turn"] == 0
    assert table.wait(2).view["turn"] == 1


def test_a_bot_takes_over_from_a_leaver_within_three_seconds():
    table = Table().start().leave(0)
    assert table.wait(0.5).view["turn"] == 0
    assert table.wait(2.5).view["turn"] == 1


def test_a_game_ends_when_the_last_person_leaves():
    assert Table(players=2).start().leave(0).leave(1).room.status == "finished"


def test_a_latecomer_watches_and_is_seated_at_the_rematch():
    table = Table().start()
    with pytest.raises(Refusal, match="started"):
        table.join("Dee")
    table.do(lambda room, now: seating.watch(room, arrival("Dee"), next_game=True))
    table.leave(1).do(hosting.end).do(lobby.rematch)
    assert [(m.seat, m.name) for m in table.room.members] == [(0, "Ana"), (2, "Cy"), (3, "Dee")]


@pytest.mark.parametrize(("max_heat", "hot_cards"), [("hot", 1), ("cold", 0)])
def test_a_guests_hot_card_stays_out_of_a_table_that_was_cooled_since(max_heat, hot_cards):
    card = Card(id="guest", text="Wink.", heat="hot", reward=10, refusal=10, penalty=5)
    table = Table("spicify", 2).do(lambda room, now: guest_cards.add(room, card))
    table.do(lambda room, now: lobby.arrange(room, {"max_heat": max_heat})).start()
    assert table.view["teams"][0]["piles"]["hot"] == hot_cards


def test_a_locked_room_takes_nobody():
    table = Table().do(lambda room, now: hosting.lock(room, True))
    with pytest.raises(Refusal, match="locked"):
        table.join("Dee")


def test_a_correction_is_seen_by_all_and_counts():
    table = Table().start().do(lambda room, now: hosting.correct_score(room, 2, 7)).do(hosting.end)
    assert table.room.corrections == ({"seat": 2, "points": 7},)
    assert [(p.name, p.points, p.won) for p in table.room.placings][1:] == [
        ("Bo", -6, False),
        ("Cy", 1, True),
    ]


def test_forgetting_reaches_earlier_games(monkeypatch):
    # The deal is stored as letters, and a random one may spell the name.
    monkeypatch.setattr("secrets.randbits", lambda bits: 7)
    table = Table().start().do(hosting.end)
    assert repr(table.room).count("'Bo'") > 1
    table.do(lambda room, now: forgetting.forget(room, {room.at_seat(1).guest}, now))
    assert "Bo" not in repr(table.room)


def test_the_stored_room_does_not_say_who_vetoed():
    def veto_by(seat):
        table = Table("spicify", 4)
        table.room = drawn
        return table.take(seat, "veto").room

    drawn = Table("spicify", 4).start().take(0, "draw").room
    first, second = veto_by(1), veto_by(2)
    differing = [f for f in first.__struct_fields__ if getattr(first, f) != getattr(second, f)]
    assert differing == ["applied"]


def disturb(table, rng):
    """Somebody comes, goes or returns. A refusal is as good as any other answer."""
    member = rng.choice(list(table.room.seated()))
    token = digest(member.name)
    with suppress(Refusal):
        rng.choice(
            [
                lambda: table.leave(member.seat, rng.choice(["left", "removed"])),
                lambda: table.join(f"Guest {table.room.next_id}"),
                lambda: table.drop(member.name).wait(70).connect(member.name),
                lambda: table.do(lambda r, now: devices.hand_seat_to(r, member, token, "g", now)),
                lambda: table.do(lambda r, now: hosting.skip(r, member.seat, now)),
                lambda: table.do(hosting.pause).wait(30),
                lambda: table.outage(100),
            ]
        )()


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    ("game", "players"), [("spicy", 2), ("spicy", 5), ("spicify", 2), ("spicify", 6)]
)
def test_no_coming_or_going_stalls_a_room(game, players, seed, monkeypatch):
    rng = Random(seed)
    monkeypatch.setattr("secrets.randbits", rng.getrandbits)
    monkeypatch.setattr("hotseat.rooms.transitions.bots._random", rng)
    table = Table(game, players).start()
    for _ in range(3000):
        room = table.room
        if room.status == "finished":
            break
        assert room.at_seat(room.host).is_person
        people = [member for member in room.seated() if member.is_person]
        offers = [(m.seat, offer) for m in people for offer in moves.offers(room, m.seat)]
        # To the byte, or a process that reloads after a private change would send a frame.
        before, after = (Snapshots(r).json_for(people[0]) for r in (room, table.stored()))
        assert before == after
        if room.status == "paused":
            table.do(hosting.resume)
        elif rng.random() < 0.05:
            disturb(table, rng)
        elif offers and rng.random() < 0.8:
            seat, offer = rng.choice(offers)
            table.act(seat, pick(offer, rng))
        else:
            assert offers or flow.next_timer(room)
            table.wait(2)
    assert table.room.status == "finished"
