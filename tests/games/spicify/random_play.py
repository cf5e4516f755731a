from msgspec.structs import replace

from games.content import Card, CardSet, Limits
from games.engine import Player, Setup
from games.spicify.limits import watch
from games.spicify.state import Piles
from games.spicify.vocabulary import VOCABULARY
from tests.games.harness import Subject, random_custom_rules
from tests.games.spicify.table import ENGINE

TOPICS = ("touch", "kissing", "secrets")
BONUSES = [
    {"label": "Blindfolded", "points": 2, "involves": ["touch"]},
    {"label": "Lights off", "points": -30, "heat": "hot"},
    {"label": "Slowly", "points": 1, "topic": "touch", "involves": []},
]
WEIGHTS = {"veto": 0.05, "accept": 6, "pick": 3}


def random_card(card_id, random):
    return Card(
        id=card_id,
        text=f"Dare {card_id}",
        heat=random.choice(["cold", "hot"]),
        reward=random.randint(0, 22),
        refusal=random.randint(3, 9),
        penalty=random.randint(0, 3),
        partner=random.choice(["none", "either", "opposite"]),
        pick=random.choice(["choice", "random"]),
        clothes=random.randint(0, 4),
        topics=tuple(random.sample(TOPICS, random.randint(0, 2))),
        reviewed=random.random() < 0.9,
        seconds=random.choice([None, 30]),
    )


def random_limits(random):
    if random.random() < 0.5:
        return Limits()
    return Limits(
        random.choice(["cold", "hot", "hot"]),
        random.randint(1, 4),
        tuple(random.sample(TOPICS, random.randint(0, 1))),
        tuple(random.sample(range(6), random.randint(0, 2))),
    )


class Spicify(Subject):
    engine = ENGINE
    player_counts = (2, *range(4, 17))
    rule_sets = (
        {"ignore_sex": True, "free_refusal": True, "max_clothes": 1},
        {"max_turns": 5, "decision_seconds": 1, "allow_uneven": True},
        {"modifiers": True, "clothing_adjustment": True, "bonuses": BONUSES},
    )

    def random_rules(self, random):
        switches = (
            "modifiers",
            "clothing_adjustment",
            "ignore_sex",
            "free_refusal",
            "allow_uneven",
        )
        return {name: random.random() < 0.5 for name in switches} | {
            "points_per_garment_off": random.randint(0, 5),
            "points_per_garment_on": random.randint(0, 5),
            "max_adjustment": random.choice([0, 3, 20]),
            "bonuses": random.sample(BONUSES, random.randint(0, 3)),
            "max_clothes": random.randint(0, 4),
            "max_turns": random.choice([0, 0, 6]),
            "decision_seconds": random.choice([0, 1, 30]),
            "hot_after": random.choice([0, 3, 99]),
            "pile_order": random.choice(["shuffled", "rising"]),
            "custom_rules": random_custom_rules(VOCABULARY, random, TOPICS),
        }

    def setup(self, players, rules, random):
        def content(name, size):
            return (CardSet(name, tuple(random_card(f"{name}{n}", random) for n in range(size))),)

        is_uneven = rules.allow_uneven and len(players) > 2
        groups = (content("a", 6), content("b", 3)) if is_uneven else (content("a", 6),)
        starter = random.choice(players).seat
        return Setup(players=tuple(players), rules=rules, content=groups, starter=starter)

    def player(self, seat, random):
        sex = random.choice(["female", "male", "unspecified"])
        return Player(seat, sex, "Breakfast", random_limits(random))

    def weight(self, offer):
        return WEIGHTS.get(offer["type"], 1)

    def optional_fields(self, action, offer, view, random):
        labels = offer.get("optional", {}).get("bonuses")
        return {"bonuses": random.sample(labels, random.randint(0, len(labels)))} if labels else {}

    def disturb(self, state, random, now):
        guest = f"guest{random.randrange(3)}"
        seat = random.choice(state.members).seat
        on_table = ENGINE.table_card(state)
        return random.choice(
            [
                ENGINE.set_limits(state, seat, random_limits(random), now),
                ENGINE.set_absent(state, frozenset(random.sample(range(6), 2)), now),
                ENGINE.open_hot_piles(state),
                ENGINE.add_card(state, random_card(guest, random)),
                ENGINE.withdraw_card(state, on_table.id if on_table else guest, now),
            ]
        )

    def check_conserved(self, first, state):
        """Every copy is in a pile, on the table or on the sheet, unless it was withdrawn."""
        before, after = copies(first), copies(state)
        withdrawn = {line.position for line in state.sheet if line.outcome == "withdrawn"}
        for position in set(before) - withdrawn:
            assert after.count(position) == before.count(position)
        assert all(after.count(position) <= len(state.piles) for position in after)
        for index, team in enumerate(state.teams):
            assert team.score == sum(line.points[index] for line in state.sheet)
        check_terms_add_up(state)

    def reshuffle(self, state, seat, random):
        """Other piles, another seed, and other limits for everybody else."""
        members = tuple(
            member if member.seat == seat else replace(member, limits=random_limits(random))
            for member in state.members
        )
        piles = tuple(Piles(each.cold[::-1], each.hot[::-1]) for each in state.piles)
        twin = replace(state, members=members, piles=piles, seed=random.randrange(99))
        # A draw that found nothing for a couple is a draw that differs, and may be seen to.
        return twin if state.turn and state.turn.nothing_suited else watch(twin, 0)


def check_terms_add_up(state):
    for line in state.sheet:
        if line.outcome != "correction":
            total = sum(term.points for term in line.terms)
            assert total in line.points
            assert set(line.points) <= {0, total}
            assert not line.terms or line.outcome in ("done", "forfeit", "refused", "declined")
    if state.turn is None:
        return
    view = ENGINE.view(state, None)
    card, kinds = view["card"], ("reward", "penalty", "rule")
    assert 0 <= card["penalty"] <= card["refusal"] <= 1000
    assert 0 <= card["reward"] <= 1000
    assert card["clothes"] <= state.written_card.clothes
    figure = -card["penalty"] if view["forfeit"] else card["reward"]
    assert sum(term["points"] for term in view["terms"] if term["kind"] in kinds) == figure
    named = {term["label"] for term in view["terms"] if term["kind"] == "rule"}
    assert named <= set(view["rules_in_force"])


def copies(state):
    held = [position for piles in state.piles for position in piles.cold + piles.hot]
    drawn = [line.position for line in state.sheet if line.position is not None]
    return held + drawn + ([state.turn.position] if state.turn else [])


SUBJECT = Spicify()
