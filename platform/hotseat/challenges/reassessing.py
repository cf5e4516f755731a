"""After a change of the policy checks, assesses the queue again without holding up a game."""

import asyncio
import time

from asgiref.sync import sync_to_async
from django.db import Error as DatabaseError
from django.db import connection

from decks.moderation import triage
from hotseat.rooms import service as rooms


def start() -> None:
    """From any thread."""
    rooms.run_in_background(_make_rounds)


async def _make_rounds() -> None:
    began = time.monotonic()
    while await sync_to_async(_one_round, thread_sensitive=False)():
        # As long as the round took, which leaves the rooms half the time and the database's lock.
        await asyncio.sleep(time.monotonic() - began)
        began = time.monotonic()


def _one_round() -> bool:
    try:
        return triage.assess_a_few_again()
    except DatabaseError:
        # The queue's next page starts it again.
        return False
    finally:
        connection.close()
