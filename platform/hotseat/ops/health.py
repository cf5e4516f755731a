"""What load balancers and container engines ask."""

from functools import cache

from asgiref.sync import sync_to_async
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from hotseat.http import troubles
from hotseat.rooms.service import can_save

# Some probers give up after a second, and a silent Redis must not make a worker look dead.
PROBE_TIMEOUT = 0.25


@cache
def redis_client(timeout: float = 2) -> Redis:
    # One retry replaces a connection that a restart of Redis has left dead.
    return Redis.from_url(
        settings.REDIS_URL,
        socket_timeout=timeout,
        socket_connect_timeout=timeout,
        retry=Retry(NoBackoff(), 1),
    )


async def health(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok", content_type="text/plain")


@sync_to_async
def readiness(request: HttpRequest) -> HttpResponse:
    """Play goes on without Redis, so only the database decides: a write succeeded lately."""
    parts = {"database": can_save() and _database_answers()}
    if settings.REDIS_URL:
        parts["redis"] = _redis_answers()
    words = {name: "ok" if answers else "down" for name, answers in parts.items()}
    if not parts["database"] and (cause := troubles.latest()):
        words["cause"] = cause
    return JsonResponse(words, status=200 if parts["database"] else 503)


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError:
        return False
    return True


def _redis_answers() -> bool:
    try:
        return bool(redis_client(PROBE_TIMEOUT).ping())
    except RedisError:
        return False
