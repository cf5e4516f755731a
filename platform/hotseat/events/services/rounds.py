"""Calling a round, changing its plan, starting it and ending it."""

import time
from collections.abc import Sequence
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from decks import audit
from decks.validation import Invalid
from games.refusals import NotFound, Refusal
from hotseat.accounts.models import User
from hotseat.challenges import sets
from hotseat.events import access, guests, rounds, seating, table_rooms
from hotseat.events.arrangements import problem_of
from hotseat.events.evening import Evening
from hotseat.events.models import Event, Guest, PlannedRound, Round, Seat, Table
from hotseat.rooms import service as rooms

MAX_ROUNDS = 100
# A colleague who calls a round this soon after another has not seen the first one.
SAME_PRESS = timedelta(seconds=10)


def call_round(
    *,
    user: User,
    event: Event,
    seating: str | None = None,
    tables: Sequence[int] | None = None,
    number: int | None = None,
    request_key: str = "",
) -> Round:
    """Seat everyone. A repeat, or the `number` of a round that exists, gives that round."""
    access.require_organiser(user, event)
    evening = Evening.of(event)
    round = _called_already(evening, user, number, request_key)
    if not round:
        planned = evening.next_planned
        round = Round(event=event, called_by=user, request_key=request_key, planned=planned)
        round.number = len(evening.rounds) + 1
        round.seating = seating or (planned.seating if planned else "mix")
        if planned:
            round.title, round.minutes = planned.title, planned.minutes
            round.counts = planned.counts
        if round.number > MAX_ROUNDS:
            raise Refusal("too_many_rounds", "An event has up to %(most)s rounds.", most=MAX_ROUNDS)
        if number not in (None, round.number):
            raise Refusal("wrong_round", "The next round is number %(next)s.", next=round.number)
        plan = rounds.make_plan(evening, round.seating, _tables_for(evening, planned, tables))
        round = _save(user, evening, round, plan)
    rounds.carry_out(event)
    return round


def start_round(*, user: User, event: Event, number: int, minutes: int | None = None) -> list[str]:
    """Gives the reasons of the tables that could not start. Calling it again tries those again."""
    evening, round = _open_round(user, event, number)
    minutes = round.minutes if minutes is None else minutes
    ends_at = evening.round_ends_at or (time.time() + minutes * 60 if minutes else None)
    tables = [(table, room) for table, room in evening.tables if table.pk in evening.open_tables]
    problems = []
    for table, room in tables:
        try:
            content = () if room.is_running else sets.load(room.arrangement)
            rooms.start_round(room.code, number, content, ends_at)
        except Refusal as refusal:
            problems.append(f"{table}: {refusal}")
    if len(problems) == len(tables):
        raise Refusal("cannot_start", "No table could start. %(why)s", why=" ".join(problems))
    with transaction.atomic():
        started_at = round.started_at or timezone.now()
        event.rounds.filter(pk=round.pk).update(started_at=started_at, ends_at=ends_at)
        _record(user, "start", round)
    return problems


def end_round(*, user: User, event: Event, number: int) -> None:
    """Running games end with their scores. A round that nobody has played is taken back."""
    evening, round = _open_round(user, event, number)
    for room in evening.open_tables.values():
        rooms.close_round(room.code)
    is_played = any(room.is_running for room in evening.open_tables.values()) or any(
        line.placing.round == number for line in evening.lines
    )
    with transaction.atomic():
        _record(user, "end" if is_played else "cancel", round)
        if not is_played:
            round.delete()
    for table, _ in () if is_played else evening.tables:
        table_rooms.change_game(table, "")


def move_guest(*, user: User, event: Event, guest: int, table: int, swap: int | None) -> None:
    """Send a guest's phone to a table. The guest `swap` there takes their old place."""
    access.require_organiser(user, event)
    rounds.carry_out(event)
    evening, target = Evening.of(event), access.table_of(event, table)
    phone = _phone_of(evening, guest)
    moves: list[tuple[list[Guest], Table | None]] = [(phone, target)]
    if swap is not None:
        other = _phone_of(evening, swap)
        if other == phone or _table_of(evening, other[0]) != target:
            raise Invalid({"swap": "That is not another guest of that table."})
        moves.append((other, _table_of(evening, phone[0])))
    moving = {each.pk for people, _ in moves for each in people}
    for people, to in moves:
        _check_move(evening, people, to, moving)
    for people, to in moves:
        in_round = to is not None and to.pk in evening.open_tables
        ids = [each.pk for each in people]
        with transaction.atomic():
            Guest.objects.filter(pk__in=ids).update(status="here", sent_to=None if in_round else to)
            rounds.note_seat(evening, ids, to)
            audit.record(actor=user, action="guest.move", target=event, reason=str(to or ""))
        staying = next((room.code for each, room in evening.tables if each == to), "")
        guests.leave_tables(event, people[0].key, but=staying)


