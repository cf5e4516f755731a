from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from decks import access
from decks.admin.base import LongText, add_refusal, posted, show, user_of
from decks.admin.owned import EditorsField, disagreements, rebase, trail
from decks.admin.presets.options import RulesEditor
from decks.differences import FieldChange
from decks.models import Preset
from decks.services import owned, presets
from decks.validation import EditConflict
from games.refusals import Refusal
from games.registry import ENGINES, engine_for
from games.rules import Rules


class PresetForm(forms.Form):
    revision = forms.IntegerField(widget=forms.HiddenInput)
    name = forms.CharField(max_length=100)
    table_rules = LongText(
        required=False,
        help_text="Anything else that this table agrees on. Players read it before the start.",
    )
    editors = EditorsField()
    is_public = forms.BooleanField(
        label="In the public library", required=False, help_text="Every host can pick it."
    )

    def __init__(self, request: HttpRequest, preset: Preset) -> None:
        super().__init__(posted(request), initial=_saved(preset))
        if not access.can_manage(user_of(request), preset):
            del self.fields["editors"]
        if not access.is_admin(user_of(request)):
            del self.fields["is_public"]


def _saved(preset: Preset) -> dict[str, Any]:
    editors = {"editors": owned.editor_names(preset) if preset.pk else []}
    return {name: getattr(preset, name) for name in ("revision", *presets.DETAILS)} | editors


def _explained(game: str, rules: Rules) -> dict[str, list[str]]:
    engine = engine_for(game)
    return {
        "in_words": [str(phrase) for phrase in engine.describe_rules(rules)],
        "example": [str(phrase) for phrase in engine.scoring_example(rules)],
    }


@require_POST
def example(request: HttpRequest, game: str) -> HttpResponse:
    """The worked example under the values that are in the form now."""
    editor = RulesEditor(request.POST, engine_for(game).rules_model, {})
    rules = editor.rules()
    return JsonResponse(_explained(game, rules) if rules else {"problems": list(editor.problems())})


def new_preset(request: HttpRequest) -> HttpResponse:
    access.require_organiser(user_of(request))
    if (game := request.GET.get("game", "")) in ENGINES:
        return _edit(request, Preset(game=game, owner=user_of(request)))
    games = ENGINES.values()
    return show(request, "presets/games", "New house rules", games=games, opts=Preset._meta)


def _visible(request: HttpRequest, pk: int) -> Preset:
    return get_object_or_404(access.visible_presets(user_of(request)), pk=pk)


def open_preset(request: HttpRequest, pk: int) -> HttpResponse:
    preset = _visible(request, pk)
    if request.method == "POST" or access.can_edit(user_of(request), preset):
        access.require_editor(user_of(request), preset)
        return _edit(request, preset)
    rules = engine_for(preset.game).rules_model.parse(preset.rules)
    context = _explained(preset.game, rules) | trail(preset)
    return show(request, "presets/read", preset.name, game=engine_for(preset.game), **context)


@require_POST
def copy(request: HttpRequest, pk: int) -> HttpResponse:
    preset = presets.copy_preset(user=user_of(request), preset=_visible(request, pk))
    messages.success(request, "This copy is yours, and private.")
    return redirect("admin:decks_preset_change", preset.pk)


def _edit(request: HttpRequest, preset: Preset) -> HttpResponse:
    game = engine_for(preset.game)
    form = PresetForm(request, preset)
    editor = RulesEditor(posted(request), game.rules_model, preset.rules)
    rules = editor.rules() if form.is_bound else game.rules_model.parse(preset.rules)
    context = trail(preset) | {"game": game, "form": form, "editor": editor}
    if form.is_valid() and rules:
        try:
            preset = _save(request, preset, rules=rules.model_dump(), **form.cleaned_data)
            messages.success(request, f"Saved “{preset}”. Hosts can pick it in the lobby.")
            return redirect("admin:decks_preset_change", preset.pk)
        except Refusal as refusal:
            if isinstance(refusal, EditConflict):
                context["conflict"] = _clashes(form, rules, preset)
                rebase(form, revision=preset.revision)
            add_refusal(form, refusal)
    context |= _explained(game.id, rules) if rules else {"problems": list(editor.problems())}
    title = preset.name if preset.pk else f"New {game.name} house rules"
    return show(request, "presets/edit", title, **context)


@transaction.atomic
def _save(request: HttpRequest, preset: Preset, revision: int, **details: Any) -> Preset:
    user = user_of(request)
    if preset.pk:
        presets.update_preset(user=user, preset=preset, revision=revision, **details)
        return preset
    editors = details.pop("editors")
    created = presets.create_preset(user=user, game=preset.game, **details)
    owned.share(user=user, item=created, editors=editors)
    return created


def _clashes(form: PresetForm, rules: Rules, preset: Preset) -> list[FieldChange]:
    theirs, mine = rules.parse(preset.rules).model_dump(mode="json"), rules.model_dump(mode="json")
    return disagreements(form, _saved(preset)) + [
        FieldChange.of(str(field.title), theirs[name], mine[name])
        for name, field in type(rules).model_fields.items()
        if theirs[name] != mine[name]
    ]
