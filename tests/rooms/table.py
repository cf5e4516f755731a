"""A room with a clock of its own, and no server."""

from decks.starter import starter_sets
from games import storage
from hotseat.rooms.codes import digest
from hotseat.rooms.runtime.rows import decode
from hotseat.rooms.state import FORMAT, Arrangement, Room
from hotseat.rooms.transitions import flow, leaving, lobby, moves, presence, seating
from hotseat.rooms.transitions.access import Credential
from tests.rooms.client import NAMES, pick

COLD_SET = starter_sets()[0]


def arrival(name):
    return seating.Arrival(name=name, guest=digest(f"guest {name}"), token=digest(name), adult=True)


class Table:
    """Each person's token is their name."""

    def __init__(self, game="spicy", players=3, **rules):
        self.now = 1000.0
        self.room = Room(code="TABLE7", game=game, arrangement=Arrangement(rules=rules))
        for name in NAMES[:players]:
            self.join(name)

    def do(self, transition):
        room = transition(self.room, self.now)
        if room is not self.room:
            self.room = flow.settle(self.room, room, self.now)
        return self

    def join(self, name):
        return self.do(lambda room, now: seating.join(room, arrival(name), now))

    def start(self):
        self.room = lobby.arrange(self.room, {"starter": next(self.room.seated()).seat})
        content = ((COLD_SET,),) if self.room.engine.uses_decks else ()
        return self.do(lambda room, now: lobby.start(room, content, now))

    def leave(self, seat, how="left"):
        return self.do(lambda room, now: leaving.depart(room, room.at_seat(seat), how, now))

    def connect(self, name, visible=True, worker="here"):
        return self.do(lambda room, now: presence.link(room, digest(name), worker, visible, now))

    def drop(self, name):
        return self.connect(name).connect(name, None)

    def act(self, seat, action):
        presented, action_id = Credential.of(self.room.at_seat(seat).name), str(self.room.version)
        return self.do(lambda room, now: moves.act(room, presented, action_id, action, now))

    def take(self, seat, kind):
        offer = next(o for o in moves.offers(self.room, seat) if o["type"] == kind)
        return self.act(seat, pick(offer))

    def wait(self, seconds):
        end = self.now + seconds
        while (timer := flow.next_timer(self.room)) and timer.due <= end:
            self.now = max(self.now, timer.due)
            self.do(flow.tick)
        self.now = end
        return self

    def stored(self):
        return decode(self.room.game, FORMAT, storage.dump(self.room))

    def outage(self, seconds):
        start, self.now = self.now, self.now + seconds
        self.room = self.stored()
        return self.do(lambda room, now: flow.give_time_back(room, [(start, now)]))

    @property
    def view(self):
        return self.room.engine.view(self.room.play, None)
