from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from decks import access, library
from decks.admin.base import LongText, add_refusal, posted, show, user_of
from decks.admin.owned import EditorsField, disagreements, rebase, trail
from decks.admin.presets.changes import option_changes
from decks.admin.presets.keeping import visible
from decks.admin.presets.options import RulesEditor
from decks.admin.presets.rehearsing import GAMES
from decks.admin.presets.tryout import SituationForm, explained
from decks.differences import FieldChange
from decks.models import Preset
from decks.services import owned, presets
from decks.validation import EditConflict
from games.engine import AnyEngine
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


@require_POST
def example(request: HttpRequest, game: str) -> HttpResponse:
    """The worked example under the values that are in the form now."""
    engine = engine_for(game)
    editor = RulesEditor(request.POST, engine.rules_model, {})
    return JsonResponse(_aside(engine, editor, editor.rules(), SituationForm(request.POST, engine)))


def _aside(
    engine: AnyEngine, editor: RulesEditor, rules: Rules | None, situation: SituationForm
) -> dict[str, Any]:
    if rules:
        return explained(engine, rules, situation)
    return {"problems": list(editor.problems()), "notes": editor.faults}


def new_preset(request: HttpRequest) -> HttpResponse:
    access.require_organiser(user_of(request))
    if (game := request.GET.get("game", "")) in ENGINES:
        return _edit(request, Preset(game=game, owner=user_of(request)))
    games = ENGINES.values()
    return show(request, "presets/games", "New house rules", games=games, opts=Preset._meta)


def open_preset(request: HttpRequest, pk: int) -> HttpResponse:
    preset = visible(request, pk)
    if request.method == "POST" or access.can_edit(user_of(request), preset):
        access.require_editor(user_of(request), preset)
        return _edit(request, preset)
    game = engine_for(preset.game)
    context = explained(game, game.rules_model.parse(preset.rules), SituationForm(None, game))
    context |= trail(preset) | {"game": game, "can_rehearse": game.id in GAMES}
    return show(request, "presets/read", preset.name, **context)


@require_POST
def copy(request: HttpRequest, pk: int) -> HttpResponse:
    preset = presets.copy_preset(user=user_of(request), preset=visible(request, pk))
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
    situation = SituationForm(posted(request), game)
    context |= _aside(game, editor, rules, situation)
    context |= {"situation": situation, "can_rehearse": game.id in GAMES}
    topics = library.topics() if game.cards else []
    context["own"] = {"schema": editor.own_schema, "topics": topics, "notes": context["notes"]}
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
    return disagreements(form, _saved(preset)) + option_changes(rules.parse(preset.rules), rules)
