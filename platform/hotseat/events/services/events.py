"""Creating, editing, copying and deleting an event."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils.text import Truncator

from decks import audit
from decks.access import require_organiser
from decks.services.owned import organisers_named
from decks.validation import EditConflict, Invalid, check_model
from games.refusals import Refusal
from hotseat.accounts.models import User
from hotseat.events import access, table_rooms
from hotseat.events.models import Event, PlannedRound, Table
from hotseat.events.services import departures, programme, tables
from hotseat.rooms import service as rooms

SHORTEST_WPA_PASSWORD = 8
YEARS = range(2000, 2200)
PLAIN_FIELDS = ("name", "starts_at", "organiser_runs", "shows_adult_tables")


def describe(event: Event) -> dict[str, Any]:
    names = sorted(account.username for account in event.editors.all())
    return {name: getattr(event, name) for name in PLAIN_FIELDS} | {"co_organisers": names}


def create_event(
    *,
    user: User,
    name: str,
    starts_at: datetime,
    co_organisers: Collection[str] = (),
    organiser_runs: bool = False,
    shows_adult_tables: bool = True,
) -> Event:
    require_organiser(user)
    event = Event(owner=user, name=name.strip(), starts_at=starts_at)
    event.organiser_runs, event.shows_adult_tables = organiser_runs, shows_adult_tables
    _check(event)
    accounts = _accounts(co_organisers)
    with transaction.atomic():
        event.save()
        event.editors.set(accounts)
        audit.record(actor=user, action="event.create", target=event, after=describe(event))
    return event


def update_event(*, user: User, event: Event, revision: int, **values: Any) -> Event:
    """`values` are any of `PLAIN_FIELDS`, and `co_organisers`."""
    access.require_organiser(user, event)
    before = describe(event)
    names = sorted(set(values.get("co_organisers", before["co_organisers"])))
    is_reshared = names != before["co_organisers"]
    if is_reshared:
        access.require_manager(user, event)
        accounts = _accounts(names, kept=before["co_organisers"])
        names = [account.username for account in accounts]
    fields = {name: values.get(name, before[name]) for name in PLAIN_FIELDS}
    fields["name"] = fields["name"].strip()
    for name, value in fields.items():
        setattr(event, name, value)
    _check(event)
    with transaction.atomic():
        unchanged = Event.objects.filter(pk=event.pk, revision=revision)
        if not unchanged.update(**fields, revision=revision + 1):
            raise EditConflict(event)
        if is_reshared:
            event.editors.set(accounts)
        after = describe(event)
        audit.record(actor=user, action="event.edit", target=event, before=before, after=after)
    event.revision = revision + 1
    if event.organiser_runs != before["organiser_runs"]:
        for code in table_rooms.codes_of(event):
            rooms.set_organiser_runs(code, event.organiser_runs)
    if removed := set(before["co_organisers"]) - set(names):
        departures.withdraw_material(event, User.objects.filter(username__in=removed))
        for code in table_rooms.codes_of(event):
            rooms.dismiss_organisers(code)
    return event


def set_wifi(*, user: User, event: Event, name: str, password: str) -> Event:
    """An empty name takes the code away. The audit log never gets the password."""
    access.require_organiser(user, event)
    if name and 0 < len(password) < SHORTEST_WPA_PASSWORD:
        problem = f"A Wi-Fi password has at least {SHORTEST_WPA_PASSWORD} characters."
        raise Invalid({"password": problem})
    before = {"wifi": event.wifi_name}
    event.wifi_name, event.wifi_password = name, password if name else ""
    _check(event)
    with transaction.atomic():
        event.save(update_fields=["wifi_name", "wifi_password"])
        audit.record(
            actor=user, action="event.edit", target=event, before=before, after={"wifi": name}
        )
    rooms.scrub_soon()
    return event


def copy_event(*, user: User, event: Event) -> Event:
    """The copy is the user's own, so they must be able to pick its decks and presets themselves."""
    access.require_organiser(user, event)
    name = Truncator(event.name).chars(93) + " (copy)"
    copy = Event(owner=user, name=name, starts_at=event.starts_at)
    copy.organiser_runs, copy.shows_adult_tables = event.organiser_runs, event.shows_adult_tables
    laid: list[Table | PlannedRound] = []
    for table in event.tables.select_related("preset"):
        try:
            laid.append(tables.lay(user, event, **tables.describe(table)))
        except Refusal as refusal:
            raise Invalid({table.name: str(refusal)}) from None
    for planned in event.programme.select_related("preset"):
        again = PlannedRound(event=event, position=planned.position)
        try:
            laid.append(programme.fill_in(user, again, programme.describe(planned)))
        except Refusal as refusal:
            raise Invalid({str(planned): str(refusal)}) from None
        again.rules, again.table_rules = planned.rules, planned.table_rules
    with transaction.atomic():
        copy.save()
        for each in laid:
            each.event = copy
            each.save()
        audit.record(actor=user, action="event.copy", target=copy, after={"from": event.name})
    return copy


def delete_event(*, user: User, event: Event) -> None:
    """Its rooms play on by themselves, and its guests' profiles go at once."""
    access.require_manager(user, event)
    for code in table_rooms.codes_of(event):
        rooms.leave_event(code)
    with transaction.atomic():
        audit.record(actor=user, action="event.delete", target=event, before=describe(event))
        event.delete()
    rooms.scrub_soon()


def _check(event: Event) -> None:
    if event.starts_at.year not in YEARS:
        raise Invalid({"starts_at": f"Choose a year from {YEARS[0]} to {YEARS[-1]}."})
    check_model(event)


def _accounts(names: Collection[str], kept: Collection[str] = ()) -> list[User]:
    try:
        return organisers_named(names, kept=kept)
    except Invalid as refusal:
        raise Invalid({"co_organisers": refusal.problems["editors"]}) from None
