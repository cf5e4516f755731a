from django.dispatch import Signal

# With `room`, inside the transaction that deletes it, so a receiver's writes count exactly once.
room_purged = Signal()
# With `room` and `member`, in an event's room only: after somebody took a place there,
# and after a member changed their sex or limits.
member_arrived = Signal()
member_changed = Signal()
# With `room` and the `member` under a new name, in an event's room only: before the change,
# when a receiver may refuse it, and after.
name_wanted = Signal()
member_renamed = Signal()
# With `room` and `member`, after that member's details were erased from the room.
guest_forgotten = Signal()
# With `idle_since`, once a minute, for whatever else must be forgotten as rooms are.
# A receiver returns whether it erased anything.
purge_due = Signal()
