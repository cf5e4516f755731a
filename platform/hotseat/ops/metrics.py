"""Prometheus metrics.

A scrape reaches any one worker, so each leaves its figures in Redis for the others to pass on.
"""

import os
import socket
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from hmac import compare_digest
from typing import cast

from asgiref.sync import sync_to_async
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from prometheus_client import REGISTRY, Histogram, Metric, generate_latest, metrics
from prometheus_client.exposition import CONTENT_TYPE_LATEST
from prometheus_client.parser import text_string_to_metric_families
from redis import RedisError

from hotseat.ops.health import redis_client

WORKER = f"{socket.gethostname()}:{os.getpid()}"
KEY_PREFIX = "hotseat:metrics:"
SHARE_EVERY_SECONDS = 5

metrics.disable_created_metrics()  # type: ignore[no-untyped-call]
REQUEST_SECONDS = Histogram("hotseat_http_request_seconds", "Time to answer a request", ["status"])


class AllWorkers:
    def collect(self) -> Iterable[Metric]:
        merged: dict[str, Metric] = {}
        for worker, text in (_shared_figures() | {WORKER: generate_latest(REGISTRY)}).items():
            for family in text_string_to_metric_families(text.decode()):
                samples, family.samples = family.samples, []
                merged.setdefault(family.name, family).samples.extend(
                    sample._replace(labels=sample.labels | {"worker": worker}) for sample in samples
                )
        return merged.values()


@sync_to_async
def scrape(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        return HttpResponseNotFound("Set HOTSEAT_METRICS_TOKEN.", content_type="text/plain")
    offered = request.headers.get("Authorization", "")
    if not compare_digest(offered.encode(), f"Bearer {settings.METRICS_TOKEN}".encode()):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(generate_latest(AllWorkers()), content_type=CONTENT_TYPE_LATEST)


def start_sharing() -> None:
    if settings.REDIS_URL and settings.METRICS_TOKEN:
        threading.Thread(target=_share, name="metrics", daemon=True).start()


def _share() -> None:
    while True:
        with suppress(RedisError):
            figures = generate_latest(REGISTRY)
            redis_client().set(KEY_PREFIX + WORKER, figures, ex=3 * SHARE_EVERY_SECONDS)
        time.sleep(SHARE_EVERY_SECONDS)


def _shared_figures() -> dict[str, bytes]:
    if not settings.REDIS_URL:
        return {}
    try:
        keys = list(redis_client().scan_iter(f"{KEY_PREFIX}*", count=1000))
        texts = cast(list[bytes | None], redis_client().mget(keys)) if keys else []
    except RedisError:
        return {}
    workers = (key.decode().removeprefix(KEY_PREFIX) for key in keys)
    return {worker: text for worker, text in zip(workers, texts, strict=True) if text}
