"""Cards that a host brings, and cards that guests send to the host."""

import json

import pytest
from msgspec.structs import replace

from decks.files.reading import read_deck
from hotseat.rooms.models import StoredRoom
from hotseat.rooms.service import change as change_room
from tests.decks.moderation.site import Caller, Player, everything_stored, open_room
from tests.rooms.client import answer, refusal

OWN = [["@own/cold", "@own/hot"]]


def bring(host, *cards):
    answer(host.call("PUT", "/own-cards", cards=list(cards)))
    return answer(host.call("PUT", "/setup", sets=OWN))


def start(host):
    return answer(host.call("POST", "/start", starter=0))


def stored(seat):
    return bytes(StoredRoom.objects.get(pk=seat.code).state).decode() + everything_stored()


def decide(host, card, decision="approve", **body):
    path = f"/reviews/{card['id']}"
    return host.call("POST", path, revision=card["revision"], decision=decision, **body)


def newcomer(code, **body):
    joined = Caller().call("POST", f"/rooms/{code}/seats", name="Zed", adult=True, **body)
    return Player(answer(joined, 201))


def test_they_are_announced_without_their_words_then_dealt_and_marked(mo):
    ana, bo = open_room()
    bring(ana, "Hug {partner}.", {"text": "Purr.", "heat": "hot", "topics": ["touch"]})
    lobby = bo.snapshot()
    counts = lobby["setup"]["own_cards"]
    assert (counts["in_play"], counts["unreviewed"]) == (2, 1)
    assert "Purr" not in json.dumps(lobby)
    assert refusal(bo.call("GET", "/own-cards")) == (403, "host_only")
    start(ana)
    assert refusal(ana.call("PUT", "/own-cards", cards=[]))[0] == 409
    card = ana.do("draw", heat="cold")["view"]["card"]
    assert (card["text"], card["own"], card["partner"]) == ("Hug {partner}.", True, "either")
    assert "Hug" not in everything_stored()
    assert mo.items("/submissions") == []


def test_what_the_host_saves_is_a_deck_file_that_loads_again():
    (ana,), (other,) = open_room(1), open_room(1)
    italian = {"it": {"text": "Canta.", "penalty_text": ""}}
    bring(ana, {"text": "Sing.", "reviewed": True, "seconds": 9, "translations": italian}, "Bow.")
    saved = ana.call("GET", "/own-cards")
    bring(other, *saved.json()["cards"])
    assert answer(other.call("GET", "/own-cards")) == saved.json()
    cards = [card for _, card in read_deck(saved.content, "ours.json").entries]
    assert [(c.reviewed, c.translations) for c in cards] == [(True, italian), (False, {})]


def test_a_files_outdated_translations_reach_nobody():
    ana, _ = open_room()
    words = {"it": {"text": "Canta."}, "de": {"text": "Tanz."}}
    bring(ana, {"text": "Dance.", "translations": words, "outdated": ["it"]})
    start(ana)
    assert list(ana.do("draw", heat="cold")["view"]["card"]["translations"]) == ["de"]


@pytest.mark.parametrize(("given", "partner"), [({}, "either"), ({"partner": "none"}, "none")])
def test_a_guests_card_that_names_the_partner_asks_them_by_default(given, partner):
    _, bo = open_room()
    sent = bo.call("POST", "/submissions", text="Hug {partner}.", reviewer="host", **given)
    assert answer(sent, 201)["partner"] == partner


