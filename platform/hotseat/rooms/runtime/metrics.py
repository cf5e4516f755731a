from prometheus_client import Counter, Gauge, Histogram

CHANGES = Counter("hotseat_room_changes", "Committed changes to rooms, most of them moves")
COMMIT_SECONDS = Histogram("hotseat_commit_seconds", "Time to commit a batch of changes")
COMMIT_FAILURES = Counter("hotseat_commit_failures", "Batches that the database did not take")
LIVE_ROOMS = Gauge("hotseat_live_rooms", "Rooms in memory")
SOCKETS = Gauge("hotseat_sockets", "Open sockets of players, watchers and TVs")
