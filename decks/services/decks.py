"""A deck as a whole: creating, describing, copying, and the public library."""

import operator
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F

from decks import access, audit
from decks.access import Actor
from decks.models import Deck, Version
from decks.roles import User
from decks.services import bulk, owned, reading
from decks.titles import LONGEST, Titles, apart_from, checked_titles, left_behind, merged_titles
from decks.validation import EditConflict, Invalid
from games.refusals import Forbidden, NotFound, Refusal

MAX_DECKS = 1000
DETAILS = ("title", "description", "language", "open_to_suggestions", "translations")


def create_deck(
    *,
    user: Actor,
    title: str,
    slug: str = "",
    description: str = "",
    language: str = "en",
    open_to_suggestions: bool = False,
    owner: User | None = None,
    translations: Mapping[str, Titles] | None = None,
    outdated_titles: Mapping[str, Titles] | None = None,
) -> Deck:
    """The deck is the user's own, unless an admin or the system names another `owner`."""
    access.require_organiser(user)
    if owner is not None and owner != user:
        access.require_admin(user)
    _check_language(language)
    deck = Deck(
        owner=owner or access.account_of(user),
        title=title.strip(),
        slug=slug,
        description=description,
        language=language,
        open_to_suggestions=open_to_suggestions,
        translations=checked_titles(translations or {}),
        outdated_titles=checked_titles(outdated_titles or {}),
    )
    if deck.owner and Deck.objects.filter(owner=deck.owner).count() >= MAX_DECKS:
        raise Refusal(
            "too_many_decks",
            "An account has at most %(most)s decks. Delete one first.",
            most=MAX_DECKS,
        )
    owned.insert_with_slug(user, deck, ("slug", *DETAILS), title, Deck.objects.all())
    return deck


def update_deck(*, user: Actor, deck: Deck, revision: int, **details: Any) -> None:
    """Change `editors`, `outdated_titles` or any of `DETAILS`.

    The slug stays, since rooms and events refer to it.
    """
    if unknown := details.keys() - {*DETAILS, "editors", "outdated_titles"}:
        raise Invalid(dict.fromkeys(unknown, "This cannot be changed."))
    _check_language(details.get("language", deck.language))
    for name in details.keys() & {"translations", "outdated_titles"}:
        details[name] = checked_titles(details[name])
    with transaction.atomic():
        deck.refresh_from_db()
        before = deck.title, deck.description, deck.translations
        owned.amend(user, deck, revision, details | _titles_after(deck, details))
        # A version holds these too, so changing them leaves something to publish.
        if before != (deck.title, deck.description, deck.translations):
            Deck.objects.filter(pk=deck.pk).update(draft_revision=F("draft_revision") + 1)
            deck.refresh_from_db(fields=["draft_revision"])


def _titles_after(deck: Deck, details: Mapping[str, Any]) -> dict[str, dict[str, Titles]]:
    """Rewording outdates a translation, and giving it again confirms it."""
    given = details.get("translations", deck.translations)
    reworded = [
        name
        for name in details.keys() & LONGEST
        if details[name].split() != getattr(deck, name).split()
    ]
    stale = left_behind(deck.translations, given, reworded)
    earlier = apart_from(details.get("outdated_titles", deck.outdated_titles), given)
    return {
        "translations": apart_from(given, stale),
        "outdated_titles": merged_titles(earlier, stale),
    }


def _check_language(language: str) -> None:
    if not re.fullmatch(r"[a-z]{2,3}(-[a-zA-Z]{2,8})?", language):
        raise Invalid({"language": "Give a language code, such as en, it or pt-br."})


def copy_deck(
    *,
    user: Actor,
    deck: Deck,
    title: str = "",
    slug: str = "",
    once: Callable[[Callable[[], Deck]], Deck] = operator.call,
) -> Deck:
    """Editors copy the draft, and others the public version. Cards keep their ids.

    `once` makes the empty copy, or finds the one that an earlier try of this request made.
    """
    access.require_visible(user, deck)
    editable = access.can_edit(user, deck)
    source = deck if editable else deck.library_version or deck
    runs = reading.read_deck(user=user, deck=deck)
    create = partial(
        create_deck,
        user=user,
        title=title or f"{source.title[:93]} (copy)",
        slug=slug,
        description=source.description,
        language=deck.language,
        translations=source.translations,
        outdated_titles=deck.outdated_titles if editable else {},
    )
    copy, reason = once(create), f"Copied from {deck.slug}"
    # A repeat finishes a copy that broke off here, and leaves a written draft alone.
    with suppress(EditConflict):
        bulk.overwrite(user, copy, runs, action="deck.copy", reason=reason, seen=0)
    return copy


def put_in_library(*, user: Actor, deck: Deck, version: Version, reason: str = "") -> None:
    """Show everyone exactly this version: the outcome of a review."""
    if not access.can_moderate(user):
        raise Forbidden("forbidden", "A deck enters the public library through a review.")
    if version.deck_id != deck.pk:
        raise NotFound("unknown_version", "That deck has no such version.")
    _set_library_version(user, deck, version, reason)


def remove_from_library(*, user: Actor, deck: Deck, reason: str = "") -> None:
    if not access.can_moderate(user):
        access.require_manager(user, deck)
    _set_library_version(user, deck, None, reason)


@transaction.atomic
def _set_library_version(user: Actor, deck: Deck, version: Version | None, reason: str) -> None:
    row = Deck.objects.filter(pk=deck.pk)
    before = {"version": row.values_list("library_version__number", flat=True).first()}
    row.update(library_version=version)
    deck.library_version = version
    after = {"version": version.number if version else None}
    audit.record(
        actor=user, action="deck.library", target=deck, before=before, after=after, reason=reason
    )
