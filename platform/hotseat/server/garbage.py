"""Garbage collection in steps too short for a player to notice.

Python collects when objects have grown in number. Rooms replace theirs one for one, so a busy
server would go long without, and then stop for 50 ms to scan all the new ones.
"""

import asyncio
import gc
import sys
from collections.abc import Sized

STEP_SECONDS = 0.1
STEPS_BETWEEN_WEIGHINGS = 20
GROWTH_BEFORE_FULL_SCAN = 1.15
# With its share of a room. Growth that new connections explain is no garbage.
BLOCKS_A_CONNECTION = 250


async def collect_in_steps(connections: Sized) -> None:
    # All that is loaded by now lives for ever, and need never be scanned.
    gc.freeze()
    gc.set_threshold(50_000)
    blocks, count = sys.getallocatedblocks(), len(connections)
    while True:
        for _ in range(STEPS_BETWEEN_WEIGHINGS):
            await asyncio.sleep(STEP_SECONDS)
            gc.collect(1)
        # Closed connections are cycles of old objects, which only a full scan frees.
        expected = blocks + BLOCKS_A_CONNECTION * max(0, len(connections) - count)
        if sys.getallocatedblocks() > expected * GROWTH_BEFORE_FULL_SCAN:
            gc.collect()
            blocks, count = sys.getallocatedblocks(), len(connections)
