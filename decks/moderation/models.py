from typing import Any

import msgspec
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from decks.models import Deck, Preset, Version
from decks.moderation.policy import MAX_NOTE_LENGTH, REASONS
from decks.validation import is_storable
from games.content import OWN_PREFIX, Card

GUEST_PREFIX = "guest-"


def to_json(card: Card) -> Any:
    return msgspec.json.decode(msgspec.json.encode(card))


class Submission(models.Model):
    """A guest's card, or with `version` an organiser's deck that asks to enter the library."""

    class Status(models.TextChoices):
        PENDING = "pending", "Waiting"
        CHANGES = "changes", "Changes asked"
        APPROVED = "approved"
        REJECTED = "rejected"
        WITHDRAWN = "withdrawn"

    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    # Rises when the author rewrites it. A decision names the revision that was read.
    revision = models.PositiveIntegerField(default=1)
    card_id = models.CharField(max_length=64, blank=True, db_index=True)
    written = models.JSONField(null=True)
    approved = models.JSONField(null=True)
    version = models.ForeignKey(Version, models.CASCADE, null=True, related_name="+")
    # House rules that ask to enter the library. The text of `written` is then all their words.
    preset = models.ForeignKey(Preset, models.CASCADE, null=True, related_name="+")
    preset_revision = models.PositiveIntegerField(default=0)

    for_library = models.BooleanField(default=False)
    # Where it is meant to go, and once approved where it went.
    deck = models.ForeignKey(Deck, models.SET_NULL, null=True, related_name="+")
    room = models.CharField(max_length=12, blank=True, db_index=True)
    event = models.CharField(max_length=32, blank=True)
    cold_only = models.BooleanField(default=False)
    # Keyed hashes, of the seat and of the browser. The database alone cannot say whose they are.
    author = models.CharField(max_length=64, blank=True, db_index=True)
    guest = models.CharField(max_length=64, blank=True, db_index=True)

    submitted_at = models.DateTimeField(default=timezone.now)
    decided_at = models.DateTimeField(null=True)
    decided_by = models.CharField(max_length=150, blank=True)
    reason = models.CharField(max_length=16, choices=REASONS, blank=True)
    note = models.TextField(max_length=MAX_NOTE_LENGTH, blank=True)

    # Filled in by `triage`, whenever `checked_with` does not name the present checks.
    risk = models.PositiveSmallIntegerField(default=0)
    concerns = models.CharField(max_length=100, blank=True, default="")
    words = models.TextField(blank=True, default="")
    language = models.CharField(max_length=2, blank=True, default="")
    # Shared by waiting cards that say nearly the same. Empty until `triage` has compared it.
    group = models.CharField(max_length=32, blank=True, default="")
    checked_with = models.CharField(max_length=16, blank=True, default="", db_index=True)

    class Meta:
        indexes = [
            models.Index(fields=["status", "submitted_at"]),
            models.Index(fields=["status", "-risk", "submitted_at"]),
            models.Index(fields=["status", "group"]),
        ]
        verbose_name_plural = "review queue"

    def __str__(self) -> str:
        # The audit log keeps this for ever, so it holds none of a guest's words.
        kind = "Library request" if self.version_id or self.preset_id else "Guest’s card"
        return f"{kind} {self.pk}"

    @property
    def card(self) -> Card:
        return msgspec.convert(self.approved or self.written, Card)

    @property
    def text(self) -> str:
        return str(self.version) if self.version else self.card.text

    @property
    def is_for_host(self) -> bool:
        return self.card_id.startswith(OWN_PREFIX)

    @property
    def is_in_a_deck(self) -> bool:
        return self.status == self.Status.APPROVED and self.deck_id is not None

    @property
    def can_revise(self) -> bool:
        return self.status in (self.Status.PENDING, self.Status.CHANGES)

    @property
    def can_withdraw(self) -> bool:
        return self.can_revise or (self.status == self.Status.APPROVED and not self.is_in_a_deck)


class Viewing(models.Model):
    """The submission that a reviewer opened last. It tells colleagues, and locks nothing."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="+")
    opened_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Viewing {self.pk}"


class Case(models.Model):
    """Every report about one card, and what was decided."""

    class Status(models.TextChoices):
        OPEN = "open"
        TAKEN_DOWN = "taken_down", "Taken down"
        KEPT = "kept"

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    # Rises with each decision, and when a report brings another wording or reopens the case.
    revision = models.PositiveIntegerField(default=1)
    card_id = models.CharField(max_length=64, unique=True)
    seen = models.JSONField()
    # The deck that the card was written for, or else the event: their organisers may decide.
    deck = models.ForeignKey(Deck, models.SET_NULL, null=True, related_name="+")
    event = models.CharField(max_length=32, blank=True)
    submission = models.ForeignKey(Submission, models.CASCADE, null=True, related_name="+")

    opened_at = models.DateTimeField(default=timezone.now)
    decided_by = models.CharField(max_length=150, blank=True)
    by_moderator = models.BooleanField(default=False)
    reason = models.CharField(max_length=16, choices=REASONS, blank=True)
    note = models.TextField(max_length=MAX_NOTE_LENGTH, blank=True)

    class Meta:
        ordering = ["opened_at", "id"]
        verbose_name = "reported card"

    def __str__(self) -> str:
        return f"Reported card {self.pk}"

    @property
    def card(self) -> Card:
        return msgspec.convert(self.seen, Card)


class Report(models.Model):
    case = models.ForeignKey(Case, models.CASCADE, related_name="reports")
    # Keyed by the seat's token, which is stored nowhere: it only stops a second count.
    mark = models.CharField(max_length=64, unique=True)
    reason = models.CharField(max_length=16, choices=REASONS)
    room = models.CharField(max_length=12, blank=True, db_index=True)

    def __str__(self) -> str:
        return self.get_reason_display()


class OutboxEntry(models.Model):
    """A card that a room, or with no `room` any room, must gain or lose."""

    card_id = models.CharField(max_length=64)
    room = models.CharField(max_length=12, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        db_table = "moderation_errand"

    def __str__(self) -> str:
        return self.card_id


# The name in version 0.1.0.
Errand = OutboxEntry


class Block(models.Model):
    """A browser that may not submit cards."""

    guest = models.CharField(max_length=64, unique=True)
    note = models.TextField(max_length=MAX_NOTE_LENGTH, blank=True)
    created_by = models.CharField(max_length=150)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        verbose_name = "blocked guest"

    def __str__(self) -> str:
        return f"Blocked guest {self.pk}"


def _has_letters(word: str) -> None:
    if not (is_storable(word) and any(map(str.isalnum, word))):
        raise ValidationError("Give letters or digits, as plain text.")


class FlaggedWord(models.Model):
    word = models.CharField(
        "word or phrase",
        max_length=60,
        unique=True,
        validators=[_has_letters],
        help_text="Case, accents and spacing do not matter, and “film” also finds “filming”.",
    )

    class Meta:
        ordering = ["word"]

    def __str__(self) -> str:
        return self.word


class CheckEdit(models.Model):
    """Only a site's differences from the shipped checks, so that an upgrade brings new ones."""

    language = models.CharField(max_length=3)
    subject = models.CharField(max_length=80)
    switched_off = models.JSONField(default=list)
    added = models.JSONField(default=list)
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = "policy check"
        constraints = [
            models.UniqueConstraint(fields=["language", "subject"], name="one_check_edit")
        ]

    def __str__(self) -> str:
        return f"Checks for {self.subject} ({self.language})"
