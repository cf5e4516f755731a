"""A deck's front page: its sets, what needs a look, and the way to publishing."""

from collections import defaultdict
from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from decks import access, draft_warnings
from decks.admin.base import page_of, show, user_of
from decks.admin.owned import trail
from decks.admin.studio import deck_to_read, versions
from decks.admin.studio.charts import Chart, chart_of
from decks.models import DraftSet
from decks.services import owned
from decks.services.decks import copy_deck
from decks.services.reading import Row, draft_rows
from games.content import Card


def overview(request: HttpRequest, pk: int) -> HttpResponse:
    deck = deck_to_read(request, pk)
    if not access.can_edit(user_of(request), deck):
        return versions.read_version(request, pk, None)
    rows = draft_rows(deck)
    page = page_of(request, deck.sets.all())
    return show(
        request,
        "studio/overview",
        deck.title,
        page=page,
        sets=_charted(list(page), rows),
        card_count=len(rows),
        concerns=list(draft_warnings.concerns(rows)),
        unchecked=draft_warnings.unchecked(rows),
        uneven=draft_warnings.uneven_heats(rows),
        editors=owned.editor_names(deck),
        can_edit=True,
        **trail(deck),
    )


def _charted(sets: Sequence[DraftSet], rows: Sequence[Row]) -> list[tuple[DraftSet, Chart]]:
    cards: dict[str, list[Card]] = defaultdict(list)
    for row in rows:
        cards[row.set_name].append(row.card)
    return [(card_set, chart_of(cards[card_set.name])) for card_set in sets]


@require_POST
def copy(request: HttpRequest, pk: int) -> HttpResponse:
    deck = copy_deck(user=user_of(request), deck=deck_to_read(request, pk))
    messages.success(request, "This copy is yours, and private. Publish it to play it.")
    return redirect("admin:decks_deck_change", deck.pk)
