"""Which server processes are alive, and when none was."""

import secrets
import time

from django.conf import settings
from django.db import transaction
from django.db.models import F

from hotseat.rooms.models import Outage, StoredRoom, Worker

BEAT_SECONDS = 2
LATE_AFTER = 3 * BEAT_SECONDS
DEAD_AFTER = 10 * BEAT_SECONDS


class Heartbeat:
    def __init__(self) -> None:
        self.worker = secrets.token_hex(4)
        self.workers: frozenset[str] = frozenset()
        self._outages: tuple[tuple[int, float, float], ...] = ()
        self.last_outage = 0
        self._beat_at: float | None = None

    def is_fresh(self, now: float) -> bool:
        """If not, there may be an outage that nobody has recorded yet, and no clock may fire."""
        return self._beat_at is not None and -1 < now - self._beat_at < LATE_AFTER

    def outages_after(self, number: int) -> list[tuple[float, float]]:
        return [(start, end) for each, start, end in self._outages if each > number]

    def beat(self) -> None:
        """Blocks."""
        with transaction.atomic():
            now = time.time()
            seen = dict(Worker.objects.values_list("id", "seen_at"))
            # Without Redis there is one process, so any other on record is its past self.
            restarted = self._beat_at is None and not settings.REDIS_URL
            latest = max(seen.values(), default=now)
            # Another host's clock may run a little ahead, so a step must show on this one's own.
            is_set_back = now < latest - BEAT_SECONDS and now < (self._beat_at or latest)
            if is_set_back or now - latest > (0 if restarted else LATE_AFTER):
                self._record_outage(latest, now)
            dead = [name for name, at in seen.items() if restarted or now - at > DEAD_AFTER]
            if dead:
                Worker.objects.filter(pk__in=dead).delete()
            Worker(id=self.worker, seen_at=now).save()
            outages = Outage.objects.order_by("number", "start")
            self._outages = tuple(outages.values_list("number", "start", "end"))
        self.workers = frozenset(seen.keys() - set(dead) | {self.worker})
        self.last_outage = self._outages[-1][0] if self._outages else 0
        self._beat_at = now

    def _record_outage(self, start: float, end: float) -> None:
        # Processes that come back together find the same start, so it is recorded once.
        number = max(Outage.objects.values_list("number", flat=True), default=0) + 1
        outage = Outage(start=start, end=end, number=number)
        Outage.objects.bulk_create([outage], ignore_conflicts=True)
        Outage.objects.filter(end__lt=end - settings.ROOM_RETENTION_HOURS * 3600).delete()
        if end < start:
            Worker.objects.update(seen_at=end)
            StoredRoom.objects.exclude(due_at=None).update(due_at=F("due_at") + (end - start))
