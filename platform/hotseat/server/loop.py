"""daphne on uvloop. It makes its event loop as it is imported, so the choice comes first."""

import asyncio

import uvloop

asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

from daphne.server import Server, twisted_loop  # noqa: E402

__all__ = ["Server", "twisted_loop"]
