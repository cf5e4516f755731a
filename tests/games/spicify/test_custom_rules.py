import pytest

from games.custom_rules import example as rule
from games.refusals import Malformed
from games.spicify.rules import SpicifyRules
from games.spicify.vocabulary import GALLERY
from games.storage import dump
from tests.games.spicify.table import ENGINE, Table, card, cards, couple

FINALE, UNDERDOG = GALLERY[:2]


def always(*effects):
    return [rule(f"R{n}", effect) for n, effect in enumerate(effects)]


def terms(table):
    return [(term.label or term.kind, term.points) for term in table.state.sheet[-1].terms]


def test_the_worked_example():
    table = couple(cards(1), custom_rules=[UNDERDOG, FINALE], clothing_adjustment=True)
    view = table.call("correct_score", 1, 15).draw().view(1)
    assert (view["card"]["reward"], view["rules_in_force"]) == (28, ["Underdog", "Grand finale"])
    table.do(0, "accept", garments=1).do(0, "done")
    assert terms(table) == [("reward", 11), ("Underdog", 3), ("Grand finale", 14), ("garments", 1)]
    assert table.scores == [29, 15]


@pytest.mark.parametrize(
    ("effects", "figures"),
    [
        ([("reward", "multiply", 0.5)], (5, 6, 3, None)),
        ([("reward", "add", -50), ("reward", "add", 4)], (4, 6, 3, None)),
        ([("reward", "set", 1000), ("reward", "multiply", 5)], (1000, 6, 3, None)),
        ([("penalty", "add", 10)], (11, 6, 6, None)),
        ([("penalty", "add", 10), ("refusal", "add", 10)], (11, 16, 13, None)),
        ([("refusal", "set", 1)], (11, 1, 1, None)),
        ([("seconds", "add", 10), ("seconds", "multiply", 2)], (11, 6, 3, None)),
        ([("seconds", "set", 1000), ("seconds", "multiply", 5)], (11, 6, 3, 3600)),
        ([("seconds", "set", 0)], (11, 6, 3, 1)),
    ],
)
def test_each_result_is_held_within_a_cards_range(effects, figures):
    face = Table(custom_rules=always(*effects)).draw().view()["card"]
    assert (face["reward"], face["refusal"], face["penalty"], face["seconds"]) == figures


def test_costs_name_the_rules_that_changed_them():
    rules = always(("refusal", "set", 1), ("reward", "add", 1))
    assert terms(Table(custom_rules=rules).draw().do(0, "refuse")) == [("refusal", -6), ("R0", 5)]
    forfeited = Table(custom_rules=rules).draw().do(0, "penalty").do(0, "done")
    assert terms(forfeited) == [("penalty", -3), ("R0", 2)]
    free = Table(custom_rules=always(("refusal", "set", 9)), free_refusal=True)
    assert terms(free.draw().do(0, "refuse")) == [("refusal", 0)]


def test_a_rule_holds_for_the_whole_turn_and_sets_its_clock():
    table = Table(custom_rules=[rule("Level", ("seconds", "set", 9), ("lead", "equal", 0))])
    assert table.draw().call("correct_score", 0, 5).do(0, "accept").clock.seconds == 9


def test_a_streak_is_a_teams_own_and_survives_a_veto():
    rules = [
        rule(fact, ("reward", "add", 1), (fact, "equal", 2))
        for fact in ("done_streak", "refusal_streak")
    ]
    table, seen = Table(cards(9), custom_rules=rules), []
    for moves in ("accept done", "veto", "accept done", "refuse", "refuse", "penalty done", "veto"):
        seen.append(table.draw().view()["rules_in_force"])
        for move in moves.split():
            table.do(table.drawer, move)
        table.draw().do(table.drawer, "refuse")
    assert seen == [[], [], [], ["done_streak"], [], ["refusal_streak"], []]


