"""Random parties under every shipped preset, held to the consent rules.

The oracle knows the cards as written, the rules and limits as chosen, and what snapshots show.
It uses none of the engine's own judgements.
"""

import json
from collections import Counter
from random import Random

import pytest
from msgspec.structs import asdict

from decks.shipped_presets import shipped_rules
from games.content import Card, CardSet
from hotseat.challenges import guest_cards
from hotseat.challenges.limits import set_limits
from hotseat.rooms.snapshots import Snapshots
from hotseat.rooms.state import with_member
from hotseat.rooms.transitions import flow, hosting, lobby
from tests.rooms.table import Table

PRESETS = shipped_rules("spicify")
TOPICS = ("blindfold", "performing", "touch", "undressing")
GAMES = 100
WEIGHTS = {"veto": 0.1, "accept": 6, "pick": 4, "join": 2}


def some(random, items, most):
    return random.sample(items, random.randint(0, most))


def random_card(name, random):
    return Card(
        id=name,
        text=name,
        heat=random.choice(["cold", "cold", "hot"]),
        reward=9,
        refusal=5,
        penalty=2,
        partner=random.choice(["none", "either", "either", "opposite"]),
        pick=random.choice(["choice", "random"]),
        clothes=random.choice([0, 0, 0, 1, 2, 3, 4]),
        topics=tuple(some(random, TOPICS, 1)),
        reviewed=random.random() < 0.9,
    )


def random_rules(preset, random):
    bonuses = [
        {"label": label, "points": 2, "involves": random.choice([None, some(random, TOPICS, 2)])}
        for label in "ABC"
    ]
    switches = ("modifiers", "clothing_adjustment", "ignore_sex", "free_refusal")
    options = {name: random.random() < 0.7 for name in switches} | {
        "bonuses": bonuses,
        "max_clothes": random.randint(0, 4),
        "leave_out_topics": some(random, TOPICS, 1),
        "decision_seconds": random.choice([5, 30]),
    }
    return preset | {name: value for name, value in options.items() if random.random() < 0.4}


def random_limits(random):
    return {
        "max_heat": random.choice(["cold", "hot", "hot", "hot"]),
        "max_clothes": random.choice([0, 1, 2, 3, 4, 4]),
        "avoid_topics": tuple(some(random, TOPICS, 1)),
        "avoid_seats": tuple(some(random, range(5), 1)),
    }


def touches(topics, unwanted):
    return bool(unwanted) and (topics is None or any(topic in unwanted for topic in topics))


def topics_of(card):
    return card["topics"] if card["reviewed"] else None


class Oracle:
    """One moment of a party."""

    def __init__(self, party):
        room, self.rules, self.limits = party.room, party.rules, dict(party.limits)
        snapshots = Snapshots(room)
        self.seen = {m.seat: json.loads(snapshots.json_for(m)) for m in room.seated()}
        self.here = {each["seat"] for each in self.seen[0]["seats"] if each["presence"] == "here"}
        self.view = view = party.view
        self.scores = [team["score"] for team in view["teams"]]
        self.card = view["card"] and asdict(party.cards[view["card"]["text"]])
        self.involves = {b["label"]: b.get("involves") for b in self.rules.get("bonuses", ())}
        self.participants = {view["drawer"], view["partner"]} - {None} if self.card else set()
        self.crossed = {seat for seat in self.participants if self.asks_too_much(seat)}
        if self.card and view["couple"]:
            needs_both = self.card["partner"] != "none"
            self.crossed |= {
                seat
                for seat in (0, 1)
                if self.dislikes_card(seat)
                or (needs_both and 1 - seat in self.limits[seat]["avoid_seats"])
            }

    def dislikes_card(self, seat):
        limits, card = self.limits[seat], self.card
        return (
            card["clothes"] > limits["max_clothes"]
            or (card["heat"] == "hot" and limits["max_heat"] == "cold")
            or touches(topics_of(card), limits["avoid_topics"])
        )

    def dislikes_bonus(self, seat, label):
        return touches(self.involves[label], self.limits[seat]["avoid_topics"])

    def most_garments(self, seat):
        lower = min(self.limits[seat]["max_clothes"], self.rules.get("max_clothes", 4))
        if lower < 4:
            return len(range(self.card["clothes"], lower))
        return 0 if self.card["clothes"] == 4 else 5

    def asks_too_much(self, seat):
        terms = self.view["terms"]
        return (
            self.dislikes_card(seat)
            or any(
                other in self.limits[seat]["avoid_seats"] for other in self.participants - {seat}
            )
            or any(self.dislikes_bonus(seat, term["label"]) for term in terms if "label" in term)
            or any(t["count"] > self.most_garments(seat) for t in terms if t.get("seat") == seat)
        )

    def check_offers(self):
        if not self.card:
            return
        assert not touches(topics_of(self.card), self.rules.get("leave_out_topics"))
        for seat, snapshot in self.seen.items():
            assert snapshot["view"]["covered"] == self.dislikes_card(seat)
            assert [bonus["label"] for bonus in snapshot["view"]["bonuses"]] == list(self.involves)
            for offer in snapshot["actions"]:
                if seat in self.participants and self.asks_too_much(seat):
                    assert offer["type"] in (
                        ["veto"] if self.view["couple"] else ["veto", "decline"]
                    )
                if "garments" in offer["choices"]:
                    assert max(offer["choices"]["garments"]) == self.most_garments(seat)
                if offer["type"] == "accept":
                    fitting = [b for b in self.involves if not self.dislikes_bonus(seat, b)]
                    assert offer.get("optional", {}).get("bonuses", []) == fitting


