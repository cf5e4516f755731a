import pytest

from decks.cards import make_card
from decks.rehearsal import charts, guests, simulation
from decks.rehearsal.report import report_on
from decks.rehearsal.simulation import Plan, simulate
from decks.starter import starter_sets
from games.content import CardSet
from games.refusals import Refusal
from games.spicify.rules import SpicifyRules

COLD, _, HOT, _ = starter_sets()
EVERYTHING = {
    "modifiers": True,
    "clothing_adjustment": True,
    "bonuses": [{"label": "Blindfolded", "points": 2}],
    "decision_seconds": 5,
}


def many(count, **fields):
    return CardSet("set", tuple(make_card(text=f"Card {n}", **fields) for n in range(count)))


def rehearse(card_set, guests=6, rules=None, games=20, **options):
    plan = Plan(((card_set,),), SpicifyRules.parse(rules or {}), guests, **options)
    return report_on(plan, simulate(plan, games))


@pytest.mark.parametrize("count", [2, 4, 5, 16])
@pytest.mark.parametrize("rules", [{}, EVERYTHING])
def test_every_card_of_every_game_is_played(count, rules):
    plan = Plan(((COLD, HOT),), SpicifyRules.parse(rules), count, mix="mostly")
    tally = simulate(plan, 3)
    assert tally.outcomes.total() == 3 * (26 if count == 2 else 52) == 3 * plan.turns


def test_the_same_plan_gives_the_same_report():
    assert rehearse(COLD) == rehearse(COLD)


def test_one_set_for_each_team_lasts_as_long_as_the_rules_say():
    assert 45 <= rehearse(COLD).minutes.typical <= 90


@pytest.mark.parametrize("crowd", guests.CROWDS)
def test_the_guests_accept_as_often_as_is_stated(crowd):
    rates = guests.CROWDS[crowd]
    report = rehearse(many(20, heat="hot"), crowd=crowd, games=40)
    expected = 100 * (1 - rates.vetoes["hot"]) * rates.accepts["hot"]
    assert dict(report.outcomes)["Performed"] == pytest.approx(expected, abs=4)
    assert f"{rates.accepts['hot']:.0%} of hot ones" in report.assumptions[1]


def test_opposite_sex_cards_find_no_partner_at_a_party_of_one_sex():
    cards = many(5, partner="opposite")
    assert rehearse(cards, mix="same").no_partner == 100
    assert rehearse(cards, mix="same", rules={"ignore_sex": True}).no_partner < 20


def test_an_extra_turn_is_an_advantage_and_equal_turns_are_none():
    assert rehearse(COLD, rules={"max_turns": 3}, games=300).advantage.is_clear
    assert not rehearse(COLD, rules={"max_turns": 4}, games=100).advantage.is_clear


def test_a_huge_deck_gets_fewer_and_shorter_games():
    plan = Plan(((many(20_000),),), SpicifyRules(), 8)
    assert plan.games == simulation.MIN_GAMES
    assert simulate(plan, 1).outcomes.total() == simulation.MAX_TURNS


def test_what_a_room_would_refuse_is_refused():
    with pytest.raises(Refusal, match="Three cannot play"):
        simulation.check(Plan(((COLD,),), SpicifyRules(), 3))


@pytest.mark.parametrize("values", [[5, 5], [-40, -3, 0, 17.5, 220], list(range(1000))])
def test_a_histogram_stays_within_its_frame(values):
    columns = charts.histogram(values).columns
    assert max(column.height for column in columns) == charts.HEIGHT
    assert all(0 <= column.x < column.x + column.width <= charts.WIDTH for column in columns)
