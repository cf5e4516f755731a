"""A limit on bodies, which daphne reads to disk before the application sees any of them."""

from typing import Any

from daphne.http_protocol import WebRequest

MAX_BODY = 64 * 1024 * 1024
_TOO_LARGE = b'{"code": "too_large", "message": "A request may hold at most 64 MiB."}'


class Request(WebRequest):  # type: ignore[misc]
    received = 0

    def __init__(self, *arguments: Any, **options: Any) -> None:
        # Twisted would parse a form on the event loop, and only Django's own parsing is used.
        super().__init__(*arguments, **options | {"parsePOSTFormSubmission": False})

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        if (length or 0) > MAX_BODY:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        if self.received > MAX_BODY:
            return
        self.received += len(data)
        if self.received > MAX_BODY:
            self._refuse()
        else:
            super().handleContentChunk(data)

    def process(self) -> None:
        if self.received <= MAX_BODY:
            super().process()

    def _refuse(self) -> None:
        self.received = MAX_BODY + 1
        self.channel.transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\n"
            b"Connection: close\r\nContent-Length: %d\r\n\r\n%b" % (len(_TOO_LARGE), _TOO_LARGE)
        )
        self.channel.loseConnection()
