"""What decks and presets have in common: short names, edits, sharing and deletion."""

from collections.abc import Collection, Mapping
from itertools import count
from typing import Any

from django.contrib.auth import get_user_model
from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.text import slugify

from decks import access, audit
from decks.access import Actor
from decks.models import Deck, Preset
from decks.roles import User
from decks.validation import EditConflict, Invalid, check_model, is_storable
from games.refusals import Refusal


def free_slug(title: str, siblings: QuerySet[Deck] | QuerySet[Preset]) -> str:
    stem = slugify(title)[:50].strip("-") or "untitled"
    taken = set(siblings.filter(slug__startswith=stem).values_list("slug", flat=True))
    candidates = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(slug for slug in candidates if slug not in taken)


def insert(user: Actor, item: Deck | Preset, described: Mapping[str, Any]) -> None:
    check_model(item)
    try:
        with transaction.atomic():
            item.save()
            _record(user, "create", item, after=described)
    except IntegrityError:
        raise Refusal(
            "slug_taken", "The short name “%(slug)s” is taken. Choose another.", slug=item.slug
        ) from None


def insert_with_slug(
    user: Actor,
    item: Deck | Preset,
    fields: Collection[str],
    title: str,
    siblings: QuerySet[Deck] | QuerySet[Preset],
) -> None:
    """An item with no slug gets a free one, or the next if another request takes that first."""
    chosen = item.slug
    while True:
        item.slug = chosen or free_slug(title, siblings)
        try:
            return insert(user, item, {name: getattr(item, name) for name in fields})
        except Refusal:
            if chosen or not siblings.filter(slug=item.slug).exists():
                raise


def amend(user: Actor, item: Deck | Preset, revision: int, values: Mapping[str, Any]) -> None:
    """`values` may hold `editors`, a list of usernames."""
    access.require_editor(user, item)
    values = dict(values)
    editors = values.pop("editors", None)
    with transaction.atomic():
        item.refresh_from_db()
        if item.revision != revision:
            raise EditConflict(item)
        after = {name: value for name, value in values.items() if getattr(item, name) != value}
        before = {name: getattr(item, name) for name in after}
        if after:
            _write(item, after)
            _record(user, "edit", item, before=before, after=after)
        if editors is not None:
            share(user=user, item=item, editors=editors)


def _write(item: Deck | Preset, values: Mapping[str, Any]) -> None:
    for name, value in values.items():
        setattr(item, name, value)
    check_model(item)
    unchanged = type(item).objects.filter(pk=item.pk, revision=item.revision)
    if not unchanged.update(**values, revision=F("revision") + 1, updated_at=timezone.now()):
        raise EditConflict(item)
    item.revision += 1


def organisers_named(names: Collection[str], *, kept: Collection[str] = ()) -> list[User]:
    """In any case. Those in `kept` pass even if they are switched off, or organise no more."""
    found, missing = {}, []
    for name in sorted(names):
        alike = get_user_model().objects.filter(username__iexact=name) if is_storable(name) else []
        fit = [a for a in alike if a.username in kept or (a.is_active and a.can_organise)]
        if account := min(fit, key=lambda each: each.username != name, default=None):
            found[account.pk] = account
        else:
            missing.append(name)
    if missing:
        listed = ", ".join(map(repr, missing))
        raise Invalid({"editors": f"No organiser has the username {listed}."})
    return list(found.values())


def editor_names(item: Deck | Preset) -> list[str]:
    return sorted(item.editors.values_list("username", flat=True))


def share(*, user: Actor, item: Deck | Preset, editors: Collection[str]) -> None:
    """Make exactly these usernames the co-editors."""
    access.require_manager(user, item)
    accounts = organisers_named(editors, kept=editor_names(item))
    with transaction.atomic():
        before, after = editor_names(item), sorted(account.username for account in accounts)
        if before != after:
            item.editors.set(accounts)
            type(item).objects.filter(pk=item.pk).update(revision=F("revision") + 1)
            _record(user, "share", item, before={"editors": before}, after={"editors": after})
    item.refresh_from_db(fields=["revision"])


def delete(*, user: Actor, item: Deck | Preset) -> None:
    """Running games hold copies of their cards and rules, and play on."""
    access.require_manager(user, item)
    with transaction.atomic():
        _record(user, "delete", item, before={"slug": item.slug})
        item.delete()


def _record(user: Actor, verb: str, item: Deck | Preset, **change: Any) -> None:
    audit.record(actor=user, action=f"{item._meta.model_name}.{verb}", target=item, **change)
