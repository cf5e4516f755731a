"""What takedowns do to an event's tables, in words for organisers and moderators."""

from collections.abc import Iterable
from functools import lru_cache

from decks.models import Takedown
from hotseat.challenges import sets
from hotseat.challenges.sets import Groups
from hotseat.events.arrangements import arrangement_of
from hotseat.events.models import Table


def notes(tables: Iterable[Table]) -> dict[int, str]:
    """By table. The dashboard asks every second, so sets are read once for each takedown."""
    state = tuple(Takedown.objects.order_by("pk").values_list("pk", "card_id"))
    found = {table.pk: _note(_groups(table), state) for table in tables if state}
    return {pk: note for pk, note in found.items() if note}


def effects(card_id: str) -> list[str]:
    """A moderator is told how many tables, and not whose they are."""
    tables = Table.objects.select_related("preset")
    hit = [
        balance
        for groups in map(_groups, tables)
        if (balance := sets.balance_of(groups)) and card_id in balance.taken_down
    ]
    evened = sum(balance.is_even for balance in hit)
    told = (
        (evened, "A card of the other team’s sets is set aside there, to keep them even."),
        (len(hit) - evened, "No card can even them out, so their organisers are told to act."),
    )
    return [f"Event tables whose sets this made uneven: {n}. {what}" for n, what in told if n]


def _groups(table: Table) -> Groups:
    return sets.to_balance(arrangement_of(table))


@lru_cache(256)
def _note(groups: Groups, takedowns: object) -> str:
    if not (balance := sets.balance_of(groups)):
        return ""
    if not balance.is_even:
        return "A takedown made the sets uneven, and no card can even them out. Choose other sets."
    count = sum(map(len, balance.set_aside))
    return f"A takedown made the sets uneven. Cards set aside to even them out: {count}."
