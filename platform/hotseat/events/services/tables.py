"""Laying, editing, copying and deleting an event's tables."""

from typing import Any

import msgspec
from django.db import transaction
from django.utils.text import Truncator

from decks import audit
from decks.access import visible_preset
from decks.validation import EditConflict, Invalid, check_model
from games.engine import AnyEngine
from games.refusals import NotFound, Refusal
from games.registry import ENGINES
from hotseat.accounts.models import User
from hotseat.events import access, table_rooms
from hotseat.events.arrangements import arrangement_of, check_playable, usual_sets
from hotseat.events.models import Event, Opening, Table, new_salt
from hotseat.rooms import service as rooms

MAX_TABLES = 40
PLAIN_FIELDS = ("name", "seats", "max_heat", "rules", "table_rules")


def describe(table: Table) -> dict[str, Any]:
    return {name: getattr(table, name) for name in PLAIN_FIELDS} | {
        "game": table.game,
        "sets": table.set_refs,
        "preset": table.preset.slug if table.preset else None,
    }


def blank_table(event: Event, engine: AnyEngine) -> Table:
    return Table(event=event, game=engine.id, seats=engine.max_players, sets=usual_sets(engine))


def lay(user: User, event: Event, game: str, **values: Any) -> Table:
    """A checked table, not yet saved."""
    if game not in ENGINES:
        raise Invalid({"game": f"The game is one of: {', '.join(ENGINES)}."})
    table = blank_table(event, ENGINES[game])
    _fill_in(user, table, values)
    return table


def add_table(*, user: User, event: Event, game: str, **values: Any) -> Table:
    access.require_organiser(user, event)
    return _insert(user, lay(user, event, game, **values))


def copy_table(*, user: User, table: Table) -> Table:
    access.require_organiser(user, table.event)
    copy = access.table_of(table.event, table.pk)
    copy.pk, copy.revision, copy.tv_salt = None, 1, new_salt()
    copy.round_game, copy.round_sets = "", []
    copy.name = Truncator(table.name).chars(53) + " (copy)"
    return _insert(user, copy)


def update_table(*, user: User, table: Table, revision: int, **values: Any) -> Table:
    access.require_organiser(user, table.event)
    before = describe(table)
    _fill_in(user, table, values)
    fields = {name: getattr(table, name) for name in (*PLAIN_FIELDS, "sets", "preset")}
    with transaction.atomic():
        unchanged = Table.objects.filter(pk=table.pk, revision=revision)
        if not unchanged.update(**fields, revision=revision + 1):
            raise EditConflict(table)
        record(user, "edit", table, before=before, after=describe(table))
    table.revision = revision + 1
    if table.round_game:
        table_rooms.restore_game(table)
    else:
        rooms.rearrange(table_rooms.room_code(table), arrangement_of(table))
    return table


def delete_table(*, user: User, table: Table) -> None:
    """A game there plays on, with its way back and its controls, and counts in the standings."""
    access.require_organiser(user, table.event)
    room = rooms.close_screens(table_rooms.room_code(table))
    with transaction.atomic():
        record(user, "delete", table, before=describe(table))
        Opening.objects.filter(table=table).update(table_name=table.name)
        if room and room.is_running:
            Table.objects.filter(pk=table.pk).update(deleted=True)
        else:
            table.delete()


def record(user: User, verb: str, table: Table, **change: Any) -> None:
    """A table's entries go in its event's history."""
    audit.record(
        actor=user, action=f"table.{verb}", target=table.event, reason=table.name, **change
    )


def _insert(user: User, table: Table) -> Table:
    with transaction.atomic():
        if table.event.tables.count() >= MAX_TABLES:
            raise Refusal("too_many_tables", "An event has up to %(most)s tables.", most=MAX_TABLES)
        table.save()
        record(user, "create", table, after=describe(table))
    return table


def _fill_in(user: User, table: Table, values: dict[str, Any]) -> None:
    """The decks and preset that a table has may stay, even if only a colleague can pick them."""
    if values.get("sets", table.set_refs) != table.set_refs:
        _choose_sets(user, table, values["sets"])
    if values.get("preset", slug := describe(table)["preset"]) != slug:
        _choose_preset(user, table, values["preset"])
    for name in values.keys() & PLAIN_FIELDS:
        setattr(table, name, values[name])
    table.name = table.name.strip()
    check_playable(table, user)
    check_model(table)


def _choose_sets(user: User, table: Table, sets: list[list[str]]) -> None:
    try:
        chosen = rooms.choose(table.engine, arrangement_of(table), {"sets": sets}, user)
    except Refusal as refusal:
        raise Invalid({"sets": str(refusal)}) from None
    table.sets = msgspec.to_builtins(chosen["sets"])


def _choose_preset(user: User, table: Table, slug: str | None) -> None:
    try:
        table.preset = visible_preset(user, table.game, slug) if slug else None
    except NotFound as refusal:
        raise Invalid({"preset": str(refusal)}) from None
    table.rules = {}
