"""Starting a deck, and its title, language and sharing."""

from typing import Any

from django import forms
from django.conf.global_settings import LANGUAGES
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from decks import access
from decks.admin.base import LongText, add_refusal, posted, refusals_on, show, user_of
from decks.admin.languages import telling_of_outdated_names
from decks.admin.owned import EditorsField, disagreements, rebase, trail
from decks.admin.studio import deck_to_edit, deck_to_read
from decks.differences import FieldChange
from decks.models import Deck
from decks.printing.services import title_for
from decks.services import decks, drafts, owned
from decks.services.reading import find_version
from decks.validation import EditConflict
from games.refusals import Refusal

_LANGUAGES = dict(sorted(LANGUAGES, key=lambda language: language[1]))


def language_name(code: str) -> str:
    return _LANGUAGES.get(code, code)


class DetailsForm(forms.Form):
    title = forms.CharField(max_length=100, widget=forms.TextInput({"autofocus": True}))
    description = LongText(required=False, help_text="Hosts read this when they pick a deck.")
    language = forms.ChoiceField(choices=_LANGUAGES, initial="en")


class NewDeckForm(DetailsForm):
    shape = forms.ChoiceField(
        label="Start with",
        widget=forms.RadioSelect,
        initial="one",
        choices={
            "one": "One cold set: 13 cards are an evening’s game",
            "standard": "The standard four sets: two cold and two hot",
        },
    )


class SettingsForm(DetailsForm):
    revision = forms.IntegerField(widget=forms.HiddenInput)
    open_to_suggestions = forms.BooleanField(
        required=False,
        help_text="Any adult may suggest a card on a public page. Each is reviewed first.",
    )
    editors = EditorsField()

    def __init__(self, data: Any, deck: Deck, *, can_share: bool) -> None:
        super().__init__(data, initial=_saved(deck))
        language = {deck.language: language_name(deck.language)}
        self.fields["language"] = forms.ChoiceField(choices=_LANGUAGES | language)
        if not can_share:
            del self.fields["editors"]


class LibraryForm(forms.Form):
    version = forms.IntegerField()


def _saved(deck: Deck) -> dict[str, Any]:
    details = {name: getattr(deck, name) for name in ("revision", *decks.DETAILS)}
    return details | {"editors": owned.editor_names(deck)}


def new_deck(request: HttpRequest) -> HttpResponse:
    access.require_organiser(user_of(request))
    form = NewDeckForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect("admin:decks_deck_change", _create(request, **form.cleaned_data).pk)
    return show(request, "studio/new", "New deck", form=form, opts=Deck._meta)


@transaction.atomic
def _create(request: HttpRequest, shape: str, **details: Any) -> Deck:
    deck = decks.create_deck(user=user_of(request), **details)
    sets = drafts.STANDARD_SETS if shape == "standard" else {"cold-1": "cold"}
    for name, heat in sets.items():
        drafts.add_set(user=user_of(request), deck=deck, name=name, heat=heat)
    return deck


def deck_settings(request: HttpRequest, pk: int) -> HttpResponse:
    user, deck = user_of(request), deck_to_edit(request, pk)
    form = SettingsForm(posted(request), deck, can_share=access.can_manage(user, deck))
    conflict: list[FieldChange] = []
    if form.is_valid():
        try:
            with telling_of_outdated_names(request, deck):
                decks.update_deck(user=user, deck=deck, **form.cleaned_data)
            messages.success(request, "Saved the settings.")
            return redirect("admin:decks_deck_change", deck.pk)
        except EditConflict as refusal:
            conflict = disagreements(form, _saved(deck))
            rebase(form, revision=deck.revision)
            add_refusal(form, refusal)
        except Refusal as refusal:
            deck.refresh_from_db()
            add_refusal(form, refusal)
    rights = {"can_manage": "editors" in form.fields, "is_admin": user.is_admin}
    context = rights | trail(deck)
    return show(request, "studio/settings", "Settings", form=form, conflict=conflict, **context)


@require_POST
def library(request: HttpRequest, pk: int) -> HttpResponse:
    user, deck = user_of(request), deck_to_read(request, pk)
    if "remove" in request.POST:
        title = title_for(user, deck)
        decks.remove_from_library(user=user, deck=deck)
        messages.success(request, f"“{title}” has left the public library.")
        return redirect("admin:decks_deck_changelist")
    access.require_admin(user)
    form = LibraryForm(request.POST)
    version = find_version(
        user=user, deck=deck, number=form.cleaned_data["version"] if form.is_valid() else 0
    )
    decks.put_in_library(user=user, deck=deck, version=version)
    messages.success(request, f"“{deck}” is in the public library.")
    return redirect("admin:decks_deck_change", deck.pk)
