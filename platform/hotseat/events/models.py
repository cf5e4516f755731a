import secrets
from copy import copy
from typing import Any, Literal

from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone

from decks.models import DraftCard, Preset
from decks.models.base import Owned
from games.engine import AnyEngine
from games.registry import ENGINES
from hotseat.rooms.service import new_code

# Longer than a room's, since an event's link may lie around for weeks.
CODE_LENGTH = 8
HEATS = [("cold", "Cold cards only"), ("hot", "Cold and hot cards")]
Seating = Literal["mix", "standings", "final", "stay"]
SEATINGS = [
    ("mix", "Mix: meet new people"),
    ("standings", "By standings: like with like"),
    ("final", "Final: the best at one table"),
    ("stay", "Stay: the same seats"),
]
MAX_MINUTES = 600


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
    organiser_runs = models.BooleanField(default=False)
    shows_adult_tables = models.BooleanField(default=True)
    # The organiser has ended every table's warm-up, for later games too.
    hot_piles_open = models.BooleanField(default=False)
    purged_guests = models.PositiveIntegerField(default=0)
    wifi_name = models.CharField(max_length=32, blank=True, default="")
    wifi_password = models.CharField(max_length=63, blank=True, default="")

    class Meta:
        ordering = ["-starts_at", "-id"]

    def __str__(self) -> str:
        return self.name


class InstalledTables(models.Manager["Table"]):
    """A table whose game is not installed stays stored, and returns with its game."""

    def get_queryset(self) -> models.QuerySet["Table"]:
        return super().get_queryset().filter(game__in=ENGINES)


class LaidTables(InstalledTables):
    def get_queryset(self) -> models.QuerySet["Table"]:
        return super().get_queryset().filter(deleted=False)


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

    # A table that is deleted in mid-game stays in view until that game is over.
    deleted = models.BooleanField(default=False, editable=False)
    # The other game that a round of the programme has brought here, and that game's usual sets.
    round_game = models.CharField(max_length=32, blank=True, default="", editable=False)
    round_sets = models.JSONField(default=list, blank=True, editable=False)
    _original: "Table | None" = None

    objects = LaidTables()
    with_deleted = InstalledTables()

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

    @property
    def as_laid(self) -> "Table":
        return self._original or self

    @property
    def as_played(self) -> "Table":
        return self.with_game(self.round_game, self.round_sets)

    def with_game(self, game: str, sets: list[Any]) -> "Table":
        """For another game than its own, a copy with the standard rules. It is not for saving."""
        own = self.as_laid
        if game == own.game or game not in ENGINES:
            return own
        other = copy(own)
        other._original, other.game, other.sets = own, game, sets
        other.seats = min(own.seats, other.engine.max_players)
        other.preset, other.rules, other.table_rules = None, {}, ""
        return other


class Opening(models.Model):
    """A room that a table opened. It goes with the room's purge, and the table opens another."""

    room = models.OneToOneField(
        "rooms.StoredRoom", models.CASCADE, primary_key=True, related_name="+"
    )
    event = models.ForeignKey(Event, models.CASCADE, related_name="openings")
    # A deleted table's room stays in the event, for the standings and for forgetting.
    table = models.OneToOneField(Table, models.SET_NULL, null=True, related_name="+")
    table_name = models.CharField(max_length=60, blank=True, default="")

    def __str__(self) -> str:
        return self.room_id


class Guest(models.Model):
    """What follows a person from table to table. Organisers see only its name and status."""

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
    arrived_at = models.DateTimeField(null=True)
    # One of: here, resting, left, removed.
    status = models.CharField(max_length=8, default="here")
    # Whether rounds may send them to adults' tables. Null until they have said.
    wants_adult = models.BooleanField(null=True)
    # Where the organiser has sent them, outside a round.
    sent_to = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="+")
    # The digest of the guest's own link to another browser, and when it lapses.
    carry = models.CharField(max_length=32, blank=True, default="")
    carry_until = models.FloatField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "key"], name="one_guest")]

    def __str__(self) -> str:
        return f"Guest {self.pk}"

    @property
    def is_present(self) -> bool:
        return self.status in ("here", "resting")


class PlannedRound(models.Model):
    """A line of the programme. Whatever it leaves blank stays as each table was laid."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="programme")
    position = models.PositiveIntegerField(default=0)
    title = models.CharField(max_length=60, blank=True)
    seating = models.CharField(max_length=10, choices=SEATINGS, default="mix")
    minutes = models.PositiveIntegerField(default=0, validators=[MaxValueValidator(MAX_MINUTES)])
    counts = models.BooleanField(default=True)
    game = models.CharField(max_length=32, blank=True)
    sets = models.JSONField(default=list, blank=True)
    preset = models.ForeignKey(Preset, models.SET_NULL, null=True, blank=True, related_name="+")
    # What a preset held, once that has gone.
    rules = models.JSONField(default=dict, blank=True)
    table_rules = models.TextField(blank=True)

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.title or self.get_seating_display()

    @property
    def game_name(self) -> str:
        return ENGINES[self.game].name if self.game in ENGINES else self.game

    @property
    def set_refs(self) -> list[list[str]]:
        return [[choice["ref"] for choice in group] for group in self.sets]


class Round(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    planned = models.OneToOneField(PlannedRound, models.SET_NULL, null=True)
    title = models.CharField(max_length=60, blank=True)
    seating = models.CharField(max_length=10, choices=SEATINGS)
    minutes = models.PositiveIntegerField(default=0)
    counts = models.BooleanField(default=True)
    # Their ids.
    tables = models.JSONField(default=list)
    called_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    called_at = models.DateTimeField(default=timezone.now)
    request_key = models.CharField(max_length=32, blank=True)
    # Whether its rooms have been made ready for their guests.
    is_ready = models.BooleanField(default=False, db_index=True)
    started_at = models.DateTimeField(null=True)
    ends_at = models.FloatField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_round")]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Seat(models.Model):
    """Where a round sent a guest. It holds plain ids, since it outlives the guest and the table."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="+")
    person = models.BigIntegerField()
    # Null for a guest who rests.
    table_id = models.BigIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "person"], name="one_seat")]

    def __str__(self) -> str:
        return f"Seat {self.pk}"


class Result(models.Model):
    """A room's `Placing` without its name, kept for the report. `person` was a guest's id."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="results")
    person = models.BigIntegerField()
    room = models.CharField(max_length=12)
    game_number = models.PositiveIntegerField()
    table_name = models.CharField(max_length=60, blank=True)
    game = models.CharField(max_length=32)
    placing = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "game_number", "person"], name="one_result")
        ]

    def __str__(self) -> str:
        return f"Result {self.pk}"


class Rating(models.Model):
    # A keyed hash of the guest and the card.
    mark = models.CharField(primary_key=True, max_length=32)
    event = models.ForeignKey(Event, models.CASCADE, related_name="ratings")
    card_id = models.CharField(max_length=64)
    text = models.TextField()
    stars = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return self.card_id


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
