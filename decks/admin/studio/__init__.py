"""The pages of one deck."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from decks import access
from decks.admin.base import user_of
from decks.models import Deck


def deck_to_read(request: HttpRequest, pk: int) -> Deck:
    return get_object_or_404(access.visible_decks(user_of(request)), pk=pk)


def deck_to_edit(request: HttpRequest, pk: int) -> Deck:
    deck = deck_to_read(request, pk)
    access.require_editor(user_of(request), deck)
    return deck
