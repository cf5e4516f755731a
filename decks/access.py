"""Who may see and change which decks and presets."""

from enum import Enum

from django.db.models import Q, QuerySet

from decks.models import Deck, Preset
from decks.roles import User
from decks.validation import is_storable
from games.refusals import Forbidden, NotFound


class System(Enum):
    """The command line or the server itself. It is never None, which stands for a stranger."""

    SYSTEM = "system"


SYSTEM = System.SYSTEM
Actor = User | System
Viewer = User | System | None
IN_LIBRARY = {Deck: Q(library_version__isnull=False), Preset: Q(is_public=True)}


def is_admin(user: Viewer) -> bool:
    return user is not None and (isinstance(user, System) or user.is_admin)


def can_organise(user: Viewer) -> bool:
    return user is not None and (isinstance(user, System) or user.can_organise)


def can_moderate(user: Viewer) -> bool:
    return user is not None and (isinstance(user, System) or user.can_moderate)


def account_of(user: Viewer) -> User | None:
    return None if isinstance(user, System) else user


def editable_by(user: Viewer, model: type[Deck] | type[Preset]) -> Q:
    if is_admin(user):
        return Q(pk__isnull=False)
    if not can_organise(user):
        return Q(pk=0)
    # A subquery, where a join would repeat rows and spoil counts.
    shared = model.objects.filter(editors=account_of(user)).values("pk")
    return Q(owner=user) | Q(pk__in=shared)


def editable_decks(user: Viewer) -> QuerySet[Deck]:
    return Deck.objects.filter(editable_by(user, Deck))


def visible_decks(user: Viewer) -> QuerySet[Deck]:
    return Deck.objects.filter(editable_by(user, Deck) | IN_LIBRARY[Deck])


def visible_presets(user: Viewer) -> QuerySet[Preset]:
    return Preset.objects.filter(editable_by(user, Preset) | IN_LIBRARY[Preset])


def can_edit(user: Viewer, item: Deck | Preset) -> bool:
    return type(item).objects.filter(editable_by(user, type(item)), pk=item.pk).exists()


def can_manage(user: Viewer, item: Deck | Preset) -> bool:
    """Sharing and deleting are for the owner, not for co-editors."""
    account = account_of(user)
    owns = account is not None and account.can_organise and item.owner_id == account.pk
    return owns or is_admin(user)


def require_organiser(user: Viewer) -> None:
    if not can_organise(user):
        raise Forbidden("forbidden", "Only organisers and admins may do this.")


def require_admin(user: Viewer) -> None:
    if not is_admin(user):
        raise Forbidden("forbidden", "Only admins may do this.")


def require_visible(user: Viewer, item: Deck | Preset) -> None:
    if not (item.is_public or can_edit(user, item)):
        raise _unknown(type(item))


def require_editor(user: Viewer, item: Deck | Preset) -> None:
    if not can_edit(user, item):
        require_visible(user, item)
        raise Forbidden("forbidden", "Only its owner and co-editors may do this. Make a copy.")


def require_manager(user: Viewer, item: Deck | Preset) -> None:
    require_editor(user, item)
    if not can_manage(user, item):
        raise Forbidden("forbidden", "Only its owner may do this.")


def visible_deck(user: Viewer, slug: str) -> Deck:
    if not is_storable(slug) or not (deck := visible_decks(user).filter(slug=slug).first()):
        raise _unknown(Deck)
    return deck


def editable_deck(user: Viewer, slug: str) -> Deck:
    deck = visible_deck(user, slug)
    require_editor(user, deck)
    return deck


def visible_preset(user: Viewer, game: str, slug: str) -> Preset:
    found = is_storable(game + slug) and visible_presets(user).filter(game=game, slug=slug).first()
    if not found:
        raise _unknown(Preset)
    return found


def _unknown(model: type[Deck] | type[Preset]) -> NotFound:
    if model is Deck:
        return NotFound("unknown_deck", "There is no such deck.")
    return NotFound("unknown_preset", "There are no such house rules.")
