"""One language of a card, and of a deck's names, beside the original."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import Any

import msgspec
from django import forms
from msgspec.structs import replace

from decks.admin.base import LongText
from decks.admin.owned import rebase
from decks.cards import MAX_SET_NAME, card_problems, set_label
from decks.differences import FieldChange
from decks.models import Deck, DraftCard
from decks.services.drafts import Edit
from decks.titles import LONGEST, Titles, merged_titles
from decks.translating import WORDS, original_of, standing
from games.content import Card, Translation

EMPTY = Translation(text="", penalty_text="")
LABELS = {"text": "Challenge", "penalty_text": "Forfeit"}


def _digest(value: object) -> str:
    return blake2b(msgspec.json.encode(value, order="sorted"), digest_size=8).hexdigest()


def _seen(card: Card, code: str) -> str:
    """Only the original and this language, so that translators into others never clash."""
    return f"{_digest(original_of(card))}:{_digest(card.translations.get(code, EMPTY))}"


def initial_of(row: DraftCard, code: str) -> dict[str, Any]:
    card = row.as_card()
    return {"row": row.pk, "seen": _seen(card, code), **card.translations.get(code, EMPTY)}


class TranslationForm(forms.Form):
    row = forms.IntegerField(widget=forms.HiddenInput)
    seen = forms.CharField(widget=forms.HiddenInput)
    text = LongText(label="Challenge", required=False)
    penalty_text = LongText(label="Forfeit", required=False)
    confirm = forms.BooleanField(label="It is still right", required=False)

    def __init__(self, *args: Any, rows: dict[str, DraftCard], code: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs | {"empty_permitted": False})
        self.code, self.current = code, rows.get(str(self["row"].value()))
        self.conflict: list[FieldChange] = []
        for name in WORDS:
            self.fields[name].widget.attrs["lang"] = code

    @property
    def standing(self) -> str:
        return standing(self.current.as_card(), self.code) if self.current else ""

    def edit(self) -> Edit | None:
        """What this row asks for, if anything. Whatever stands in its way becomes an error."""
        data = self.cleaned_data
        words = Translation(text=data["text"], penalty_text=data["penalty_text"])
        if data["seen"].endswith(_digest(words)) and not data["confirm"]:
            return None
        if not (row := self.current):
            rebase(self, seen=_digest(words), confirm="")
            self.add_error(None, "Someone deleted this card meanwhile. Save again to drop it.")
            return None
        old = row.as_card()
        if data["seen"] != _seen(old, self.code):
            self._report_clash(old, words)
        others = {code: each for code, each in old.translations.items() if code != self.code}
        card = replace(
            old,
            translations=others if words == EMPTY else old.translations | {self.code: words},
            outdated=tuple(code for code in old.outdated if code != self.code),
        )
        for place, problem in card_problems(card).items():
            name = place.removeprefix(f"translations.{self.code}.")
            self.add_error(name if name in WORDS else None, problem)
        return Edit(card, row.set.name, row.card_id, row.revision)

    def _report_clash(self, card: Card, mine: Translation) -> None:
        original, translation = self.cleaned_data["seen"].partition(":")[::2]
        theirs = card.translations.get(self.code, EMPTY)
        if translation != _digest(theirs) and theirs != mine:
            changes = (FieldChange(LABELS[name], theirs[name], mine[name]) for name in WORDS)
            self.conflict = [change for change in changes if change.before != change.after]
            self.add_error(None, "Someone translated this meanwhile. Save again to use yours.")
        if original != _digest(original_of(card)):
            self.add_error(None, "The original was reworded meanwhile. Read it, then save again.")
        rebase(self, seen=_seen(card, self.code))


class TitlesForm(forms.Form):
    """Only what was changed here is saved, so the rest stays as others have left it."""

    title = forms.CharField(max_length=LONGEST["title"], required=False, show_hidden_initial=True)
    description = LongText(
        max_length=LONGEST["description"], required=False, show_hidden_initial=True
    )

    def __init__(self, data: Any, deck: Deck, code: str, set_names: Iterable[str]) -> None:
        self.saved: Titles = deck.translations.get(code, {})
        self.outdated: Titles = deck.outdated_titles.get(code, {})
        both = merged_titles(deck.outdated_titles, deck.translations).get(code, {})
        super().__init__(data, initial=dict(both), prefix="titles")
        self.fields["title"].help_text = f"Original: {deck.title}"
        self.fields["description"].help_text = f"Original: {deck.description}"
        if not deck.description and "description" not in both:
            del self.fields["description"]
        known, stale = both.get("sets", {}), self.outdated.get("sets", {})
        # The lobby translates names such as cold-1 by itself.
        named = (name for name in set_names if set_label(name) == name or name in known)
        self.sets = {f"set_{_digest(name)}": name for name in (*named, *stale)}
        for key, name in self.sets.items():
            self.fields[key] = forms.CharField(
                label=f"The set “{set_label(name)}”",
                max_length=MAX_SET_NAME,
                required=False,
                initial=known.get(name),
                show_hidden_initial=True,
            )
        self.names, self.fields = self.fields, {}
        for key, field in self.names.items():
            field.widget.attrs |= {"lang": code, "dir": "auto"}
            self.fields[key] = field
            if key in self.outdated or self.sets.get(key) in stale:
                field.help_text = f"Outdated, so players read the original. {field.help_text}"
                self.fields[f"confirm_{key}"] = forms.BooleanField(
                    label="It is still right", required=False
                )

    def titles(self) -> tuple[Any, Any]:
        """Those that players get, and those that stay outdated."""
        touched = {key.removeprefix("confirm_") for key in self.changed_data}
        changed = {key: self.cleaned_data[key] for key in self.names if key in touched}
        emptied = dict.fromkeys(changed, "")
        return self._with(self.saved, changed), self._with(self.outdated, emptied)

    def _with(self, titles: Titles, values: dict[str, str]) -> Any:
        sets = {name: values.pop(key) for key, name in self.sets.items() if key in values}
        return {**titles, **values, "sets": titles.get("sets", {}) | sets}
