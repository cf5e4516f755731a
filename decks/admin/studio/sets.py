"""A whole set on one screen."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Page
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST
from msgspec.structs import asdict

from decks import library
from decks.admin.base import draft_seen, page_of, posted, refusals_on, show, user_of
from decks.admin.languages import telling_of_outdated_names
from decks.admin.owned import trail
from decks.admin.studio import deck_to_edit
from decks.admin.studio.card_forms import CardForm, initial_of
from decks.admin.studio.charts import chart_of
from decks.card_checks import checks
from decks.cards import MAX_SET_NAME, set_label, set_named
from decks.languages import language_name
from decks.models import Deck, DraftCard, DraftSet
from decks.services import drafts
from decks.services.adjustments import spread_points
from decks.services.reading import Row, draft_rows
from decks.similarity import near_duplicates
from decks.validation import EditConflict
from games.content import STANDARD_REWARDS
from games.refusals import Refusal

MOST_ROWS = 120
NOT_SPREAD = "Someone else changed this deck meanwhile. Look over the set, then spread again."
CardForms = forms.formset_factory(
    CardForm, extra=0, max_num=MOST_ROWS, absolute_max=MOST_ROWS, validate_max=True
)


class RenameForm(forms.Form):
    set = forms.CharField(
        label="Name",
        max_length=MAX_SET_NAME,
        help_text="Tables that use the old name lose the set when you next publish.",
    )


def _set_to_edit(request: HttpRequest, pk: int, set_pk: int) -> DraftSet:
    return get_object_or_404(deck_to_edit(request, pk).sets.all(), pk=set_pk)


def _form_options(card_set: DraftSet) -> dict[str, Any]:
    return {"card_set": card_set, "topics": {t["slug"]: t["name"] for t in library.topics()}}


@require_POST
def add_set(request: HttpRequest, pk: int) -> HttpResponse:
    deck, heat = deck_to_edit(request, pk), request.POST.get("heat", "")
    name = drafts.free_set_name(deck, heat)
    card_set = drafts.add_set(user=user_of(request), deck=deck, name=name, heat=heat)
    return redirect("admin:decks_deck_set", deck.pk, card_set.pk)


def set_settings(request: HttpRequest, pk: int, set_pk: int) -> HttpResponse:
    card_set = _set_to_edit(request, pk, set_pk)
    if "delete" in request.POST:
        return _delete_set(request, card_set)
    form = RenameForm(posted(request), initial={"set": str(card_set)})
    if form.is_valid():
        with refusals_on(form), telling_of_outdated_names(request, card_set.deck):
            drafts.rename_set(
                user=user_of(request),
                card_set=card_set,
                name=set_named(form.cleaned_data["set"], card_set.name),
                seen=draft_seen(request),
            )
            return redirect("admin:decks_deck_set", pk, set_pk)
    context = trail(card_set.deck) | {"form": form, "card_set": card_set}
    return show(request, "studio/set_settings", f"Rename or delete {card_set}", **context)


def _delete_set(request: HttpRequest, card_set: DraftSet) -> HttpResponse:
    try:
        drafts.delete_set(user=user_of(request), card_set=card_set, seen=draft_seen(request))
    except EditConflict as conflict:
        messages.error(request, str(conflict))
        return redirect(request.path)
    messages.success(request, f"Deleted the set “{card_set}”.")
    return redirect("admin:decks_deck_change", card_set.deck_id)


@require_POST
def preview(request: HttpRequest, pk: int, set_pk: int) -> HttpResponse:
    """One row's card with its points filled in, and what is wrong with it."""
    form = CardForm(request.POST, **_form_options(_set_to_edit(request, pk, set_pk)))
    problems = [problem for errors in form.errors.values() for problem in errors]
    return JsonResponse({"card": asdict(form.card) if form.card else None, "problems": problems})


