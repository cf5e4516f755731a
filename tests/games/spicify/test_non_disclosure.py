"""Two games that differ only in one player's limits, seen by everyone else."""

from random import Random

import pytest
from msgspec.structs import replace

from games.storage import dump
from tests.games.spicify.random_play import SUBJECT, random_card
from tests.games.spicify.table import CARD_PHASES, ENGINE, REACH, Table, cards

STRICT = {"max_heat": "cold", "max_clothes": 0, "avoid_topics": ("touch",), "avoid_seats": (0, 1)}
DECK = cards(partner="either", clothes=2)


def assert_alike(one, other, but):
    for seat in (None, *range(len(one.state.members))):
        assert seat == but or one.seen_by(seat) == other.seen_by(seat)


def without_limits(table):
    return dump(replace(table.state, members=()))


@pytest.mark.parametrize("seed", range(60))
def test_everyone_else_gets_the_same_frames_until_a_draw_or_an_answer_differs(seed):
    random = Random(seed)
    deck = [random_card(str(number), random) for number in range(6)]
    options = SUBJECT.random_rules(random) | {"sexes": "fm?mff", "seed": seed}
    free, limited = Table(deck, **options), Table(deck, limits={5: STRICT}, **options)
    while not free.result:
        assert_alike(free, limited, but=5)
        seat, is_their_turn = free.awaited[0], free.drawer == 5
        offer = random.choice(ENGINE.offers(limited.state, seat))
        chosen = {name: random.choice(values) for name, values in offer["choices"].items()}
        for table in (free, limited):
            table.do(seat, offer["type"], **chosen)
        if is_their_turn and what_chance_gave(free) != what_chance_gave(limited):
            return
    assert_alike(free, limited, but=5)


def what_chance_gave(table):
    """The drawn card and the random pick, which the drawer's limits may steer."""
    return ENGINE.table_card(table.state), table.partner, table.phase


@pytest.mark.parametrize("seat", range(4))
@pytest.mark.parametrize("phase", REACH)
def test_changing_limits_shows_to_nobody_else(phase, seat):
    before, after = (REACH[phase](Table(DECK, decision_seconds=30)) for _ in range(2))
    assert_alike(before, after.limit(seat, **STRICT), but=seat)


@pytest.mark.parametrize("phase", ["decide", "ask"])
@pytest.mark.parametrize("seat", range(2))
def test_changing_limits_does_not_show_in_a_couple_either(phase, seat):
    before, after = (Table(DECK, sexes="??").draw() for _ in range(2))
    if phase == "ask":
        before.do(0, "accept"), after.do(0, "accept")
    assert_alike(before, after.limit(seat, **STRICT), but=seat)


def test_a_decline_by_a_limit_leaves_the_state_that_any_decline_would():
    by_limit = Table(DECK, limits={1: STRICT}, decision_seconds=30).ask(1)
    by_hand = Table(DECK, decision_seconds=30).ask(1)
    by_hand.now += by_limit.wait()
    assert without_limits(by_limit) == without_limits(by_hand.do(1, "decline"))


@pytest.mark.parametrize("phase", CARD_PHASES)
def test_a_veto_by_a_limit_leaves_the_state_that_any_veto_would(phase):
    by_limit, by_hand = (REACH[phase](Table(DECK, decision_seconds=30)) for _ in range(2))
    by_hand.now += by_limit.limit(0, **STRICT).wait()
    assert without_limits(by_limit) == without_limits(by_hand.do(3, "veto"))


@pytest.mark.parametrize(("sexes", "avoided"), [("????", (1, 3)), ("fmmf", (1,))])
def test_a_random_pick_with_only_avoided_players_looks_like_any_veto(sexes, avoided):
    deck = cards(partner="opposite", pick="random")
    by_limit = Table(deck, sexes=sexes, limits={0: {"avoid_seats": avoided}}).accept()
    by_hand = Table(deck, sexes=sexes).draw().do(3, "veto")
    assert without_limits(by_limit) == without_limits(by_hand)


@pytest.mark.parametrize("phase", CARD_PHASES)
def test_a_cards_words_are_in_no_public_view_discreet_screen_or_result(phase):
    table = REACH[phase](Table(cards(partner="either", topics=("touch",))))
    shown = [ENGINE.public_view(table.state), ENGINE.discreet_view(table.state)]
    shown += [table.call("end", "ended_by_host").result, table.view()]
    assert not any(word in dump(shown) for word in (b"Dare", b"Truth", b"touch"))
