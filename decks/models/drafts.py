from typing import cast

from django.db import models
from django.utils.text import Truncator

from decks.cards import CLOTHES, HEATS, MAX_SET_NAME, PARTNERS, PICKS, set_label
from decks.models.decks import Deck
from games.content import MAX_TEXT_LENGTH, Card, Heat, Partner, Pick


class DraftSet(models.Model):
    deck = models.ForeignKey(Deck, models.CASCADE, related_name="sets")
    name = models.CharField(max_length=MAX_SET_NAME)
    heat = models.CharField(max_length=4, choices=HEATS)

    class Meta:
        ordering = ["id"]
        verbose_name = "set"
        constraints = [models.UniqueConstraint(fields=["deck", "name"], name="one_set_name")]

    def __str__(self) -> str:
        return set_label(self.name)


class DraftCard(models.Model):
    deck = models.ForeignKey(Deck, models.CASCADE, related_name="cards", db_index=False)
    set = models.ForeignKey(DraftSet, models.CASCADE, related_name="cards")
    card_id = models.CharField(max_length=64, editable=False)
    # Counted through the whole deck, so that a file's order survives when its sets interleave.
    position = models.PositiveIntegerField(editable=False)
    revision = models.PositiveIntegerField(default=1, editable=False)
    text = models.TextField("challenge", max_length=MAX_TEXT_LENGTH)
    penalty_text = models.TextField("forfeit", max_length=MAX_TEXT_LENGTH, blank=True)
    reward = models.PositiveSmallIntegerField()
    refusal = models.PositiveSmallIntegerField()
    penalty = models.PositiveSmallIntegerField()
    partner = models.CharField(max_length=8, choices=PARTNERS, default="none")
    pick = models.CharField(max_length=8, choices=PICKS, default="choice")
    clothes = models.PositiveSmallIntegerField(choices=CLOTHES, default=0)
    topics = models.JSONField(default=list, blank=True)
    reviewed = models.BooleanField("topics reviewed", default=False)
    seconds = models.PositiveSmallIntegerField("timer", null=True, blank=True)
    translations = models.JSONField(default=dict, blank=True)
    outdated = models.JSONField("outdated translations", default=list, blank=True)

    class Meta:
        ordering = ["deck_id", "position"]
        verbose_name = "card"
        indexes = [models.Index(fields=["deck", "position"])]
        constraints = [
            models.UniqueConstraint(fields=["deck", "card_id"], name="one_card_id"),
            models.CheckConstraint(
                condition=models.Q(penalty__lte=models.F("refusal")), name="penalty_within_refusal"
            ),
        ]

    def __str__(self) -> str:
        return Truncator(self.text).chars(60)

    def as_card(self) -> Card:
        return Card(
            id=self.card_id,
            text=self.text,
            penalty_text=self.penalty_text,
            heat=cast(Heat, self.set.heat),
            reward=self.reward,
            refusal=self.refusal,
            penalty=self.penalty,
            partner=cast(Partner, self.partner),
            pick=cast(Pick, self.pick),
            clothes=self.clothes,
            topics=tuple(self.topics),
            reviewed=self.reviewed,
            seconds=self.seconds,
            translations=self.translations,
            outdated=tuple(self.outdated),
        )
