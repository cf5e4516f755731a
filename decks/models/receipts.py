from django.conf import settings
from django.db import models
from django.utils import timezone


class FormReceipt(models.Model):
    """The latest form with which an account made something, so that a repeat can be told."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    digest = models.CharField(max_length=64, blank=True)
    at = models.DateTimeField(default=timezone.now)
    # Where the answer led, and the account's newest audit entry by then. Empty until it is saved.
    location = models.TextField(blank=True)
    entry = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return self.location


class RequestReceipt(models.Model):
    """What an API request with an `Idempotency-Key` made, so that its repeat finds that."""

    digest = models.CharField(primary_key=True, max_length=32)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    made = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return self.digest
