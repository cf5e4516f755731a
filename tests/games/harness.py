"""Seeded random play for every game that has a folder here.

A game plugs in with `tests/games/GAME/random_play.py`, which defines `SUBJECT`.
After a deliberate change of rules, `python -m tests.games.harness` records the playthroughs anew.
"""

import json
from abc import ABC, abstractmethod
from contextlib import suppress
from importlib import import_module
from itertools import product
from pathlib import Path
from random import Random

from games.engine import Player, Setup
from games.refusals import Refusal
from games.storage import dump, load

MAX_STEPS = 5000
MAX_ACTIONS_PER_OFFER = 12
GAMES = sorted(path.parent.name for path in Path(__file__).parent.glob("*/random_play.py"))


class Subject(ABC):
    """What the harness needs to know about one game."""

    engine = None
    player_counts = ()
    # House rules that each get games of their own, such as every pair of variants.
    rule_sets = ({},)
    interruptions = ("leave", "join", "skip", "pause", "correct", "disturb")

    def players_near(self, wanted):
        """A number of players that the game takes."""
        return min(self.player_counts, key=lambda count: (abs(count - wanted), -count))

    @abstractmethod
    def random_rules(self, random):
        """Options that `rules_model` accepts."""

    def setup(self, players, rules, random):
        return Setup(players=tuple(players), rules=rules)

    def player(self, seat, random):
        return Player(seat)

    def weight(self, offer):
        """How likely the offer is to be taken, so that games reach their rarer corners."""
        return 1

    def optional_fields(self, action, offer, view, random):
        return {}

    def disturb(self, state, random, now):
        """Something from outside that only this game knows, such as a change of limits."""
        return state

    @abstractmethod
    def check_conserved(self, first, state):
        """Assert that no card has appeared or vanished since the first state."""

    @abstractmethod
    def reshuffle(self, state, seat, random):
        """The same game, but for everything that `seat` (None: a watcher) cannot know."""


def random_custom_rules(vocabulary, random, topics=()):
    def condition():
        name, fact = random.choice(list(vocabulary.facts.items()))
        if fact.kind != "number":
            return {"fact": name, "is": "equal", "value": random.choice([*fact.choices] or topics)}
        value = random.randint(max(fact.lowest, -12), min(fact.highest, 12))
        return {"fact": name, "is": random.choice(["equal", "at_least", "at_most"]), "value": value}

    def effect():
        name, do = random.choice(list(vocabulary.operations.items()))
        small = random.randint(0, 10) / 2 if do.in_halves else random.randint(max(do.lowest, -9), 9)
        value = random.choice([small, small, small, do.lowest, do.highest])
        return {"on": random.choice(list(vocabulary.targets)), "do": name, "value": value}

    def conditions():
        return [condition() for _ in range(random.choice([0, 1, 1, 2, 4]))]

    count = random.choice([0, 3, 8, 20])
    return [{"name": f"Rule {n}", "when": conditions(), "then": effect()} for n in range(count)]


def subject_for(game):
    return import_module(f"tests.games.{game}.random_play").SUBJECT


