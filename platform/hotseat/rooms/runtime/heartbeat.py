"""Which server processes are alive, and when none was."""

import secrets
import time

from django.conf import settings
from django.db import transaction

from hotseat.rooms.models import Outage, Worker

BEAT_SECONDS = 2
LATE_AFTER = 3 * BEAT_SECONDS
DEAD_AFTER = 10 * BEAT_SECONDS


class Heartbeat:
    def __init__(self) -> None:
        self.worker = secrets.token_hex(4)
        self.workers: frozenset[str] = frozenset()
        self.outages: tuple[tuple[float, float], ...] = ()
        self.last_outage_end = 0.0
        self._beat_at: float | None = None

    def is_fresh(self, now: float) -> bool:
        """If not, there may be an outage that nobody has recorded yet, and no clock may fire."""
        return self._beat_at is not None and now - self._beat_at < LATE_AFTER

    def beat(self) -> None:
        """Blocks."""
        with transaction.atomic():
            now = time.time()
            seen = dict(Worker.objects.values_list("id", "seen_at"))
            # Without Redis there is one process, so any other on record is its past self.
            restarted = self._beat_at is None and not settings.REDIS_URL
            if seen and (restarted or now - max(seen.values()) > LATE_AFTER):
                self._record_outage(max(seen.values()), now)
            dead = [name for name, at in seen.items() if restarted or now - at > DEAD_AFTER]
            if dead:
                Worker.objects.filter(pk__in=dead).delete()
            Worker(id=self.worker, seen_at=now).save()
            outages = tuple(Outage.objects.values_list("start", "end"))
        self.workers = frozenset(seen.keys() - set(dead) | {self.worker})
        self.outages = outages
        self.last_outage_end = max((end for _, end in outages), default=0)
        self._beat_at = now

    def _record_outage(self, start: float, end: float) -> None:
        # Processes that come back together find the same start, so it is recorded once.
        Outage.objects.bulk_create([Outage(start=start, end=end)], ignore_conflicts=True)
        Outage.objects.filter(end__lt=end - settings.ROOM_RETENTION_HOURS * 3600).delete()
