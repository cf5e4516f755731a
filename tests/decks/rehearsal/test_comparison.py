from decks.rehearsal.comparison import lead_changes, summarise
from decks.rehearsal.simulation import Plan, Tally, simulate
from games.content import CardSet
from games.spicify.rules import SpicifyRules
from games.spicify.vocabulary import GALLERY
from tests.games.spicify.table import cards


def test_a_tie_is_no_change_of_lead():
    assert lead_changes([(0, 0), (3, 0), (3, 3), (5, 3), (5, 9), (9, 9), (10, 9)]) == 2


def test_a_rehearsal_plays_the_rules_and_counts_how_often_each_held():
    content = ((CardSet("set", tuple(cards(5))),),)
    plain, finale = (
        simulate(Plan(content, SpicifyRules.parse({"custom_rules": rules}), guests=4), 10)
        for rules in ([], GALLERY[:1])
    )
    assert summarise("Finale", finale, ["Grand finale"]).rules == [("Grand finale", 40)]
    assert sum(map(sum, finale.scores)) > sum(map(sum, plain.scores))


def test_the_lead_changes_are_those_of_the_score_sheet():
    tally, sheet = Tally(), [[5, 0], [0, 9], [2, 0], [8, 0]]
    result = {
        "scores": [{"seat": 0, "points": 15}, {"seat": 1, "points": 9}],
        "teams": [[0], [1]],
        "breakdown": [{"outcome": "done", "points": points} for points in sheet],
    }
    tally.add(result, cards(4), 60, [])
    assert (tally.lead_changes, tally.starter_leads, tally.starter_wins) == ([2], [6], 1)
