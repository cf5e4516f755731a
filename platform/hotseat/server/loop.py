"""daphne on uvloop. It makes its event loop as it is imported, so the choice comes first."""

import asyncio
import sys

if sys.platform == "win32":
    # There is no uvloop for Windows, and Twisted cannot use its default loop.
    asyncio.set_event_loop_policy(asyncio.WindowsSelectorEventLoopPolicy())
else:
    import uvloop

    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

from daphne.server import Server, reactor, twisted_loop

__all__ = ["Server", "reactor", "twisted_loop"]
