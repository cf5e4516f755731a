"""The card list's actions."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from decks import library
from decks.admin.base import draft_seen, show, user_of
from decks.admin.owned import trail
from decks.cards import HEATS, set_label
from decks.models import Deck, DraftCard
from decks.services import adjustments
from decks.validation import EditConflict
from games.content import MAX_POINTS
from games.refusals import Refusal

_KEEP = {"": "Leave as it is"}
_SAMPLE = 8


class AdjustmentForm(forms.Form):
    heat = forms.ChoiceField(
        required=False,
        choices=_KEEP | HEATS,
        help_text="A card that changes heat moves to the deck’s first set of that heat.",
    )
    set_name = forms.ChoiceField(
        label="Or move to the set", required=False, help_text="The cards take that set’s heat."
    )
    add_topics = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    remove_topics = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    reviewed = forms.NullBooleanField(
        label="Topics reviewed",
        required=False,
        help_text="Yes means that each card now carries every topic that it touches.",
        widget=forms.Select(choices=[*_KEEP.items(), ("true", "Yes"), ("false", "No")]),
    )
    reward = forms.IntegerField(
        label="Set the reward to", required=False, min_value=0, max_value=MAX_POINTS
    )
    add_reward = forms.IntegerField(
        label="Or add to each reward",
        required=False,
        min_value=-MAX_POINTS,
        max_value=MAX_POINTS,
        help_text="A negative number takes points away.",
    )
    standard_losses = forms.BooleanField(
        label="Put typed refusal and forfeit costs back to the standard formulas", required=False
    )

    def __init__(self, data: Any, deck: Deck, cards: QuerySet[DraftCard]) -> None:
        super().__init__(data)
        self.heats = deck.set_heats()
        names = {topic["slug"]: topic["name"] for topic in library.topics()}
        used = {topic for topics in cards.values_list("topics", flat=True) for topic in topics}
        self._offer("set_name", _KEEP | {name: set_label(name) for name in self.heats})
        self._offer("add_topics", names)
        self._offer("remove_topics", {slug: names.get(slug, slug) for slug in sorted(used)})

    def _offer(self, name: str, choices: dict[str, str]) -> None:
        self.fields[name].choices = choices  # type: ignore[attr-defined]

    def adjustment(self) -> adjustments.Adjustment:
        data = self.cleaned_data
        tidied = {
            "heat": data["heat"] or self.heats.get(data["set_name"]),
            "add_topics": tuple(data["add_topics"]),
            "remove_topics": tuple(data["remove_topics"]),
            "add_reward": data["add_reward"] or 0,
        }
        return adjustments.Adjustment(**data | tidied)


def _deck_of(cards: QuerySet[DraftCard]) -> Deck:
    decks = list(Deck.objects.filter(pk__in=cards.values("deck"))[:2])
    if len(decks) != 1:
        raise Refusal("one_deck", "Choose cards from one deck at a time.")
    return decks[0]


def _confirm(
    request: HttpRequest, cards: QuerySet[DraftCard], verb: str, **context: Any
) -> HttpResponse:
    count = cards.count()
    carried = [
        (name, value)
        for name in ("action", "select_across", ACTION_CHECKBOX_NAME)
        for value in request.POST.getlist(name)
    ]
    context |= {"carried": carried, "sample": cards[:_SAMPLE], "more": max(count - _SAMPLE, 0)}
    title = f"{verb} {count} {'card' if count == 1 else 'cards'}"
    return show(request, "cards/confirm", title, **context, **trail(_deck_of(cards)))


@admin.action(description="Change heat, topics or points…")
def edit_chosen(_: Any, request: HttpRequest, cards: QuerySet[DraftCard]) -> HttpResponse | None:
    deck = _deck_of(cards)
    form = AdjustmentForm(request.POST if "confirmed" in request.POST else None, deck, cards)
    if form.is_valid():
        try:
            changed = adjustments.adjust_cards(
                user=user_of(request),
                deck=deck,
                pks=_keys(cards),
                adjustment=form.adjustment(),
                seen=draft_seen(request),
            )
            messages.success(request, f"Changed {changed} of the chosen cards.")
            return None
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return _confirm(request, cards, "Change", form=form)


@admin.action(description="Delete…")
def delete_chosen(_: Any, request: HttpRequest, cards: QuerySet[DraftCard]) -> HttpResponse | None:
    deck = _deck_of(cards)
    if "confirmed" in request.POST:
        try:
            count = adjustments.delete_cards(
                user=user_of(request), deck=deck, pks=_keys(cards), seen=draft_seen(request)
            )
            messages.success(request, f"Deleted {count} of the draft’s cards.")
            return None
        except EditConflict as conflict:
            messages.error(request, str(conflict))
    return _confirm(request, cards, "Delete")


def _keys(cards: QuerySet[DraftCard]) -> list[int]:
    return list(cards.values_list("pk", flat=True))
