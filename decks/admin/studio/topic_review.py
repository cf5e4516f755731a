"""A draft's topics, one card at a time and by keyboard. Only confirming a card vouches for it."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from msgspec.structs import replace

from decks import library
from decks.admin.base import is_key, show, user_of
from decks.admin.owned import trail
from decks.admin.studio import deck_to_edit
from decks.card_checks import Lacking, checks
from decks.cards import CLOTHES
from decks.models import Deck, DraftCard
from decks.services import drafts
from games.refusals import Refusal

# A, J and K confirm and move.
KEYS = "1234567890qwertyuiopsdfghlzxcvbnm"


class TopicsForm(forms.Form):
    card = forms.CharField()
    revision = forms.IntegerField()
    clothes = forms.TypedChoiceField(choices=CLOTHES, coerce=int)


def review_topics(request: HttpRequest, pk: int) -> HttpResponse:
    deck = deck_to_edit(request, pk)
    listed = {topic["slug"]: topic["name"] for topic in library.topics()}
    is_second_look = request.GET.get("show") == "lacking"
    if request.method == "POST":
        row = _confirm(request, deck, listed)
        if row is None:
            return redirect(request.get_full_path())
        mode = "show=lacking&" if is_second_look else ""
        return redirect(f"{request.path}?{mode}from={row.position + 1}")
    cards = deck.cards.select_related("set").filter(reviewed=is_second_look)
    advise = checks.adviser()

    def lacking(row: DraftCard) -> Lacking:
        return advise(row.as_card()).lacking

    def first(rows: Iterable[DraftCard]) -> DraftCard | None:
        return next((row for row in rows if not is_second_look or any(lacking(row))), None)

    start = int(sent) if is_key(sent := request.GET.get("from", "")) else 0
    row = first(cards.filter(position__gte=start).iterator(50))
    context: dict[str, Any] = {
        "is_second_look": is_second_look,
        "unreviewed": deck.cards.filter(reviewed=False).count(),
        "previous": first(cards.filter(position__lt=start).reverse().iterator(50)),
    }
    if row:
        context |= _about(row, lacking(row), listed)
    return show(request, "studio/topics", "Review topics", **context, **trail(deck))


def _about(row: DraftCard, lacks: Lacking, listed: dict[str, str]) -> dict[str, Any]:
    names = listed | {topic: topic for topic in row.topics if topic not in listed}
    return {
        "draft_card": row,
        "card": row.as_card(),
        "lacking": lacks,
        "topics": [(KEYS[n : n + 1], *topic) for n, topic in enumerate(names.items())],
        "levels": CLOTHES,
    }


def _confirm(request: HttpRequest, deck: Deck, listed: dict[str, str]) -> DraftCard | None:
    form = TopicsForm(request.POST)
    cards = deck.cards.select_related("set")
    row = cards.filter(card_id=form.cleaned_data["card"]).first() if form.is_valid() else None
    if row is None or row.revision != form.cleaned_data["revision"]:
        messages.error(request, "Nothing was saved: the card changed after you opened it.")
        return None
    ticked = request.POST.getlist("topics")
    topics = tuple(topic for topic in dict.fromkeys([*row.topics, *listed]) if topic in ticked)
    card = replace(
        row.as_card(), topics=topics, clothes=form.cleaned_data["clothes"], reviewed=True
    )
    try:
        edit = drafts.Edit(card, card_id=row.card_id, revision=row.revision)
        drafts.edit_cards(user=user_of(request), deck=deck, edits=[edit])
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return None
    return row