def test_a_faulty_list_is_refused_with_its_place_and_changes_nothing():
    (ana,) = open_room(1)
    bring(ana, *(f"Card {number} {'e' * 480}" for number in range(200)))
    before = ana.snapshot()
    for cards, place in [
        (["Fine."] * 201, "Card 201: A table can have 200"),
        (["Fine.", " "], "Card 2: A card needs a challenge"),
        (["Fine.", "x" * 501], "Card 2: That is 501"),
        (["a\x00"], "Card 1: "),
        ([{"text": "Fine.", "clothes": 9}], "Card 1: clothes"),
        ([{"text": "Fine.", "translations": {"no such": {"text": "?"}}}], "Card 1: translations"),
        ([{"text": "Fine.", "seconds": 0}], "Card 1: seconds must be a number from 1 to"),
        ([{"text": "Fine.", "penalty": 9, "refusal": 1}], "Card 1: The forfeit may not cost"),
        ([{"text": "Fine.", "topics": [""]}], "Card 1: topics is empty"),
        (
            [{"text": "Hug {partner}.", "translations": {"it": {"text": "Abbraccia."}}}],
            "Card 1: translations.it.text must hold the same placeholders",
        ),
        (["Fine.", {"text": "Fine.", "heat": "warm"}], "cards.1.heat"),
    ]:
        assert answer(ana.call("PUT", "/own-cards", cards=cards), 422)["message"].startswith(place)
    assert refusal(ana.call("PUT", "/own-cards", cards=["x" * 600_000])) == (413, "too_large")
    assert ana.snapshot() == before


def test_their_sets_exist_only_while_there_are_cards():
    (ana,) = open_room(1)
    assert refusal(ana.call("PUT", "/setup", sets=OWN)) == (404, "unknown_set")
    bring(ana, "Bow.")
    emptied = answer(ana.call("PUT", "/own-cards", cards=[]))
    assert emptied["setup"]["sets"] == [["starter/cold-1"]]


@pytest.mark.parametrize(
    ("terms", "limits", "is_covered"),
    [
        ({}, {"avoid_topics": ["touch"]}, True),
        ({"topics": []}, {"avoid_topics": ["touch"]}, True),
        ({"topics": ["cuddles"], "reviewed": True}, {"avoid_topics": ["touch"]}, True),
        ({"topics": ["touch"]}, {"avoid_topics": ["touch"]}, True),
        ({"topics": ["secrets"]}, {"avoid_topics": ["touch"]}, False),
        ({"reviewed": True}, {"avoid_topics": ["touch"]}, False),
        ({"heat": "hot"}, {"max_heat": "cold"}, True),
        ({"clothes": 1}, {"max_clothes": 0}, True),
    ],
)
def test_they_obey_private_limits_which_the_host_cannot_see(terms, limits, is_covered):
    ana, bo = open_room()
    before = bring(ana, {"text": "Bow.", **terms})
    answer(bo.call("PUT", "/limits", **limits))
    assert ana.snapshot() == before
    start(ana)
    offered = {offer["type"] for offer in ana.do("draw")["actions"]}
    assert (offered == {"veto"}) == ("Bow." not in json.dumps(bo.snapshot())) == is_covered


def test_a_report_shows_the_card_to_staff_and_keeps_it_out(mo):
    ana, bo = open_room()
    bring(ana, "Rude.", {"text": "Kind.", "heat": "hot"})
    start(ana)
    answer(bo.report(ana.draw()), 204)
    assert [case["text"] for case in mo.items("/cases")] == ["Rude."]
    ana.play_again()
    assert ana.piles()[0] == {"cold": 0, "hot": 1}
    for step in ("/end", "/rematch"):
        answer(ana.call("POST", step))
    assert refusal(ana.call("PUT", "/own-cards", cards=["Rude."])) == (422, "reported")


def test_a_guests_card_goes_to_the_host_alone(mo):
    ana, bo = open_room()
    version = ana.snapshot()["reviews_version"]
    card = bo.write("Hum.", reviewer="host")
    assert ana.snapshot()["reviews_version"] > version
    assert mo.items("/submissions") == []
    assert refusal(mo.decide(card))[0] == 404
    assert refusal(decide(bo, card)) == (403, "host_only")
    assert refusal(decide(open_room(1)[0], card))[0] == 404
    assert refusal(decide(ana, bo.write("For the site.")))[0] == 404
    revised = answer(bo.call("PUT", f"/submissions/{card['id']}", text="Hum loudly."))
    assert refusal(decide(ana, card)) == (409, "outdated")
    assert [each["text"] for each in ana.items("/reviews")] == ["Hum loudly."]
    assert refusal(decide(ana, revised, topics=["made-up"])) == (422, "unknown_topic")
    answer(decide(ana, revised, heat="hot", topics=[]))
    assert refusal(decide(ana, revised, "reject")) == (409, "decided")
    counts = {"sets": [], "in_play": 1, "unreviewed": 0, "left_out": 0}
    assert bo.snapshot()["setup"]["own_cards"] == counts
    start(ana)
    assert ana.do("draw", heat="hot")["view"]["card"]["own"]


