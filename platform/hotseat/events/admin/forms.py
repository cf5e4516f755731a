from functools import partial
from typing import Any

from django import forms
from django.template.defaultfilters import pluralize
from django.utils import timezone

from decks import library
from decks.admin.base import LongText
from decks.admin.owned import EditorsField
from hotseat.accounts.models import User
from hotseat.events.models import HEATS, Table

MAX_SETS = 12
Choices = list[tuple[str, str]]
RevisionField = partial(forms.IntegerField, widget=forms.HiddenInput, min_value=0, max_value=2**30)


class EventForm(forms.Form):
    name = forms.CharField(max_length=100, help_text="Guests see it on their phones and signs.")
    starts_at = forms.DateTimeField(
        label="Starts", widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    )
    co_organisers = EditorsField()

    def __init__(self, *args: Any, can_share: bool = True, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        zone = timezone.get_current_timezone_name()
        self.fields["starts_at"].help_text = f"In {zone} time. The tables work before then too."
        self.fields["co_organisers"].label = "Co-organisers"
        if not can_share:
            del self.fields["co_organisers"]


class EventEditForm(EventForm):
    revision = RevisionField()


class SetsField(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def validate(self, value: list[str]) -> None:
        if len(value) > MAX_SETS:
            raise forms.ValidationError(f"Choose up to {MAX_SETS} sets.")
        super().validate(value)


class TableForm(forms.Form):
    """Its `cleaned_data` is what the table services take."""

    name = forms.CharField(max_length=60, help_text="Every guest sees it, whatever they came for.")
    seats = forms.IntegerField()
    preset = forms.ChoiceField(label="House rules", required=False)
    table_rules = LongText(
        max_length=2000, required=False, help_text="Anything else, shown to players before a game."
    )
    max_heat = forms.ChoiceField(
        label="Highest heat",
        choices=HEATS,
        widget=forms.RadioSelect,
        help_text="The table’s host may pick other sets, but none that is hotter.",
    )
    sets = SetsField()
    second_sets = SetsField(
        label="Other sets for the second team",
        required=False,
        help_text="Leave these empty and both teams, or a couple, play the sets above.",
    )
    revision = RevisionField()

    def __init__(self, data: Any, user: User, table: Table, initial: dict[str, Any]) -> None:
        first, second = [*initial["sets"], [], []][:2]
        lists = {"sets": first, "second_sets": second, "revision": table.revision}
        super().__init__(data, initial=initial | lists)
        engine = table.engine
        self.fields["seats"].help_text = f"From {engine.min_players} to {engine.max_players}."
        self._offer(_presets(user, table), "preset")
        if engine.cards:
            self._offer(_sets(user, {*first, *second}), "sets", "second_sets")
        else:
            del self.fields["max_heat"], self.fields["sets"], self.fields["second_sets"]
        if not table.pk:
            del self.fields["revision"]

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        second = values.pop("second_sets", [])
        if "sets" in values:
            values["sets"] = [values["sets"], second] if second else [values["sets"]]
        return values | {"preset": values.get("preset") or None}

    def _offer(self, choices: Choices, *names: str) -> None:
        for name in names:
            self.fields[name].choices = choices  # type: ignore[attr-defined]


def _presets(user: User, table: Table) -> Choices:
    names = {"": "The standard rules"}
    names |= {preset["slug"]: preset["name"] for preset in library.presets_for(user, table.game)}
    if table.preset:
        names[table.preset.slug] = table.preset.name
    return list(names.items())


def _sets(user: User, chosen: set[str]) -> Choices:
    labels = {
        f"{deck['slug']}/{each['name']}": f"{deck['title']}: {each['name']} ({each['heat']}, "
        f"{each['cards']} card{pluralize(each['cards'])}, {each['total_reward']} points)"
        for deck in library.playable_decks(user)
        for each in deck["sets"]
    }
    return [*labels.items(), *((ref, ref) for ref in sorted(chosen - labels.keys()))]


class TakeOverForm(forms.Form):
    adult = forms.BooleanField(label="I am 18 or older")

    def __init__(self, data: Any, table: Table) -> None:
        super().__init__(data)
        if not table.engine.adults_only:
            del self.fields["adult"]
