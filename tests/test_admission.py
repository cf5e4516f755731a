"""Requests wait in lanes, and are refused or dropped before any thread is made for them."""

import asyncio
import json

import pytest

from hotseat.http.admission import LANES, Lane, with_admission


class Site:
    """Behind the lanes stands an application that answers only when it is let go."""

    def __init__(self, *lanes):
        self.begun, self.go = [], asyncio.Event()
        self.application = with_admission(self._answer, lanes)

    async def _answer(self, scope, receive, send):
        self.begun.append((await receive())["body"].decode())
        await self.go.wait()
        await send({"status": 200})

    async def ask(self, request):
        method, path = request.split()
        inbox, sent = asyncio.Queue(), asyncio.Queue()
        inbox.put_nowait({"type": "http.request", "body": path.encode()})
        scope = {"method": method, "path": path, "headers": []}
        task = asyncio.create_task(self.application(scope, inbox.get, sent.put))
        for _ in range(5):
            await asyncio.sleep(0)
        return task, inbox, sent


def test_a_full_lane_refuses_at_once_and_an_abandoned_request_is_never_begun():
    async def run():
        site = Site(Lane("", 1, 2, 60))
        first, gone, patient, extra = [await site.ask(f"POST /api/{n}") for n in range(4)]
        start, body = extra[2].get_nowait(), extra[2].get_nowait()
        assert (start["status"], dict(start["headers"])[b"Retry-After"]) == (503, b"2")
        assert json.loads(body["body"])["code"] == "busy"
        gone[1].put_nowait({"type": "http.disconnect"})
        await gone[0]
        site.go.set()
        await asyncio.gather(first[0], patient[0])
        assert site.begun == ["/api/0", "/api/2"]
        assert gone[2].empty()

    asyncio.run(run())


def test_a_cancelled_request_holds_its_place_and_a_refused_page_reloads_itself():
    async def run():
        site = Site(Lane("", 1, 2, 0.01))
        (await site.ask("GET /slow"))[0].cancel()
        start = await (await site.ask("GET /page"))[2].get()
        assert (start["status"], dict(start["headers"])[b"Refresh"]) == (503, b"2")
        site.go.set()
        assert (await (await site.ask("GET /page"))[2].get())["status"] == 200

    asyncio.run(run())


KINDS = [
    "GET /healthz",
    "GET /readyz",
    "POST /api/v1/rooms/ABCDEF/actions",
    "POST /api/v1/rooms/ABCDEF/seats",
    "GET /e/ABCDEFGH/now",
    "POST /api/v1/events/ABCDEFGH/tables/1/seats",
    "GET /admin/",
]


@pytest.mark.parametrize("flood", KINDS)
def test_a_flood_of_one_kind_holds_up_no_other(flood):
    async def run():
        site = Site(*LANES)
        asked = [await site.ask(request) for request in [flood] * 50 + KINDS]
        assert set(site.begun) == {request.split()[1] for request in KINDS}
        assert len(site.begun) <= 16 + len(KINDS)
        site.go.set()
        await asyncio.gather(*(task for task, _, _ in asked))
        assert len(site.begun) == len(asked)

    asyncio.run(run())
