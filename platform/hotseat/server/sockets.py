"""daphne's WebSocket, with back-pressure, and with short cuts for the common frame."""

import struct

from daphne.ws_protocol import WebSocketProtocol

from hotseat.server.loop import reactor, twisted_loop

MAX_QUEUED_FRAMES = 16
WHOLE_TEXT_FRAME = 0x81
MASKED = 0x80
SHORT_LENGTH = 125


class Socket(WebSocketProtocol):  # type: ignore[misc]
    """Stops reading from a client that is ahead, and says when a client is not reading."""

    congested = False
    holding_back = False
    outgoing = b""

    def onOpen(self) -> None:
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)
        # Twisted's own reader first sets up a context for its log, at every frame.
        if (descriptor := reactor._readers.get(self.transport)) is not None:
            twisted_loop.add_reader(descriptor, reactor._readOrWrite, self.transport, True)

    def dataReceived(self, data: bytes) -> None:
        """Take a lone, short text frame directly. autobahn parses all else, and judges faults."""
        between_messages = not (self.data or self.state != self.STATE_OPEN or self.inside_message)
        if between_messages and self.current_frame is None and (text := _short_text(data)):
            self.onMessage(text, False)
        else:
            super().dataReceived(data)

    def send_text(self, text: str) -> None:
        """Frames wait for the end of this turn of the loop, so that several share one write."""
        if self.state != self.STATE_OPEN:
            return
        if not _unflushed:
            twisted_loop.call_soon(_flush_all)
        if not self.outgoing:
            _unflushed.append(self)
        self.outgoing += _text_frame(text.encode())

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """autobahn's own frames: the handshake, pings and the close."""
        self.outgoing += data
        self.flush()

    def flush(self) -> None:
        """Twisted waits to be told that there is room. There nearly always is, so try first."""
        data, self.outgoing = self.outgoing, b""
        transport = self.transport
        if not (data and transport.connected):
            return
        try:
            sent = 0 if self.congested else transport.socket.send(data)
        except OSError:
            # Twisted will meet the same fault, and end the connection.
            sent = 0
        if sent < len(data):
            transport.write(data[sent:])
            # So that it calls `resumeProducing` when it has written the rest.
            transport.producerPaused = True
            self.pauseProducing()

    def dropConnection(self, abort: bool = False) -> None:
        """An orderly close would wait for ever for a client that does not read."""
        super().dropConnection(abort or self.congested)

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
            twisted_loop.call_later(0.05, self._hold_back_if_ahead)
        elif was_holding:
            self.transport.resumeProducing()

    def pauseProducing(self) -> None:
        self._set_congested(True)
        if not self.holding_back:
            self._hold_back_if_ahead()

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


_unflushed: list[Socket] = []


def _flush_all() -> None:
    sockets = _unflushed.copy()
    _unflushed.clear()
    for socket in sockets:
        socket.flush()
