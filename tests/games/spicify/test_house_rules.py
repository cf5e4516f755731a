import pytest

from games.refusals import Malformed
from tests.games.spicify.random_play import BONUSES
from tests.games.spicify.table import ENGINE, Table, card, cards, couple, partner_table

parse = ENGINE.rules_model.parse


def drawn_with(sex, pick, **options):
    """A table whose first card, an opposite-sex choice, has drawn these modifiers."""
    deck = cards(partner="opposite")
    tables = (Table(deck, modifiers=True, seed=seed, **options).draw() for seed in range(200))
    return next(t for t in tables if t.view()["modifiers"] == {"sex": sex, "pick": pick})


def clothed(clothes=1, **options):
    return Table(cards(partner="either", clothes=clothes), clothing_adjustment=True, **options)


def score_with(drawer, partner, table, **fields):
    table.ask(1, garments=drawer, **fields).do(1, "join", garments=partner).do(0, "done")
    return table.scores


@pytest.mark.parametrize(("sex", "fitting"), [("either", [1, 3]), ("opposite", [3]), ("same", [1])])
def test_the_sex_modifier_overrides_the_card(sex, fitting):
    assert drawn_with(sex, "choice", sexes="fffm").do(0, "accept").choices(0, "pick") == fitting


def test_the_sex_modifier_holds_for_teammates_too():
    table = drawn_with("same", "choice", sexes="fmmmfm").do(0, "accept")
    assert (table.phase, table.choices(0, "pick")) == ("fallback", [4])


def test_the_random_modifier_overrides_the_cards_choice():
    assert drawn_with("either", "random").do(0, "accept").phase == "ask"


def test_with_other_team_their_next_drawer_picks():
    table = drawn_with("either", "other_team", starter=2).do(2, "accept")
    assert (table.awaited, list(table.offers(2))) == ((3,), ["veto"])
    assert table.do(3, "pick", partner=3).partner == 3


def test_only_partner_cards_get_modifiers_and_only_with_the_house_rule():
    assert Table(modifiers=True).draw().view()["modifiers"] is None
    assert partner_table().draw().view()["modifiers"] is None


def test_two_more_off_and_one_kept_on_turn_eleven_into_twelve_for_both_teams():
    assert score_with(2, -1, clothed()) == [12, 12]


def test_garments_off_and_on_have_their_own_rates():
    table = clothed(points_per_garment_off=3, points_per_garment_on=2)
    assert score_with(2, -1, table) == [15, 15]


@pytest.mark.parametrize(("clothes", "lowest", "highest"), [(0, 0, 5), (2, -5, 5), (4, -5, 0)])
def test_garments_run_from_minus_five_to_five_as_the_level_allows(clothes, lowest, highest):
    table = clothed(clothes).draw()
    assert table.choices(0, "accept") == list(range(lowest, highest + 1))
    assert table.refusal(0, "accept", garments=highest + 1).code == "not_offered"


@pytest.mark.parametrize(("garments", "score"), [(5, 14), (-5, 8)])
def test_the_summed_amounts_are_held_within_the_largest_adjustment(garments, score):
    assert score_with(garments, garments, clothed(max_adjustment=3)) == [score, score]


def test_the_reward_never_falls_below_zero():
    assert score_with(-5, -5, clothed(points_per_garment_on=2)) == [0, 0]


def test_clothing_leaves_refusal_and_penalty_as_they_are():
    table = couple(cards(partner="either"), clothing_adjustment=True).accept(garments=5)
    assert table.do(1, "decline").scores == [0, -3]


def test_garments_are_stated_with_the_house_rule_and_only_then():
    assert clothed().draw().refusal(0, "accept").status == 422
    assert Table().draw().refusal(0, "accept", garments=1).code == "not_offered"


@pytest.mark.parametrize(
    ("fields", "labels"),
    [
        ({}, ["Blindfolded"]),
        ({"heat": "hot"}, ["Blindfolded", "Lights off"]),
        ({"topics": ("touch",)}, ["Blindfolded", "Slowly"]),
    ],
)
def test_a_bonus_is_offered_on_the_heat_or_topic_that_it_applies_to(fields, labels):
    table = Table(cards(**fields), bonuses=BONUSES).draw()
    assert table.offers(0)["accept"]["optional"] == {"bonuses": labels}


@pytest.mark.parametrize("ticked", [["Slowly"], ["Made up"], ["Blindfolded", "Blindfolded"]])
def test_only_offered_bonuses_can_be_ticked_and_each_once(ticked):
    assert Table(bonuses=BONUSES).draw().refusal(0, "accept", bonuses=ticked).code == "not_offered"


