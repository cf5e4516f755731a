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
