"""Import, with a preview. The browser sends the file again each time, so nothing is kept here."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from decks import access
from decks.admin.base import draft_seen, posted, show, user_of
from decks.admin.owned import trail
from decks.admin.studio import deck_to_edit
from decks.admin.tools.import_form import ImportForm, MergeImportForm, NewDeckImportForm
from decks.card_checks import MAX_CARDS_AT_ONCE, checks
from decks.cards import CLOTHES, PARTNERS, as_runs, summarise
from decks.files import services
from decks.files.report import Reading
from decks.models import Deck
from decks.services.planning import sets_lost
from games.refusals import Refusal

SHOWN_CARDS = 30
SHOWN_SETS = 12

# Takes a sound reading and whether to save it. Answers the deck, if there is one yet, and counts.
Importer = Callable[[Reading, bool], tuple[Deck | None, dict[str, int]]]


def import_new(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    access.require_organiser(user)
    form = NewDeckImportForm(posted(request), request.FILES or None)

    def run(reading: Reading, save: bool) -> tuple[Deck | None, dict[str, int]]:
        details = {"title": form.deck_title(), "language": form.cleaned_data["language"]}
        deck = services.import_new_deck(user=user, reading=reading, **details) if save else None
        return deck, {"added": len(reading.entries)}

    return _page(request, form, run, "Import a deck", {"opts": Deck._meta})


def import_into(request: HttpRequest, pk: int) -> HttpResponse:
    deck = deck_to_edit(request, pk)
    form = MergeImportForm(posted(request), request.FILES or None)

    def run(reading: Reading, save: bool) -> tuple[Deck | None, dict[str, int]]:
        replace = form.cleaned_data["mode"] == "replace"
        seen = draft_seen(request) if "draft_revision" in request.POST else None
        return deck, services.import_cards(
            user=user_of(request),
            deck=deck,
            reading=reading,
            replace=replace,
            dry_run=not save,
            seen=seen,
        )

    return _page(request, form, run, "Import cards", trail(deck))


def _page(
    request: HttpRequest, form: ImportForm, run: Importer, title: str, context: dict[str, Any]
) -> HttpResponse:
    save = "save" in request.POST
    try:
        if form.is_valid():
            reading = _read(request, form, context.get("deck"))
            context |= _preview(form, reading)
            if not reading.faults:
                if not save:
                    context |= _plan(request, form, reading, context.get("deck"))
                deck, counts = run(reading, save)
                context["outcome"] = services.in_words(counts)
                if save and deck:
                    messages.success(request, f"Cards imported: {context['outcome']}.")
                    return redirect("admin:decks_deck_change", deck.pk)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    return show(request, "files/import", title, form=form, **context)


def _read(request: HttpRequest, form: ImportForm, deck: Deck | None) -> Reading:
    data, name = form.content()
    user = user_of(request)
    return services.read_file(
        user=user,
        data=data,
        filename=name,
        options=form.options(),
        deck=deck,
        replace=form.data.get("mode") == "replace",
    )


def _preview(form: ImportForm, reading: Reading) -> dict[str, Any]:
    return {
        "reading": reading,
        "columns": form.column_corrections(reading),
        "heats": form.heat_corrections(reading),
        "set_heats": form.set_corrections(reading),
        "placeholders": form.placeholder_corrections(reading),
    }


def _plan(
    request: HttpRequest, form: ImportForm, reading: Reading, deck: Deck | None
) -> dict[str, Any]:
    """The cards as they will be saved, with what they keep from the draft."""
    entries, replace = reading.entries, form.data.get("mode") == "replace"
    if deck:
        entries = services.planned_entries(
            user=user_of(request), deck=deck, reading=reading, replace=replace
        )
    sets = summarise(as_runs(entries))
    advise = checks.adviser()
    concerned = [entry for entry in entries[:MAX_CARDS_AT_ONCE] if advise(entry[1]).concerns]
    first = entries[:SHOWN_CARDS]
    return {
        "concerned": len(concerned),
        "unchecked": len(entries[MAX_CARDS_AT_ONCE:]),
        "later_concerns": [entry[1] for entry in concerned if entry not in first][:SHOWN_CARDS],
        "sets": sets[:SHOWN_SETS],
        "more_sets": len(sets[SHOWN_SETS:]),
        "lost_sets": sets_lost(deck, as_runs(entries)) if deck and replace else [],
        "cards": [
            (name, card, PARTNERS[card.partner], CLOTHES[card.clothes]) for name, card in first
        ],
    }
