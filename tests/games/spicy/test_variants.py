import pytest

from tests.games.spicy.table import ANA, BO, CY, DRAWN, Table, refused


def test_we_love_chili_lets_a_low_number_switch_the_stack_to_chili():
    assert "chili" not in Table(top="wasabi-3", variants=["we_love_chili"]).claims
    table = Table(top="wasabi-2", variants=["we_love_chili"])
    assert table.claims.endswith("wasabi-10 chili-3")
    table.play(ANA, "pepper-8", "chili-3")
    assert table.claims.startswith("chili-4")


def test_start_it_up_lets_1_2_or_3_follow_an_8_or_a_9():
    def claims_after(top):
        return Table(top=top, variants=["start_it_up"]).claims

    assert claims_after("chili-7") == "chili-8 chili-9 chili-10"
    assert claims_after("chili-8") == "chili-1 chili-2 chili-3 chili-9 chili-10"
    assert claims_after("chili-9") == "chili-1 chili-2 chili-3 chili-10"


@pytest.mark.parametrize("order", [1, -1])
def test_together_they_let_a_low_chili_follow_any_9(order):
    table = Table(top="pepper-9", variants=["we_love_chili", "start_it_up"][::order])
    assert table.claims.endswith("pepper-10 chili-1 chili-2 chili-3")


@pytest.fixture
def raid():
    return Table(top="pepper-4", stack=3, variants=["spice_raider"], pile=3)


def test_the_raider_scores_all_beneath_the_next_card_which_must_follow_the_4(raid):
    assert (raid.view["raider"], raid.claims[:8]) == (CY, "pepper-5")
    raid.play(ANA, "pepper-8")
    assert (raid.each("won"), raid.view["stack"], raid.view["raider"]) == ([0, 0, 3], 1, None)


def test_passes_do_not_change_a_raid(raid):
    raid.act(ANA, "pass")
    assert raid.each("won") == [0, 0, 0]
    raid.play(BO, "pepper-8")
    assert raid.each("won") == [0, 0, 3]


def test_a_challenge_cancels_the_raid():
    table = Table(top="pepper-4", card="chili-9", stack=3, variants=["spice_raider"])
    table.challenge(ANA, "number")
    table.play(CY, "pepper-8", "chili-1")
    assert table.each("won") == [3, 0, 0]


def test_the_end_of_the_game_cancels_the_raid(raid):
    for seat in (ANA, BO, CY):
        raid.act(seat, "pass")
    assert (raid.view["phase"], raid.each("won"), raid.view["raider"]) == ("over", [0, 0, 0], None)


@pytest.fixture
def lucky():
    return Table("chili-5 pepper-1 pepper-2", top="chili-2", variants=["change_your_luck"])


def test_change_your_luck_swaps_up_to_two_extras_which_count_and_are_never_tested(lucky):
    assert lucky.offers(ANA)["play"]["optional"] == {"extras": {"claims": ["chili-5"], "max": 2}}
    lucky.play(ANA, "chili-5", extras=["pepper-1", "pepper-2"])
    assert lucky.hand(ANA) == [DRAWN, DRAWN]
    lucky.challenge(BO, "spice")
    assert (lucky.each("won"), lucky.view["shown"]) == ([4, 0, 0], ["chili-5"])


def test_emptying_a_hand_with_extras_does_not_count_as_a_last_card(lucky):
    lucky.play(ANA, "chili-5", extras=["pepper-1", "pepper-2"])
    assert lucky.view["phase"] == "turn"


def test_extras_need_the_variant_a_claimed_5_and_the_cards(lucky):
    with refused("no_extras"):
        Table(top="chili-2").play(ANA, "pepper-8", "chili-5", extras=["pepper-9"])
    with refused("no_extras"):
        lucky.play(ANA, "chili-5", "chili-6", extras=["pepper-1"])
    with refused("not_in_hand"):
        lucky.play(ANA, "chili-5", extras=["chili-5"])
    with refused("malformed", 422):
        lucky.play(ANA, "chili-5", extras=["pepper-1"] * 3)


@pytest.mark.parametrize(("card", "claim"), [("chili-6", "chili-9"), ("chili-9", "chili-6")])
@pytest.mark.parametrize(("variants", "won"), [(["turn_it_up"], [0, 0, 1]), ([], [1, 0, 0])])
def test_turn_it_up_makes_6_and_9_count_as_each_other(card, claim, variants, won):
    table = Table(top=claim, card=card, variants=variants)
    table.challenge(ANA, "number")
    assert table.each("won") == won


def copy_cat(bo="chili-4 pepper-9", *also, **options):
    return Table(bo=bo, **{"top": "chili-4"} | options, variants=["copy_cat", *also])


def test_anyone_but_the_owner_may_copy_and_the_turn_goes_to_the_seat_after():
    table = copy_cat()
    assert ["copy" in table.offers(seat) for seat in (ANA, BO, CY)] == [True, True, False]
    table.act(BO, "copy", card="pepper-9")
    assert table.view["top"] == {"seat": BO, "claim": "chili-4"}
    assert (table.view["stack"], table.view["turn"]) == (2, CY)


def test_a_copy_can_be_copied_even_during_the_hold():
    table = copy_cat(challenge_seconds=3)
    table.act(BO, "copy", card="pepper-9")
    assert table.view["phase"] == "hold"
    table.act(ANA, "copy", card="pepper-8")
    assert (table.view["stack"], table.view["turn"]) == (3, BO)


def test_copying_needs_the_variant_and_ends_with_a_pass():
    with refused("no_copying"):
        Table(top="chili-4").act(BO, "copy", card="pepper-9")
    table = copy_cat()
    table.act(ANA, "pass")
    with refused("stale"):
        table.act(BO, "copy", card="pepper-9")


@pytest.mark.parametrize(
    ("card", "wins"),
    [("chili-4", BO), ("chili-5", CY), ("pepper-4", CY), ("wild-spice", CY), ("wild-number", CY)],
)
def test_only_the_very_card_claimed_saves_a_challenged_copy(card, wins):
    table = copy_cat(f"{card} pepper-9")
    table.act(BO, "copy", card=card)
    with refused("wrong_trait"):
        table.challenge(CY, "spice")
    table.challenge(CY, "both")
    assert table.each("won")[wins] == 2


def test_a_copy_can_be_a_last_card_which_cannot_be_copied():
    table = copy_cat("chili-4", announce_last_card=True)
    with refused("unannounced"):
        table.act(BO, "copy", card="chili-4")
    table.act(BO, "copy", card="chili-4", announce=True)
    assert table.view["phase"] == "last_card"
    with refused("no_copying"):
        table.act(ANA, "copy", card="pepper-8")


def test_a_copy_of_a_4_finishes_one_raid_and_starts_another():
    table = copy_cat("chili-4 pepper-9", "spice_raider", stack=3)
    table.act(BO, "copy", card="chili-4")
    assert (table.each("won"), table.view["stack"], table.view["raider"]) == ([0, 0, 3], 1, BO)


def test_a_copy_of_a_5_takes_extras():
    table = copy_cat("chili-5 pepper-9", "change_your_luck", top="chili-5")
    table.act(BO, "copy", card="chili-5", extras=["pepper-9"])
    assert (table.view["stack"], table.hand(BO)) == (3, [DRAWN])
