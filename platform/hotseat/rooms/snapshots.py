"""The one door through which a room's state goes out."""

from msgspec.json import encode

from games.engine import Json
from hotseat.rooms.state import AnyRoom, Member
from hotseat.rooms.transitions import forgetting, lobby, moves, series
from hotseat.rooms.transitions.access import can_direct, can_host, companions
from hotseat.rooms.transitions.presence import device_of


class Roster:
    """The parts of a snapshot that no move changes: who is there, and who each viewer is."""

    def __init__(self, room: AnyRoom) -> None:
        self._members, self._leavers, self._host = room.members, room.leavers, room.host
        self._organiser_runs = room.organiser_runs
        self._series, self._shown_plays = room.series, room.shown_plays
        self._identities: dict[int, str] = {}
        self.fields = _fields(
            {
                "host": room.host,
                "series": series.describe(room),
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


class Snapshots:
    """One state's snapshots. What everyone sees alike is encoded once."""

    def __init__(self, room: AnyRoom, roster: Roster | None = None) -> None:
        self.room = room
        self.roster = roster if roster and roster.holds_for(room) else Roster(room)
        self._shared = _fields(_shared(room))
        self._public_view = "" if room.play is None else _fields(room.engine.public_view(room.play))

    def json_for(self, member: Member, first_fields: str = "") -> str:
        room, roster = self.room, self.roster
        return (
            f"{{{first_fields}{self._shared},{roster.fields},{roster.fields_for(room, member)},"
            f'"view":{{{self._view(member)}}},'
            f'"actions":{encode(moves.offers(room, member.seat)).decode()}}}'
        )

    def frame_for(self, member: Member) -> str:
        return self.json_for(member, '"type":"snapshot",')

    def _view(self, member: Member) -> str:
        engine, play = self.room.engine, self.room.play
        if play is None:
            return ""
        if member.hide_text:
            return _fields(engine.discreet_view(play))
        private = engine.private_view(play, member.seat)
        return f"{self._public_view},{_fields(private)}" if private else self._public_view


def _fields(values: Json) -> str:
    """A JSON object without its braces."""
    return encode(values)[1:-1].decode()


def _shared(room: AnyRoom) -> Json:
    engine, running = room.engine, room.is_running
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
        "result": engine.result(room.play) if room.status == "finished" else None,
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
