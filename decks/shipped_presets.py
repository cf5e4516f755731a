"""The house rules that come with Hotseat."""

from typing import Any

from django.utils.translation import gettext

from decks import audit
from decks.access import SYSTEM
from decks.models import Preset
from decks.services.presets import create_preset, update_preset
from games.refusals import gettext_noop
from games.registry import ENGINES

_NAMES = {
    "classic": gettext_noop("Classic"),
    "gentle": gettext_noop("Gentle"),
    "everything-on": gettext_noop("Everything on"),
}
_ACCENT, _BLINDFOLDED = BONUS_LABELS = (
    gettext_noop("In a silly accent"),
    gettext_noop("Blindfolded"),
)
_RULES: dict[str, dict[str, dict[str, Any]]] = {
    "spicy": {
        "gentle": {"challenge_seconds": 6, "last_card_seconds": 20, "variants": ["start_it_up"]},
        "everything-on": {
            "variants": ["spice_raider", "copy_cat"],
            "announce_last_card": True,
            "turn_seconds": 30,
        },
    },
    "spicify": {
        "gentle": {
            "free_refusal": True,
            "max_clothes": 0,
            "leave_out_topics": ["undressing"],
            "ignore_sex": True,
        },
        "everything-on": {
            "modifiers": True,
            "clothing_adjustment": True,
            "bonuses": [
                {"label": _ACCENT, "points": 1, "involves": ["performing"]},
                {"label": _BLINDFOLDED, "points": 2, "involves": ["blindfold"]},
            ],
        },
    },
}


def translated_name(preset: Preset) -> str:
    """A name that an organiser wrote stays as written."""
    return gettext(preset.name) if preset.name == _NAMES.get(preset.slug) else preset.name


def shipped_rules(game: str) -> dict[str, dict[str, Any]]:
    """By short name. Every game has a classic preset, which is its defaults."""
    return {"classic": {}, **_RULES.get(game, {})}


def install_presets() -> None:
    """Add those that are missing."""
    for game in ENGINES:
        for slug, rules in shipped_rules(game).items():
            if not Preset.objects.filter(game=game, slug=slug).exists():
                create_preset(
                    user=SYSTEM,
                    game=game,
                    slug=slug,
                    name=_NAMES[slug],
                    rules=rules,
                    is_public=True,
                )


def update_presets() -> None:
    """Give today's rules to those that nobody has edited."""
    for preset in Preset.objects.filter(owner=None, slug__in=_NAMES):
        rules = shipped_rules(preset.game).get(preset.slug)
        if rules is not None and _is_as_shipped(preset):
            update_preset(user=SYSTEM, preset=preset, revision=preset.revision, rules=rules)


def _is_as_shipped(preset: Preset) -> bool:
    writes = audit.history_of(preset).filter(action__in=("preset.create", "preset.edit"))
    return set(writes.values_list("actor_name", flat=True)) == {audit.name_of(SYSTEM)}
