"""Our socket on Twisted's real reactor, whose private reader it replaces.

It runs as a program, since importing the server changes the process's event loop.
"""

import asyncio
import socket

from hotseat.server.loop import reactor, twisted_loop
from hotseat.server.sockets import MAX_QUEUED_FRAMES, Socket
from tests.ops.same_frames import HANDSHAKE, frame

PING = frame(0x81, b'{"type": "ping"}', b"mask")


class Watched(Socket):
    log_contexts, has_ended, starts_paused = 0, False, False

    def onConnect(self, request):
        self.application_queue = asyncio.Queue()
        self.client_addr, self.server = None, None

    def onOpen(self):
        # The HTTP channel has this place before a real upgrade.
        self.transport.registerProducer(self, True)
        self.transport.logPrefix = self.count_log_context
        if self.starts_paused:
            self.transport.pauseProducing()
        super().onOpen()
        self.has_opened = True

    def count_log_context(self):
        self.log_contexts += 1
        return ""

    def onClose(self, *reason):
        self.has_ended = True


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.001)


async def opened(starts_paused=False):
    from daphne.ws_protocol import WebSocketFactory

    factory, protocol = WebSocketFactory(None), Watched()
    protocol.factory, protocol.starts_paused, protocol.has_opened = factory, starts_paused, False
    factory.buildProtocol = lambda address: protocol
    with socket.create_server(("127.0.0.1", 0)) as listener:
        client = socket.create_connection(listener.getsockname())
        with listener.accept()[0] as accepted:
            accepted.setblocking(False)
            reactor.adoptStreamConnection(accepted.fileno(), socket.AF_INET, factory)
    client.sendall(HANDSHAKE)
    await until(lambda: protocol.has_opened)
    return client, protocol, protocol.application_queue


async def check_reading_and_closing():
    client, protocol, received = await opened()
    client.sendall(PING)
    await until(received.qsize)
    client.close()
    await until(lambda: protocol.has_ended)
    assert protocol.log_contexts == 0
    assert protocol.transport not in reactor.getReaders()


async def check_pausing_and_resuming():
    client, protocol, received = await opened()
    client.sendall(PING * (MAX_QUEUED_FRAMES + 1))
    await until(lambda: protocol.holding_back)
    client.sendall(PING)
    await asyncio.sleep(0.1)
    assert received.qsize() == MAX_QUEUED_FRAMES + 1
    while not received.empty():
        received.get_nowait()
    await until(received.qsize)
    client.close()
    await until(lambda: protocol.has_ended)


async def check_opening_while_paused():
    client, protocol, received = await opened(starts_paused=True)
    client.sendall(PING)
    await asyncio.sleep(0.1)
    assert received.empty()
    protocol.transport.resumeProducing()
    await until(received.qsize)
    client.close()


if __name__ == "__main__":
    for check in (
        check_reading_and_closing,
        check_pausing_and_resuming,
        check_opening_while_paused,
    ):
        twisted_loop.run_until_complete(check())
