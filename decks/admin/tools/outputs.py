"""Export and print."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from decks import access
from decks.admin.base import refusals_on, show, user_of
from decks.admin.owned import trail
from decks.admin.studio import deck_to_read
from decks.cards import set_label, whole_sets
from decks.files.downloads import download
from decks.files.services import export_deck
from decks.languages import language_name
from decks.models import Deck
from decks.printing.services import font_warning, print_deck, title_for
from decks.services.reading import cards_of
from decks.translating import translated_counts
from games.content import CardSet

FORMAT_NAMES = {
    "xlsx": "Excel workbook, for editing in a spreadsheet",
    "csv": "CSV, for any spreadsheet or script",
    "json": "JSON, for scripts and version control",
}


class ExportForm(forms.Form):
    format = forms.ChoiceField(choices=FORMAT_NAMES, initial="xlsx", widget=forms.RadioSelect)

    def __init__(self, data: Any, versions: list[int]) -> None:
        super().__init__(data)
        if versions:
            choices = {"": "The draft"} | {str(number): f"Version {number}" for number in versions}
            self.fields["version"] = forms.TypedChoiceField(
                label="Cards", choices=choices, coerce=int, empty_value=None, required=False
            )


class SetsField(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def __init__(self, sets: list[CardSet], **options: Any) -> None:
        choices = {each.name: f"{set_label(each.name)} ({len(each.cards):,})" for each in sets}
        super().__init__(choices=choices, **options)


class PrintForm(forms.Form):
    paper = forms.ChoiceField(choices={"a4": "A4", "letter": "Letter"})
    players = forms.ChoiceField(
        label="Print for",
        widget=forms.RadioSelect,
        initial="teams",
        choices={
            "teams": "Two teams: a copy for each, and the six modifier cards",
            "couple": "A couple: one shared copy",
        },
    )
    backs = forms.BooleanField(
        label="With backs",
        required=False,
        initial=True,
        help_text="Print on both sides, flipping on the long edge.",
    )

    def __init__(self, data: Any, sets: list[CardSet]) -> None:
        super().__init__(data)
        self.fields["sets"] = SetsField(sets, initial=[each.name for each in sets])
        cards = [card for each in sets for card in each.cards]
        if counts := translated_counts(cards):
            self.fields["language"] = forms.ChoiceField(
                required=False,
                help_text="A card with no translation is printed in the original.",
                choices={"": "The original"}
                | {
                    code: f"{language_name(code)} ({count:,} of {len(cards):,} cards)"
                    for code, count in counts.items()
                },
            )
        self.order_fields(["sets", "language"])


def export(request: HttpRequest, pk: int) -> HttpResponse:
    deck, user = deck_to_read(request, pk), user_of(request)
    numbers = deck.versions.values_list("number", flat=True) if access.can_edit(user, deck) else []
    form = ExportForm(request.GET or None, list(numbers))
    if form.is_valid():
        ending, version = form.cleaned_data["format"], form.cleaned_data.get("version")
        data = export_deck(user=user, deck=deck, ending=ending, version=version)
        return download(deck, ending, data)
    return show(request, "files/export", "Export", form=form, **trail_for(request, deck))


def print_and_play(request: HttpRequest, pk: int) -> HttpResponse:
    deck, user = deck_to_read(request, pk), user_of(request)
    sets = whole_sets(cards_of(user=user, deck=deck))
    form = PrintForm(request.GET or None, sets)
    if form.is_valid():
        with refusals_on(form):
            return download(deck, "pdf", _printed(request, deck, form.cleaned_data))
    context = {"sets": sets, "warning": font_warning(title_for(user, deck), sets)}
    return show(
        request, "files/print", "Print and play", form=form, **context, **trail_for(request, deck)
    )


def _printed(request: HttpRequest, deck: Deck, chosen: dict[str, Any]) -> bytes:
    return print_deck(
        user=user_of(request),
        deck=deck,
        set_names=chosen["sets"],
        paper=chosen["paper"],
        for_teams=chosen["players"] == "teams",
        backs=chosen["backs"],
        language=chosen.get("language", ""),
    ).pdf


def trail_for(request: HttpRequest, deck: Deck) -> dict[str, Any]:
    """Outsiders get no tabs, and do not see the draft's title."""
    if access.can_edit(user_of(request), deck):
        return trail(deck)
    return {"opts": Deck._meta, "subtitle": title_for(user_of(request), deck)}
