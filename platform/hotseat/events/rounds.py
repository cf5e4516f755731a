"""A round's plan: making it, carrying it out in the rooms, and keeping its seats."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from copy import copy
from itertools import permutations
from random import Random

from games.refusals import Refusal
from games.registry import ENGINES
from hotseat.events import seating, table_rooms
from hotseat.events.arrangements import arrangement_of, usual_sets
from hotseat.events.evening import Evening
from hotseat.events.models import Event, Guest, PlannedRound, Round, Seat, Table
from hotseat.events.seating import Party, Place, Plan
from hotseat.rooms import service as rooms

# Two teams of two. Any fewer would make strangers into a couple.
LEAST_FOR_TEAMS = 4


def is_for_a_couple(table: Table) -> bool:
    return bool(table.engine.teams) and table.seats < LEAST_FOR_TEAMS


def place_of(table: Table) -> Place:
    engine = table.engine
    least = LEAST_FOR_TEAMS if engine.teams else engine.min_players
    return Place(table.pk, least, table.seats, engine.adults_only, engine.can_share_phone)


def game_of(planned: PlannedRound | None) -> str:
    """Empty if each table plays its own."""
    return planned.game if planned and planned.game in ENGINES else ""


def laid_for(table: Table, planned: PlannedRound | None) -> Table:
    """The table with the programme's choices in place of its own. It is not for saving."""
    game = game_of(planned)
    is_changed = game not in ("", table.as_laid.game)
    table = table.with_game(game, usual_sets(ENGINES[game])) if is_changed else table.as_laid
    laid = copy(table)
    if planned and game:
        laid.sets = planned.sets or table.sets
        if planned.preset or planned.rules or planned.table_rules:
            laid.preset, laid.rules = planned.preset, planned.rules
            laid.table_rules = "\n".join(filter(None, (table.table_rules, planned.table_rules)))
    return laid


def may_be_for_adults(evening: Evening) -> bool:
    """Whether a table's game, or one that the programme will bring, is for adults."""
    tables = [each for table, _ in evening.tables for each in (table, table.as_laid)]
    games = {table.game for table in tables if not is_for_a_couple(table)}
    return any(
        ENGINES[game].adults_only for game in games | {*map(game_of, evening.to_come)} if game
    )


def party_of(evening: Evening, phone: Sequence[Guest]) -> Party:
    """A phone's owner asks for adults' tables on behalf of those who have shared one with them."""
    avoided = {key for guest in phone for key in guest.avoids}
    return Party(
        guests=tuple(guest.pk for guest in phone),
        wants_adult=bool(phone[0].wants_adult) and all(guest.adult for guest in phone),
        avoids=frozenset(pk for pk, other in evening.guests.items() if other.key in avoided),
    )


def together(phone: Sequence[Guest]) -> list[Guest]:
    """Those on a phone who want a seat. Nobody goes without its owner."""
    return [guest for guest in phone if guest.status == "here"] if phone[0].status == "here" else []


def free_phones(evening: Evening) -> list[list[Guest]]:
    """A round leaves couples alone, and anyone who is in the middle of a game."""
    busy = {
        key
        for key, (table, room) in evening.sitting.items()
        if room.is_running or is_for_a_couple(table)
    }
    return [phone for phone in evening.phones if phone[0].key not in busy and phone[0].is_present]


def make_plan(evening: Evening, kind: str, tables: Sequence[Table]) -> Plan:
    parties, places, rng = _parties(evening), list(map(place_of, tables)), Random()
    if kind == "final":
        plan = _final(evening, rng.sample(parties, len(parties)), places)
    elif kind == "stay":
        plan = _as_before(evening, parties, places)
    else:
        plan = seating.seat(parties, places, _meetings(evening), rng, kind == "standings")
    if not plan:
        raise _cannot_seat(seating.size_of(parties), kind, tables)
    return plan


def carry_out(event: Event) -> None:
    """The plan is stored first, and this can be repeated, so a restart in between loses nobody."""
    if not event.rounds.filter(is_ready=False).exists():
        return
    evening = Evening.of(event)
    round = evening.rounds[-1]
    for table, _ in evening.tables:
        table_rooms.change_game(table, game_of(round.planned) if table.pk in round.tables else "")
    evening = Evening.of(event)
    sent = {guest.key for pk in round.tables for guest in evening.plan.get(pk, ())}
    for table, room in evening.tables:
        if table.pk in round.tables:
            _prepare(table, round, {guest.key for guest in evening.plan.get(table.pk, ())})
            continue
        if room.round and not room.is_running:
            rooms.close_round(room.code)
        for key in {m.guest for m in room.members if m.seat is None or not room.is_running} & sent:
            rooms.unseat_guest(room.code, key)
    event.rounds.filter(number__lte=round.number).update(is_ready=True)


