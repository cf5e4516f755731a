"""What the players of one game saw, and whether the server kept to it."""

import threading
from collections import Counter

# The actions that each leave exactly one public event, with that event's type.
EVENT_OF = {
    "play": "play",
    "pass": "pass",
    "challenge": "challenge",
    "draw": "drew",
    "accept": "accepted",
    "join": "joined",
    "penalty": "chose_forfeit",
}


class Ledger:
    def __init__(self):
        self._lock = threading.Lock()
        self.version = 0
        self.last_event = 0
        self.events = {}
        self.acknowledged = Counter()
        self.lost = []

    def high_water(self):
        with self._lock:
            return self.version, self.last_event

    def saw(self, snapshot, at_least):
        """Record a snapshot, which must hold all that was seen before it was asked for."""
        log = snapshot["view"]["log"]
        mark = (snapshot["version"], log[-1]["n"] if log else 0)
        with self._lock:
            if mark[0] < at_least[0] or mark[1] < at_least[1]:
                self.lost.append(f"went back from {at_least} to {mark}")
            for event in log:
                if self.events.setdefault(event["n"], event) != event:
                    self.lost.append(f"{self.events[event['n']]} became {event}")
            self.version = max(self.version, mark[0])
            self.last_event = max(self.last_event, mark[1])
        return mark

    def acknowledge(self, seat, action, version):
        with self._lock:
            self.version = max(self.version, version)
            if action["type"] in EVENT_OF:
                self.acknowledged[seat, EVENT_OF[action["type"]]] += 1

    def _happened(self):
        counted = (event for event in self.events.values() if event["type"] in EVENT_OF.values())
        return Counter((event["seat"], event["type"]) for event in counted)

    def all_lost(self):
        return [*self.lost, *(self.acknowledged - self._happened()).elements()]

    def all_doubled(self):
        return list((self._happened() - self.acknowledged).elements())
