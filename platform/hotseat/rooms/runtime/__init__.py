"""The live runtime: cached rooms, batched commits, timers, and news between processes."""
