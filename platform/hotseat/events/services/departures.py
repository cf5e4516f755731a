"""What a removed co-organiser brought to an event stays only if its owner may use it too."""

from collections.abc import Iterable

import msgspec
from django.db.models import F
from msgspec.structs import replace

from decks.access import visible_presets
from hotseat.accounts.models import User
from hotseat.events import arrangements, openings
from hotseat.events.models import Event, Table
from hotseat.rooms.state import AnyRoom, Arrangement, SetChoice


def withdraw_material(event: Event, removed: Iterable[User]) -> None:
    accounts = {account.pk for account in removed}
    for table in event.tables.select_related("preset"):
        arrangement = arrangements.arrangement_of(table)
        kept = _on_owners_rights(arrangement, accounts, event)
        if kept != arrangement:
            fields = {"sets": msgspec.to_builtins(kept.sets), "revision": F("revision") + 1}
            Table.objects.filter(pk=table.pk).update(**fields)
    theirs = event.tables.filter(preset__owner__in=accounts)
    for table in theirs.exclude(preset__in=visible_presets(event.owner)):
        arrangements.detach_preset(table)

    def withdraw(room: AnyRoom, now: float) -> AnyRoom:
        waiting = room.next_arrangement
        return replace(
            room,
            arrangement=_on_owners_rights(room.arrangement, accounts, event),
            next_arrangement=waiting and _on_owners_rights(waiting, accounts, event),
        )

    openings.change_all(event, withdraw)


def _on_owners_rights(arrangement: Arrangement, accounts: set[int], event: Event) -> Arrangement:
    sets = tuple(
        tuple(SetChoice(c.ref, event.owner_id) if c.account in accounts else c for c in group)
        for group in arrangement.sets
    )
    return replace(arrangement, sets=sets)
