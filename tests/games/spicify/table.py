"""A Spicify table that a test can set out and play in a few words."""

from itertools import count

import pytest

from games.content import Card, CardSet, Limits
from games.engine import Player, Setup
from games.refusals import Refusal
from games.spicify.engine import SpicifyEngine

ENGINE = SpicifyEngine()
SEXES = {"f": "female", "m": "male", "?": "unspecified"}
_numbers = count()


def card(**fields):
    number = next(_numbers)
    words = {"id": f"id-{number}", "text": f"Dare {number}", "penalty_text": f"Truth {number}"}
    points = {"heat": "cold", "reward": 11, "refusal": 6, "penalty": 3, "reviewed": True}
    return Card(**(words | points | fields))


def cards(number=3, **fields):
    return [card(**fields) for _ in range(number)]


class Table:
    """Even seats play odd seats, and seat 0 draws first. `sexes` has a letter for each seat."""

    def __init__(self, deck=None, *, sexes="????", other_deck=None, limits=None, seed=1, **options):
        seats = range(len(sexes))
        decks = [cards() if deck is None else deck, *([other_deck] if other_deck else [])]
        setup = Setup(
            players=tuple(
                Player(s, SEXES[sexes[s]], f"Prize {s}", Limits(**(limits or {}).get(s, {})))
                for s in seats
            ),
            content=tuple((CardSet("set", tuple(each)),) for each in decks),
            teams=options.pop("teams", (tuple(seats[0::2]), tuple(seats[1::2]))),
            starter=options.pop("starter", None),
            first_moment=options.pop("first_moment", 0),
            rules=ENGINE.rules_model.parse(options),
        )
        self.now = 100.0
        self.state = ENGINE.start(setup, seed, self.now)

    def view(self, seat=None):
        return ENGINE.view(self.state, seat)

    def offers(self, seat):
        return {offer["type"]: offer for offer in ENGINE.offers(self.state, seat)}

    def choices(self, seat, kind):
        [values] = self.offers(seat)[kind]["choices"].values()
        return values

    def send(self, seat, action):
        self.state = ENGINE.apply(self.state, seat, action, self.now)
        return self

    def do(self, seat, kind, **fields):
        return self.send(seat, {"type": kind, "at": self.offers(seat)[kind]["at"], **fields})

    def refusal(self, seat, kind, **fields):
        with pytest.raises(Refusal) as refused:
            self.send(seat, {"type": kind, "at": self.state.moment, **fields})
        return refused.value

    def draw(self, heat=None):
        return self.do(self.drawer, "draw", heat=heat or self.choices(self.drawer, "draw")[0])

    def accept(self, **fields):
        return self.draw().do(self.drawer, "accept", **fields)

    def ask(self, partner, **fields):
        return self.accept(**fields).do(self.drawer, "pick", partner=partner)

    def pass_turns(self, number):
        """Veto that many cards, and tell who drew them."""
        drawers = []
        for _ in range(number):
            drawers.append(self.drawer)
            self.draw().do(self.drawer, "veto")
        return drawers

    def wait(self):
        """Let the next deadline pass, and tell how long that took."""
        before, self.now = self.now, self.deadline
        self.state = ENGINE.expire(self.state, self.now)
        return self.now - before

    def call(self, method, *arguments):
        self.state = getattr(ENGINE, method)(self.state, *arguments)
        return self

    def limit(self, seat, **limits):
        return self.call("set_limits", seat, Limits(**limits), self.now)

    def leave(self, seat):
        return self.call("leave", seat, self.now)

    def arrive(self, seat):
        return self.call("join", Player(seat), self.now)

    def seen_by(self, seat):
        """All that the engine gives to a snapshot for this seat."""
        state = self.state
        public = ENGINE.awaited(state), ENGINE.must_be_connected(state), self.clock, self.result
        return self.view(seat), ENGINE.offers(state, seat), public

    phase = property(lambda self: self.view()["phase"])
    drawer = property(lambda self: self.view()["drawer"])
    partner = property(lambda self: self.view()["partner"])
    teams = property(lambda self: [team["seats"] for team in self.view()["teams"]])
    scores = property(lambda self: [team["score"] for team in self.view()["teams"]])
    piles = property(lambda self: [team["piles"] for team in self.view()["teams"]])
    outcome = property(lambda self: self.state.sheet[-1].outcome)
    awaited = property(lambda self: ENGINE.awaited(self.state))
    clock = property(lambda self: ENGINE.clock(self.state))
    deadline = property(lambda self: ENGINE.deadline(self.state))
    result = property(lambda self: ENGINE.result(self.state))


def couple(deck=None, **options):
    return Table(deck, **({"sexes": "??"} | options))


def partner_table(**options):
    return Table(cards(partner="either"), **options)


# How to reach each phase from a fresh `partner_table`, with seat 0 drawing and seat 1 asked.
REACH = {
    "draw": lambda table: table,
    "decide": lambda table: table.draw(),
    "pick": lambda table: table.accept(),
    "ask": lambda table: table.ask(1),
    "fallback": lambda table: table.ask(1).do(1, "decline"),
    "perform": lambda table: table.ask(1).do(1, "join"),
}
CARD_PHASES = [phase for phase in REACH if phase != "draw"]
