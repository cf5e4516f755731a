"""Named house rules."""

from typing import Any

from decks import access
from decks.access import Actor
from decks.models import Preset
from decks.services import owned
from decks.validation import Invalid
from games.registry import engine_for

DETAILS = ("name", "rules", "table_rules", "is_public")


def _checked(game: str, rules: object) -> dict[str, Any]:
    """Only what differs from the defaults is stored."""
    parsed = engine_for(game).rules_model.parse(rules)
    options: dict[str, Any] = parsed.model_dump(mode="json", exclude_defaults=True)
    return options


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
        slug=slug or owned.free_slug(name, Preset.objects.filter(game=game)),
        table_rules=table_rules,
        is_public=is_public,
    )
    owned.insert(user, preset, {key: getattr(preset, key) for key in ("game", "slug", *DETAILS)})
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
        # An admin vouched for the words as they were.
        details["is_public"] = False
    owned.amend(user, preset, revision, details)


def _differs(preset: Preset, details: dict[str, Any]) -> bool:
    return any(details[name] != getattr(preset, name) for name in DETAILS if name in details)


def copy_preset(*, user: Actor, preset: Preset) -> Preset:
    access.require_visible(user, preset)
    return create_preset(
        user=user,
        game=preset.game,
        name=f"{preset.name[:93]} (copy)",
        rules=preset.rules,
        table_rules=preset.table_rules,
    )
