import pytest

from tests.games.spicy.table import ANA, BO, CY, DRAWN, ENGINE, Table, refused


def test_any_card_is_played_face_down_with_any_legal_claim():
    table = Table("pepper-9 chili-4")
    table.play(ANA, "pepper-9", "chili-2")
    assert table.view["top"] == {"seat": ANA, "claim": "chili-2"}
    assert (table.hand(ANA), table.view["stack"], table.view["turn"]) == (["chili-4"], 1, BO)
    assert "pepper-9" not in str(table.view)


def test_passing_draws_one():
    table = Table("chili-4")
    table.act(ANA, "pass")
    assert (table.hand(ANA), table.view["turn"]) == (["chili-4", DRAWN], BO)


def test_an_empty_stack_opens_with_1_2_or_3_in_any_spice():
    assert Table().claims == (
        "chili-1 chili-2 chili-3 wasabi-1 wasabi-2 wasabi-3 pepper-1 pepper-2 pepper-3"
    )


def test_a_stack_climbs_within_its_spice():
    assert Table(top="wasabi-7").claims == "wasabi-8 wasabi-9 wasabi-10"


def test_a_10_wraps_round_to_the_low_numbers_of_its_spice():
    assert Table(top="pepper-10").claims == "pepper-1 pepper-2 pepper-3"


@pytest.mark.parametrize("claim", ["wasabi-7", "wasabi-2", "chili-8"])
def test_an_illegal_claim_keeps_the_card_in_hand_and_counts_as_a_pass(claim):
    table = Table("chili-4 chili-5", top="wasabi-7")
    table.play(ANA, "chili-4", claim)
    assert table.hand(ANA) == ["chili-4", "chili-5", DRAWN]
    assert (table.view["top"]["claim"], table.view["turn"]) == ("wasabi-7", BO)


@pytest.mark.parametrize(
    "fields",
    [
        {"card": "chili-11", "claim": "chili-1"},
        {"card": "pepper-8", "claim": "wild-spice"},
        {"card": "pepper-8", "claim": 1},
        {"card": "pepper-8"},
        {"card": "pepper-8", "claim": "chili-1", "at": "0"},
    ],
)
def test_a_malformed_play_is_refused(fields):
    with refused("malformed", 422):
        Table().act(ANA, "play", **fields)


def test_a_stale_or_out_of_turn_move_is_refused_and_so_is_a_card_not_held():
    with refused("stale"):
        Table().act(ANA, "pass", at=-1)
    with refused("not_your_turn"):
        Table().act(BO, "pass")
    with refused("not_in_hand"):
        Table().play(ANA, "chili-1")
    with refused("not_playing"):
        Table().act(5, "pass")


def test_a_round_of_passes_lets_a_player_cover_their_own_card():
    table = Table(top="pepper-7")
    table.act(ANA, "pass")
    table.act(BO, "pass")
    table.play(CY, "pepper-8")
    assert table.view["stack"] == 2


def test_a_turn_that_runs_out_is_a_pass():
    table = Table(turn_seconds=20)
    table.wait(19)
    assert table.view["turn"] == ANA
    table.wait(1)
    assert (table.view["turn"], table.each("cards")) == (BO, [4, 3, 3])
    assert ENGINE.deadline(table.state) == 40


def test_a_turn_has_no_time_limit_by_default():
    assert ENGINE.deadline(Table().state) is None


def test_a_pause_gives_the_clock_its_time_back():
    assert ENGINE.clock(ENGINE.postpone(Table(turn_seconds=20).state, 5)).ends_at == 25


def test_skipping_an_absent_player_passes_for_them():
    table = Table()
    assert ENGINE.skip(table.state, ANA, 0).turn == BO
    with refused("not_awaited"):
        ENGINE.skip(table.state, BO, 0)


def test_a_leavers_hand_stays_in_play():
    table = Table()
    assert ENGINE.view(ENGINE.leave(table.state, ANA, 0), ANA) == ENGINE.view(table.state, ANA)
