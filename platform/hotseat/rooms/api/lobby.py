"""Arranging a game, and starting it."""

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from ninja import Router

from games.refusals import Forbidden, Refusal
from hotseat.accounts.credentials import find_account
from hotseat.http import idempotency
from hotseat.rooms import arrangements, hooks
from hotseat.rooms.api import calls
from hotseat.rooms.api.requests import NewBot, Person, SetupChange, Start
from hotseat.rooms.api.responses import SetupInWords, Snapshot, Ticket
from hotseat.rooms.api.tickets import arrival_of
from hotseat.rooms.codes import digest
from hotseat.rooms.signals import member_arrived
from hotseat.rooms.state import AnyRoom, Member
from hotseat.rooms.transitions import devices, lobby, seating
from hotseat.rooms.transitions.access import holder, owner, require_director, require_host

router = Router(auth=calls.seat_token)


@router.get("/rooms/{code}/setup", response=SetupInWords)
async def get_setup(request: HttpRequest, code: str) -> SetupInWords:
    room, _ = await calls.read(request, code)
    rules = room.engine.describe_rules(room.engine.rules_model.parse(room.arrangement.rules))
    words = await sync_to_async(hooks.content.describe)(room.arrangement, rules)
    profile = await sync_to_async(hooks.content.profile)(room)
    return SetupInWords(**lobby.describe(room), **words, profile=list(profile))


@router.put("/rooms/{code}/setup", response=Snapshot)
async def change_setup(request: HttpRequest, code: str, body: SetupChange) -> HttpResponse:
    """Rules that come with a preset adjust it. Alone, they replace the room's rules."""
    room, _ = await calls.read(request, code, require_director)
    options = body.given()
    account = await find_account(request)
    changes = await sync_to_async(arrangements.choose)(
        room.engine, room.arrangement, options, account
    )
    changes |= {name: options[name] for name in ("teams", "order", "starter") if name in options}
    return await calls.as_director(request, code, lambda room, now: lobby.arrange(room, changes))


@router.post("/rooms/{code}/bots", response=Snapshot)
async def add_bot(request: HttpRequest, code: str, body: NewBot) -> HttpResponse:
    return await calls.as_director(
        request, code, lambda room, now: seating.add_bot(room, body.strength, now, body.character)
    )


@router.post("/rooms/{code}/companions", response={201: Ticket})
async def add_companion(request: HttpRequest, code: str, body: Person) -> Ticket:
    """A seat on the caller's phone. The caller's token speaks for it with `X-Seat`."""
    arrival = arrival_of(body, guest=digest(idempotency.secret(request, "companion")))

    def add(room: AnyRoom, carrier: Member, now: float) -> AnyRoom:
        return seating.add_companion(room, carrier, arrival, now)

    room = await calls.change_as(holder, request, code, add)
    companion = devices.own_place(room, arrival.guest)
    if companion is None:
        raise Forbidden("not_your_seat", "That seat does not share your phone.")
    await calls.tell_event(member_arrived, room, companion)
    return Ticket(code=room.code, seat=companion.seat, token=None)


@router.post("/rooms/{code}/start", response=Snapshot)
async def start(request: HttpRequest, code: str, body: Start = Start()) -> HttpResponse:  # noqa: B008
    room, _ = await calls.read(request, code, require_host)
    sets, own_cards = room.arrangement.sets, room.arrangement.own_cards
    content = (
        await sync_to_async(hooks.content.load)(room.arrangement)
        if sets and room.status == "lobby"
        else ()
    )
    changes = {name: value for name, value in body.given().items() if value is not None}

    def begin(room: AnyRoom, now: float) -> AnyRoom:
        seating.require_lobby(room)
        chosen = room.arrangement
        if (chosen.sets, chosen.own_cards) != (sets, own_cards) or (sets and not content):
            raise Refusal("stale", "The decks were changed just now. Start again.")
        return lobby.start(lobby.arrange(room, changes), content, now)

    return await calls.as_host(request, code, begin)


@router.post("/rooms/{code}/rematch", response=Snapshot)
async def rematch(request: HttpRequest, code: str) -> HttpResponse:
    """Back to the lobby with the same people and rules, and with those who were waiting.

    Sets that the party has played give way to similar ones from the same deck.
    Once every player has left, any watcher may call it, and gets a seat.
    """
    presented = calls.credential_of(request)
    read, _ = await calls.read(request, code, owner)
    proposed = await sync_to_async(hooks.content.for_rematch)(read, await find_account(request))

    def reopen(room: AnyRoom, me: Member, now: float) -> AnyRoom:
        if lobby.is_deserted(room) and me.is_person and not me.steward:
            return lobby.take_over(room, me, now)
        require_host(room, presented)
        room = lobby.rematch(room, now)
        is_as_read = room.arrangement.sets == read.arrangement.sets
        return lobby.arrange(room, proposed) if is_as_read else room

    return calls.snapshot(request, await calls.change_as(owner, request, code, reopen))
