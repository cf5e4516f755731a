"""An event is for its owner, its co-organisers and admins. Guests need only its code."""

from django.db.models import Q, QuerySet

from decks import access
from decks.access import Viewer
from games.refusals import Forbidden, NotFound
from hotseat.events.models import CODE_LENGTH, Event, Table
from hotseat.rooms.service import read_many


def organised_by(user: Viewer) -> QuerySet[Event]:
    if access.is_admin(user):
        return Event.objects.all()
    if not access.can_organise(user):
        return Event.objects.none()
    shared = Event.objects.filter(editors=access.account_of(user)).values("pk")
    return Event.objects.filter(Q(owner=user) | Q(pk__in=shared))


def can_manage(user: Viewer, event: Event) -> bool:
    """Sharing and deleting are not for co-organisers."""
    account = access.account_of(user)
    return access.is_admin(user) or (account is not None and event.owner_id == account.pk)


def require_organiser(user: Viewer, event: Event) -> None:
    if not organised_by(user).filter(pk=event.pk).exists():
        raise no_such_event()


def require_manager(user: Viewer, event: Event) -> None:
    require_organiser(user, event)
    if not can_manage(user, event):
        raise Forbidden("forbidden", "Only its owner may do this.")


def no_such_event() -> NotFound:
    return NotFound("unknown_event", "There is no event with that code. Check it and try again.")


def by_code(events: QuerySet[Event], typed: str) -> Event:
    code = typed.strip().upper()
    is_a_code = len(code) == CODE_LENGTH and code.isascii() and code.isalnum()
    if is_a_code and (event := events.filter(code=code).first()):
        return event
    raise no_such_event()


def table_of(event: Event, table_id: int, or_playing: bool = False) -> Table:
    """With `or_playing`, also a deleted table whose last game is still running."""
    table = Table.with_deleted.filter(event=event, pk=table_id).first()
    if table and table.deleted and or_playing:
        codes = event.openings.filter(table=table).values_list("room_id", flat=True)
        if any(room.is_running for room in read_many(codes)):
            return table
    if table and not table.deleted:
        return table
    raise NotFound("unknown_table", "That table is no longer part of this event.")
