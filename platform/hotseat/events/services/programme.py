"""An event's programme: the rounds that are planned ahead."""

from typing import Any

from django.db import transaction
from django.db.models import Max

from decks import audit
from decks.validation import Invalid, check_model
from games.refusals import NotFound, Refusal
from hotseat.accounts.models import User
from hotseat.events import access
from hotseat.events.models import Event, PlannedRound
from hotseat.events.services import tables

MAX_PLANNED = 30
PLAIN_FIELDS = ("title", "seating", "minutes", "counts")


def describe(planned: PlannedRound) -> dict[str, Any]:
    return {name: getattr(planned, name) for name in PLAIN_FIELDS} | {
        "game": planned.game or None,
        "sets": planned.set_refs,
        "preset": planned.preset.slug if planned.preset else None,
    }


def find(event: Event, pk: int) -> PlannedRound:
    if planned := event.programme.filter(pk=pk).first():
        return planned
    raise NotFound("unknown_planned_round", "That round is no longer in the programme.")


def fill_in(user: User, planned: PlannedRound, values: dict[str, Any]) -> PlannedRound:
    """Checked as a table would be. What it has may stay, even if only a colleague can pick it."""
    before = describe(planned)
    after = before | values
    for name in PLAIN_FIELDS:
        setattr(planned, name, after[name])
    if not after["game"] and (after["sets"] or after["preset"]):
        raise Invalid({"game": "Sets and house rules need a game."})
    if any(after[name] != before[name] for name in ("game", "sets", "preset")):
        planned.game, planned.sets, planned.preset = after["game"] or "", [], None
        planned.rules, planned.table_rules = {}, ""
        if planned.game:
            chosen = {name: after[name] for name in ("sets", "preset") if after[name]}
            table = tables.lay(
                user, planned.event, planned.game, name="-", max_heat="hot", **chosen
            )
            planned.sets, planned.preset = table.sets if after["sets"] else [], table.preset
    check_model(planned)
    return planned


def add(*, user: User, event: Event, **values: Any) -> PlannedRound:
    access.require_organiser(user, event)
    planned = fill_in(user, PlannedRound(event=event), values)
    with transaction.atomic():
        if event.programme.count() >= MAX_PLANNED:
            raise Refusal("too_many_rounds", "A programme has up to %(n)s rounds.", n=MAX_PLANNED)
        planned.position = 1 + event.programme.aggregate(last=Max("position", default=0))["last"]
        planned.save()
        _record(user, "add", planned, after=describe(planned))
    return planned


def update(*, user: User, planned: PlannedRound, **values: Any) -> PlannedRound:
    """A round that has been called keeps what it was called with."""
    access.require_organiser(user, planned.event)
    before = describe(planned)
    fill_in(user, planned, values)
    with transaction.atomic():
        planned.save()
        _record(user, "edit", planned, before=before, after=describe(planned))
    return planned


@transaction.atomic
def move_up(*, user: User, planned: PlannedRound) -> None:
    access.require_organiser(user, planned.event)
    if other := planned.event.programme.filter(position__lt=planned.position).last():
        planned.position, other.position = other.position, planned.position
        PlannedRound.objects.bulk_update([planned, other], ["position"])
        _record(user, "move", planned)


@transaction.atomic
def delete(*, user: User, planned: PlannedRound) -> None:
    access.require_organiser(user, planned.event)
    _record(user, "delete", planned, before=describe(planned))
    planned.delete()


def _record(user: User, verb: str, planned: PlannedRound, **change: Any) -> None:
    action = f"programme.{verb}"
    audit.record(actor=user, action=action, target=planned.event, reason=str(planned), **change)