def test_bonuses_add_to_the_reward_before_the_floor():
    table = clothed(bonuses=BONUSES, points_per_garment_on=6)
    assert score_with(-1, -1, table, bonuses=["Blindfolded"]) == [1, 1]


def test_the_partner_sees_the_drawers_garments_and_bonuses_before_answering():
    assert clothed(bonuses=BONUSES).ask(1, garments=2, bonuses=["Blindfolded"]).view(1)[
        "terms"
    ] == [
        {"kind": "reward", "points": 11},
        {"kind": "garments", "points": 2, "seat": 0, "count": 2},
        {"kind": "bonus", "points": 2, "label": "Blindfolded"},
    ]


def test_the_score_sheet_shows_every_term():
    bonuses = [{"label": "Easy", "points": -20}]
    table = clothed(bonuses=bonuses, max_adjustment=2, max_turns=1)
    score_with(5, -1, table, bonuses=["Easy"])
    [line] = table.result["breakdown"]
    terms = [(term["kind"], term["points"]) for term in line["terms"]]
    assert terms[:3] == [("reward", 11), ("garments", 5), ("garments", -1)]
    assert terms[3:] == [("cap", -2), ("bonus", -20), ("floor", 7)]
    assert (line["seat"], line["partner"], line["points"]) == (0, 1, [0, 0])


def test_cards_above_max_clothes_are_played_at_that_level():
    table = clothed(4, max_clothes=2).draw()
    assert (table.view(0)["card"]["clothes"], table.deadline) == (2, None)


def test_with_ignore_sex_every_symbol_means_either():
    deck = cards(partner="opposite")
    assert Table(deck, sexes="ffff", ignore_sex=True).accept().choices(0, "pick") == [1, 3]
    tables = (Table(deck, ignore_sex=True, modifiers=True, seed=seed) for seed in range(20))
    assert {table.draw().view()["modifiers"]["sex"] for table in tables} == {"either"}


def test_with_free_refusal_refusing_declining_and_the_forfeit_cost_nothing():
    table = couple(cards(partner="either"), free_refusal=True)
    table.draw().do(0, "refuse").accept().do(0, "decline").draw().do(0, "penalty").do(0, "done")
    assert table.scores == [0, 0]


def test_the_game_ends_at_max_turns():
    table = Table(max_turns=3)
    assert table.view()["turns_left"] == 3
    table.pass_turns(3)
    assert table.result["reason"] == "max_turns"


def test_a_long_games_course_is_bounded_and_runs_from_zero_to_the_score():
    table = couple([card(refusal=1, penalty=0) for _ in range(100)])
    while not table.result:
        table.draw().do(table.drawer, "refuse")
    course = table.result["course"][0]["points"]
    assert (len(course), course[0], course[-1]) == (60, 0, -50)


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"veto": False}, "veto"),
        ({"max_clothes": 5}, "max_clothes"),
        ({"decision_seconds": -1}, "decision_seconds"),
        ({"bonuses": [{"label": "a\x00", "points": 1}]}, "bonuses.0.label"),
        ({"bonuses": [{"label": "\ud800", "points": 1}]}, "bonuses.0.label"),
        ({"bonuses": [{"label": " ", "points": 1}]}, "bonuses.0.label"),
        ({"bonuses": [{"label": "A", "points": 1}, {"label": "a", "points": 2}]}, "bonuses"),
    ],
)
def test_a_bad_option_is_refused_with_its_field(options, field):
    with pytest.raises(Malformed, match=f"^rules.{field}: "):
        parse(options)


@pytest.mark.parametrize(
    "change",
    [
        *({name: True} for name in ("modifiers", "ignore_sex", "free_refusal", "allow_uneven")),
        *({name: 3} for name in ("max_clothes", "max_turns", "decision_seconds", "max_adjustment")),
        {"clothing_adjustment": False},
        {"points_per_garment_off": 2},
        {"points_per_garment_on": 2},
        {"bonuses": BONUSES},
    ],
    ids=lambda change: next(iter(change)),
)
def test_every_house_rule_is_put_into_words(change):
    def words(options):
        return list(map(str, ENGINE.describe_rules(parse({"clothing_adjustment": True} | options))))

    assert words(change) != words({})


def test_the_scoring_example_is_worked_under_the_current_values():
    rules = parse({"clothing_adjustment": True, "points_per_garment_off": 4, "bonuses": BONUSES})
    assert "They do it, and both teams score 20." in map(str, ENGINE.scoring_example(rules))
