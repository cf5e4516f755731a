"""Edits to a draft's sets and single cards."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, Max
from django.utils import timezone
from msgspec.structs import asdict

from decks import access, audit
from decks.access import Actor
from decks.cards import HEATS, check_card, check_set_name, set_label
from decks.models import Deck, DraftCard, DraftSet
from decks.services.bulk import Seen
from decks.services.identity import id_after_edit, lineage, new_id
from decks.services.planning import check_size
from decks.services.reading import CARD_FIELDS
from decks.titles import merged_titles, of_set, with_set_renamed
from decks.translating import after_edit
from decks.validation import EditConflict, Invalid
from games.content import Card

STANDARD_SETS = {"cold-1": "cold", "cold-2": "cold", "hot-1": "hot", "hot-2": "hot"}


class Edit(NamedTuple):
    """A new card has no `card_id`, and a deletion has no `card`."""

    card: Card | None
    set_name: str = ""
    card_id: str = ""
    revision: int = 0


@contextmanager
def _writing(deck: Deck, seen: Seen = None) -> Iterator[None]:
    """Updating the deck's row first makes its editors take turns."""
    with transaction.atomic():
        row = Deck.objects.filter(pk=deck.pk)
        row = row if seen is None else row.filter(draft_revision=seen)
        if not row.update(draft_revision=F("draft_revision") + 1, updated_at=timezone.now()):
            raise EditConflict(deck)
        yield
    deck.refresh_from_db(fields=["draft_revision"])


def add_set(*, user: Actor, deck: Deck, name: str, heat: str) -> DraftSet:
    access.require_editor(user, deck)
    with _writing(deck):
        _check_name_is_free(deck, name)
        return _create_set(user, deck, name, heat)


def rename_set(*, user: Actor, card_set: DraftSet, name: str, seen: Seen = None) -> None:
    deck = card_set.deck
    access.require_editor(user, deck)
    if name == card_set.name:
        return
    with _writing(deck, seen):
        _check_name_is_free(deck, name)
        deck.sets.filter(pk=card_set.pk).update(name=name)
        _rename_in_titles(deck, card_set.name, name)
        change = {"before": {"set": card_set.name}, "after": {"set": name}}
        _record(user, deck, "set.rename", **change)
    card_set.name = name


def delete_set(*, user: Actor, card_set: DraftSet, seen: Seen = None) -> None:
    deck = card_set.deck
    access.require_editor(user, deck)
    with _writing(deck, seen):
        before = {"set": card_set.name, "cards": card_set.cards.count()}
        card_set.delete()
        _rename_in_titles(deck, card_set.name, None)
        _record(user, deck, "set.delete", before=before)


def _rename_in_titles(deck: Deck, old: str, new: str | None) -> None:
    """A set's translated names follow it, as outdated."""
    deck.refresh_from_db(fields=["translations", "outdated_titles"])
    stale = merged_titles(deck.outdated_titles, of_set(deck.translations, old))
    if of_set(stale, old):
        Deck.objects.filter(pk=deck.pk).update(
            translations=with_set_renamed(deck.translations, old, None),
            outdated_titles=with_set_renamed(stale, old, new),
            revision=F("revision") + 1,
        )
        deck.refresh_from_db(fields=["translations", "outdated_titles", "revision"])


def _check_name_is_free(deck: Deck, name: str) -> None:
    check_set_name(name)
    if deck.sets.filter(name=name).exists():
        raise Invalid({"set": f"This deck already has a set called “{set_label(name)}”."})


def _create_set(user: Actor, deck: Deck, name: str, heat: str) -> DraftSet:
    if heat not in HEATS:
        raise Invalid({"heat": "A set is either cold or hot."})
    check_size(0, deck.sets.count() + 1)
    _record(user, deck, "set.add", after={"set": name, "heat": heat})
    return deck.sets.create(name=name, heat=heat)


def free_set_name(deck: Deck, heat: str) -> str:
    taken = deck.set_heats()
    return next(name for n in count(1) if (name := f"{heat}-{n}") not in taken)


def set_name_for(deck: Deck, heat: str) -> str:
    """The deck's first set of that heat, or a name for one."""
    first = deck.sets.filter(heat=heat).first()
    return first.name if first else free_set_name(deck, heat)


def _set_for(user: Actor, deck: Deck, name: str, heat: str) -> DraftSet:
    name = name or set_name_for(deck, heat)
    check_set_name(name)
    card_set = deck.sets.filter(name=name).first() or _create_set(user, deck, name, heat)
    if card_set.heat != heat:
        raise Invalid({"heat": f"The set “{set_label(name)}” holds only {card_set.heat} cards."})
    return card_set


def add_card(*, user: Actor, deck: Deck, card: Card, set_name: str = "") -> DraftCard:
    """Moderators too may add one, to a deck that is public or open to suggestions.

    A card that comes with an id keeps it, so that a takedown of a guest's card follows it here.
    """
    if not (access.can_moderate(user) and (deck.open_to_suggestions or deck.is_public)):
        access.require_editor(user, deck)
    check_card(card)
    with _writing(deck):
        known = deck.cards.filter(card_id__in=[card.id, f"{deck.pk}-{lineage(card.id)}"]).first()
        return known or _add(user, deck, card, set_name, card.id or new_id(deck))


def edit_cards(*, user: Actor, deck: Deck, edits: Sequence[Edit]) -> list[DraftCard]:
    """Make all the edits or none, and answer the rows that were written."""
    access.require_editor(user, deck)
    if not edits:
        return []
    with _writing(deck):
        return [row for edit in edits if (row := _apply(user, deck, edit))]


def _apply(user: Actor, deck: Deck, edit: Edit) -> DraftCard | None:
    if edit.card and not edit.card_id:
        check_card(edit.card)
        return _add(user, deck, edit.card, edit.set_name, new_id(deck))
    row = deck.cards.select_related("set").filter(card_id=edit.card_id).first()
    if row is None or row.revision != edit.revision:
        raise EditConflict(row or deck)
    if edit.card:
        return _change(user, row, edit.card, edit.set_name)
    _record(user, deck, "card.delete", before=_described(row))
    row.delete()
    return None


def _add(user: Actor, deck: Deck, card: Card, set_name: str, card_id: str) -> DraftCard:
    check_size(deck.cards.count() + 1, 0)
    last = deck.cards.aggregate(last=Max("position", default=-1))["last"]
    row = DraftCard(deck=deck, card_id=card_id, position=last + 1)
    _store(user, row, card, set_name)
    _record(user, deck, "card.add", after=_described(row))
    return row


def _change(user: Actor, row: DraftCard, card: Card, set_name: str) -> DraftCard:
    before, card = _described(row), after_edit(row.as_card(), card)
    check_card(card)
    row.card_id = id_after_edit(row.deck, row.as_card(), card)
    row.revision += 1
    _store(user, row, card, set_name or (row.set.name if row.set.heat == card.heat else ""))
    _record(user, row.deck, "card.edit", before=before, after=_described(row))
    return row


def _store(user: Actor, row: DraftCard, card: Card, set_name: str) -> None:
    row.set = _set_for(user, row.deck, set_name, card.heat)
    for name in CARD_FIELDS:
        setattr(row, name, getattr(card, name))
    row.save()


def _described(row: DraftCard) -> dict[str, Any]:
    return {"set": row.set.name, **asdict(row.as_card())}


def _record(user: Actor, deck: Deck, action: str, **change: Any) -> None:
    audit.record(actor=user, action=action, target=deck, **change)
