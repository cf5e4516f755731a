"""Named house rules."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from decks import access, audit
from decks.access import Actor
from decks.languages import code_problem
from decks.models import AuditEntry, Preset
from decks.services import owned
from decks.validation import Invalid
from games.refusals import Forbidden, Refusal
from games.registry import engine_for

CONTENT = ("name", "rules", "table_rules")
DETAILS = (*CONTENT, "is_public")


def _checked(game: str, rules: object) -> dict[str, Any]:
    """Only what differs from the defaults is stored."""
    parsed = engine_for(game).rules_model.parse(rules)
    options: dict[str, Any] = parsed.model_dump(mode="json", exclude_defaults=True)
    check_rule_languages(options)
    return options


def check_rule_languages(options: Mapping[str, Any]) -> None:
    """Engines know no list of languages."""
    given = options.get("translations")
    for code in given if isinstance(given, dict) else ():
        if problem := code_problem(code):
            raise Invalid({"rules.translations": problem})


def create_preset(
    *,
    user: Actor,
    game: str,
    name: str,
    rules: object,
    slug: str = "",
    table_rules: str = "",
    is_public: bool = False,
) -> Preset:
    access.require_organiser(user)
    if is_public:
        access.require_admin(user)
    preset = Preset(
        owner=access.account_of(user),
        game=game,
        name=name.strip(),
        rules=_checked(game, rules),
        slug=slug,
        table_rules=table_rules,
        is_public=is_public,
    )
    siblings = Preset.objects.filter(game=game)
    owned.insert_with_slug(user, preset, ("game", "slug", *DETAILS), name, siblings)
    return preset


def update_preset(*, user: Actor, preset: Preset, revision: int, **details: Any) -> None:
    access.require_editor(user, preset)
    if unknown := details.keys() - {*DETAILS, "editors"}:
        raise Invalid(dict.fromkeys(unknown, "This cannot be changed."))
    if "rules" in details:
        details["rules"] = _checked(preset.game, details["rules"])
    if details.get("is_public") and not preset.is_public:
        access.require_admin(user)
    if preset.is_public and not access.is_admin(user) and _differs(preset, details):
        # Somebody vouched for the words as they were.
        details["is_public"] = False
    owned.amend(user, preset, revision, details)


def _differs(preset: Preset, details: dict[str, Any]) -> bool:
    return any(details[name] != getattr(preset, name) for name in DETAILS if name in details)


def put_preset_in_library(*, user: Actor, preset: Preset, revision: int) -> None:
    """Show everyone exactly this revision: the outcome of a review."""
    if not access.can_moderate(user):
        raise Forbidden("forbidden", "Only moderators and admins may do this.")
    if not _set_public(user, Preset.objects.filter(pk=preset.pk, revision=revision), True):
        raise Refusal("outdated", "It was edited after the request. Its owner must ask again.")


def remove_preset_from_library(*, user: Actor, preset: Preset) -> None:
    """A preset that came with the game is an admin's to remove."""
    if not (access.can_moderate(user) and preset.owner_id):
        access.require_manager(user, preset)
    _set_public(user, Preset.objects.filter(pk=preset.pk, is_public=True), False)


@transaction.atomic
def _set_public(user: Actor, row: QuerySet[Preset], is_public: bool) -> bool:
    preset = row.first()
    if not (preset and row.update(is_public=is_public, revision=F("revision") + 1)):
        return False
    before, after = {"is_public": preset.is_public}, {"is_public": is_public}
    audit.record(actor=user, action="preset.edit", target=preset, before=before, after=after)
    return True


def edits_of(preset: Preset) -> QuerySet[AuditEntry]:
    """The latest first."""
    writes = audit.history_of(preset).filter(action__in=("preset.create", "preset.edit"))
    return writes.filter(after__has_any_keys=CONTENT).order_by("-id")


def restore_preset(*, user: Actor, preset: Preset, revision: int, entry: int) -> None:
    """Undo every edit after this entry of its history, in one new edit."""
    access.require_editor(user, preset)
    if not edits_of(preset).filter(pk=entry).exists():
        raise Invalid({"entry": "That is not in this history."})
    values: dict[str, Any] = {}
    for later in edits_of(preset).filter(pk__gt=entry):
        values |= {name: old for name, old in (later.before or {}).items() if name in CONTENT}
    update_preset(user=user, preset=preset, revision=revision, **values)


def copy_preset(*, user: Actor, preset: Preset) -> Preset:
    access.require_visible(user, preset)
    return create_preset(
        user=user,
        game=preset.game,
        name=f"{preset.name[:93]} (copy)",
        rules=preset.rules,
        table_rules=preset.table_rules,
    )