class Party(Table):
    def __init__(self, preset, random, met):
        self.random, self.met, self.rules = random, met, random_rules(preset, random)
        players = random.choice([2, 2, 4, 5])
        super().__init__("spicify", players, **self.rules)
        self.limits = {}
        self.cards = {name: random_card(name, random) for name in "abcdefg"}
        if random.random() < 0.3:
            self.do(lambda room, now: with_member(room, room.at_seat(1), carrier=0))
        for seat in range(players):
            self.choose_limits(seat)
            self.come_or_go()
        content = ((CardSet("set", tuple(self.cards.values())),),)
        self.room = lobby.arrange(self.room, {"starter": random.randrange(players)})
        self.do(lambda room, now: lobby.start(room, content, now))

    def choose_limits(self, seat):
        self.limits[seat] = random_limits(self.random)
        changes = self.limits[seat] | {"afresh": True}
        self.do(lambda room, now: set_limits(room, room.at_seat(seat), changes, now))

    def come_or_go(self):
        name = self.random.choice([m.name for m in self.room.seated() if m.carrier is None])
        self.connect(name).connect(name, self.random.choice([True, True, False, None]))

    def play(self):
        steps = {self.answer: 10, self.pass_time: 5, self.disturb: 4, self.skip: 0.5}
        while self.room.is_running:
            if self.room.status == "paused":
                self.do(hosting.resume)
            before = Oracle(self)
            before.check_offers()
            self.check_delay(before)
            [step] = self.random.choices(list(steps), list(steps.values()))
            step(before)

    def check_delay(self, before):
        deadline, clock = self.room.engine.deadline(self.room.play), before.seen[0]["clock"]
        if before.crossed & before.here:
            assert deadline <= self.now + 6
        else:
            assert deadline == (clock and clock["ends_at"])
            self.met["an absent player's limit waits"] += bool(before.crossed)

    def news(self, before):
        last = max((event["n"] for event in before.view["log"]), default=0)
        return {e.get("outcome", e["type"]): e for e in self.view["log"] if e["n"] > last}

    def losers(self, before):
        teams = zip(self.view["teams"], before.scores, strict=True)
        return {seat for team, score in teams if team["score"] < score for seat in team["seats"]}

    def answer(self, before):
        offers = [(seat, o) for seat in sorted(before.here) for o in before.seen[seat]["actions"]]
        if not any(offer["type"] != "veto" for _, offer in offers):
            return self.pass_time(before)
        weights = [WEIGHTS.get(offer["type"], 1) for _, offer in offers]
        [(seat, offer)] = self.random.choices(offers, weights)
        kind = offer["type"]
        action = {name: self.random.choice(values) for name, values in offer["choices"].items()}
        if labels := offer.get("optional", {}).get("bonuses"):
            action["bonuses"] = some(self.random, labels, len(labels))
        news = self.act(seat, action | {"type": kind, "at": offer["at"]}).news(before)
        if losers := self.losers(before):
            assert seat in losers
            assert not before.crossed & before.here
            self.met["points are lost"] += 1
        if news.keys() & {"joined", "done"}:
            assert not before.crossed or before.here == {seat}
        is_own_veto = kind == "veto" or (kind == "accept" and before.limits[seat]["avoid_seats"])
        if "vetoed" in news and not is_own_veto:
            assert before.crossed
            assert before.here - {seat}
            self.met["an answer becomes a veto"] += 1
        return None

    def pass_time(self, before):
        timer = flow.next_timer(self.room)
        if timer is None:
            return self.come_or_go()
        self.now = max(self.now, timer.due)
        news = self.do(flow.tick).news(before)
        assert not self.losers(before)
        if "declined" in news:
            assert news["declined"]["seat"] in before.crossed & before.here
        if "vetoed" in news:
            assert before.crossed & before.here
        self.met.update(news.keys() & {"declined", "vetoed", "no_answer"})
        return None

    def skip(self, before):
        seat = self.random.choice(before.seen[0]["awaited"])
        news = self.do(lambda room, now: hosting.skip(room, seat, now)).news(before)
        assert not self.losers(before)
        assert not news.keys() & {"declined", "vetoed"}

    def disturb(self, before):
        chance = self.random.random()
        if chance < 0.5:
            self.come_or_go()
        elif chance < 0.95:
            member = self.random.choice(list(self.room.seated()))
            self.choose_limits(member.seat)
            if member.carrier is None and self.random.random() < 0.5:
                self.connect(member.name, visible=False)
        else:
            card = random_card(f"guest {len(self.cards)}", self.random)
            self.cards[card.text] = card
            self.do(lambda room, now: guest_cards.add(room, card))
        assert self.news(before).keys() <= {"card_added"}


@pytest.mark.parametrize("preset", PRESETS)
def test_limits_hold_cost_nothing_and_speak_only_for_those_who_are_here(preset, monkeypatch):
    met = Counter()
    for seed in range(GAMES):
        random = Random(f"{preset} {seed}")
        monkeypatch.setattr(lobby.secrets, "randbits", random.getrandbits)
        Party(PRESETS[preset], random, met).play()
    assert len(+met) == 6, f"The parties missed a kind of moment: {met}"
