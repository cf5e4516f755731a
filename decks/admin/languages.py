"""Choosing a language to translate into, and saying which languages need another look."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from decks.languages import NAMES, code_problem, language_name
from decks.models import Deck
from decks.titles import apart_from

_BY_NAME = sorted(NAMES.items(), key=lambda language: language[1])


class LanguageForm(forms.Form):
    language = forms.CharField(label="Translate into")

    def __init__(self, request: HttpRequest, *, but: str = "") -> None:
        super().__init__(request.GET if "language" in request.GET else None)
        listed = [(code, name) for code, name in _BY_NAME if code != but]
        self.fields["language"].widget = forms.Select(choices=[("", "Choose one"), *listed])

    def clean_language(self) -> str:
        code: str = self.cleaned_data["language"]
        if problem := code_problem(code):
            raise forms.ValidationError(problem)
        return code


@contextmanager
def telling_of_outdated_names(request: HttpRequest, deck: Deck) -> Iterator[None]:
    before = deck.outdated_titles
    yield
    if newly := apart_from(deck.outdated_titles, before):
        names = ", ".join(sorted(map(language_name, newly)))
        messages.warning(
            request, f"The old words’ translations are now outdated: {names}. See Translations."
        )
