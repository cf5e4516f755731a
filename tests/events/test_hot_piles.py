from hotseat.events.models import Event
from tests.events.party import answer


def heats(guest):
    return guest.snapshot()["actions"][0]["choices"]["heat"]


def test_one_control_opens_the_hot_piles_within_heats_and_limits(night, owner, client):
    plan = {"game": "spicify", "seats": 2, "rules": {"hot_after": 9}}
    hot = {"name": "Sauna", "max_heat": "hot", "sets": [["starter/cold-1", "starter/hot-1"]]}
    table = answer(night.organiser.call("POST", f"{night.path}/tables", **plan, **hot), 201)["id"]
    ana, bo = night.play(table, "Ana", "Bo")
    cy, _ = night.play(night.couple, "Cy", "Dee")
    night.play(night.spicy, "Eli", "Fay")
    answer(bo.room("PUT", "/limits", max_heat="cold"))
    assert (heats(ana), night.state(table)["holds_hot_back"]) == (["cold"], True)

    client.force_login(owner)
    admin = f"/admin/events/event/{Event.objects.get().pk}"
    assert "held back at:</b> Sauna." in client.get(f"{admin}/live/").text
    client.post(f"{admin}/hot-piles/")
    assert (heats(ana), heats(cy)) == (["cold", "hot"], ["cold"])
    version = ana.snapshot()["version"]
    again = answer(night.organiser.call("POST", f"{night.path}/hot-piles"))
    assert not any(each["holds_hot_back"] for each in again["tables"])
    assert ana.snapshot()["version"] == version
    draw = {"type": "draw", "at": ana.snapshot()["actions"][0]["at"], "heat": "hot"}
    drawn = answer(ana.room("POST", "/actions", id="hot", action=draw))
    assert [offer["type"] for offer in drawn["actions"]] == ["veto"]
    assert bo.snapshot()["view"]["covered"]


def test_later_games_start_open_until_the_organiser_warms_up_again(night):
    plan = {"game": "spicify", "seats": 2, "rules": {"hot_after": 9}, "max_heat": "hot"}
    plan["sets"] = [["starter/cold-1", "starter/hot-1"]]
    waiting, empty, last = (
        answer(night.organiser.call("POST", f"{night.path}/tables", name=name, **plan), 201)["id"]
        for name in ("Sauna", "Attic", "Cellar")
    )
    [ana] = night.seat(waiting, "Ana")
    assert [night.state(table)["holds_hot_back"] for table in (waiting, empty)] == [True, True]

    board = answer(night.organiser.call("POST", f"{night.path}/hot-piles"))
    assert board["hot_piles_open"]
    assert not any(each["holds_hot_back"] for each in board["tables"])
    assert ana.snapshot()["setup"]["rules"]["hot_after"] == 0
    cy, _ = night.play(empty, "Cy", "Dee")
    assert heats(cy) == ["cold", "hot"]

    answer(night.organiser.call("DELETE", f"{night.path}/hot-piles"))
    assert ana.snapshot()["setup"]["rules"]["hot_after"] == 9
    eli, _ = night.play(last, "Eli", "Fay")
    assert (heats(cy), heats(eli)) == (["cold", "hot"], ["cold"])
