"""Publishing, and reading, comparing and restoring versions."""

from collections import Counter
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from decks import access, draft_warnings
from decks.admin.base import page_of, posted, refusals_on, show, user_of
from decks.admin.owned import trail
from decks.admin.studio import deck_to_edit, deck_to_read
from decks.admin.studio.charts import chart_of
from decks.cards import as_runs, placed, whole_sets
from decks.differences import compare, in_words, title_changes
from decks.models import Deck
from decks.services import reading, versions
from decks.services.planning import sets_lost
from games.content import CardSet

MOST_CHARTS = 8


class SeenDraftForm(forms.Form):
    draft_revision = forms.IntegerField(widget=forms.HiddenInput)


class PublishForm(SeenDraftForm):
    note = forms.CharField(label="What changed?", max_length=200, required=False)


class CompareForm(forms.Form):
    def __init__(self, request: HttpRequest, numbers: list[int]) -> None:
        choices = {"draft": "The draft"} | {str(number): f"Version {number}" for number in numbers}
        latest = str(numbers[0]) if numbers else "draft"
        super().__init__({"old": latest, "new": "draft"} | request.GET.dict(), label_suffix="")
        self.fields["old"] = forms.ChoiceField(label="From", choices=choices)
        self.fields["new"] = forms.ChoiceField(label="To", choices=choices)


def _difference(request: HttpRequest, old: list[CardSet], new: list[CardSet]) -> dict[str, Any]:
    changes = compare(old, new)
    counts = dict(Counter(change.kind for change in changes))
    return {"page": page_of(request, changes), "counts": counts}


def publish(request: HttpRequest, pk: int) -> HttpResponse:
    deck = deck_to_edit(request, pk)
    form = PublishForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            version = versions.publish(user=user_of(request), deck=deck, **form.cleaned_data)
            messages.success(request, f"Version {version.number} is ready to pick in the lobby.")
            return redirect("admin:decks_deck_change", deck.pk)
    rows = reading.draft_rows(deck)
    draft = as_runs((row.set_name, row.card) for row in rows)
    context = _difference(request, deck.published.runs() if deck.published else [], draft)
    context |= {
        "concerns": list(draft_warnings.concerns(rows)),
        "title_changes": title_changes(deck.published, deck) if deck.published else (),
        "is_same": versions.is_as_published(deck, draft),
        "unchecked": draft_warnings.unchecked(rows),
        "uneven": draft_warnings.uneven_heats(rows),
    }
    return show(request, "studio/publish", "Publish", form=form, **context, **trail(deck))


def compare_versions(request: HttpRequest, pk: int) -> HttpResponse:
    deck = deck_to_edit(request, pk)
    published = list(deck.versions.defer("content"))
    form = CompareForm(request, [version.number for version in published])
    context = trail(deck) | {"versions": published, "form": form}
    if form.is_valid():
        old, new = (_runs(request, deck, form.cleaned_data[side]) for side in ("old", "new"))
        context |= _difference(request, old, new)
        named = {str(version.number): version for version in published}
        sides = (named.get(form.cleaned_data[side]) or deck for side in ("old", "new"))
        context["title_changes"] = title_changes(*sides)
    return show(request, "studio/versions", "Versions", **context)


def _runs(request: HttpRequest, deck: Deck, choice: str) -> list[CardSet]:
    number = None if choice == "draft" else int(choice)
    return reading.read_whole(user=user_of(request), deck=deck, number=number)


def read_version(request: HttpRequest, pk: int, number: int | None) -> HttpResponse:
    user, deck = user_of(request), deck_to_read(request, pk)
    version = reading.find_version(user=user, deck=deck, number=number)
    sets = whole_sets(reading.read_version(user=user, deck=deck, number=number))
    page = page_of(request, placed(sets))
    return show(
        request,
        "studio/version",
        str(version),
        version=version,
        sets=[(each.name, each.cards[0].heat, chart_of(each.cards)) for each in sets[:MOST_CHARTS]],
        page=page,
        cards=[(card, in_words(name, card)) for name, card in page],
        can_edit=access.can_edit(user, deck),
        **trail(deck),
    )


def restore(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    user, deck = user_of(request), deck_to_edit(request, pk)
    version = reading.find_version(user=user, deck=deck, number=number)
    form = SeenDraftForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            versions.restore(user=user, deck=deck, number=number, **form.cleaned_data)
            messages.success(request, f"The draft now has the cards of version {number}.")
            return redirect("admin:decks_deck_change", deck.pk)
    context = _difference(request, reading.read_draft(user=user, deck=deck), version.runs())
    context["lost_sets"] = sets_lost(deck, version.runs())
    title = f"Restore version {number}?"
    return show(request, "studio/restore", title, form=form, **context, **trail(deck))