def test_facts_about_a_card_are_as_it_was_written():
    asked = [("clothes", "equal", 3), ("topic", "equal", "Touch"), ("solo", "equal", True)]
    rules = [
        rule("All", ("reward", "add", 1), *asked),
        rule("No", ("reward", "add", 1), ("heat", "equal", "hot")),
    ]
    table = Table(cards(clothes=3, topics=("touch",)), max_clothes=0, custom_rules=rules)
    assert table.draw().view()["rules_in_force"] == ["All"]


def test_the_hot_pile_opens_after_its_turns_when_the_cold_runs_out_or_when_told():
    deck = [*cards(3), *cards(heat="hot")]
    table = Table(deck, hot_after=2)
    assert table.refusal(0, "draw", heat="hot").code == "not_offered"
    table.pass_turns(2)
    assert table.choices(table.drawer, "draw") == ["cold", "hot"]
    assert Table(cards(heat="hot"), hot_after=9).choices(0, "draw") == ["hot"]
    assert Table(deck, hot_after=9).call("open_hot_piles").choices(0, "draw") == ["cold", "hot"]


def test_a_rising_pile_takes_a_guests_card_in_its_place():
    table = couple([card(reward=n) for n in (9, 2, 7, 4)], pile_order="rising")
    table.call("add_card", card(reward=8))
    rewards = []
    while table.phase != "over":
        rewards.append(table.draw().view()["card"]["reward"])
        table.do(0, "veto")
    assert rewards == [2, 4, 7, 8, 9]


ADD = ("reward", "add", 1)


@pytest.mark.parametrize(
    ("faulty", "message"),
    [
        (rule("A", ADD, ("vetoes", "equal", 1)), "1.when.0.fact: Choose one of these: turns_left"),
        (rule("A", ADD, ("heat", "at_most", "hot")), "1.when.0.is: Only a number"),
        (rule("A", ADD, ("heat", "equal", ["hot"])), "1.when.0.value: Choose one of these: cold"),
        (rule("A", ADD, ("solo", "equal", 1)), "1.when.0.value: Choose one of these: true"),
        (rule("A", ADD, ("turn", "equal", True)), "1.when.0.value: This must be a whole"),
        (rule("A", ADD, ("clothes", "equal", 5)), "1.when.0.value: The highest value is 4"),
        (rule("A", ADD, ("topic", "equal", "\ud800")), "1.when.0.value: Choose a topic"),
        (rule("A", ADD, *[("turn", "equal", 1)] * 5), "1.when: Choose no more than 4"),
        (rule("A", ("clothes", "add", 1)), "1.then.on: Choose one of these: reward"),
        (rule("A", ("reward", "multiply", 1.2)), "1.then.value: Use a whole number or a half"),
        (rule("A", ("reward", "multiply", 5.5)), "1.then.value: The highest value is 5"),
        (rule("A", ("reward", "multiply", float("nan"))), "1.then.value: Use a whole"),
        (rule("A", ("reward", "set", -1)), "1.then.value: The lowest value is 0"),
        (rule(" underdog", ADD), "1.name: Another rule has this name"),
    ],
)
def test_a_faulty_rule_is_refused_with_its_row_and_the_reason(faulty, message):
    with pytest.raises(Malformed) as refused:
        SpicifyRules.parse({"custom_rules": [UNDERDOG, faulty]})
    assert str(refused.value).startswith(f"rules.custom_rules.{message}")


def test_a_twenty_first_rule_is_refused():
    with pytest.raises(Malformed, match=r"custom_rules\.20: There is room for 20 rules"):
        SpicifyRules.parse({"custom_rules": always(*[ADD] * 21)})


def test_rules_are_stored_as_written_and_read_as_sentences():
    rules = SpicifyRules.parse({"custom_rules": GALLERY})
    assert rules.model_dump(mode="json")["custom_rules"] == list(GALLERY)
    assert str(ENGINE.describe_rules(rules)[-1]) == (
        "“Comeback”: when the drawing side’s lead is at most −1 and the number of cards left "
        "is at most 6, multiply the reward by 1½."
    )
    assert dump(rules) != dump(rules.model_copy(update={"max_turns": 3}))