def edit_set(request: HttpRequest, pk: int, set_pk: int) -> HttpResponse:
    deck = deck_to_edit(request, pk)
    is_gone = bool(posted(request)) and not deck.sets.filter(pk=set_pk).exists()
    card_set = (
        _as_posted(request, deck, set_pk)
        if is_gone
        else get_object_or_404(deck.sets.all(), pk=set_pk)
    )
    page: Page[DraftCard] = page_of(request, deck.cards.filter(set=set_pk).select_related("set"))
    initial = None if posted(request) else [*map(initial_of, page), *_blank_rows(card_set, page)]
    formset = CardForms(
        posted(request), prefix="cards", initial=initial, form_kwargs=_form_options(card_set)
    )
    may_save = not is_gone or "revive" in request.POST
    if formset.is_valid() and may_save and _save(request, card_set, formset.forms):
        if not is_gone:
            return redirect(request.get_full_path())
        return redirect("admin:decks_deck_change", deck.pk)
    rows = draft_rows(card_set.deck)
    _warn(formset.forms, rows)
    chart = chart_of([row.card for row in rows if row.set_name == card_set.name])
    context = {"card_set": card_set, "formset": formset, "page": page, "chart": chart}
    answer = show(
        request, "studio/set", set_label(card_set.name), is_gone=is_gone, **context, **trail(deck)
    )
    answer.status_code = 409 if is_gone else 200
    return answer


def _as_posted(request: HttpRequest, deck: Deck, set_pk: int) -> DraftSet:
    """A set that was removed while it was being edited. Saving a card in it makes it again."""
    heat = "hot" if request.POST.get("set_heat") == "hot" else "cold"
    name = request.POST.get("set_name") or drafts.free_set_name(deck, heat)
    return DraftSet(pk=set_pk, deck=deck, name=name, heat=heat)


def _blank_rows(card_set: DraftSet, page: "Page[DraftCard]") -> list[dict[str, int]]:
    """A short set gets a row for each standard reward that it lacks."""
    standard = STANDARD_REWARDS["hot" if card_set.heat == "hot" else "cold"]
    lacking = [reward for reward in standard if all(row.reward != reward for row in page)]
    room = max(len(standard) - page.paginator.count, 0)
    return [{"reward": reward} for reward in lacking[:room]]


def _save(request: HttpRequest, card_set: DraftSet, card_forms: Sequence[CardForm]) -> bool:
    edits = [edit for form in card_forms if (edit := form.edit())]
    if any(form.errors for form in card_forms):
        return False
    try:
        drafts.edit_cards(user=user_of(request), deck=card_set.deck, edits=edits)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return False
    if edits or "spread" not in request.POST:
        messages.success(request, _summary(edits))
    if "spread" in request.POST:
        # The save just now is the one write that this editor knows of.
        _spread(request, card_set, seen=draft_seen(request) + bool(edits))
    return True


def _summary(edits: Sequence[drafts.Edit]) -> str:
    deleted = sum(edit.card is None for edit in edits)
    counts = {"Saved": len(edits) - deleted, "Deleted": deleted}
    done = [f"{verb} {count} card{pluralize(count)}." for verb, count in counts.items() if count]
    return " ".join(done) or "Saved. No card had changed."


def _spread(request: HttpRequest, card_set: DraftSet, seen: int) -> None:
    try:
        spread_points(user=user_of(request), card_set=card_set, seen=seen)
        messages.success(request, "Spread the standard points over the set.")
    except EditConflict:
        messages.error(request, NOT_SPREAD)


def _warn(card_forms: Sequence[CardForm], rows: Sequence[Row]) -> None:
    by_pk = {str(form["row"].value()): form for form in card_forms}
    twins = near_duplicates([row.card.text for row in rows])
    gone, advise = library.taken_down(), checks.adviser()
    for index, row in enumerate(rows):
        if not (form := by_pk.get(str(row.pk))):
            continue
        if row.card.id in gone:
            form.warnings.append(
                "A moderator has taken this card out of every game. "
                "It becomes a new card only if you replace all its words at once."
            )
        if outdated := ", ".join(map(language_name, row.card.outdated)):
            form.warnings.append(f"Outdated, and not shown until confirmed: {outdated}.")
        form.warnings += advise(row.card).concerns
        if index in twins:
            twin = rows[twins[index]]
            form.warnings.append(
                f"Much like a card in {set_label(twin.set_name)}: “{twin.card.text}”"
            )