def test_everyone_concerned_is_told_of_a_card_that_the_house_rules_leave_out(mo):
    ana, bo = open_room()
    answer(ana.call("PUT", "/setup", rules={"leave_out_topics": ["undressing"]}))
    card = bo.write("Hum.", reviewer="host")
    assert refusal(decide(ana, card)) == (409, "left_out")
    assert refusal(decide(ana, card, topics=["undressing"])) == (409, "left_out")
    answer(decide(ana, card, topics=[]))
    answer(mo.decide(bo.write("Whistle."), topics=["undressing"]))
    bo.write("Still waiting.")
    listed = {each["text"]: each["left_out"] for each in bo.items("/submissions")}
    assert listed == {"Hum.": False, "Whistle.": True, "Still waiting.": False}
    counts = bring(ana, "Unmarked.", {"text": "Sing.", "topics": ["performing"]})["setup"][
        "own_cards"
    ]
    assert (counts["in_play"], counts["unreviewed"], counts["left_out"]) == (2, 0, 1)
    assert start(ana)["view"]["teams"][0]["piles"]["cold"] == counts["in_play"]


@pytest.mark.parametrize("steps", [[], ["/start"], ["/start", "/end"]])
def test_they_are_forgotten_with_their_writer(steps):
    ana, bo, cy, *_ = open_room(6)
    bring(ana, "From Ana.")
    answer(decide(ana, cy.write("From Cy.", reviewer="host")))
    answer(ana.call("POST", "/host", seat=1))
    bring(bo, "From Ana.", "From Bo.")
    for step in steps:
        answer(bo.call("POST", step))
    for guest in (ana, cy):
        answer(guest.call("DELETE", "/me?forget=true"), 204)
    kept = stored(bo)
    assert "From Bo." in kept
    assert "From Ana." not in kept
    assert "From Cy." not in kept


def test_the_next_party_meets_none_of_them():
    ana, bo = open_room()
    bring(ana, "Ours.")
    answer(decide(ana, bo.write("Approved.", reviewer="host")))
    waiting = bo.write("Waiting.", reviewer="host")
    start(ana)
    zed = newcomer(ana.code, watch=True)
    for seat in (ana, bo):
        answer(seat.call("DELETE", "/me"), 204)
    assert "Ours." not in stored(zed)
    setup = answer(zed.call("POST", "/rematch"))["setup"]
    assert (setup["sets"], setup["own_cards"]["in_play"]) == ([["starter/cold-1"]], 0)
    assert zed.items("/reviews") == []
    assert refusal(decide(zed, waiting))[0] == 404


def test_neither_at_an_event_nor_where_the_operator_has_switched_them_off(settings):
    def refusals(host):
        assert host.snapshot()["setup"]["own_cards"] is None
        sent = host.call("POST", "/submissions", text="Hum.", reviewer="host")
        return {refusal(host.call("PUT", "/own-cards", cards=["Bow."])), refusal(sent)}

    (guest,), (ana, _) = open_room(1), open_room()
    change_room(guest.code, lambda room, now: replace(room, event="FRIDAY"))
    assert refusals(guest) == {(409, "at_event")}
    bring(ana, "Bow.")
    settings.OWN_CARDS = False
    assert refusals(ana) == {refusal(ana.call("POST", "/start"))} == {(403, "own_cards_off")}
