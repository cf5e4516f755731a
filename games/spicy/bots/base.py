"""What every bot knows, and the order in which it thinks."""

from abc import ABC, abstractmethod
from collections import Counter
from functools import cached_property
from random import Random
from typing import Any

from games.engine import Json, Offer
from games.spicy.bots.tempers import EVEN, Temper
from games.spicy.cards import CLAIMS, WILD_NUMBER, WILD_SPICE
from games.spicy.variants import rulebook_for


class BaseBot(ABC):
    """One decision. A bot keeps nothing between two: the view holds all that it remembers."""

    def __init__(
        self, seat: int, view: Json, offers: list[Offer], random: Random, temper: Temper = EVEN
    ) -> None:
        self.view, self.random, self.temper = view, random, temper
        self.hand: list[str] = view["hand"]
        self.offers = {offer["type"]: offer for offer in offers}
        self.players: dict[int, Json] = {player["seat"]: player for player in view["players"]}
        self.me = self.players[seat]
        self.rulebook = rulebook_for(tuple(view["variants"]), view["deck"]["reversed"])

    @classmethod
    def decide(
        cls, seat: int, view: Json, offers: list[Offer], random: Random, temper: Temper = EVEN
    ) -> Json | None:
        if not offers:
            return None
        bot = cls(seat, view, offers, random, temper)
        return bot._react() or bot._take_turn() or bot._action("allow")

    @abstractmethod
    def trait_to_challenge(self, claim: str, traits: list[str]) -> str | None: ...

    @abstractmethod
    def wants_to_copy(self) -> bool:
        """Asked only with the very card in hand."""

    @abstractmethod
    def choose_play(self, claims: list[str]) -> tuple[str, str] | None:
        """A card and its claim, or None to pass."""

    def choose_extras(self, card: str, most: int) -> list[str]:
        return []

    def habit(self, player: Json, name: str) -> Any:
        """One of `story.habits`, or None in a view that comes without them."""
        return self.view["habits"][player["seat"]][name] if "habits" in self.view else None

    @cached_property
    def unseen(self) -> Counter[str]:
        """How many of each card this seat has neither held nor been shown."""
        deck = self.view["deck"]
        counts = Counter(dict.fromkeys(CLAIMS, deck["copies"]))
        counts[WILD_SPICE] = counts[WILD_NUMBER] = deck["wilds"]
        counts.subtract([*self.hand, *self.view["played"], *self.view["shown"]])
        return counts

    @cached_property
    def hunch(self) -> Random:
        """The same each time a bot is asked about one play, so it does not change its mind."""
        return Random(f"{self.offers['challenge']['at']} {self.hand}")

    def _react(self) -> Json | None:
        if "challenge" not in self.offers or self.view["log"][-1]["type"] == "pass":
            return None
        claim = self.view["top"]["claim"]
        if trait := self.trait_to_challenge(claim, self.offers["challenge"]["choices"]["trait"]):
            return self._action("challenge", trait=trait)
        if "copy" in self.offers and claim in self.hand and self.wants_to_copy():
            return self._action("copy", card=claim, **self._optional_fields("copy", claim, claim))
        return None

    def _take_turn(self) -> Json | None:
        if "play" not in self.offers:
            return None
        if choice := self.choose_play(self.offers["play"]["choices"]["claim"]):
            card, claim = choice
            fields = self._optional_fields("play", card, claim)
            return self._action("play", card=card, claim=claim, **fields)
        return self._action("pass")

    def _optional_fields(self, kind: str, card: str, claim: str) -> Json:
        optional = self.offers[kind].get("optional", {})
        if "extras" in optional and claim in optional["extras"]["claims"]:
            return {"extras": self.choose_extras(card, optional["extras"]["max"])}
        return {"announce": True} if "announce" in optional else {}

    def _action(self, kind: str, **fields: object) -> Json | None:
        offer = self.offers.get(kind)
        return {"type": kind, "at": offer["at"], **fields} if offer else None
