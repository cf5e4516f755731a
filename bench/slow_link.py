"""A proxy on loopback that behaves like a slow network, for set-up and sockets too.

Chromium's own throttling delays only HTTP answers. This has no loss and no slow start.
"""

import asyncio
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from threading import Thread

PACKET_BYTES = 1460
LOOPBACK = "127.0.0.1"


class Direction:
    """All the connections share its bandwidth."""

    def __init__(self, delay: float, bits_per_second: float) -> None:
        self.delay = delay
        self.bytes_per_second = bits_per_second / 8
        self.free_at = 0.0

    async def carry(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        now = asyncio.get_running_loop().time
        under_way: asyncio.Queue[tuple[float, bytes] | None] = asyncio.Queue()

        async def deliver() -> None:
            with closing(sink):
                while (arrival := await under_way.get()) and not sink.is_closing():
                    await asyncio.sleep(arrival[0] - now())
                    sink.write(arrival[1])

        async def send() -> None:
            with suppress(ConnectionError):
                while packet := await source.read(PACKET_BYTES):
                    self.free_at = max(self.free_at, now()) + len(packet) / self.bytes_per_second
                    under_way.put_nowait((self.free_at + self.delay, packet))
            under_way.put_nowait(None)

        await asyncio.gather(send(), deliver())


@contextmanager
def slow_link(port: int, round_trip: float, bits_per_second: float) -> Iterator[int]:
    """Gives the port at which `port` is reached slowly."""
    up, down = (Direction(round_trip / 2, bits_per_second) for _ in range(2))
    listening: Future[int] = Future()
    finished: Future[None] = Future()

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.CancelledError):
            # TCP's handshake.
            await asyncio.sleep(round_trip)
            answers, requests = await asyncio.open_connection(LOOPBACK, port)
            await asyncio.gather(up.carry(reader, requests), down.carry(answers, writer))

    async def serve() -> None:
        with closing(await asyncio.start_server(connect, LOOPBACK, 0)) as server:
            listening.set_result(server.sockets[0].getsockname()[1])
            await asyncio.wrap_future(finished)

    thread = Thread(target=lambda: asyncio.run(serve()))
    thread.start()
    try:
        yield listening.result(10)
    finally:
        finished.set_result(None)
        thread.join()
