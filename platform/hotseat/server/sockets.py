"""daphne's WebSocket, with back-pressure, and with short cuts for the common frame."""

import asyncio
import struct
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

MAX_QUEUED_FRAMES = 16
WHOLE_TEXT_FRAME = 0x81
MASKED = 0x80
SHORT_LENGTH = 125


class Socket(WebSocketProtocol):  # type: ignore[misc]
    """Stops reading from a client that is ahead, and says when a client is not reading."""

    congested = False
    holding_back = False

    def onOpen(self) -> None:
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)
        _write_eagerly(self.transport)

    def dataReceived(self, data: bytes) -> None:
        """Take a lone, short text frame directly. autobahn parses all else, and judges faults."""
        between_messages = not (self.data or self.state != self.STATE_OPEN or self.inside_message)
        if between_messages and self.current_frame is None and (text := _short_text(data)):
            self.onMessage(text, False)
        else:
            super().dataReceived(data)

    def serverSend(self, content: Any, binary: bool = False) -> None:
        """Frame text here: autobahn formats a debug line for every message that it sends."""
        if binary:
            super().serverSend(content, binary)
        elif self.state == self.STATE_OPEN:
            self.transport.write(_text_frame(content.encode()))

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if not self.holding_back:
            self._hold_back_if_ahead()

    def _hold_back_if_ahead(self) -> None:
        was_holding = self.holding_back
        ahead = self.congested or self.application_queue.qsize() > MAX_QUEUED_FRAMES
        self.holding_back = ahead and self.state == self.STATE_OPEN
        if self.holding_back:
            self.transport.pauseProducing()
            asyncio.get_running_loop().call_later(0.05, self._hold_back_if_ahead)
        elif was_holding:
            self.transport.resumeProducing()

    def pauseProducing(self) -> None:
        self._set_congested(True)

    def resumeProducing(self) -> None:
        self._set_congested(False)

    def stopProducing(self) -> None:
        """Twisted calls this as the connection ends, and `onClose` follows."""

    def _set_congested(self, congested: bool) -> None:
        if congested != self.congested:
            self.congested = congested
            message = {"type": "websocket.congested", "congested": congested}
            self.application_queue.put_nowait(message)


def _short_text(data: bytes) -> bytes | None:
    length = len(data) - 6
    if not 0 < length <= SHORT_LENGTH or data[0] != WHOLE_TEXT_FRAME or data[1] != MASKED | length:
        return None
    mask = (data[2:6] * 32)[:length]
    text = (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(length)
    return text if text.isascii() else None


def _text_frame(payload: bytes) -> bytes:
    length = len(payload)
    if length <= SHORT_LENGTH:
        return struct.pack("!BB", WHOLE_TEXT_FRAME, length) + payload
    if length <= 0xFFFF:
        return struct.pack("!BBH", WHOLE_TEXT_FRAME, 126, length) + payload
    return struct.pack("!BBQ", WHOLE_TEXT_FRAME, 127, length) + payload


_unsent: dict[Any, None] = {}


def _write_eagerly(transport: Any) -> None:
    """Twisted asks the kernel to watch a socket before each write, and to stop after it.

    A socket nearly always has room, so try first, and leave only the rest to Twisted.
    """

    def write_soon() -> None:
        if not _unsent:
            asyncio.get_running_loop().call_soon(_write_unsent)
        _unsent[transport] = None

    transport.startWriting = write_soon


def _write_unsent() -> None:
    transports = list(_unsent)
    _unsent.clear()
    for transport in transports:
        if not transport.connected:
            continue
        if transport.disconnecting or transport.doWrite() or transport.dataBuffer:
            transport.reactor.addWriter(transport)
