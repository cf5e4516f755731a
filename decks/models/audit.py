from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from decks.models.base import WriteOnce


class AuditEntry(WriteOnce):
    """Holds no foreign key, so that deleting an account or a deck leaves it as it was."""

    at = models.DateTimeField("when", auto_now_add=True, db_index=True)
    actor_id = models.BigIntegerField(null=True)
    actor_name = models.CharField("who", max_length=150)
    action = models.CharField(max_length=64, db_index=True)
    target_type = models.CharField(max_length=64)
    target_id = models.CharField(max_length=64)
    target_label = models.CharField("what", max_length=200)
    before = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    after = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    reason = models.TextField("why", blank=True)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["target_type", "target_id"])]
        verbose_name_plural = "audit entries"

    def __str__(self) -> str:
        return f"{self.actor_name}: {self.action} {self.target_label}"

    @property
    def action_in_words(self) -> str:
        return self.action.replace(".", ": ").replace("_", " ")
