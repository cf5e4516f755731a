"""A table's choices as a room takes them, and the proof that they can be played."""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from decks import access, library
from decks.cards import set_label
from decks.validation import Invalid
from games.engine import AnyEngine, Json, Player, Setup
from games.refusals import Malformed, Refusal
from games.rules import Rules
from hotseat.accounts.models import User
from hotseat.challenges import sets
from hotseat.events.models import PlannedRound, Table
from hotseat.rooms.service import Arrangement, first_arrangement


def usual_sets(engine: AnyEngine) -> list[Any]:
    return list(msgspec.to_builtins(first_arrangement(engine, {}, None).sets))


def rules_of(table: Table) -> Json:
    """The preset is read anew each time, so that its edits reach an event that is weeks away."""
    base = table.preset.rules if table.preset else {}
    with suppress(Malformed):
        rules: Rules = table.engine.rules_model.parse(base | table.rules)
        return rules.model_dump(mode="json", exclude_defaults=True)
    # The preset was edited since, into something that the table's own options do not go with.
    return dict(base)


def table_rules_of(table: Table) -> str:
    texts = (table.preset.table_rules if table.preset else "", table.table_rules)
    return "\n".join(filter(None, texts))


def detach_preset(table: Table) -> None:
    """The table keeps the preset's present options as its own."""
    table.rules, table.table_rules = rules_of(table), table_rules_of(table)
    table.preset = None
    table.save(update_fields=["rules", "table_rules", "preset"])


def detach_planned(planned: PlannedRound) -> None:
    if planned.preset:
        planned.rules, planned.table_rules = planned.preset.rules, planned.preset.table_rules
        planned.preset = None
        planned.save(update_fields=["rules", "table_rules", "preset"])


def arrangement_of(table: Table) -> Arrangement:
    fields = {
        "rules": rules_of(table),
        "preset": table.preset.slug if table.preset else None,
        "table_rules": table_rules_of(table),
        "sets": table.sets,
        "max_seats": table.seats,
        "max_heat": table.max_heat,
    }
    laid = msgspec.convert(fields, Arrangement)
    opened = without_warm_up(table.engine, laid)
    return opened if opened != laid and table.event.hot_piles_open else laid


def without_warm_up(engine: AnyEngine, arrangement: Arrangement) -> Arrangement:
    if not engine.cards or arrangement.max_heat != "hot":
        return arrangement
    return replace(arrangement, rules=engine.cards.without_warm_up(arrangement.rules))


def check_playable(table: Table, user: User | None = None) -> None:
    """Start a game with every seat taken, so that the engine itself says what is wrong."""
    engine = table.engine
    if not engine.min_players <= table.seats <= engine.max_players:
        span = f"{engine.min_players} to {engine.max_players}"
        raise Invalid({"seats": f"{engine.name} seats {span} players."})
    rules = engine.rules_model.parse((table.preset.rules if table.preset else {}) | table.rules)
    players = tuple(Player(seat) for seat in range(table.seats))
    engine.start(Setup(players=players, rules=rules, content=_cards_of(table, user)), 0, 0)


def problem_of(table: Table, user: User | None = None) -> str:
    """A deck may have been changed or deleted since the table was laid."""
    try:
        check_playable(table, user)
    except Refusal as refusal:
        return " ".join(refusal.problems.values()) if isinstance(refusal, Invalid) else str(refusal)
    return ""


def _cards_of(table: Table, user: User | None) -> sets.Content:
    arrangement = arrangement_of(table)
    groups = sets.load(arrangement)
    if hot := sets.too_hot(arrangement, groups):
        listed = ", ".join(_name_of(ref, user) for ref in sorted(hot))
        raise Invalid({"max_heat": f"This table is for cold cards, but these are hot: {listed}."})
    return groups


def _name_of(ref: str, user: User | None) -> str:
    """A private deck's title is for its editors, so anyone else is given its slug."""
    slug, _, name = ref.partition("/")
    decks = library.describe_decks(access.visible_decks(user).filter(slug=slug), user)
    title = next((deck["title"] for deck in decks), slug)
    return f"“{title}: {set_label(name)}”"
