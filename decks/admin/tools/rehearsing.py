"""Rehearse a deck: the draft for its editors, and the public version for everyone else."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from decks import library
from decks.admin.base import refusals_on, show, user_of
from decks.admin.studio import deck_to_read
from decks.admin.tools.outputs import SetsField, trail_for
from decks.cards import whole_sets
from decks.rehearsal import simulation
from decks.rehearsal.comparison import summarise
from decks.rehearsal.report import report_on
from decks.rehearsal.simulation import ENGINE, Plan
from decks.services.reading import cards_of
from decks.subprocesses import run_in_subprocess
from games.content import CardSet

MIXES = {
    "even": "As many women as men",
    "mostly": "Three of one sex to one of the other",
    "same": "All of one sex",
    "unstated": "Not stated",
}
CROWDS = {"shy": "Shy", "game": "Up for it", "bold": "Bold"}


class RehearsalForm(forms.Form):
    guests = forms.IntegerField(
        min_value=ENGINE.min_players, max_value=ENGINE.max_players, initial=8
    )
    mix = forms.ChoiceField(label="Sexes", choices=MIXES)
    crowd = forms.ChoiceField(label="Mood", choices=CROWDS, initial="game")

    def __init__(self, data: Any, sets: list[CardSet], presets: list[dict[str, Any]]) -> None:
        # A preset's page links here with nothing but its short name.
        is_sent = bool(data and data.keys() - {"preset"})
        super().__init__(data if is_sent else None, initial={"preset": (data or {}).get("preset")})
        self.sets = sets
        self.rules = {preset["slug"]: preset["rules"] for preset in presets}
        self.names = {preset["slug"]: preset["name"] for preset in presets}
        defaults = {} if {} in self.rules.values() else {"": "The defaults"}
        self.fields["preset"] = forms.ChoiceField(
            label="House rules", choices=defaults | self.names, required=False
        )
        self.fields["other_preset"] = forms.ChoiceField(
            label="Compare with", choices={"": "Nothing"} | self.names, required=False
        )
        self.fields["sets"] = SetsField(sets, initial=[each.name for each in sets[:1]])
        self.fields["other_sets"] = SetsField(
            sets, label="The second team’s sets, if they differ", required=False
        )

    def plan(self, preset: str) -> Plan:
        chosen = self.cleaned_data
        groups = filter(None, (chosen["sets"], chosen["other_sets"]))
        return Plan(
            content=tuple(tuple(s for s in self.sets if s.name in names) for names in groups),
            rules=ENGINE.rules_model.parse(self.rules.get(preset, {})),
            guests=chosen["guests"],
            mix=chosen["mix"],
            crowd=chosen["crowd"],
        )


def rehearse(request: HttpRequest, pk: int) -> HttpResponse:
    deck, user = deck_to_read(request, pk), user_of(request)
    sets = whole_sets(cards_of(user=user, deck=deck))
    form = RehearsalForm(request.GET or None, sets, library.presets_for(user, ENGINE.id))
    findings = {}
    with refusals_on(form):
        findings = _findings(form) if form.is_valid() else {}
    return show(
        request, "files/rehearse", "Rehearsal", form=form, **findings, **trail_for(request, deck)
    )


def _findings(form: RehearsalForm) -> dict[str, Any]:
    slugs = [form.cleaned_data["preset"], *filter(None, [form.cleaned_data["other_preset"]])]
    plans = [form.plan(slug) for slug in slugs]
    for plan in plans:
        simulation.check(plan)
    tallies = [run_in_subprocess(simulation.simulate, plan, plan.games) for plan in plans]
    summaries = [
        summarise(form.names.get(slug, "The defaults"), tally, plan.rules.rule_names)
        for slug, plan, tally in zip(slugs, plans, tallies, strict=True)
    ]
    return {"report": report_on(plans[0], tallies[0]), "summaries": summaries}
