"""One change made to many cards of a draft."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from msgspec.structs import replace

from decks import access
from decks.access import Actor
from decks.cards import check_card, check_set_name, with_points
from decks.models import Deck, DraftSet
from decks.services import bulk
from decks.services.bulk import Seen
from decks.services.drafts import set_name_for
from decks.services.planning import Plan, check_size, heats_with
from decks.services.reading import Row, draft_rows
from games.content import (
    DEFAULT_REWARD,
    STANDARD_REWARDS,
    Card,
    Heat,
    standard_penalty,
    standard_refusal,
)


@dataclass(frozen=True, kw_only=True)
class Adjustment:
    """Whatever is left empty stays as it is."""

    heat: Heat | None = None
    set_name: str = ""
    add_topics: tuple[str, ...] = ()
    remove_topics: tuple[str, ...] = ()
    reviewed: bool | None = None
    reward: int | None = None
    add_reward: int = 0
    standard_losses: bool = False

    def applied_to(self, card: Card) -> Card:
        topics = dict.fromkeys([*card.topics, *self.add_topics])
        reward = (card.reward if self.reward is None else self.reward) + self.add_reward
        card = replace(
            with_points(card, reward),
            heat=self.heat or card.heat,
            topics=tuple(topic for topic in topics if topic not in self.remove_topics),
            reviewed=card.reviewed if self.reviewed is None else self.reviewed,
        )
        return _with_standard_losses(card) if self.standard_losses else card

    def __str__(self) -> str:
        changes = [item for item in vars(self).items() if item not in vars(Adjustment()).items()]
        return ", ".join(f"{name.replace('_', ' ')}: {value}" for name, value in changes)


def _with_standard_losses(card: Card) -> Card:
    refusal = standard_refusal(card.heat, card.reward)
    return replace(card, refusal=refusal, penalty=standard_penalty(refusal))


def adjust_cards(
    *, user: Actor, deck: Deck, pks: Collection[int], adjustment: Adjustment, seen: Seen = None
) -> int:
    """A card that changes heat moves to a set of that heat. Answers how many cards changed."""
    access.require_editor(user, deck)
    if adjustment.set_name:
        check_set_name(adjustment.set_name)
    chosen = set(pks)
    home = set_name_for(deck, adjustment.heat) if adjustment.heat else ""

    def adjusted(row: Row) -> tuple[Row, str, Card]:
        card = adjustment.applied_to(row.card)
        stays = card.heat == row.card.heat
        return row, adjustment.set_name or (row.set_name if stays else home), card

    def changes(rows: list[Row]) -> list[tuple[Row, str, Card]]:
        return [adjusted(row) for row in rows if row.pk in chosen]

    return _rewrite(user, deck, changes, "deck.bulk_edit", str(adjustment), seen)


def spread_points(*, user: Actor, card_set: DraftSet, seen: Seen = None) -> int:
    """Give the set the standard points, keeping its cards' order from easiest to most daring."""
    access.require_editor(user, card_set.deck)

    def changes(rows: list[Row]) -> list[tuple[Row, str, Card]]:
        ranked = [row for row in rows if row.set_name == card_set.name]
        ranked.sort(key=lambda row: row.card.reward)
        return [
            (row, row.set_name, _with_standard_reward(row.card, rank, len(ranked)))
            for rank, row in enumerate(ranked)
        ]

    return _rewrite(user, card_set.deck, changes, "set.spread_points", str(card_set), seen)


def _with_standard_reward(card: Card, rank: int, count: int) -> Card:
    # Rounding away from the middle both ways gives sets of one size the same total.
    reach = len(STANDARD_REWARDS[card.heat]) // 2
    offset = round(reach * (2 * rank - count + 1) / max(count - 1, 1))
    return _with_standard_losses(replace(card, reward=DEFAULT_REWARD[card.heat] + offset))


def _rewrite(
    user: Actor,
    deck: Deck,
    changes: Callable[[list[Row]], list[tuple[Row, str, Card]]],
    action: str,
    reason: str,
    seen: Seen,
) -> int:
    def make_plan() -> Plan:
        wanted = changes(draft_rows(deck))
        plan = Plan(heats_with(deck.set_heats(), [(name, card) for _, name, card in wanted]))
        check_size(0, len(plan.heats))
        for row, name, card in wanted:
            check_card(card, where=f"“{card.text[:40]}”, ")
            plan.put(row, row.position, name, card)
        return plan

    return bulk.carry_out(user, deck, make_plan, action, reason, seen)["changed"]


def delete_cards(*, user: Actor, deck: Deck, pks: Collection[int], seen: Seen = None) -> int:
    access.require_editor(user, deck)
    chosen = set(pks)

    def make_plan() -> Plan:
        return Plan(deck.set_heats(), removed=[row for row in draft_rows(deck) if row.pk in chosen])

    return bulk.carry_out(user, deck, make_plan, "deck.bulk_delete", "", seen)["removed"]
