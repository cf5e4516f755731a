"""The labels of a preset's bonuses and the names of its rules, in other languages."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from decks import access
from decks.admin.base import posted, refusals_on, show, user_of
from decks.admin.languages import LanguageForm
from decks.admin.owned import trail
from decks.admin.presets.keeping import visible
from decks.languages import language_name
from decks.models import Preset
from decks.services import presets
from games.labels import MAX_LABEL_LENGTH


class LabelsForm(forms.Form):
    """Each field is named after its original, and only those that were changed are saved."""

    def __init__(self, data: Any, labels: list[str], known: dict[str, str], code: str) -> None:
        super().__init__(data)
        self.known = {label: known[label] for label in labels if label in known}
        self.labels = {f"label_{label.encode().hex()}": label for label in labels}
        for key, label in self.labels.items():
            self.fields[key] = forms.CharField(
                label=label,
                max_length=MAX_LABEL_LENGTH,
                required=False,
                initial=known.get(label),
                show_hidden_initial=True,
                widget=forms.TextInput({"lang": code, "dir": "auto"}),
            )

    def names(self) -> dict[str, str]:
        changed = {self.labels[key]: self.cleaned_data[key] for key in self.changed_data}
        return {label: name for label, name in (self.known | changed).items() if name}


def _labels_of(preset: Preset) -> list[str]:
    bonuses = (bonus["label"] for bonus in preset.rules.get("bonuses", ()))
    rules = (rule["name"] for rule in preset.rules.get("custom_rules", ()))
    return list(dict.fromkeys((*bonuses, *rules)))


def translations(request: HttpRequest, pk: int) -> HttpResponse:
    preset = visible(request, pk)
    access.require_editor(user_of(request), preset)
    labels, known = _labels_of(preset), preset.rules.get("translations", {})
    chooser = LanguageForm(request)
    context = trail(preset) | {"chooser": chooser, "labels": labels}
    context["languages"] = [(code, len(set(labels) - known[code].keys())) for code in sorted(known)]
    if not chooser.is_valid():
        return show(request, "presets/translate", "Translations", **context)
    code = chooser.cleaned_data["language"]
    form = LabelsForm(posted(request), labels, known.get(code, {}), code)
    if form.is_valid():
        wanted = {each: names for each, names in (known | {code: form.names()}).items() if names}
        with refusals_on(form):
            presets.update_preset(
                user=user_of(request),
                preset=preset,
                revision=preset.revision,
                rules=preset.rules | {"translations": wanted},
            )
            messages.success(request, f"Saved the names in {language_name(code)}.")
            return redirect(request.path)
    return show(request, "presets/translate", f"In {language_name(code)}", form=form, **context)