def is_kept_from(evening: Evening, guest: Guest, table: Table, people: int = 1) -> bool:
    """A round's seats are kept for those whom it sent. Any that are over are for latecomers."""
    sent_to = evening.next_tables.get(guest.pk)
    at_table = evening.sitting.get(guest.key, (None,))[0] == table
    is_theirs = sent_to == table.pk or at_table
    return not is_theirs and is_kept(evening, table, sent_to is not None, people)


def is_kept(evening: Evening, table: Table, is_sent: bool, people: int = 1) -> bool:
    """From those who neither sit there nor were sent there. `is_sent` is to another table."""
    if table.pk not in evening.open_tables:
        return False
    spare = table.seats - len(evening.plan.get(table.pk, ()))
    is_bound = is_sent and evening.event.organiser_runs
    return spare < people or is_bound or evening.rounds[-1].seating == "final"


def check_seat(evening: Evening, guest: Guest, table: Table, people: int = 1) -> None:
    if is_kept_from(evening, guest, table, people):
        raise Refusal("seats_kept", "These seats are kept for this round. Ask the organiser.")


def note_seat(evening: Evening, people: Sequence[int], table: Table | None) -> None:
    """Keep the plan true as guests sit down, are moved or rest. A played round stays as it was."""
    if not evening.round or evening.round_status == "over":
        return
    played = {line.person for line in evening.lines if line.placing.round == evening.round.number}
    table_id = table.pk if table and table.pk in evening.open_tables else None
    for person in set(people) - played:
        if table_id:
            Seat.objects.update_or_create(
                {"table_id": table_id}, round=evening.round, person=person
            )
        else:
            Seat.objects.filter(round=evening.round, person=person).update(table_id=None)


def _prepare(table: Table, round: Round, keys: set[str]) -> None:
    laid = laid_for(table, round.planned)
    if laid.game != table.game:
        # Its guests began a game just as the round was called.
        return
    arrangement = arrangement_of(laid)
    table_rooms.in_room(
        table, lambda code: rooms.prepare_round(code, round.number, keys, arrangement)
    )


def _parties(evening: Evening) -> list[Party]:
    rounds = Counter(seat.person for seat in evening.seats)
    rests = Counter(seat.person for seat in evening.seats if seat.table_id is None)
    parties = []
    for phone in filter(None, map(together, free_phones(evening))):
        ranked = [evening.ranking[guest.pk] for guest in phone if guest.pk in evening.ranking]
        best = min((each.place for each in ranked), default=len(evening.ranking) + 1)
        owner = phone[0].pk
        party = party_of(evening, phone)
        parties.append(party._replace(rests=rests[owner], rounds=rounds[owner], score=-best))
    return parties


def _meetings(evening: Evening) -> seating.Meetings:
    tables = defaultdict(list)
    for seat in evening.seats:
        if seat.table_id:
            tables[seat.round_id, seat.table_id].append(seat.person)
    met: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for table in tables.values():
        for one, other in permutations(table, 2):
            met[one][other] += 1
    return met


def _final(evening: Evening, parties: list[Party], places: list[Place]) -> Plan:
    """`parties` come shuffled, so a tie for the last seat is settled by lot."""
    if not evening.ranking:
        raise Refusal("no_standings", "A final needs standings. Play a round first.")
    ranked = [party for party in parties if evening.ranking.keys() & party.guests]
    ranked.sort(key=lambda party: -party.score)
    plans = (seating.fill(place, ranked) for place in sorted(places, key=lambda p: p.adults_only))
    return next(filter(None, plans), {})


def _as_before(evening: Evening, parties: list[Party], places: list[Place]) -> Plan:
    was = {guest.pk: pk for pk, guests in evening.plan.items() for guest in guests}
    for pk, guest in evening.guests.items():
        if guest.key in evening.sitting:
            was[pk] = evening.sitting[guest.key][0].pk
    plan: Plan = {}
    for place in places:
        plan |= seating.fill(place, [p for p in parties if was.get(p.guests[0]) == place.id])
    return plan


def _cannot_seat(guests: int, kind: str, tables: Sequence[Table]) -> Refusal:
    """One wording for too few guests, too few who asked, and those who avoid each other."""
    needs = {
        f"{table.engine.name} needs {place_of(table).least} at a table"
        + (", who have asked for it and can play together." if table.engine.adults_only else "")
        + ("" if table.engine.can_share_phone else ", each with a phone of their own.")
        for table in tables
    }
    stay = "Staying put seats only those who have a table. " if kind == "stay" else ""
    return Refusal(
        "cannot_seat",
        "No table can be filled from the guests who are ready to play (%(guests)s). %(needs)s",
        guests=guests,
        needs=stay + " ".join(sorted(needs)),
    )
