"""Setting up a game."""

from random import Random

from games.engine import Setup
from games.refusals import Refusal
from games.spicy import history
from games.spicy.cards import full_deck
from games.spicy.rules import CARDS_UNDER_END, SpicyRules
from games.spicy.scoring import with_course_marked
from games.spicy.state import Seat, State
from games.spicy.variants import VARIANTS


def deal(setup: Setup[SpicyRules], seed: int, now: float) -> State:
    rules, seats = setup.rules, [player.seat for player in setup.players]
    _check_table(rules, seats, setup.starter)
    random = Random(seed)
    deck = full_deck(rules.copies, rules.wilds)
    random.shuffle(deck)
    players = tuple(Seat(seat, tuple(deck.pop() for _ in range(rules.hand_size))) for seat in seats)
    pile = tuple(deck[rules.under_end(len(seats)) :])
    state = State(
        rules=rules,
        variants=tuple(random.choice([*VARIANTS]) if v == "random" else v for v in rules.variants),
        players=players,
        pile=pile,
        pile_at_start=len(pile),
        turn=random.choice(seats) if setup.starter is None else setup.starter,
        moment=setup.first_moment,
        history=history.of_deal(player.hand for player in players),
    )
    return with_course_marked(state).entering("turn", now)


def _check_table(rules: SpicyRules, seats: list[int], starter: int | None) -> None:
    if len(seats) not in CARDS_UNDER_END:
        code = "too_few_players" if len(seats) < min(CARDS_UNDER_END) else "too_many_players"
        raise Refusal(code, "Spicy needs 2 to 6 players.")
    if starter is not None and starter not in seats:
        raise Refusal("unknown_starter", "The starter must be one of the players.")
    if rules.drawable(len(seats)) < 1:
        why = rules.why_not_dealable(len(seats))
        raise Refusal("cannot_deal", why.template, **why.values)
