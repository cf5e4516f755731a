"""The one door through which a room's state goes out."""

from typing import NamedTuple

from msgspec.json import encode

from games.engine import AnyEngine, Json
from hotseat.rooms.state import AnyRoom, Member
from hotseat.rooms.transitions import forgetting, lobby, moves, series
from hotseat.rooms.transitions.access import can_direct, can_host, companions
from hotseat.rooms.transitions.presence import device_of

NO_RESULT = '"result":null'


class Roster:
    """The parts of a snapshot that no move changes: who is there, and who each viewer is."""

    def __init__(self, room: AnyRoom) -> None:
        self._members, self._leavers, self._host = room.members, room.leavers, room.host
        self._organiser_runs = room.organiser_runs
        self._series, self._shown_plays = room.series, room.shown_plays
        self._identities: dict[int, str] = {}
        self.by_token = {member.token: member for member in room.members}
        self.fields = _fields(
            {
                "host": room.host,
                "series": series.describe(room),
                "forgotten_seats": forgetting.forgotten_seats(room),
                "shown_plays": room.shown_plays,
                "seats": [_seat(room, member) for member in room.seated()],
                "watchers": [_watcher(member) for member in room.members if member.seat is None],
            }
        )

    def holds_for(self, room: AnyRoom) -> bool:
        if room.series is not self._series or room.shown_plays != self._shown_plays:
            return False
        same_people = room.members is self._members and room.leavers is self._leavers
        return same_people and (room.host, room.organiser_runs) == (
            self._host,
            self._organiser_runs,
        )

    def fields_for(self, room: AnyRoom, member: Member) -> str:
        if member.id not in self._identities:
            self._identities[member.id] = _fields(_identity(room, member))
        return self._identities[member.id]


class Parts(NamedTuple):
    """One viewer's snapshot in pieces that change at different times, each as `_fields`."""

    room: str
    result: str
    people: str
    me: str
    public_view: str
    private_view: str
    actions: str

    def whole(self, first_fields: str = "") -> str:
        room, result, people, me, public, private, actions = self
        comma = "," if public and private else ""
        return (
            f"{{{first_fields}{room},{result},{people},{me},"
            f'"view":{{{public}{comma}{private}}},{actions}}}'
        )


class Snapshots:
    """One state's snapshots. What several viewers see alike is encoded once."""

    def __init__(self, room: AnyRoom, earlier: "Snapshots | None" = None) -> None:
        self.room = room
        self.roster: Roster = (
            earlier.roster if earlier and earlier.roster.holds_for(room) else Roster(room)
        )
        self._engine = engine = room.engine
        self._shared = _fields(_shared(room, engine))
        self._public_view = "" if room.play is None else _fields(engine.public_view(room.play))
        self._seats_parts: dict[tuple[int | None, bool], tuple[str, str, str]] = {}
        self._result: str = NO_RESULT
        if room.status == "finished":
            if earlier and earlier.room.status == "finished" and earlier.room.play is room.play:
                self._result = earlier._result
            else:
                self._result = _fields({"result": engine.result(room.play)})

    def parts_for(self, member: Member) -> Parts:
        roster, key = self.roster, (member.seat, member.hide_text)
        if (own := self._seats_parts.get(key)) is None:
            own = self._seats_parts[key] = self._view_and_actions(member)
        identity = roster.fields_for(self.room, member)
        return Parts(self._shared, self._result, roster.fields, identity, *own)

    def json_for(self, member: Member) -> str:
        return self.parts_for(member).whole()

    def _view_and_actions(self, member: Member) -> tuple[str, str, str]:
        play = self.room.play
        actions = f'"actions":{encode(moves.offers(self.room, member.seat)).decode()}'
        if play is None:
            return "", "", actions
        if member.hide_text:
            return _fields(self._engine.discreet_view(play)), "", actions
        return self._public_view, _fields(self._engine.private_view(play, member.seat)), actions


def _fields(values: Json) -> str:
    """A JSON object without its braces."""
    return encode(values)[1:-1].decode()


def _shared(room: AnyRoom, engine: AnyEngine) -> Json:
    running = room.is_running
    claims = [(claim.id, room.claimed_by(claim)) for claim in room.claims]
    return {
        "code": room.code,
        "game": room.game,
        "version": room.version,
        "status": room.status,
        "game_number": room.game_number,
        "awaited": engine.awaited(room.play) if running else (),
        "clock": engine.clock(room.play) if running else None,
        "paused_at": room.paused_at,
        "locked": room.locked,
        "claims": [{"id": id, "seat": m.seat} for id, m in claims if m.seat is not None],
        "watcher_claims": [{"id": id, "watcher": m.id} for id, m in claims if m.seat is None],
        "announcement": room.announcement,
        "event": room.event,
        "round": room.round and {"number": room.round.number, "ends_at": room.round.ends_at},
        "corrections": room.corrections,
        "reviews_version": room.reviews_version,
        "setup": lobby.describe(room) if room.status == "lobby" else None,
    }


def _identity(room: AnyRoom, member: Member) -> Json:
    device = device_of(room, member)
    carried = [device.seat, *(m.seat for m in companions(room, device))]
    gone = forgetting.left_from(room, device.token)
    return {
        "you": member.seat,
        "can_host": can_host(room, device),
        "can_direct": can_direct(room, device),
        "me": {
            "id": member.id,
            "carries": [] if device.seat is None else carried,
            "carried": [g.shared_seat for g in gone if g.guest and g.shared_seat is not None],
        },
    }


def _seat(room: AnyRoom, member: Member) -> Json:
    return {
        "seat": member.seat,
        "name": member.name,
        "bot": bool(member.bot),
        "character": (member.bot and member.character) or None,
        "presence": device_of(room, member).presence,
        "carrier": member.carrier,
        "has_prize": bool(member.prize),
    }


def _watcher(member: Member) -> Json:
    return {
        "id": member.id,
        "name": member.name,
        "screen": member.screen_of is not None,
        "hide_text": member.hide_text,
        "next_game": member.next_game,
    }
