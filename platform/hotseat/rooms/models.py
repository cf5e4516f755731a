from django.db import models


class StoredRoom(models.Model):
    """A room's row. Only `state` is the truth: the other columns are for finding it."""

    code = models.CharField(primary_key=True, max_length=12)
    game = models.CharField(max_length=32)
    format = models.PositiveSmallIntegerField()
    # Moves with every write, also the private ones, and is never shown.
    counter = models.BigIntegerField(default=0)
    due_at = models.FloatField(null=True)
    active_at = models.FloatField()
    state = models.BinaryField()

    class Meta:
        db_table = "rooms_room"
        indexes = [
            models.Index(
                fields=["due_at"], name="room_due", condition=models.Q(due_at__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return self.code


class RoomLists(models.Model):
    """The long lists of a large room, which are written only together with its row."""

    room = models.OneToOneField(StoredRoom, models.CASCADE, primary_key=True, related_name="lists")
    items = models.BinaryField()

    def __str__(self) -> str:
        return self.room_id


class Worker(models.Model):
    """A server process, alive for as long as it keeps `seen_at` fresh."""

    id = models.CharField(primary_key=True, max_length=16)
    seen_at = models.FloatField()

    def __str__(self) -> str:
        return self.id


class Outage(models.Model):
    """A span in which no process could serve. Running clocks get that time back."""

    start = models.FloatField(primary_key=True)
    # Before `start`, if the clock was set back.
    end = models.FloatField()
    # Their order, which times cannot give once a clock has stepped.
    number = models.PositiveIntegerField(default=1)

    def __str__(self) -> str:
        return f"{self.end - self.start:.0f} s"
