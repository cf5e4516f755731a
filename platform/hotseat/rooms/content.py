"""The decks and presets that a room picks. All of this blocks."""

from random import SystemRandom
from typing import Any

from msgspec.structs import replace

from decks import access, library
from decks.default_topics import DEFAULT_TOPICS
from decks.shipped_presets import BONUS_LABELS
from games.content import CardSet
from games.engine import AnyEngine
from games.refusals import Phrase, Refusal
from hotseat.accounts.models import User
from hotseat.rooms.state import Arrangement, SetChoice
from hotseat.rooms.table.lobby import Content

DEFAULT_SETS = ((SetChoice("starter/cold-1"),),)
# Every move stores the whole game, so a huge pack deals a sample: still days of play.
MAX_CARDS_PER_SET = 200


def first_arrangement(
    engine: AnyEngine, wishes: dict[str, Any], account: User | None
) -> Arrangement:
    default = Arrangement(sets=DEFAULT_SETS if engine.uses_decks else ())
    return replace(default, **choose(engine, default, wishes, account))


def choose(
    engine: AnyEngine, current: Arrangement, wishes: dict[str, Any], account: User | None
) -> dict[str, Any]:
    """Check a host's `preset`, `rules` and `sets`, and give the arrangement's new fields.

    Rules that come with a preset adjust it. Alone, they replace the room's rules.
    """
    changes: dict[str, Any] = {}
    rules = wishes.get("rules")
    if slug := wishes.get("preset"):
        preset = library.load_preset(slug, account, engine.id)
        changes |= {"preset": slug, "table_rules": preset["table_rules"]}
        rules = preset["rules"] | (rules or {})
    elif "preset" in wishes:
        changes |= {"preset": None, "table_rules": ""}
    if rules is not None:
        parsed = engine.rules_model.parse(rules)
        changes["rules"] = parsed.model_dump(mode="json", exclude_defaults=True)
    if wishes.get("sets") is not None:
        changes["sets"] = _choose_sets(engine, current, wishes["sets"], account)
    return changes


def _choose_sets(
    engine: AnyEngine, current: Arrangement, groups: list[list[str]], account: User | None
) -> tuple[tuple[SetChoice, ...], ...]:
    if not engine.uses_decks:
        raise Refusal("no_decks", "This game has its own cards.")
    known = {choice.ref: choice for group in current.sets for choice in group}
    for ref in {ref for group in groups for ref in group} - known.keys():
        library.load_set(ref, account)
        known[ref] = SetChoice(ref, account.pk if account else None)
    return tuple(tuple(known[ref] for ref in dict.fromkeys(group)) for group in groups)


def load(groups: tuple[tuple[SetChoice, ...], ...]) -> Content:
    loaded = {choice: _load_set(choice) for choice in {c for group in groups for c in group}}
    return tuple(tuple(loaded[choice] for choice in group) for group in groups)


def deck_titles(groups: tuple[tuple[SetChoice, ...], ...]) -> dict[str, str]:
    """Only the public library's. A private deck's title is for its editors."""
    slugs = {choice.ref.partition("/")[0] for group in groups for choice in group}
    public = library.describe_decks(access.visible_decks(None).filter(slug__in=slugs), None)
    return {deck["slug"]: deck["title"] for deck in public}


def with_shipped_labels(phrase: Phrase) -> Phrase:
    """Shipped bonuses and topics are translated. What an organiser wrote stays as written."""
    values = {name: Phrase(str(v)) if v in BONUS_LABELS else v for name, v in phrase.values.items()}
    if topic := DEFAULT_TOPICS.get(str(values.get("topic"))):
        values["topic"] = Phrase(topic)
    return Phrase(phrase.template, **values)


def _load_set(choice: SetChoice) -> CardSet:
    account = User.objects.filter(pk=choice.account).first() if choice.account else None
    whole = library.load_set(choice.ref, account)
    if len(whole.cards) <= MAX_CARDS_PER_SET:
        return whole
    return CardSet(whole.name, tuple(SystemRandom().sample(whole.cards, MAX_CARDS_PER_SET)))
