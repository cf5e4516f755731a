from django.db import models

from decks.models.base import Owned


class Preset(Owned):
    game = models.CharField(max_length=32)
    name = models.CharField(max_length=100)
    slug = models.SlugField("short name", max_length=60)
    rules = models.JSONField(default=dict, blank=True)
    table_rules = models.TextField(max_length=2000, blank=True)
    is_public = models.BooleanField("in the public library", default=False)

    class Meta:
        ordering = ["game", "id"]
        verbose_name = "house rules preset"
        constraints = [models.UniqueConstraint(fields=["game", "slug"], name="one_preset_slug")]

    def __str__(self) -> str:
        return self.name
