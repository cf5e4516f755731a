"""The choice of a language to translate into."""

from django import forms
from django.http import HttpRequest

from decks.languages import NAMES, code_problem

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
