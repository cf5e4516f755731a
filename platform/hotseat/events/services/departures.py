"""What a removed co-organiser brought to an event stays only if its owner may use it too."""

from collections.abc import Iterable

import msgspec
from django.db.models import F

from decks.access import visible_presets
from hotseat.accounts.models import User
from hotseat.challenges import sets
from hotseat.events import arrangements, table_rooms
from hotseat.events.models import Event, Table
from hotseat.rooms.service import Arrangement


def withdraw_material(event: Event, removed: Iterable[User]) -> None:
    accounts = {account.pk for account in removed}
    for table in event.tables.select_related("preset"):
        arrangement = arrangements.arrangement_of(table)
        kept = sets.with_rights_of(arrangement, accounts, event.owner_id)
        if kept != arrangement:
            fields = {"sets": msgspec.to_builtins(kept.sets), "revision": F("revision") + 1}
            Table.objects.filter(pk=table.pk).update(**fields)
    theirs = event.tables.filter(preset__owner__in=accounts)
    for table in theirs.exclude(preset__in=visible_presets(event.owner)):
        arrangements.detach_preset(table)
    usable = visible_presets(event.owner)
    for planned in event.programme.filter(preset__owner__in=accounts).exclude(preset__in=usable):
        arrangements.detach_planned(planned)
    for planned in event.programme.exclude(sets=[]):
        chosen = msgspec.convert({"sets": planned.sets}, Arrangement)
        kept = sets.with_rights_of(chosen, accounts, event.owner_id)
        event.programme.filter(pk=planned.pk).update(sets=msgspec.to_builtins(kept.sets))
    for code in table_rooms.codes_of(event):
        sets.transfer_rights(code, accounts, event.owner_id)
