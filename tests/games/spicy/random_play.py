from collections import Counter
from itertools import combinations

from msgspec.structs import replace

from games.spicy.cards import full_deck, without
from games.spicy.history import records, spelt
from games.spicy.variants import VARIANTS
from games.spicy.vocabulary import VOCABULARY
from tests.games.harness import Subject, random_custom_rules
from tests.games.spicy.table import ENGINE

# Mostly plays, or no hand would ever get down to its last card.
WEIGHTS = {"play": 24, "allow": 12, "copy": 2}


class Spicy(Subject):
    engine = ENGINE
    player_counts = (2, 3, 4, 5, 6)
    rule_sets = tuple(
        {"variants": list(variants)} for size in (1, 2) for variants in combinations(VARIANTS, size)
    )

    def random_rules(self, random):
        return random.choice([*self.rule_sets, {}, {"variants": "random"}]) | {
            "challenge_seconds": random.choice([0, 3]),
            "last_card_seconds": random.choice([0, 10]),
            "turn_seconds": random.choice([0, 0.25, 30]),
            "announce_last_card": random.random() < 0.5,
            "reversed_wilds": random.random() < 0.5,
            "hand_size": random.randint(1, 8),
            "copies": random.randint(3, 4),
            "wilds": random.randint(0, 9),
            "trophy_points": random.randint(0, 20),
            "cards_under_end": random.choice([None, 0, 40]),
            "custom_rules": random_custom_rules(VOCABULARY, random),
        }

    def weight(self, offer):
        return WEIGHTS.get(offer["type"], 1)

    def optional_fields(self, action, offer, view, random):
        optional = offer.get("optional", {})
        if "announce" in optional:
            return {"announce": action["type"] == "copy" or random.random() < 0.8}
        extras = optional.get("extras")
        if not extras or action.get("claim", extras["claims"][0]) not in extras["claims"]:
            return {}
        spare = without(view["hand"], [action["card"]])
        return {"extras": random.sample(spare, random.randint(0, extras["max"]))}

    def check_conserved(self, first, state):
        assert dealt_cards(state) == dealt_cards(first)
        assert dealt_cards(state) <= Counter(full_deck(state.rules.copies, state.rules.wilds))
        laid = sum(len(player.played) for player in state.players) + len(state.shown)
        assert laid == state.stack + sum(player.won for player in state.players)
        result = ENGINE.result(ENGINE.end(state, "ended_by_host"))
        for line in result["breakdown"]:
            assert sum(term["points"] for term in line.pop("rule_terms", [])) == line.get(
                "rules", 0
            )
        totals = {line.pop("seat"): sum(line.values()) for line in result["breakdown"]}
        assert totals == ENGINE.scores(state)

    def reshuffle(self, state, seat, random):
        unseen = full_deck(state.rules.copies, state.rules.wilds)
        random.shuffle(unseen)

        def swap(cards):
            return tuple(unseen.pop() for _ in cards)

        players = tuple(
            p if p.seat == seat else replace(p, hand=swap(p.hand), played=swap(p.played))
            for p in state.players
        )
        top = state.top
        if top and top.seat != seat:
            top = replace(top, card=random.choice(full_deck(1, 1)))
        history = rewritten(state, {seat}, {seat}, random)
        return replace(state, players=players, pile=swap(state.pile), top=top, history=history)


def rewritten(state, known_hands, known_plays, random):
    """The history with other cards, but for these seats' own and for those turned over."""
    deck, lines, is_challenged = full_deck(1, 1), [], False
    for kind, place, rest in reversed([*records(state.history)]):
        seat, known = state.players[place].seat, len(rest)
        if kind in "dpc" and seat not in known_hands:
            known = 0 if kind == "d" else 1 + (is_challenged or seat in known_plays)
        is_challenged = kind == "x" or (is_challenged and kind not in "pc")
        others = spelt(random.choices(deck, k=len(rest) - known))
        lines.append(f"{kind}{place}{rest[:known]}{others}")
    return " ".join(reversed(lines))


def dealt_cards(state):
    held = [card for player in state.players for card in player.hand + player.played]
    return Counter([*held, *state.pile, *state.shown])


SUBJECT = Spicy()
