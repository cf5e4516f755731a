"""The one door through which a room's state goes out."""

from msgspec import Raw
from msgspec.json import encode

from games.engine import Json
from hotseat.rooms.state import AnyRoom, Member
from hotseat.rooms.table import lobby, moves
from hotseat.rooms.table.access import can_host, companions
from hotseat.rooms.table.presence import device_of


class Snapshots:
    """One state's snapshots. What everyone sees alike is encoded once."""

    def __init__(self, room: AnyRoom) -> None:
        self.room = room
        self._shared = encode(_shared(room))
        self._public_view = encode({} if room.play is None else room.engine.public_view(room.play))

    def json_for(self, member: Member) -> bytes:
        room = self.room
        device = device_of(room, member)
        carried = [device.seat, *(m.seat for m in companions(room, device))]
        own = {
            "you": member.seat,
            "can_host": can_host(room, device),
            "me": {"id": member.id, "carries": [] if device.seat is None else carried},
            "view": self._view(member),
            "actions": moves.offers(room, member.seat),
        }
        return _merge(self._shared, encode(own))

    def frame_for(self, member: Member) -> str:
        return '{"type":"snapshot",' + self.json_for(member).decode()[1:]

    def _view(self, member: Member) -> Json | Raw:
        engine, play = self.room.engine, self.room.play
        if play is None:
            return {}
        if member.hide_text:
            return engine.discreet_view(play)
        return Raw(_merge(self._public_view, encode(engine.private_view(play, member.seat))))


def _merge(first: bytes, second: bytes) -> bytes:
    """Two JSON objects as one. The first is never empty."""
    return first if second == b"{}" else b"%b,%b" % (first[:-1], second[1:])


def _shared(room: AnyRoom) -> Json:
    engine, running = room.engine, room.is_running
    return {
        "code": room.code,
        "game": room.game,
        "version": room.version,
        "status": room.status,
        "host": room.host,
        "seats": [_seat(room, member) for member in room.members if member.seat is not None],
        "watchers": [_watcher(member) for member in room.members if member.seat is None],
        "awaited": engine.awaited(room.play) if running else (),
        "clock": engine.clock(room.play) if running else None,
        "paused_at": room.paused_at,
        "locked": room.locked,
        "claims": [{"id": claim.id, "seat": claim.seat} for claim in room.claims],
        "announcement": room.announcement,
        "event": room.event,
        "corrections": room.corrections,
        "setup": lobby.describe(room) if room.status == "lobby" else None,
        "result": engine.result(room.play) if room.status == "finished" else None,
    }


def _seat(room: AnyRoom, member: Member) -> Json:
    return {
        "seat": member.seat,
        "name": member.name,
        "bot": bool(member.bot),
        "presence": device_of(room, member).presence,
        "carrier": member.carrier,
    }


def _watcher(member: Member) -> Json:
    return {
        "id": member.id,
        "name": member.name,
        "screen": member.screen_of is not None,
        "hide_text": member.hide_text,
        "next_game": member.next_game,
    }
