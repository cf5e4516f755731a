from decks.rehearsal.simulation import Plan, simulate
from decks.starter import starter_sets
from games.spicify.rules import SpicifyRules


def test_a_rehearsal_counts_only_the_cards_that_the_house_rules_keep():
    plan = Plan(((starter_sets()[0],),), SpicifyRules(leave_out_topics=["undressing"]), guests=4)
    assert plan.turns == simulate(plan, 1).outcomes.total() == 24
