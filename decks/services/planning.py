"""Work out what a bulk write will do, before any lock is taken."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from decks.cards import MAX_CARDS, MAX_SETS, check_card, check_set_name, placed
from decks.models import Deck
from decks.services.identity import id_after_edit, lineage, new_id, taken_down_ids
from decks.services.reading import Row, draft_rows
from decks.translating import after_edit, outdating, wordings
from decks.validation import Invalid
from games.content import Card, CardSet
from games.refusals import TooLarge


@dataclass
class Plan:
    """Rows to insert, rewrite, only renumber, and delete, and the heat of every set afterwards."""

    heats: dict[str, str]
    added: list[Row] = field(default_factory=list)
    changed: list[Row] = field(default_factory=list)
    moved: list[Row] = field(default_factory=list)
    removed: list[Row] = field(default_factory=list)
    unchanged: int = 0

    def counts(self) -> dict[str, int]:
        return {
            "added": len(self.added),
            "changed": len(self.changed),
            "removed": len(self.removed),
            "unchanged": self.unchanged,
        }

    def is_empty(self) -> bool:
        return not (self.added or self.changed or self.moved or self.removed)

    def put(self, old: Row | None, position: int, set_name: str, card: Card) -> None:
        row = Row(old.pk if old else 0, position, set_name, card)
        if old is None:
            self.added.append(row)
        elif (old.set_name, old.card) != (set_name, card):
            self.changed.append(row)
        else:
            self.unchanged += 1
            if old.position != position:
                self.moved.append(row)


def check_size(cards: int, sets: int) -> None:
    if cards > MAX_CARDS or sets > MAX_SETS:
        raise TooLarge(
            "deck_too_large",
            "A deck holds at most %(cards)s cards in %(sets)s sets.",
            cards=MAX_CARDS,
            sets=MAX_SETS,
        )


def check_sets(sets: Sequence[CardSet]) -> None:
    """Raise whatever would keep these cards out of an empty deck."""
    cards = placed(sets)
    check_size(len(cards), len({name for name, _ in cards}))
    for number, (_, card) in enumerate(cards, 1):
        check_card(card, where=f"Card {number}, ")
    for name in heats_with({}, cards):
        check_set_name(name)


def heats_with(known: dict[str, str], cards: list[tuple[str, Card]]) -> dict[str, str]:
    for name, card in cards:
        if known.setdefault(name, card.heat) != card.heat:
            problem = f"The set {name!r} is {known[name]}, and cannot take a {card.heat} card."
            raise Invalid({"heat": problem})
    return known


def _replacing(deck: Deck, cards: list[tuple[str, Card]]) -> dict[str, str]:
    """An empty set stays, since somebody may be writing its first cards."""
    return dict(deck.sets.filter(cards=None).values_list("name", "heat")) | heats_with({}, cards)


def sets_lost(deck: Deck, sets: Sequence[CardSet]) -> list[str]:
    """The draft's sets that go if these cards replace its own."""
    return sorted(deck.set_heats().keys() - _replacing(deck, placed(sets)).keys())


def plan_import(deck: Deck, sets: Sequence[CardSet], *, replacing: bool) -> Plan:
    """A card is an existing one if its set and text are the same. Twins pair off in order."""
    rows, cards = draft_rows(deck), placed(sets)
    plan = Plan(_replacing(deck, cards) if replacing else heats_with(deck.set_heats(), cards))
    unmatched: dict[tuple[str, str], deque[Row]] = defaultdict(deque)
    for row in rows:
        unmatched[row.set_name, row.card.text].append(row)
    mark_outdated = outdating(row.card for row in rows)
    end = 0 if replacing or not rows else rows[-1].position + 1
    for position, (name, card) in enumerate(cards, end):
        old = twins.popleft() if (twins := unmatched.get((name, card.text))) else None
        card = after_edit(old.card, card) if old else mark_outdated(card)
        card = replace(card, id=id_after_edit(deck, old.card, card) if old else new_id(deck))
        plan.put(old, old.position if old and not replacing else position, name, card)
    if replacing:
        plan.removed = [row for twins in unmatched.values() for row in twins]
    check_size(len(rows) + len(plan.added) - len(plan.removed), len(plan.heats))
    _keep_takedowns(deck, plan, rows)
    return plan


def _keep_takedowns(deck: Deck, plan: Plan, rows: list[Row]) -> None:
    """A card that was taken down gets its id back. If the draft has it already, it is not added."""
    if not (ids := taken_down_ids(deck)):
        return
    removed = {row.pk for row in plan.removed}
    in_use = {lineage(row.card.id) for row in rows if row.pk not in removed}
    # A file without forfeits still holds the same card.
    ids = {(text, ""): card_id for (text, _), card_id in ids.items()} | ids
    wanted, plan.added = plan.added, []
    for row in wanted:
        found = (ids.get((words["text"], words["penalty_text"])) for words in wordings(row.card))
        card_id = next(filter(None, found), None)
        if not card_id:
            plan.added.append(row)
        elif lineage(card_id) in in_use:
            plan.unchanged += 1
        else:
            in_use.add(lineage(card_id))
            plan.added.append(row._replace(card=replace(row.card, id=card_id)))


def plan_overwrite(deck: Deck, sets: Sequence[CardSet]) -> Plan:
    """For cards that we stored ourselves, whose ids can be trusted."""
    cards = placed(sets)
    plan = Plan(_replacing(deck, cards))
    unmatched = {row.card.id: row for row in draft_rows(deck)}
    for position, (name, card) in enumerate(cards):
        plan.put(unmatched.pop(card.id, None), position, name, card)
    plan.removed = list(unmatched.values())
    return plan
