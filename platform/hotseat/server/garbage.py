"""Garbage collection in steps too short for a player to notice.

Python collects when objects have grown in number. Rooms replace theirs one for one, so a busy
server would go long without, and then stop for 50 ms to scan all the new ones.
"""

import asyncio
import gc
import sys

STEP_SECONDS = 0.1
STEPS_BETWEEN_WEIGHINGS = 20
GROWTH_BEFORE_FULL_SCAN = 1.15


async def collect_in_steps() -> None:
    # All that is loaded by now lives for ever, and need never be scanned.
    gc.freeze()
    gc.set_threshold(50_000)
    blocks = sys.getallocatedblocks()
    while True:
        for _ in range(STEPS_BETWEEN_WEIGHINGS):
            await asyncio.sleep(STEP_SECONDS)
            gc.collect(1)
        # Closed connections are cycles of old objects, which only a full scan frees.
        if sys.getallocatedblocks() > blocks * GROWTH_BEFORE_FULL_SCAN:
            gc.collect()
            blocks = sys.getallocatedblocks()
