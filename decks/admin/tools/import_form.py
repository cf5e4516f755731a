"""What an organiser gives to an import: the file, and corrections to how it was understood."""

from collections.abc import Collection
from pathlib import PurePath
from typing import NamedTuple

from django import forms

from decks.admin.base import LongText
from decks.admin.studio.details import DetailsForm
from decks.cards import HEATS, set_label
from decks.files import heat, placeholders
from decks.files.headers import IGNORE, is_field, translated
from decks.files.limits import MAX_BYTES, MAX_ROWS, MEGABYTE
from decks.files.report import Options, Reading
from decks.files.tables import letter_of
from decks.languages import language_name

ENCODINGS = {
    "": "Detect it",
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "mac-roman": "Western European (Mac)",
}
MEANINGS = {
    "text": "Challenge",
    "penalty_text": "Forfeit",
    "set": "Set",
    "heat": "Heat",
    "reward": "Reward",
    "refusal": "Points lost by refusing",
    "penalty": "Forfeit cost",
    "partner": "Partner",
    "pick": "Who picks the partner",
    "clothes": "Clothing level",
    "topics": "Topics",
    "reviewed": "Topics reviewed",
    "outdated": "Outdated translations",
    "seconds": "Timer",
    "minutes": "Timer in minutes",
    IGNORE: "Ignored",
}
COLUMN, HEAT, SET, PLACEHOLDER = "column:", "heat:", "set:", "placeholder:"
MOST_SETS = 60


def _translation(field: str) -> dict[str, str]:
    pair = translated(field)
    return {field: f"{MEANINGS[pair[0]]} in {language_name(pair[1])}"} if pair else {}


class Correction(NamedTuple):
    """A drop-down of the preview. Its empty value leaves the choice to the reader."""

    name: str
    label: str
    example: str
    choices: dict[str, str]
    chosen: str


class ImportForm(forms.Form):
    file = forms.FileField(
        required=False,
        allow_empty_file=True,
        help_text=f"A spreadsheet, JSON, YAML, Markdown or text, up to {MAX_BYTES // MEGABYTE} MB.",
        widget=forms.FileInput({"accept": ".xlsx,.xls,.ods,.csv,.tsv,.json,.yaml,.yml,.md,.txt"}),
    )
    pasted = LongText(
        label="Or paste",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4}),
        help_text="One challenge to a line, or cells copied from a spreadsheet with their header.",
    )
    encoding = forms.ChoiceField(choices=ENCODINGS, required=False)
    header_row = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=MAX_ROWS,
        help_text="Leave it empty to look for the header. 0 means that there is none.",
    )

    def clean(self) -> None:
        if not (self.files.get("file") or self.data.get("pasted")):
            raise forms.ValidationError("Choose a file, or paste some cards.")

    def content(self) -> tuple[bytes, str]:
        if upload := self.cleaned_data["file"]:
            return upload.read(MAX_BYTES + 1), upload.name
        return self.cleaned_data["pasted"].encode(), ""

    def options(self) -> Options:
        return Options(
            encoding=self.cleaned_data["encoding"] if self.cleaned_data["file"] else "",
            header_row=self.cleaned_data["header_row"],
            columns=self._chosen(
                COLUMN, [value for value in self.data.values() if is_field(value)]
            ),
            placeholders=self._chosen(PLACEHOLDER, placeholders.MEANINGS),
            set_heats={name: heat.HEATS[value] for name, value in self._chosen(SET, HEATS).items()},
            language=self.cleaned_data.get("language", "en"),
            heats={word: heat.HEATS[value] for word, value in self._chosen(HEAT, HEATS).items()},
        )

    def _chosen(self, prefix: str, allowed: Collection[str]) -> dict[str, str]:
        return {
            name.removeprefix(prefix): value
            for name, value in self.data.items()
            if name.startswith(prefix) and value in allowed
        }

    def column_corrections(self, reading: Reading) -> list[Correction]:
        return [
            self._correction(
                COLUMN + column.key,
                column.label or f"Column {letter_of(column.index)}",
                column.example,
                MEANINGS | _translation(column.field),
                column.field,
            )
            for column in reading.columns
        ]

    def heat_corrections(self, reading: Reading) -> list[Correction]:
        return [
            self._correction(HEAT + word, word, "", HEATS, guess or "")
            for word, guess in reading.heats.items()
        ]

    def set_corrections(self, reading: Reading) -> list[Correction]:
        sets = list(reading.sets.items())[:MOST_SETS]
        return [
            self._correction(SET + name, set_label(name), "", HEATS, found) for name, found in sets
        ]

    def placeholder_corrections(self, reading: Reading) -> list[Correction]:
        return [
            self._correction(PLACEHOLDER + spelling, spelling, "", placeholders.MEANINGS, meaning)
            for spelling, meaning in reading.placeholders.items()
        ]

    def _correction(
        self, name: str, label: str, example: str, choices: dict[str, str], outcome: str
    ) -> Correction:
        chosen = self.data.get(name, "")
        guess = f"{choices[outcome]} (auto)" if outcome else "Choose…"
        return Correction(
            name, label, example, {"": "Detect it" if chosen else guess} | choices, chosen
        )


class NewDeckImportForm(ImportForm):
    title = forms.CharField(
        max_length=100, required=False, help_text="Leave it empty to use the file’s name."
    )
    language = DetailsForm.base_fields["language"]

    def deck_title(self) -> str:
        upload = self.cleaned_data["file"]
        stem = PurePath(upload.name).stem.replace("_", " ").strip()[:100] if upload else ""
        return self.cleaned_data["title"] or stem or "Pasted cards"


class MergeImportForm(ImportForm):
    mode = forms.ChoiceField(
        label="The cards that are in the deck",
        widget=forms.RadioSelect,
        initial="merge",
        choices={
            "merge": "Keep them, and update those that the file has too",
            "replace": "Replace them all with the file’s",
        },
    )
