import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from decks.models import AuditEntry
from decks.services import decks, owned, presets, versions
from hotseat.events.services.tables import MAX_TABLES
from tests.decks.drafting import cards, fill
from tests.events.party import (
    TONIGHT,
    Caller,
    Guest,
    Night,
    Organiser,
    answer,
    purge_everything,
    refusal,
)


def private_deck(user):
    deck = decks.create_deck(user=user, title="Secret garden")
    fill(deck, cards("cold-1", "Hum a tune", "Juggle lemons"))
    versions.publish(user=user, deck=deck)
    return deck


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"game": "chess"}, "game: The game is one of"),
        ({"name": " "}, "name: This field cannot be blank"),
        ({"name": "a\x00b"}, "name: This contains a control character"),
        ({"seats": 1}, "seats: Spicify seats 2 to 16"),
        ({"seats": 10**30}, "seats: Spicify seats 2 to 16"),
        ({"game": "spicy", "seats": 7}, "seats: Spicy seats 2 to 6"),
        ({"seats": 3}, "Three cannot play"),
        ({"sets": [["starter/hot-1"]]}, "these are hot: “Starter: Hot 1”"),
        ({"sets": [["starter/cold-1"], ["starter/cold-1", "starter/cold-2"]]}, "not even"),
        ({"sets": [["starter/cold-1"], ["starter/cold-2"]], "seats": 2}, "A couple shares"),
        ({"sets": [["secret-garden/cold-1"]]}, "sets: There is no such deck"),
        ({"game": "spicy", "sets": [["starter/cold-1"]]}, "has its own cards"),
        ({"preset": "secret-rules"}, "preset: There are no such house rules"),
        ({"rules": {"max_turns": -1}}, "rules.max_turns"),
        ({"colour": "red"}, "colour"),
    ],
)
def test_a_bad_table_is_refused_with_the_reason(plan, stranger, fields, reason):
    private_deck(stranger)
    presets.create_preset(user=stranger, game="spicify", name="Secret rules", rules={})
    response = plan.call("POST", "/tables", **{"name": "New", "game": "spicify"} | fields)
    assert response.status_code in (409, 422)
    assert reason in response.json()["message"]
    assert len(answer(plan.call("GET"))["tables"]) == 3


@pytest.mark.parametrize(
    "fields",
    [
        {"name": "x" * 101},
        {"starts_at": "2031-05-17T20:00:00"},
        {"starts_at": "9999-12-31T23:59:59-12:00"},
        {"co_organisers": ["nobody"]},
        {"name": None},
    ],
)
def test_a_bad_event_is_refused(plan, fields):
    before = answer(plan.call("GET"))
    new = {"name": "Party", "starts_at": TONIGHT} | fields
    assert plan.organiser.call("POST", "/events", **new).status_code == 422
    assert plan.call("PATCH", revision=1, **fields).status_code == 422
    assert answer(plan.call("GET")) == before


def test_only_its_organisers_and_admins_find_an_event(plan, teammate, stranger, moderator, admin):
    for account, is_theirs in (
        (teammate, True),
        (admin, True),
        (stranger, False),
        (moderator, False),
    ):
        caller = Organiser(account)
        assert answer(caller.call("GET", "/events"))["count"] == is_theirs
        for method, path in (("GET", "/dashboard"), ("DELETE", f"/tables/{plan.teams}/tv")):
            assert caller.call(method, plan.path + path).status_code == (200 if is_theirs else 404)
    assert Caller().call("GET", plan.path).status_code == 401


def test_a_table_is_not_reached_through_another_event(plan, stranger):
    other = Night(Organiser(stranger))
    assert refusal(other.call("DELETE", f"/tables/{plan.teams}")) == (404, "unknown_table")
    assert refusal(other.call("DELETE", f"/tables/{10**30}")) == (404, "unknown_table")


def test_a_co_organiser_edits_but_neither_shares_nor_deletes(plan, teammate):
    theo = Organiser(teammate)
    assert answer(theo.call("PATCH", plan.path, revision=1, name="Ours"))["name"] == "Ours"
    assert theo.call("PATCH", plan.path, revision=2, co_organisers=[]).status_code == 403
    assert theo.call("DELETE", plan.path).status_code == 403


def test_two_editors_never_overwrite_each_other(plan):
    for path in ("", f"/tables/{plan.spicy}"):
        answer(plan.call("PATCH", path, revision=1, name="First"))
        assert refusal(plan.call("PATCH", path, revision=1, name="Second"))[1] == "edit_conflict"


