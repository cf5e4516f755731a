import pytest

from games.engine import Player
from games.refusals import Refusal
from games.storage import dump
from tests.games.spicify.table import ENGINE, SEXES, Table, card, cards, couple


def refusal_of(*deck, **options):
    with pytest.raises(Refusal) as refused:
        Table(*deck, **options)
    return refused.value


def test_three_players_are_told_why_they_cannot_play():
    assert "no teammate" in str(refusal_of(sexes="???"))


@pytest.mark.parametrize(("count", "code"), [(1, "too_few_players"), (17, "too_many_players")])
def test_a_game_takes_two_to_sixteen(count, code):
    assert refusal_of(sexes="?" * count).code == code


@pytest.mark.parametrize("sexes", ["fmfm", "ffmm", "fffmm", "mmmf?f?", "f" * 9 + "m" * 7])
def test_the_proposed_teams_are_even_in_size_and_in_each_sex(sexes):
    teams = ENGINE.propose_teams([Player(seat, SEXES[sex]) for seat, sex in enumerate(sexes)])
    first, second = ([sexes[seat] for seat in team] for team in teams)
    assert sorted(teams[0] + teams[1]) == list(range(len(sexes)))
    assert abs(len(first) - len(second)) <= 1
    assert all(abs(first.count(sex) - second.count(sex)) <= 1 for sex in SEXES)


def test_without_teams_from_the_host_the_proposed_ones_play():
    assert Table(sexes="fmfm", teams=None).teams == [[0, 1], [2, 3]]


def test_team_sizes_differ_by_at_most_one():
    assert refusal_of(teams=((0, 1, 2), (3,))).code == "uneven_teams"


@pytest.mark.parametrize(
    "teams", [(), ((0, 1, 2, 3),), ((0, 1), (1, 2)), ((0, 1), (2, 9)), ((0, 1), (2,), (3,))]
)
def test_every_player_is_in_exactly_one_of_two_teams(teams):
    assert refusal_of(teams=teams).code == "invalid_teams"


@pytest.mark.parametrize(("starter", "order"), [(2, [2, 3, 0, 1]), (3, [3, 0, 1, 2])])
def test_play_goes_round_the_circle_from_the_starter(starter, order):
    assert Table(starter=starter).pass_turns(4) == order


def test_the_starter_must_be_a_player():
    assert refusal_of(starter=9).code == "invalid_starter"


def test_turns_pass_between_teams_and_round_each_team():
    assert Table(cards(5), sexes="?????").pass_turns(10) == [0, 1, 2, 3, 4, 1, 0, 3, 2, 1]


def test_each_team_has_its_own_copy_of_the_sets():
    table = Table(cards(2) + cards(1, heat="hot")).draw("cold")
    assert table.piles == [{"cold": 1, "hot": 1}, {"cold": 2, "hot": 1}]


def test_the_teams_may_play_different_sets_of_the_same_worth():
    table = Table(cards(2), other_deck=cards(2, heat="hot"))
    assert table.piles == [{"cold": 2, "hot": 0}, {"cold": 0, "hot": 2}]


def test_unequal_total_rewards_are_refused_with_both_totals():
    refusal = refusal_of([card(reward=104)], other_deck=[card(reward=208)])
    assert refusal.code == "uneven_sets"
    assert "104" in str(refusal)
    assert "208" in str(refusal)


def test_unequal_card_counts_are_refused():
    assert refusal_of(cards(2, reward=5), other_deck=[card(reward=10)]).code == "uneven_sets"


def test_with_allow_uneven_a_team_with_no_cards_left_is_skipped():
    table = Table(cards(1), other_deck=cards(3), allow_uneven=True)
    assert table.pass_turns(4) == [0, 1, 3, 1]
    assert table.phase == "over"


def test_sets_without_cards_are_refused():
    assert refusal_of([]).code == "no_cards"


def test_a_couple_shares_one_list_of_sets():
    assert refusal_of(cards(), other_deck=cards(), sexes="??").code == "invalid_sets"


def test_the_seed_shuffles_the_piles():
    deck = cards(5)
    assert len({Table(deck, seed=seed).draw().view()["card"]["text"] for seed in range(40)}) == 5


def test_a_card_is_stored_once_and_not_at_all_when_its_last_copy_has_gone():
    deck = [card(text="Sing")]
    table = Table(deck)
    assert dump(table.state).count(b"Sing") == 1
    table.pass_turns(2)
    assert b"Sing" not in dump(table.state)


def test_moments_start_where_the_room_says():
    assert couple(first_moment=40).offers(0)["draw"]["at"] == 40
