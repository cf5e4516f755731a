"""Freezing a draft as a version, and going back to one."""

from typing import Any

import msgspec
from django.db import transaction

from decks import access, audit
from decks.access import Actor
from decks.cards import summarise
from decks.models import Deck, Version
from decks.services import bulk, reading
from decks.services.decks import put_in_library
from decks.titles import Titles
from decks.validation import EditConflict, check_text
from games.content import CardSet
from games.refusals import Refusal

MAX_VERSIONS = 1000


def publish(
    *, user: Actor, deck: Deck, note: str = "", draft_revision: int | None = None
) -> Version:
    """Answer the latest version if nothing has changed since.

    With `draft_revision`, publish only the draft that was seen.
    """
    access.require_editor(user, deck)
    check_text("note", note, 200)
    deck.refresh_from_db()
    if draft_revision not in (None, deck.draft_revision):
        raise EditConflict(deck)
    version = _freeze(user, deck, note)
    if deck.published and _words(deck.published) == _words(version):
        _mark_published(deck, deck.published)
        return deck.published
    if version.number > MAX_VERSIONS:
        raise Refusal(
            "too_many_versions",
            "A deck has at most %(most)s versions. Make a copy, and go on with that.",
            most=MAX_VERSIONS,
        )
    _release(user, deck, version)
    return version


def is_as_published(deck: Deck, draft: list[CardSet]) -> bool:
    """Then `publish` makes no new version."""
    words = (deck.title, deck.description, deck.translations, msgspec.json.encode(draft).decode())
    return deck.published is not None and _words(deck.published) == words


def _words(version: Version) -> tuple[object, ...]:
    return version.title, version.description, version.translations, version.content


def _freeze(user: Actor, deck: Deck, note: str) -> Version:
    if not (runs := reading.read_draft(user=user, deck=deck)):
        raise Refusal("empty_deck", "Write at least one card before you publish.")
    number = deck.published.number + 1 if deck.published else 1
    return _version(user, deck, runs, deck, number=number, note=note)


def _version(
    user: Actor, deck: Deck, runs: list[CardSet], named: Deck | Version, **fields: Any
) -> Version:
    names = {name: getattr(named, name) for name in ("title", "description", "translations")}
    cards = {"summary": summarise(runs), "content": msgspec.json.encode(runs).decode()}
    return Version(deck=deck, published_by=audit.name_of(user), **names | cards | fields)


def _mark_published(deck: Deck, version: Version) -> None:
    row = Deck.objects.filter(pk=deck.pk, published=deck.published_id)
    row.update(published=version, published_revision=deck.draft_revision)
    deck.published, deck.published_revision = version, deck.draft_revision


@transaction.atomic
def _release(user: Actor, deck: Deck, version: Version) -> None:
    as_read = {"draft_revision": deck.draft_revision, "published": deck.published_id}
    if not Deck.objects.select_for_update().filter(pk=deck.pk, **as_read).exists():
        raise EditConflict(deck)
    was_current = deck.is_public and deck.library_version_id == deck.published_id
    version.save()
    _mark_published(deck, version)
    after = {"version": version.number}
    audit.record(actor=user, action="deck.publish", target=deck, after=after, reason=version.note)
    # Whoever may review needs no review, unless earlier versions are still waiting for one.
    if was_current and access.can_moderate(user):
        put_in_library(user=user, deck=deck, version=version)


@transaction.atomic
def reissue(
    *,
    user: Actor,
    deck: Deck,
    version: Version,
    runs: list[CardSet],
    translations: dict[str, Titles],
    note: str,
) -> Version:
    """Publish an amended copy of a version. What only the draft holds stays unpublished."""
    access.require_admin(user)
    number = deck.versions.latest("number").number + 1
    new = _version(user, deck, runs, version, number=number, note=note, translations=translations)
    new.save()
    Deck.objects.filter(pk=deck.pk).update(published=new)
    deck.published = new
    audit.record(
        actor=user, action="deck.publish", target=deck, after={"version": new.number}, reason=note
    )
    return new


def restore(*, user: Actor, deck: Deck, number: int, draft_revision: int | None = None) -> None:
    """Make the draft's cards those of a version. Players see no change until it is published."""
    access.require_editor(user, deck)
    version = reading.find_version(user=user, deck=deck, number=number)
    runs, reason = version.runs(), f"Version {number}"
    bulk.overwrite(user, deck, runs, action="deck.restore", reason=reason, seen=draft_revision)
