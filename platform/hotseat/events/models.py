import secrets

from django.db import models

from decks.models import DraftCard, Preset
from decks.models.base import Owned
from games.engine import AnyEngine
from games.registry import ENGINES
from hotseat.rooms.service import new_code

# Longer than a room's, since an event's link may lie around for weeks.
CODE_LENGTH = 8
HEATS = [("cold", "Cold cards only"), ("hot", "Cold and hot cards")]


def new_event_code() -> str:
    return new_code(CODE_LENGTH)


def new_salt() -> str:
    return secrets.token_hex(16)


class Event(Owned):
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_event_code)
    name = models.CharField(max_length=100)
    starts_at = models.DateTimeField("starts")
    announcement = models.CharField(max_length=200, blank=True)
    announced_at = models.DateTimeField(null=True, blank=True)
    # A new salt revokes the TV's link.
    tv_salt = models.CharField(max_length=32, default=new_salt)

    class Meta:
        ordering = ["-starts_at", "-id"]

    def __str__(self) -> str:
        return self.name


class InstalledTables(models.Manager["Table"]):
    """A table whose game is not installed stays stored, and returns with its game."""

    def get_queryset(self) -> models.QuerySet["Table"]:
        return super().get_queryset().filter(game__in=ENGINES)


class Table(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="tables")
    name = models.CharField(max_length=60)
    game = models.CharField(max_length=32)
    seats = models.PositiveSmallIntegerField()
    max_heat = models.CharField("highest heat", max_length=4, choices=HEATS, default="cold")
    # Lists of `SetChoice`, one for each team.
    sets = models.JSONField(default=list, blank=True)
    preset = models.ForeignKey(Preset, models.SET_NULL, null=True, blank=True, related_name="+")
    # What this table changes in its preset.
    rules = models.JSONField(default=dict, blank=True)
    table_rules = models.TextField(max_length=2000, blank=True)
    tv_salt = models.CharField(max_length=32, default=new_salt)
    tv_hides_text = models.BooleanField(default=True)
    revision = models.PositiveIntegerField(default=1, editable=False)

    objects = InstalledTables()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def engine(self) -> AnyEngine:
        return ENGINES[self.game]

    @property
    def set_refs(self) -> list[list[str]]:
        return [[choice["ref"] for choice in group] for group in self.sets]


class Opening(models.Model):
    """A room that a table opened. It goes with the room's purge, and the table opens another."""

    room = models.OneToOneField(
        "rooms.StoredRoom", models.CASCADE, primary_key=True, related_name="+"
    )
    event = models.ForeignKey(Event, models.CASCADE, related_name="openings")
    # A deleted table's room stays in the event, for the standings and for forgetting.
    table = models.OneToOneField(Table, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.room_id


class Guest(models.Model):
    """What follows a person from table to table. No admin page or organiser's route reads it."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="+")
    # The digest of the browser's lasting cookie, as in `Member.guest`.
    key = models.CharField(max_length=32)
    name = models.TextField()
    name_key = models.TextField()
    # The key of the guest whose phone this one shares.
    carrier = models.CharField(max_length=32, blank=True, default="")
    adult = models.BooleanField(default=False)
    sex = models.CharField(max_length=12, default="unspecified")
    limits = models.JSONField(default=dict)
    hidden_limits = models.JSONField(default=list)
    avoids = models.JSONField(default=list)
    active_at = models.FloatField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "key"], name="one_guest")]

    def __str__(self) -> str:
        return f"Guest {self.pk}"


class CardTotal(models.Model):
    """What became of a card, by outcome. Counts wait in `held` until enough rooms have added up."""

    card_id = models.CharField(primary_key=True, max_length=64)
    played = models.PositiveIntegerField(default=0)
    refused = models.PositiveIntegerField(default=0)
    set_aside = models.PositiveIntegerField(default=0)
    rooms = models.PositiveIntegerField(default=0)
    held = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.card_id


class PlayedCard(DraftCard):
    class Meta:
        proxy = True
        verbose_name = "card total"
