import pytest

from tests.games.spicy.table import ANA, BO, CY, ENGINE, Table, refused

OWNER, CHALLENGER = CY, BO


def winner(card, trait, **rules):
    table = Table(top="chili-4", card=card, **rules)
    table.challenge(CHALLENGER, trait)
    return table.each("won").index(1)


@pytest.mark.parametrize(
    ("card", "on_number", "on_spice"),
    [
        ("chili-4", OWNER, OWNER),
        ("pepper-4", OWNER, CHALLENGER),
        ("chili-9", CHALLENGER, OWNER),
        ("pepper-9", CHALLENGER, CHALLENGER),
        ("wild-number", OWNER, CHALLENGER),
        ("wild-spice", CHALLENGER, OWNER),
    ],
)
def test_only_the_named_trait_counts(card, on_number, on_spice):
    assert (winner(card, "number"), winner(card, "spice")) == (on_number, on_spice)


@pytest.mark.parametrize(("card", "safe_on"), [("wild-number", "spice"), ("wild-spice", "number")])
def test_reversed_wilds_swap_the_two_wild_rows(card, safe_on):
    for trait in ("number", "spice"):
        assert (winner(card, trait, reversed_wilds=True) == OWNER) == (trait == safe_on)


@pytest.mark.parametrize(("card", "loser"), [("chili-4", CHALLENGER), ("chili-9", OWNER)])
def test_the_winner_scores_the_stack_and_the_loser_draws_two_and_has_the_next_turn(card, loser):
    table = Table(top="chili-4", card=card, stack=5)
    table.challenge(CHALLENGER, "number")
    assert (sum(table.each("won")), table.each("won")[loser]) == (5, 0)
    assert len(table.hand(loser)) == 5
    assert (table.view["turn"], table.view["stack"], table.view["top"]) == (loser, 0, None)
    assert set(table.offers(loser)) == {"play", "pass"}


def test_only_the_top_card_is_shown_even_to_the_winner():
    table = Table("wasabi-6 chili-1", "chili-2 chili-1")
    table.play(ANA, "wasabi-6", "chili-1")
    table.play(BO, "chili-2")
    table.challenge(CY, "spice")
    assert table.view["shown"] == ["chili-2"]
    assert "wasabi-6" not in str(ENGINE.view(table.state, BO))


def test_anyone_but_its_owner_may_challenge():
    table = Table(top="chili-4")
    assert ["challenge" in table.offers(seat) for seat in (ANA, BO, CY)] == [True, True, False]
    with refused("own_card"):
        table.challenge(CY, "spice")


def test_an_ordinary_card_cannot_be_challenged_on_both_traits():
    with refused("wrong_trait"):
        Table(top="chili-4").challenge(BO, "both")


def test_a_pass_does_not_protect_the_top_card():
    table = Table(top="chili-4", card="pepper-9")
    table.act(ANA, "pass")
    table.act(ANA, "challenge", trait="spice", at=0)
    assert table.each("won") == [1, 0, 0]


def test_a_late_challenge_is_stale_and_never_lands_on_a_newer_card():
    table = Table(top="chili-4")
    table.challenge(ANA, "spice")
    with refused("stale"):
        table.act(BO, "challenge", trait="spice", at=0)
    table.play(ANA, "pepper-8", "chili-1")
    with refused("stale"):
        table.act(BO, "challenge", trait="spice", at=0)


@pytest.fixture
def held():
    table = Table(challenge_seconds=3)
    table.play(ANA, "pepper-8", "chili-1")
    return table


def test_the_next_move_is_held_for_challenge_seconds(held):
    held.wait(2.9)
    with refused("held"):
        held.act(BO, "pass")
    assert set(held.offers(BO)) == {"challenge", "allow"}
    held.wait(0.2)
    assert set(held.offers(BO)) == {"play", "pass", "challenge"}


def test_the_hold_ends_once_every_other_player_allows(held):
    held.allow(CY)
    assert (held.view["phase"], ENGINE.awaited(held.state)) == ("hold", (BO,))
    held.allow(BO)
    assert held.view["phase"] == "turn"


def test_whoever_allowed_may_still_challenge_the_same_play(held):
    at = held.offers(CY)["challenge"]["at"]
    held.allow(CY, BO)
    held.act(CY, "challenge", trait="spice", at=at)
    assert held.each("won") == [0, 0, 1]
