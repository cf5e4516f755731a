"""A game of Spicy set out card by card, so that a test reads like the rule."""

from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from games.engine import Player, Setup
from games.refusals import Refusal
from games.spicy.engine import SpicyEngine
from games.spicy.rules import SpicyRules
from games.spicy.state import Seat, Top

ENGINE = SpicyEngine()
ANA, BO, CY = 0, 1, 2
ANY_HAND = "pepper-8 pepper-9 pepper-10"
DRAWN = "wasabi-10"


def start(players=3, seed=1, starter=ANA, **rules):
    seats = tuple(Player(seat) for seat in range(players))
    setup = Setup(players=seats, rules=SpicyRules.parse(rules), starter=starter)
    return ENGINE.start(setup, seed, 0)


class Table:
    """Ana is to play. `top` is Cy's claim on a stack of `stack`, and is true unless `card` says."""

    def __init__(self, ana=ANY_HAND, bo=ANY_HAND, cy=ANY_HAND, *, pile=40, **options):
        top, card = options.pop("top", None), options.pop("card", None)
        stack, trophies = options.pop("stack", 1), options.pop("trophies", (0, 0, 0))
        self.now = 0
        self.state = replace(
            start(**{"challenge_seconds": 0} | options),
            players=tuple(
                Seat(seat, tuple(hand.split()), trophies=trophies[seat])
                for seat, hand in enumerate((ana, bo, cy))
            ),
            pile=(DRAWN,) * pile,
            top=Top(CY, card or top, top, at=0) if top else None,
            stack=stack if top else 0,
        )

    def act(self, seat, kind, **fields):
        answers_play = kind in ("challenge", "allow", "copy") and self.state.top
        at = self.state.top.at if answers_play else self.state.moment
        self.state = ENGINE.apply(self.state, seat, {"type": kind, "at": at} | fields, self.now)

    def play(self, seat, card, claim=None, **fields):
        self.act(seat, "play", card=card, claim=claim or card, **fields)

    def challenge(self, seat, trait):
        self.act(seat, "challenge", trait=trait)

    def allow(self, *seats):
        for seat in seats:
            self.act(seat, "allow")

    def wait(self, seconds):
        self.now += seconds
        self.state = ENGINE.expire(self.state, self.now)

    def offers(self, seat):
        return {offer["type"]: offer for offer in ENGINE.offers(self.state, seat)}

    def hand(self, seat):
        return ENGINE.view(self.state, seat)["hand"]

    def each(self, field):
        return [player[field] for player in self.view["players"]]

    @property
    def view(self):
        return ENGINE.view(self.state, None)

    @property
    def claims(self):
        return " ".join(self.offers(self.view["turn"])["play"]["choices"]["claim"])

    @property
    def result(self):
        return ENGINE.result(self.state)


@contextmanager
def refused(code, status=409):
    with pytest.raises(Refusal) as caught:
        yield
    assert (caught.value.code, caught.value.status) == (code, status)
