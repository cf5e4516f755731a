"""Feeds the same bytes, split anywhere, to our socket and to autobahn's own.

It runs as a program, since importing the server changes the process's event loop.
"""

from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st
from twisted.internet.testing import StringTransport

from hotseat.server.sockets import Socket, WebSocketProtocol, _short_text, _text_frame

HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: test\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
short_cuts = []


class Transport(StringTransport):
    connected = True

    def unregisterProducer(self):
        pass

    socket = property(lambda self: SimpleNamespace(send=lambda data: self.write(data) or len(data)))


def opened(kind):
    from daphne.ws_protocol import WebSocketFactory

    class Recording(kind):
        onConnect = onOpen = onClose = lambda *_: None

        def onMessage(self, payload, is_binary):
            self.messages.append((payload, is_binary))

    factory = WebSocketFactory(None)
    factory.setProtocolOptions(openHandshakeTimeout=0, closeHandshakeTimeout=0)
    protocol = Recording()
    protocol.factory, protocol.messages = factory, []
    protocol.application_queue = SimpleNamespace(put_nowait=lambda message: None)
    protocol.makeConnection(Transport())
    protocol.dataReceived(HANDSHAKE)
    assert protocol.state == protocol.STATE_OPEN
    return protocol


def frame(first_byte, payload, mask):
    length = bytes([len(payload)]) if len(payload) < 126 else b"\x7e" + len(payload).to_bytes(2)
    masked = bytes(byte ^ mask[place % 4] for place, byte in enumerate(payload))
    return bytes([first_byte, length[0] | 0x80]) + length[1:] + mask + masked


masks = st.binary(min_size=4, max_size=4)
texts = st.text(st.characters(codec="ascii"), max_size=130).map(str.encode)
plain = st.builds(frame, st.just(0x81), texts, masks)
# Binary, fragments, ping, pong, close and a reserved bit; and a payload that looks like a frame.
kinds = st.sampled_from([0x81, 0x82, 0x01, 0x00, 0x80, 0x89, 0x8A, 0x88, 0xC1])
payloads = texts | st.text().map(str.encode) | st.binary(max_size=20) | plain
frames = (
    plain | st.builds(frame, kinds, payloads, masks | st.just(bytes(4))) | st.binary(max_size=8)
)


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(
    st.lists(st.tuples(frames, st.sets(st.integers(0, 12), max_size=2), st.booleans()), max_size=6)
)
def check_reading(sent):
    chunks = [b""]
    for data, cuts, joins_the_next in sent:
        for start, end in zip([0, *sorted(cuts)], [*sorted(cuts), None], strict=True):
            chunks[-1] += data[start:end]
            chunks += [] if end is None and joins_the_next else [b""]
    ours, theirs = opened(Socket), opened(WebSocketProtocol)
    for chunk in filter(None, chunks):
        short_cuts.append(bool(_short_text(chunk)))
        for protocol in (ours, theirs):
            if not protocol.transport.disconnecting:
                protocol.dataReceived(chunk)
    assert (ours.messages, ours.state) == (theirs.messages, theirs.state)
    assert ours.transport.value() == theirs.transport.value()


def check_writing():
    for length in (0, 1, 125, 126, 127, 0xFFFF, 0x10000):
        theirs = opened(WebSocketProtocol)
        theirs.transport.clear()
        theirs.sendMessage(b"x" * length)
        assert theirs.transport.value() == _text_frame(b"x" * length)


if __name__ == "__main__":
    import txaio

    # Futures that resolve at once, so that no event loop has to run.
    txaio.use_twisted()
    check_reading()
    check_writing()
    assert sum(short_cuts) > 20, sum(short_cuts)
