"""Fresh sets at a rematch, and unseen cards first."""

import pytest
from msgspec.structs import replace

from decks.cards import make_card
from decks.services.bulk import write_cards
from decks.services.decks import create_deck
from decks.services.versions import publish
from games.content import CardSet
from hotseat.challenges import repeats, sets
from hotseat.rooms.service import change as change_room
from hotseat.rooms.service import read_many
from tests.decks.moderation.site import Reviewer, open_room
from tests.rooms.client import answer, refusal


def play(seats, turns=1):
    """The texts that were drawn before the host ended the game."""
    answer(seats[0].call("POST", "/start", starter=0))
    texts = []
    for _ in range(turns):
        drawer = seats[seats[0].snapshot()["view"]["drawer"]]
        texts.append(drawer.do("draw")["view"]["card"]["text"])
        drawer.do("refuse")
    seats[0].call("POST", "/end")
    return texts


def proposed(seats, turns=1):
    play(seats, turns)
    return answer(seats[0].call("POST", "/rematch"))["setup"]["sets"]


def marks_of(host):
    return answer(host.call("GET", "/seen-cards"))["marks"]


def test_a_rematch_goes_round_the_sets_of_one_heat_once_a_card_was_drawn():
    seats = open_room()
    rounds = [proposed(seats, turns) for turns in (0, 1, 1)]
    assert rounds == [[[f"starter/cold-{number}"]] for number in (1, 2, 1)]
    mixed = open_room(sets=[["starter/cold-2", "starter/hot-1"]])
    assert proposed(mixed) == [["starter/cold-1", "starter/hot-2"]]


def test_an_organisers_choice_stays():
    seats = open_room()
    play(seats)
    change_room(seats[0].code, lambda room, now: replace(room, organiser_runs=True))
    assert answer(seats[0].call("POST", "/rematch"))["setup"]["sets"] == [["starter/cold-1"]]


def test_teams_stay_even_and_a_private_deck_opens_no_further_to_a_guest(owner):
    deck = create_deck(user=owner, title="Ours")
    rewards = {"a": 5, "b": 5, "odd": 6, "c": 5}
    runs = [CardSet(name, (make_card(text=name, reward=n),)) for name, n in rewards.items()]
    write_cards(user=owner, deck=deck, sets=runs)
    publish(user=owner, deck=deck)
    chosen = [["ours/a"], ["ours/b"]]
    seats = open_room(4, opener=Reviewer(owner), sets=chosen)
    assert proposed(seats) == chosen
    (room,) = read_many([seats[0].code])
    fresher = repeats.fresher_sets(room, owner)
    assert [[choice.ref for choice in group] for group in fresher] == [["ours/c"], ["ours/b"]]


@pytest.mark.parametrize("players", [2, 4])
def test_a_later_room_deals_unseen_cards_first_and_keeps_no_marks(players):
    earlier, later = open_room(), open_room(players)
    seen = play(earlier, 10)
    before = later[0].snapshot()
    assert answer(later[0].call("PUT", "/seen-cards", marks=marks_of(earlier[0]))) == before
    dealt = play(later, 3 * players // 2)
    assert len(set(dealt)) == 3
    assert set(dealt).isdisjoint(seen)
    assert read_many([later[0].code])[0].arrangement.seen == ()


def test_a_later_room_is_proposed_the_set_that_the_device_has_seen_least():
    earlier, (host, guest) = open_room(), open_room()
    play(earlier)
    body = {"marks": marks_of(earlier[0]), "propose": True}
    assert refusal(guest.call("PUT", "/seen-cards", **body)) == (403, "host_only")
    assert refusal(host.call("PUT", "/seen-cards", marks=["0" * 8] * 1001))[0] == 422
    assert answer(host.call("PUT", "/seen-cards", **body))["setup"]["sets"] == [["starter/cold-2"]]


def test_own_cards_are_known_again_and_a_huge_set_is_sampled_from_the_unseen(monkeypatch):
    rooms = earlier, later = open_room(), open_room()
    for host, _ in rooms:
        answer(host.call("PUT", "/own-cards", cards=[f"Card {n}" for n in range(12)]))
        answer(host.call("PUT", "/setup", sets=[["@own/cold"]]))
    seen = play(earlier, 9)
    monkeypatch.setattr(sets, "MAX_CARDS_PER_SET", 3)
    answer(later[0].call("PUT", "/seen-cards", marks=marks_of(earlier[0])))
    assert set(play(later, 3)).isdisjoint(seen)
