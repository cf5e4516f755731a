"""Rehearse house rules: with bots, or in a game of cards with one of the decks."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse

from decks import access, library
from decks.admin.base import refusals_on, show, user_of
from decks.admin.owned import trail
from decks.admin.presets.keeping import visible
from decks.models import Preset
from decks.rehearsal import bots, simulation
from decks.rehearsal.comparison import Summary, summarise
from decks.subprocesses import run_in_subprocess
from games.registry import engine_for

GAMES = (bots.ENGINE.id, simulation.ENGINE.id)


class BotsForm(forms.Form):
    players = forms.IntegerField(
        min_value=bots.ENGINE.min_players, max_value=bots.ENGINE.max_players, initial=4
    )
    strength = forms.ChoiceField(
        label="Bots", choices={name: name.capitalize() for name in reversed(list(bots.ENGINE.bots))}
    )

    def __init__(self, data: Any, others: dict[str, dict[str, Any]]) -> None:
        super().__init__(data)
        names = {"": "Nothing"} | {slug: preset["name"] for slug, preset in others.items()}
        self.fields["other_preset"] = forms.ChoiceField(
            label="Compare with", choices=names, required=False
        )


def rehearse(request: HttpRequest, pk: int) -> HttpResponse:
    preset, user = visible(request, pk), user_of(request)
    if preset.game not in GAMES:
        raise Http404("This game has no rehearsal.")
    if engine_for(preset.game).cards:
        decks = access.visible_decks(user).order_by("title")
        return show(request, "presets/decks", "Rehearsal", decks=decks, **trail(preset))
    others = {each["slug"]: each for each in library.presets_for(user, preset.game)}
    others.pop(preset.slug)
    form, summaries = BotsForm(request.GET or None, others), []
    with refusals_on(form):
        summaries = _summaries(preset, others, **form.cleaned_data) if form.is_valid() else []
    context = {"form": form, "summaries": summaries, "assumptions": bots.ASSUMPTIONS}
    return show(request, "presets/rehearse", "Rehearsal", **context, **trail(preset))


def _summaries(
    preset: Preset, others: dict[str, Any], players: int, strength: str, other_preset: str
) -> list[Summary]:
    chosen = [(preset.name, preset.rules)]
    if other_preset:
        chosen.append((others[other_preset]["name"], others[other_preset]["rules"]))
    parsed = [(name, bots.ENGINE.rules_model.parse(options)) for name, options in chosen]
    for _, rules in parsed:
        bots.check(rules, players)
    return [
        summarise(
            name,
            run_in_subprocess(bots.simulate, rules, players, strength),
            [rule.name for rule in rules.custom_rules],
        )
        for name, rules in parsed
    ]
