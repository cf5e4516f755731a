from django.dispatch import Signal

# With `entry`, after the commit that stored it. The entry stays until it has been delivered.
outbox_entry_stored = Signal()

# Some cards were assessed with former checks, perhaps too many for a request to assess again.
assessments_outdated = Signal()
