from functools import partial
from typing import Any

from django import forms
from django.utils import timezone

from decks import library
from decks.admin.base import LongText, is_key
from decks.admin.owned import EditorsField
from games.registry import ENGINES
from hotseat.accounts.models import User
from hotseat.events.admin.set_lists import Choices, FoldedSetList, SetList, sets_for
from hotseat.events.models import HEATS, MAX_MINUTES, SEATINGS, PlannedRound, Table
from hotseat.events.services import programme

MAX_SETS = 12
RevisionField = partial(forms.IntegerField, widget=forms.HiddenInput, min_value=0, max_value=2**30)
IdField = partial(forms.IntegerField, required=False, min_value=1, max_value=2**31 - 1)
MinutesField = partial(forms.IntegerField, required=False, min_value=0, max_value=MAX_MINUTES)


class EventForm(forms.Form):
    name = forms.CharField(max_length=100, help_text="Guests see it on their phones and signs.")
    starts_at = forms.DateTimeField(
        label="Starts", widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    )
    organiser_runs = forms.BooleanField(
        label="Only organisers change rules, correct scores and end games",
        required=False,
        help_text="Without this, the first guest to sit at a table can do so too.",
    )
    shows_adult_tables = forms.BooleanField(
        label="Show who sits at adults’ tables",
        required=False,
        help_text="Their names and points then show on the event’s TV and to the other guests.",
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
    widget = SetList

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
        widget=FoldedSetList,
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
            self._offer(sets_for(user, {*first, *second}), "sets", "second_sets")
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


class PlannedRoundForm(forms.Form):
    title = forms.CharField(max_length=60, required=False, help_text="Every guest sees it.")
    seating = forms.ChoiceField(choices=SEATINGS, widget=forms.RadioSelect)
    minutes = MinutesField(help_text="Games end with their scores when the round’s time is up.")
    counts = forms.BooleanField(label="Counts for the standings", required=False)
    preset = forms.ChoiceField(label="House rules", required=False)
    sets = SetsField(required=False, help_text="Leave these empty and each table plays its own.")

    def __init__(self, data: Any, user: User, planned: PlannedRound) -> None:
        self.before = planned.set_refs
        first = self.before[0] if self.before else []
        shown = {"sets": first, "minutes": planned.minutes or None}
        super().__init__(data, initial=programme.describe(planned) | shown)
        fields: dict[str, Any] = self.fields
        if planned.game in ENGINES:
            fields["preset"].choices = _presets(user, planned, "Each table’s own")
        else:
            del fields["preset"]
        if planned.game in ENGINES and ENGINES[planned.game].cards:
            fields["sets"].choices = sets_for(user, set(first))
        else:
            del fields["sets"]

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        sets = [values["sets"]] if values.get("sets") else []
        return values | {
            "sets": sets if "sets" in self.changed_data else self.before,
            "preset": values.get("preset") or None,
            "minutes": values.get("minutes") or 0,
        }


class IdsField(forms.TypedMultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        return is_key(value)


class RoundForm(forms.Form):
    step = forms.ChoiceField(choices=[(step, step) for step in ("call", "start", "end")])
    number = IdField(required=True)
    seating = forms.ChoiceField(choices=SEATINGS, required=False)
    tables = IdsField(coerce=int, required=False)
    minutes = MinutesField()


class GuestForm(forms.Form):
    status = forms.ChoiceField(
        choices=[(status, status) for status in ("here", "resting", "removed")], required=False
    )
    table = IdField()
    swap = IdField()


def _presets(user: User, table: Table | PlannedRound, none: str = "The standard rules") -> Choices:
    names = {"": none}
    names |= {preset["slug"]: preset["name"] for preset in library.presets_for(user, table.game)}
    # In the programme, no preset means each table's own rules, which need not be Classic.
    is_table, is_classic = isinstance(table, Table), getattr(table.preset, "slug", "") == "classic"
    if is_table and not is_classic and library.is_classic_untouched(table.game):
        # No preset and Classic are the same rules, so they are one choice.
        names[""] = names.pop("classic")
    elif is_table and is_classic:
        del names[""]
    if table.preset:
        names[table.preset.slug] = table.preset.name
    return list(names.items())


class TakeOverForm(forms.Form):
    adult = forms.BooleanField(label="I am 18 or older")

    def __init__(self, data: Any, table: Table) -> None:
        super().__init__(data)
        if not table.engine.adults_only:
            del self.fields["adult"]
