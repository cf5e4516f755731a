"""A card as one row of the set editor."""

from collections.abc import Mapping
from hashlib import blake2b
from typing import Any, cast

import msgspec
from django import forms
from msgspec.structs import asdict, replace

from decks.admin.base import LongText
from decks.admin.owned import rebase
from decks.cards import CLOTHES, PARTNERS, PICKS, card_problems, make_card
from decks.differences import FieldChange, field_changes
from decks.models import DraftCard, DraftSet
from decks.services.drafts import Edit
from decks.services.reading import CARD_FIELDS
from games.content import (
    DEFAULT_REWARD,
    MAX_POINTS,
    MAX_SECONDS,
    Card,
    Heat,
    standard_penalty,
    standard_refusal,
)


def fingerprint(card: Card) -> str:
    same = replace(card, id="", topics=tuple(sorted(card.topics)), translations={}, outdated=())
    return blake2b(msgspec.json.encode(same), digest_size=8).hexdigest()


def initial_of(row: DraftCard) -> dict[str, Any]:
    """Points that follow the formulas are left empty, so that they go on following them."""
    card = row.as_card()
    values = asdict(card) | {"row": row.pk, "revision": row.revision, "seen": fingerprint(card)}
    if card.refusal == standard_refusal(card.heat, card.reward):
        values["refusal"] = None
    if card.penalty == standard_penalty(card.refusal):
        values["penalty"] = None
    return values


def _number(label: str, lowest: int, highest: int) -> forms.IntegerField:
    widget = forms.NumberInput({"min": lowest, "max": highest})
    return forms.IntegerField(label=label, required=False, widget=widget)


class TopicsField(forms.MultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        """An imported card may carry topics that are not on the list."""
        return True


class CardForm(forms.Form):
    row = forms.IntegerField(required=False, widget=forms.HiddenInput)
    revision = forms.IntegerField(required=False, widget=forms.HiddenInput)
    # The card as this editor was shown it, which tells a typed change from someone else's.
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    text = LongText(label="Challenge", required=False)
    penalty_text = LongText(label="Forfeit", required=False)
    reward = _number("Reward", 0, MAX_POINTS)
    refusal = _number("Refusal", 0, MAX_POINTS)
    penalty = _number("Forfeit cost", 0, MAX_POINTS)
    partner = forms.ChoiceField(choices=PARTNERS)
    pick = forms.ChoiceField(label="Picked by", choices=PICKS)
    clothes = forms.TypedChoiceField(choices=CLOTHES, coerce=int)
    seconds = _number("Seconds", 1, MAX_SECONDS)
    topics = TopicsField(required=False)
    reviewed = forms.BooleanField(label="These are all of its topics", required=False)
    remove = forms.BooleanField(label="Delete", required=False)
    keep_theirs = forms.BooleanField(label="Keep theirs, and drop my change", required=False)

    def __init__(
        self, *args: Any, card_set: DraftSet, topics: Mapping[str, str], **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs | {"empty_permitted": False, "label_suffix": ""})
        self.card_set, self.topic_names = card_set, topics
        self.heat = cast(Heat, card_set.heat)
        self.card: Card | None = None
        self.conflict: tuple[FieldChange, ...] = ()
        self.warnings: list[str] = []
        given = {name: self.initial.get(name) for name in ("reward", "refusal")}
        self._show_formulas(make_card(text="", heat=self.heat, **given))

    def _show_formulas(self, card: Card) -> None:
        self.fields["reward"].widget.attrs["placeholder"] = DEFAULT_REWARD[self.heat]
        self.fields["refusal"].widget.attrs["placeholder"] = card.refusal
        self.fields["penalty"].widget.attrs["placeholder"] = card.penalty

    def topic_boxes(self) -> list[tuple[str, str, bool]]:
        chosen = self["topics"].value() or ()
        names = {slug: slug for slug in chosen if slug not in self.topic_names}
        return [
            (slug, name, slug in chosen) for slug, name in {**self.topic_names, **names}.items()
        ]

    def topics_in_words(self) -> str:
        names = [name for _, name, is_chosen in self.topic_boxes() if is_chosen]
        return ", ".join(names + ([] if self["reviewed"].value() else ["not reviewed"])) or "none"

    def names_a_missing_partner(self) -> bool:
        words = f"{self['text'].value()} {self['penalty_text'].value()}"
        return self["partner"].value() == "none" and "{partner}" in words

    def terms(self) -> list[forms.BoundField]:
        names = ("reward", "refusal", "penalty", "partner", "pick", "clothes", "seconds")
        return [self[name] for name in names]

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        fields = {name: data[name] for name in CARD_FIELDS if name in data} | {
            "topics": tuple(data["topics"])
        }
        self.card = make_card(heat=self.heat, **fields)
        self._show_formulas(self.card)
        if not (self._is_blank() or data["remove"] or data["keep_theirs"]):
            for name, problem in card_problems(self.card).items():
                self.add_error(name, problem)

    def _is_blank(self) -> bool:
        return not any(self.cleaned_data[name] for name in ("row", "text", "penalty_text"))

    def edit(self) -> Edit | None:
        """What this row asks for, if anything. A clash with another editor becomes an error."""
        data, card = self.cleaned_data, self.card
        if card is None or self._is_blank() or data["keep_theirs"]:
            return None
        if not data["remove"] and fingerprint(card) == data["seen"]:
            return None
        current = self.card_set.deck.cards.filter(pk=data["row"]).first()
        if current is None:
            return None if data["remove"] else self._addition(card)
        card = replace(card, translations=current.translations, outdated=current.outdated)
        # A translator's work on the card is kept, so it is no clash.
        if current.revision != data["revision"] and fingerprint(current.as_card()) != data["seen"]:
            self._report_clash(current, card)
        wanted = None if data["remove"] else card
        return Edit(wanted, self.card_set.name, current.card_id, current.revision)

    def _addition(self, card: Card) -> Edit:
        if self.cleaned_data["row"]:
            rebase(self, row="", seen="")
            self.add_error(None, "Someone deleted this card meanwhile. Save again to add it back.")
        return Edit(card, self.card_set.name)

    def _report_clash(self, current: DraftCard, mine: Card) -> None:
        theirs = (current.set.name, current.as_card())
        self.conflict = field_changes(theirs, (self.card_set.name, mine))
        if self.conflict:
            rebase(self, revision=current.revision)
            self.add_error(None, "Someone changed this card meanwhile. Save again to use yours.")