class Playthrough:
    """One game of random moves. `chaos` is the chance of an interruption at each step."""

    def __init__(self, subject, players, options, seed, chaos=0.0):
        self.subject, self.engine, self.chaos = subject, subject.engine, chaos
        self.random, self.probe, self.now = Random(seed), Random(seed + 1), 0.0
        self.seats = self.random.sample(range(players + 2), players)
        self.gone = []
        seated = [subject.player(seat, self.random) for seat in self.seats]
        setup = subject.setup(seated, self.engine.rules_model.parse(options), self.random)
        self.first = self.state = self.engine.start(setup, seed, self.now)

    def steps(self):
        """Play to the end, and yield a description of each step once it is made."""
        for _ in range(MAX_STEPS):
            if self.engine.result(self.state):
                return
            self.check_not_stalled()
            self.now += self.random.random() / 10
            yield self._interrupt() if self.random.random() < self.chaos else self._advance()
        raise AssertionError("The game does not end.")

    def offers(self):
        return [(s, offer) for s in self.seats for offer in self.engine.offers(self.state, s)]

    def _advance(self):
        offers, deadline = self.offers(), self.engine.deadline(self.state)
        if deadline is not None and (
            deadline <= self.now or not offers or self.random.random() < 0.1
        ):
            return self._expire(deadline)
        [(seat, offer)] = self.random.choices(offers, [self.subject.weight(o) for _, o in offers])
        values = [self.random.choice(choices) for choices in offer.get("choices", {}).values()]
        action = self._action(seat, offer, values, self.random)
        self.state = self.engine.apply(self.state, seat, action, self.now)
        return f"seat {seat}: {json.dumps(action)}"

    def _action(self, seat, offer, values, random):
        chosen = dict(zip(offer.get("choices", {}), values, strict=True))
        action = {"type": offer["type"], "at": offer["at"], **chosen}
        view = self.engine.view(self.state, seat) if "optional" in offer else None
        return action | self.subject.optional_fields(action, offer, view, random)

    def _expire(self, deadline):
        self.now = max(self.now, deadline)
        self.state = self.engine.expire(self.state, self.now)
        assert self.engine.deadline(self.state) != deadline, "The deadline fires for ever."
        if self.engine.is_stalled(self.state):
            self._pause()
        return "time runs out"

    def _interrupt(self):
        interruption = getattr(self, f"_{self.random.choice(self.subject.interruptions)}")
        interruption()
        return interruption.__name__

    def _leave(self):
        seat = self.random.choice(self.seats)
        self.state = self.engine.leave(self.state, seat, self.now)
        if not self.engine.bots:
            self.seats.remove(seat)
            self.gone.append(seat)
            assert seat not in self.engine.awaited(self.state)

    def _join(self):
        seat = self.random.choice([*self.gone, max(self.seats + self.gone) + 1])
        with suppress(Refusal):
            player = self.subject.player(seat, self.random)
            self.state = self.engine.join(self.state, player, self.now)
            self.seats.append(seat)
            self.gone = [other for other in self.gone if other != seat]

    def _skip(self):
        if awaited := self.engine.awaited(self.state):
            self.state = self.engine.skip(self.state, self.random.choice(awaited), self.now)

    def _pause(self):
        deadline = self.engine.deadline(self.state)
        self.now += 64
        self.state = self.engine.postpone(self.state, 64)
        assert deadline is None or self.engine.deadline(self.state) == deadline + 64

    def _correct(self):
        before = self.engine.scores(self.state)
        seat = self.random.choice([seat for seat in self.seats if seat in before])
        self.state = self.engine.correct_score(self.state, seat, -2)
        assert self.engine.scores(self.state)[seat] == before[seat] - 2

    def _disturb(self):
        self.state = self.subject.disturb(self.state, self.random, self.now)

    def check_not_stalled(self):
        awaited = self.engine.awaited(self.state)
        can_act = any(self.engine.offers(self.state, seat) for seat in awaited)
        assert set(awaited) <= set(self.seats), "The game waits for somebody who has gone."
        assert can_act or self.engine.deadline(self.state) is not None, "The game has stalled."

    def check_all(self):
        self.subject.check_conserved(self.first, self.state)
        self.check_survives_storage()
        self.check_offers_are_accepted()
        for seat in (None, self.probe.choice(self.seats or [None])):
            self.check_secrets_are_kept(seat)

    def check_survives_storage(self):
        assert load(dump(self.state), self.engine.state_type) == self.state

    def check_offers_are_accepted(self):
        assert not self.engine.offers(self.state, None)
        for seat, offer in self.offers():
            every = list(product(*offer.get("choices", {}).values()))
            assert every, f"{offer} leaves nothing to choose."
            for values in self.probe.sample(every, min(len(every), MAX_ACTIONS_PER_OFFER)):
                action = self._action(seat, offer, values, self.probe)
                self.engine.apply(self.state, seat, action, self.now)

    def check_secrets_are_kept(self, seat):
        twin = self.subject.reshuffle(self.state, seat, self.probe)
        assert self._seen_by(twin, seat) == self._seen_by(self.state, seat)
        public, private = self.engine.public_view(twin), self.engine.private_view(twin, seat)
        assert not public.keys() & private.keys()

    def _seen_by(self, state, seat):
        engine = self.engine
        public = engine.awaited(state), engine.clock(state), engine.result(state)
        remembered = engine.bot_view(state, seat), engine.story(state, seat, frozenset())
        return dump([engine.view(state, seat), engine.offers(state, seat), *public, *remembered])

    def check_result(self):
        result, scores = self.engine.result(self.state), self.engine.scores(self.state)
        assert result["scores"] == [{"seat": s, "points": scores[s]} for s in sorted(scores)]
        assert set(result["winners"]) <= set(scores)
        assert self.offers() == []
        assert (self.engine.awaited(self.state), self.engine.deadline(self.state)) == ((), None)


def playthrough_path(game):
    return Path(__file__).parent / game / "playthrough.txt"


def record(game):
    """A game under the default rules, and one under the last rule set, as lines of text."""
    subject, lines = subject_for(game), []
    players = subject.players_near(3)
    for options in ({}, subject.rule_sets[-1]):
        play = Playthrough(subject, players, options, seed=7)
        engine = play.engine
        lines.append(f"rules: {json.dumps(options)}")
        lines += [f"{step} -> {[*engine.scores(play.state).values()]}" for step in play.steps()]
        lines.append("{reason}: won by {winners}".format(**engine.result(play.state)))
    return lines


if __name__ == "__main__":
    for name in GAMES:
        playthrough_path(name).write_text("\n".join(record(name)) + "\n")
