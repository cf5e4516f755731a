import msgspec
from django.db import models

from decks.models.base import Owned, WriteOnce
from games.content import CardSet


class Deck(Owned):
    title = models.CharField(max_length=100)
    slug = models.SlugField("short name", max_length=60, unique=True)
    description = models.TextField(max_length=1000, blank=True)
    language = models.CharField(max_length=12, default="en")
    # The title, the description and the sets' names, as `decks.titles` describes them.
    translations = models.JSONField(default=dict, blank=True)
    # Those whose original has been reworded since. They are apart, so that no version gets them.
    outdated_titles = models.JSONField(default=dict, blank=True)
    open_to_suggestions = models.BooleanField(default=False)
    # Rises with every write to the sets and cards.
    draft_revision = models.PositiveIntegerField(default=0, editable=False)
    published_revision = models.PositiveIntegerField(default=0, editable=False)
    published = models.ForeignKey(
        "Version", models.SET_NULL, null=True, editable=False, related_name="+"
    )
    # The public gets the version that was reviewed, whatever the owner has published since.
    library_version = models.ForeignKey(
        "Version", models.SET_NULL, null=True, editable=False, related_name="+"
    )

    class Meta:
        ordering = ["title", "id"]

    def __str__(self) -> str:
        return self.title

    @property
    def is_public(self) -> bool:
        return self.library_version_id is not None

    @property
    def has_unpublished_changes(self) -> bool:
        return self.draft_revision != self.published_revision

    def set_heats(self) -> dict[str, str]:
        return dict(self.sets.values_list("name", "heat"))


class Version(WriteOnce):
    deck = models.ForeignKey(Deck, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=100)
    description = models.TextField(blank=True)
    translations = models.JSONField(default=dict, blank=True)
    note = models.CharField(max_length=200, blank=True)
    published_by = models.CharField(max_length=150)
    published_at = models.DateTimeField(auto_now_add=True)
    # Each set's name, heat, card count and total reward, so that lists need not read `content`.
    summary = models.JSONField()
    content = models.TextField()

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["deck", "number"], name="one_version")]

    def __str__(self) -> str:
        return f"{self.title}, version {self.number}"

    def runs(self) -> list[CardSet]:
        """The cards in order. A set appears once for each unbroken run of its cards."""
        return msgspec.json.decode(self.content, type=list[CardSet])


class Topic(models.Model):
    name = models.CharField(max_length=60)
    slug = models.SlugField("tag", max_length=40, unique=True)
    # Its name, by language code.
    translations = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Takedown(models.Model):
    """While this row exists, its card is out of every version of every deck."""

    card_id = models.CharField(max_length=64, unique=True)
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.card_id
