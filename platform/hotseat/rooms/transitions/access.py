"""Whose token this is, and what it may do."""

from msgspec import Struct

from games.refusals import Forbidden, Unauthenticated
from hotseat.rooms.codes import digest
from hotseat.rooms.state import AnyRoom, Member


class Credential(Struct, frozen=True):
    """A token as presented, and the seat that it speaks for on a shared phone."""

    token: str
    digest: str
    seat: int | None = None

    @classmethod
    def of(cls, token: str, seat: int | None = None) -> "Credential":
        return cls(token, digest(token), seat)


def holder(room: AnyRoom, presented: Credential) -> Member:
    """The member whose device this is."""
    for member in room.members:
        if member.token == presented.digest:
            return member
    for claim in room.claims:
        if claim.token == presented.digest:
            raise _awaiting(room, room.claimed_by(claim))
    raise Unauthenticated("unauthenticated", "You have no seat in this room. Join it first.")


def _awaiting(room: AnyRoom, claimed: Member) -> Forbidden:
    """Says who can answer, since a host who changes phone would otherwise wait for themselves."""
    phones = [m for m in room.members if m.is_person and m.carrier is None]
    others = [m for m in phones if m is not claimed and (m.seat is not None or m.steward)]
    if not others and not can_host(room, claimed):
        return Forbidden("awaiting_host", "Every player has left, so nobody can let you in.")
    if not others:
        return Forbidden(
            "awaiting_host",
            "Nobody else is here to let you in. Open this room on your other device and agree "
            "there, or start a new game.",
        )
    if can_host(room, claimed):
        return Forbidden(
            "awaiting_host",
            "You are the host, so agree on your other device. Once that has been disconnected "
            "for a minute, another player can let you in.",
        )
    return Forbidden("awaiting_host", "The host has not answered yet.")


def speaker(room: AnyRoom, presented: Credential) -> Member:
    """The member whom the device speaks for just now."""
    member = holder(room, presented)
    if presented.seat is None or presented.seat == member.seat:
        return member
    for companion in companions(room, member):
        if companion.seat == presented.seat:
            return companion
    raise Forbidden("not_your_seat", "That seat does not share your phone.")


def person(room: AnyRoom, presented: Credential) -> Member:
    """The speaker, unless it is a TV, which only shows."""
    member = speaker(room, presented)
    if member.screen_of is not None:
        raise Forbidden("only_a_screen", "A TV can only show the game.")
    return member


def companions(room: AnyRoom, carrier: Member) -> list[Member]:
    if carrier.seat is None:
        return []
    return [member for member in room.members if member.carrier == carrier.seat]


def can_host(room: AnyRoom, member: Member) -> bool:
    if member.steward or member.seat is None:
        return member.steward
    return room.host is not None and room.host in (member.seat, member.carrier)


def owner(room: AnyRoom, presented: Credential) -> Member:
    """The holder, once it is certain that a snapshot can be made for the speaker."""
    speaker(room, presented)
    return holder(room, presented)


def require_host(room: AnyRoom, presented: Credential) -> Member:
    member = owner(room, presented)
    if not can_host(room, member):
        raise Forbidden("host_only", "Only the host can do that.")
    return member


def can_direct(room: AnyRoom, member: Member) -> bool:
    """Whether they may change the set-up, correct a score or end a game."""
    return member.steward if room.organiser_runs else can_host(room, member)


def require_director(room: AnyRoom, presented: Credential) -> Member:
    member = require_host(room, presented)
    if not can_direct(room, member):
        raise Forbidden("organiser_runs", "At this event, only the organiser can do that.")
    return member


def require_seat(member: Member) -> int:
    if member.seat is None:
        raise Forbidden("only_watching", "You are watching this game, not playing it.")
    return member.seat
