"""How this app reaches the rooms and the events, which it may not import."""

from django.dispatch import Signal

# With `errand`, after the commit that stored it. The errand stays until the rooms have run it.
errand_stored = Signal()
# With `user`. A receiver returns the codes of the events that this user organises.
which_events = Signal()
# With `codes`. A receiver returns those of the rooms where people are playing, or about to.
which_rooms_are_live = Signal()
