"""What a room asks of the layers above it. Each registers its answers as its app starts."""

from collections.abc import Set
from typing import Any, Protocol

from games.engine import AnyEngine, Json
from games.refusals import Phrase
from hotseat.accounts.models import User
from hotseat.rooms.state import AnyRoom, Arrangement, Member


class ContentHooks(Protocol):
    """What a game is played with. Those that give a room are pure, and the others may block."""

    def default_arrangement(self, engine: AnyEngine) -> Arrangement: ...

    def choose(
        self, engine: AnyEngine, current: Arrangement, options: Json, account: User | None
    ) -> Json:
        """Check the host's options, and give the arrangement's fields that they change."""

    def describe(self, arrangement: Arrangement, rules: list[Phrase]) -> Json:
        """The set-up in words, in the caller's language."""

    def profile(self, room: AnyRoom) -> tuple[str, ...]:
        """What is worth asking a player, given the room's content and rules."""

    def in_lobby(self, room: AnyRoom) -> Json:
        """More fields for a snapshot's `setup`. This one is pure."""

    def for_rematch(self, room: AnyRoom, account: User | None) -> Json:
        """The arrangement's fields that a rematch proposes to change."""

    def load(self, arrangement: Arrangement) -> Any:
        """The next game's `Setup.content`."""

    def started(self, room: AnyRoom, content: Any, now: float) -> AnyRoom: ...

    def members_changed(self, room: AnyRoom, now: float) -> AnyRoom: ...

    def device_changed(self, room: AnyRoom, member: Member) -> AnyRoom: ...

    def guest_rekeyed(self, room: AnyRoom, old: str, new: str) -> AnyRoom:
        """A guest is known by another key from now on."""

    def forgotten(self, room: AnyRoom, member_ids: Set[int], now: float) -> AnyRoom:
        """What these members wrote must go."""

    def finished(self, room: AnyRoom) -> AnyRoom: ...

    def cleared(self, room: AnyRoom) -> AnyRoom:
        """A party has left an event's table, and the next must meet nothing of theirs."""

    def purging(self, room: AnyRoom) -> None:
        """Runs in the transaction that deletes the room, so its writes count exactly once."""


class EventHooks(Protocol):
    """The event that a room belongs to. These block."""

    def check_name(self, room: AnyRoom, member: Member) -> None:
        """Refuse the member's new name if somebody else at the event has it."""

    def check_arrival(self, room: AnyRoom, member: Member, wants_seat: bool) -> None:
        """Refuse somebody who comes by the room's own code, if the event's door would."""

    def purging(self, room: AnyRoom) -> None: ...


content: ContentHooks
event: EventHooks
