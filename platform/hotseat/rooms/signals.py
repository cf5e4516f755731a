"""News for the layers above, sent once a change is committed."""

from django.dispatch import Signal

# With `room` and `member`, in an event's room only.
member_arrived = Signal()
member_changed = Signal()
member_renamed = Signal()
# With `room` and `member`, after that member's details were erased from the room.
guest_forgotten = Signal()
# With `code` and `guest`, who asked to be forgotten, just before that damaged room is deleted.
leaving_damaged_room = Signal()
# With `idle_since`, once a minute, for whatever else must be forgotten as rooms are.
purge_due = Signal()
