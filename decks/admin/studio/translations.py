"""A deck's languages: what each lacks, and one of them beside the original."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize

from decks.admin.base import PAGE_SIZE, is_key, page_of, posted, show, user_of
from decks.admin.languages import LanguageForm
from decks.admin.owned import trail
from decks.admin.studio import deck_to_edit
from decks.admin.studio.translation_forms import TitlesForm, TranslationForm, initial_of
from decks.languages import language_name
from decks.models import Deck
from decks.services import decks, drafts
from decks.services.reading import Row, draft_rows
from decks.translating import standing
from games.refusals import Refusal

TranslationForms = forms.formset_factory(
    TranslationForm, extra=0, max_num=PAGE_SIZE, absolute_max=PAGE_SIZE, validate_max=True
)
FILTERS = {"": "All", "missing": "Missing", "outdated": "Outdated"}


def translations(request: HttpRequest, pk: int) -> HttpResponse:
    deck = deck_to_edit(request, pk)
    rows = draft_rows(deck)
    chooser = LanguageForm(request, but=deck.language)
    if chooser.is_valid():
        return _edit(request, deck, rows, chooser.cleaned_data["language"])
    codes = {code for row in rows for code in row.card.translations}
    codes |= {*deck.translations, *deck.outdated_titles}
    languages = [(code, _counts(rows, code)) for code in sorted(codes, key=language_name)]
    context = {"form": chooser, "languages": languages, "card_count": len(rows)}
    return show(request, "studio/languages", "Translations", **context, **trail(deck))


def _counts(rows: Sequence[Row], code: str) -> dict[str, int]:
    return dict(Counter(standing(row.card, code) for row in rows))


def _edit(request: HttpRequest, deck: Deck, rows: Sequence[Row], code: str) -> HttpResponse:
    only = request.GET.get("show", "")
    page = page_of(request, [row.pk for row in rows if only in ("", standing(row.card, code))])
    # The cards that were posted, which others' work may have moved off this page.
    sent = (request.POST.get(f"cards-{place}-row", "") for place in range(PAGE_SIZE))
    pks = list(filter(is_key, sent)) if posted(request) else list(page)
    shown = {str(row.pk): row for row in deck.cards.filter(pk__in=pks).select_related("set")}
    formset = TranslationForms(
        posted(request),
        prefix="cards",
        initial=None if posted(request) else [initial_of(row, code) for row in shown.values()],
        form_kwargs={"rows": shown, "code": code},
    )
    set_names = dict.fromkeys(row.set.name for row in shown.values())
    titles = TitlesForm(posted(request), deck, code, set_names)
    if formset.is_valid() and titles.is_valid() and _save(request, deck, code, formset, titles):
        return redirect(request.get_full_path())
    counts = _counts(rows, code) | {"": len(rows)}
    return show(
        request,
        "studio/translate",
        f"{language_name(deck.language)} to {language_name(code)}",
        formset=formset,
        titles=titles,
        page=page,
        only=only,
        filters=[(key, label, counts.get(key, 0)) for key, label in FILTERS.items()],
        **trail(deck),
    )


def _save(request: HttpRequest, deck: Deck, code: str, formset: Any, titles: TitlesForm) -> bool:
    edits = [edit for form in formset if (edit := form.edit())]
    if any(form.errors for form in formset):
        return False
    user = user_of(request)
    try:
        with transaction.atomic():
            if titles.has_changed():
                shown, outdated = titles.titles()
                decks.update_deck(
                    user=user,
                    deck=deck,
                    revision=deck.revision,
                    translations=deck.translations | {code: shown},
                    outdated_titles=deck.outdated_titles | {code: outdated},
                )
            drafts.edit_cards(user=user, deck=deck, edits=edits)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return False
    names = " and the deck’s names" if titles.has_changed() else ""
    messages.success(request, f"Saved {len(edits)} card{pluralize(len(edits))}{names}.")
    return True