def set_guest_status(*, user: User, event: Event, guest: int, status: str) -> None:
    """The history outlives the guests, so it names none of them."""
    access.require_organiser(user, event)
    guests.set_status(guest_of(event, guest), status)
    audit.record(actor=user, action="guest.status", target=event, after={"status": status})


def guest_of(event: Event, pk: int) -> Guest:
    if guest := Guest.objects.filter(event=event, pk=pk).first():
        return guest
    raise NotFound("unknown_guest", "That guest is no longer here.")


def _called_already(evening: Evening, user: User, number: int | None, key: str) -> Round | None:
    for round in evening.rounds:
        if round.number == number or (key and round.request_key == key):
            return round
    last = evening.round
    if not last or number or last.started_at:
        return None
    is_colleagues = last.called_by_id != user.pk and timezone.now() - last.called_at < SAME_PRESS
    return last if is_colleagues or not last.is_ready else None


def _tables_for(
    evening: Evening, planned: PlannedRound | None, ids: Sequence[int] | None
) -> list[Table]:
    known = {table.pk: (table, room) for table, room in evening.tables if not table.deleted}
    if not known.keys() >= set(ids or ()):
        raise NotFound("unknown_table", "That table is no longer part of this event.")
    chosen, problems = [], []
    for pk in known if ids is None else dict.fromkeys(ids):
        laid = rounds.laid_for(known[pk][0], planned)
        if rounds.is_for_a_couple(laid.as_laid) or rounds.is_for_a_couple(laid):
            continue
        if not (problem := problem_of(laid)):
            chosen.append(laid)
            continue
        why = "No game can start at %(table)s. %(why)s"
        problems.append(Refusal("cannot_seat", why, table=laid, why=problem))
        # A table that was laid for another game is only left out.
        if ids or laid.game == laid.as_laid.game:
            raise problems[-1]
    if problems and not chosen:
        raise problems[0]
    if not chosen:
        raise Refusal(
            "no_tables", "No table has enough seats for this round. A couple’s table is never used."
        )
    if busy := [table.name for table in chosen if known[table.pk][1].is_running]:
        raise Refusal("games_running", "They still play at: %(tables)s.", tables=", ".join(busy))
    return chosen


def _save(user: User, evening: Evening, round: Round, plan: seating.Plan) -> Round:
    round.tables = list(plan)
    tables = {guest: pk for pk, parties in plan.items() for p in parties for guest in p.guests}
    people = [g.pk for phone in rounds.free_phones(evening) for g in phone if g.is_present]
    try:
        with transaction.atomic():
            round.save()
            seats = (Seat(round=round, person=pk, table_id=tables.get(pk)) for pk in people)
            Seat.objects.bulk_create(seats)
            Guest.objects.filter(pk__in=people).update(sent_to=None)
            _record(user, "call", round)
    except IntegrityError:
        # Another organiser pressed at the same moment.
        return evening.event.rounds.get(number=round.number)
    return round


def _open_round(user: User, event: Event, number: int) -> tuple[Evening, Round]:
    access.require_organiser(user, event)
    rounds.carry_out(event)
    evening = Evening.of(event)
    if not 1 <= number <= len(evening.rounds):
        raise NotFound("unknown_round", "There is no such round.")
    if number < len(evening.rounds) or evening.round_status == "over":
        raise Refusal("round_over", "That round is over.")
    return evening, evening.rounds[-1]


def _phone_of(evening: Evening, pk: int) -> list[Guest]:
    for phone in evening.phones:
        if any(guest.pk == pk for guest in phone):
            return [g for g in phone if g is phone[0] or g.pk == pk or g.status == "here"]
    raise NotFound("unknown_guest", "That guest is no longer here.")


def _table_of(evening: Evening, guest: Guest) -> Table | None:
    if pk := evening.next_tables.get(guest.pk):
        return next(table for table, _ in evening.tables if table.pk == pk)
    return evening.sitting[guest.key][0] if guest.key in evening.sitting else None


def _check_move(evening: Evening, people: list[Guest], to: Table | None, moving: set[int]) -> None:
    name = people[0].name
    if people[0].key in evening.sitting and evening.sitting[people[0].key][1].is_running:
        raise Refusal("games_running", "%(name)s is in the middle of a game.", name=name)
    if to is None:
        return
    there = [g for g in evening.guests.values() if _table_of(evening, g) == to]
    others = [rounds.party_of(evening, [guest]) for guest in there if guest.pk not in moving]
    if len(others) + len(people) > to.seats:
        raise Refusal("room_full", "%(table)s is full. Swap with somebody there.", table=to)
    party = rounds.party_of(evening, people)
    if rounds.is_for_a_couple(to) or not seating.admits(rounds.place_of(to), party, others):
        # One wording for every reason, since most of them are private.
        raise Refusal("cannot_seat", "%(name)s cannot be sent to %(table)s.", name=name, table=to)


def _record(user: User, verb: str, round: Round) -> None:
    audit.record(actor=user, action=f"round.{verb}", target=round.event, reason=str(round))
