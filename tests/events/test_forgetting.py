import time
from io import StringIO

import pytest
from django.core.management import call_command

from decks.services import decks, versions
from hotseat.events import totals
from hotseat.events.models import Guest
from hotseat.rooms.models import StoredRoom
from hotseat.rooms.signals import purge_due
from tests.decks.drafting import cards, fill
from tests.events.party import Organiser, answer, purge_everything, refusal


def stored():
    tables = StringIO()
    call_command("dumpdata", "events.guest", "moderation", "decks.auditentry", stdout=tables)
    rooms = b"".join(StoredRoom.objects.values_list("state", flat=True))
    return tables.getvalue() + rooms.decode()


@pytest.mark.parametrize("where", ["in the room", "on the event's page"])
def test_leave_and_forget_me_erases_a_guest_from_the_whole_event(night, where):
    ichabod, bo = night.seat(night.couple, "Ichabod", "Bo")
    answer(ichabod.room("PUT", "/me", sex="male"))
    ichabod.limits(avoid_topics=["beekeeping"])
    answer(ichabod.room("POST", "/submissions", text="Whistle a waltz"), 201)
    for path in ("/start", "/end"):
        answer(ichabod.room("POST", path))
    (cy,) = night.seat(night.spicy, "Cy")
    ichabod.sit(night.spicy)
    answer(cy.room("DELETE", f"/seats/{ichabod.seat}?ban=true"), 204)
    night.play(night.teams, "Dee", "Eli", "Fay", "Gus")
    ichabod.sit(night.teams)
    traces = ["Ichabod", "ichabod", '"male"', "beekeeping", "waltz"]
    assert all(trace in stored() for trace in traces)

    path = f"/rooms/{ichabod.code}" if where == "in the room" else night.path
    answer(ichabod.call("DELETE", f"{path}/me?forget=true"), 204)
    assert [trace for trace in traces if trace in stored()] == []
    assert [standing["name"] for standing in bo.door()["standings"]] == ["Bo"]
    assert ichabod.door()["you"] is None
    assert refusal(ichabod.knock(night.spicy, name="Ike")) == (403, "banned")


def test_a_profile_is_purged_when_idle_but_not_from_under_a_seated_guest(night):
    ana, bo = night.seat(night.teams, "Ana", "Bo")
    answer(night.call("POST", "/announcement", text="Pizza"))
    answer(bo.room("DELETE", "/me"), 204)
    purge_due.send(None, idle_since=time.time() - 3600)
    assert Guest.objects.count() == 2
    purge_due.send(None, idle_since=time.time() + 1)
    assert (ana.door()["you"]["name"], bo.door()["you"]) == ("Ana", None)
    purge_everything()
    assert not Guest.objects.exists()
    assert ana.door()["announcement"] == ""


def test_card_totals_show_to_editors_and_move_only_in_steps(night, owner, stranger, client):
    deck = decks.create_deck(user=owner, title="Mine")
    fill(deck, cards("cold-1", "Hum a tune"))
    versions.publish(user=owner, deck=deck)
    table = night.add(name="Ours", game="spicify", seats=2, sets=[["mine/cold-1"]])

    def totals_after_a_room(*moves):
        ana, _ = night.play(table, "Ana", "Bo")
        for move in ("draw", *moves):
            ana.do(move)
        purge_everything()
        listed = answer(night.organiser.call("GET", "/decks/mine/totals"))["items"]
        return [(c["played"], c["refused"], c["set_aside"], c["rooms"]) for c in listed]

    rooms = [["accept", "done"], ["refuse"], ["veto"], ["refuse"], ["refuse"], ["veto"]]
    assert totals.ROOMS_TO_HIDE_ONE == 5
    seen = [totals_after_a_room(*moves) for moves in rooms]
    assert seen == [[], [], [], [], [(1, 3, 1, 5)], [(1, 3, 1, 5)]]

    assert Organiser(stranger).call("GET", "/decks/mine/totals").status_code == 404
    for account in (owner, stranger):
        client.force_login(account)
        page = client.get(f"/admin/events/playedcard/?deck={deck.pk}&o=-5").text
        assert ("Hum a tune" in page) == (account is owner)