def test_a_colleague_keeps_a_private_deck_at_its_table_but_cannot_take_it(plan, owner, teammate):
    private_deck(owner)
    sets = [["secret-garden/cold-1"]]
    table = f"{plan.path}/tables/{plan.add(name='Ours', game='spicify', sets=sets)}"
    theo = Organiser(teammate)
    assert answer(theo.call("PATCH", table, revision=1, seats=4, sets=sets))["sets"] == sets
    assert "Ours: sets" in answer(theo.call("POST", f"{plan.path}/copy"), 422)["message"]


def test_copies_have_the_same_tables_and_links_of_their_own(plan, teammate):
    twin = answer(plan.call("POST", f"/tables/{plan.spicy}/copy"), 201)
    assert (twin["name"], twin["seats"]) == ("Kitchen (copy)", 3)
    assert len({table["tv_url"].split("#")[1] for table in plan.dashboard()["tables"]}) == 4

    copy = answer(Organiser(teammate).call("POST", f"{plan.path}/copy"), 201)
    assert (copy["owner"], copy["co_organisers"]) == ("theo", [])
    assert copy["code"] != plan.code
    for mine, theirs in zip(answer(plan.call("GET"))["tables"], copy["tables"], strict=True):
        assert {key for key in mine if mine[key] != theirs[key]} == {"id", "url"}


def test_an_event_has_a_stated_number_of_tables(plan):
    for _ in range(MAX_TABLES - 3):
        plan.add(name="More", game="spicy")
    assert refusal(plan.call("POST", f"/tables/{plan.spicy}/copy")) == (409, "too_many_tables")


def test_writes_are_audited(plan):
    answer(plan.call("PATCH", f"/tables/{plan.spicy}", revision=1, seats=5))
    answer(plan.call("DELETE", f"/tables/{plan.teams}"), 204)
    answer(plan.call("POST", "/announcement", text="Pizza"))
    answer(plan.call("DELETE"), 204)
    entries = list(AuditEntry.objects.filter(target_type="events.event").order_by("id"))
    assert [entry.action for entry in entries] == [
        *["event.create", "table.create", "table.create", "table.create"],
        *["table.edit", "table.delete", "event.announce", "event.delete"],
    ]
    assert (entries[4].before["seats"], entries[4].after["seats"]) == (3, 5)


def test_a_table_follows_its_preset_and_outlives_it(night, owner):
    preset = presets.create_preset(user=owner, game="spicify", name="Mine", rules={})
    first, second = (night.add(name=n, game="spicify", preset="mine") for n in ("One", "Two"))
    presets.update_preset(user=owner, preset=preset, revision=1, rules={"max_clothes": 1})
    (ana,) = night.seat(first, "Ana")
    assert ana.snapshot()["setup"]["rules"]["max_clothes"] == 1
    owned.delete(user=owner, item=preset)
    ana.sit(second)
    assert ana.snapshot()["setup"]["rules"]["max_clothes"] == 1


def test_guests_play_the_organisers_private_deck(night, owner):
    private_deck(owner)
    table = night.add(name="Ours", game="spicify", seats=2, sets=[["secret-garden/cold-1"]])
    ana, _ = night.play(table, "Ana", "Bo")
    assert ana.do("draw")["view"]["card"]["text"] in ("Hum a tune", "Juggle lemons")


def test_a_removed_co_organisers_private_material_leaves_the_event(night, teammate):
    answer(night.call("PATCH", revision=1, co_organisers=["theo"]))
    private_deck(teammate)
    preset = presets.create_preset(
        user=teammate, game="spicify", name="Mine", rules={"max_turns": 3}
    )
    fields = {"name": "His", "game": "spicify", "sets": [["secret-garden/cold-1"]]}
    laid = Organiser(teammate).call("POST", f"{night.path}/tables", preset=preset.slug, **fields)
    table = answer(laid, 201)["id"]
    ana, _ = night.seat(table, "Ana", "Bo")

    after = answer(night.call("PATCH", revision=2, co_organisers=[]))["tables"][-1]
    assert (after["preset"], after["rules"]) == (None, {"max_turns": 3})
    assert refusal(ana.room("POST", "/start")) == (404, "unknown_deck")
    purge_everything()
    cy, _ = night.seat(table, "Cy", "Dee")
    assert refusal(cy.room("POST", "/start")) == (404, "unknown_deck")


def test_lists_cost_the_same_queries_however_long(night, owner, client):
    client.force_login(owner)
    night.add(name="Gentle", game="spicify", preset="gentle")
    night.seat(night.spicy, "Ana")

    def queries():
        with CaptureQueriesContext(connection) as made:
            answer(night.organiser.call("GET", "/events"))
            night.dashboard()
            Guest(night).door()
            assert client.get("/admin/events/event/").status_code == 200
        return len(made)

    few = queries()
    for number in range(3):
        answer(night.call("POST", "/copy"), 201)
        night.seat(night.add(name="More", game="spicify", preset="gentle"), f"Guest {number}")
    assert queries() == few
