"""Stores the house rules that come with each game."""

import logging
from typing import Any

from django.utils.translation import gettext

from decks import audit
from decks.access import SYSTEM
from decks.models import AuditEntry, Preset
from decks.services.presets import create_preset, update_preset
from games import rules
from games.refusals import Refusal, gettext_noop
from games.registry import ENGINES
from games.spicify.presets import BONUS_LABELS as BONUS_LABELS

logger = logging.getLogger(__name__)


def _shipped(game: str) -> dict[str, rules.Preset]:
    classic = rules.Preset(gettext_noop("Classic"), {})
    return {"classic": classic, **ENGINES[game].presets} if game in ENGINES else {}


def shipped_rules(game: str) -> dict[str, dict[str, Any]]:
    return {slug: preset.rules for slug, preset in _shipped(game).items()}


def translated_name(preset: Preset) -> str:
    """A name that an organiser wrote stays as written."""
    shipped = _shipped(preset.game).get(preset.slug)
    return gettext(preset.name) if shipped and preset.name == shipped.name else preset.name


def install_presets() -> None:
    """Add those that were never installed, and give today's rules to those that nobody edited."""
    for game in ENGINES:
        for slug, shipped in _shipped(game).items():
            try:
                _install(game, slug, shipped)
            except Refusal as refusal:
                logger.warning("The preset %s of %s was left out. %s", slug, game, refusal)


def _install(game: str, slug: str, shipped: rules.Preset) -> None:
    created = AuditEntry.objects.filter(action="preset.create", after__game=game, after__slug=slug)
    if preset := Preset.objects.filter(game=game, slug=slug).first():
        if preset.owner_id is None and _is_as_shipped(preset):
            update_preset(user=SYSTEM, preset=preset, revision=preset.revision, rules=shipped.rules)
    elif not created.exists():
        create_preset(user=SYSTEM, game=game, slug=slug, is_public=True, **shipped._asdict())


def _is_as_shipped(preset: Preset) -> bool:
    writes = audit.history_of(preset).filter(action__in=("preset.create", "preset.edit"))
    return set(writes.values_list("actor_name", flat=True)) == {audit.name_of(SYSTEM)}
