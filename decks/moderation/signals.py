from django.dispatch import Signal

# With `entry`, after the commit that stored it. The entry stays until it has been delivered.
outbox_entry_stored = Signal()
