"""What a room may play: published sets, presets and topics."""

from collections.abc import Hashable, Iterable
from functools import cache, lru_cache
from typing import Any

from django.utils.translation import get_language, gettext
from msgspec.structs import replace

from decks import access
from decks.access import Viewer
from decks.cards import SetSummary, placed, summarise
from decks.default_topics import DEFAULT_TOPICS
from decks.models import Deck, Preset, Takedown, Topic, Version
from decks.translating import nearest
from games.content import CardSet
from games.refusals import NotFound, Phrase


def taken_down() -> set[str]:
    return set(Takedown.objects.values_list("card_id", flat=True))


def without(card_ids: set[str], runs: Iterable[CardSet]) -> list[CardSet]:
    return [
        CardSet(run.name, tuple(card for card in run.cards if card.id not in card_ids))
        for run in runs
    ]


def playable_version(deck: Deck, user: Viewer) -> Version | None:
    """Editors get the latest version, and everyone else the one in the public library."""
    return deck.published if access.can_edit(user, deck) else deck.library_version


def playable_decks(user: Viewer) -> list[dict[str, Any]]:
    return [
        {
            key: entry[key]
            for key in ("slug", "title", "description", "language", "sets", "translations")
        }
        for entry in describe_decks(access.visible_decks(user).exclude(published=None), user)
    ]


def describe_decks(decks: Iterable[Deck], user: Viewer) -> list[dict[str, Any]]:
    """Visible decks as this user may know them, without card text, in a fixed number of queries."""
    editable = set(access.editable_decks(user).values_list("pk", flat=True))
    shown = {
        deck: deck.published_id if deck.pk in editable else deck.library_version_id
        for deck in decks
    }
    versions = Version.objects.defer("content").in_bulk(filter(None, shown.values()))
    summaries = _summaries(list(versions.values()))
    return [
        _describe(deck, versions.get(pk or 0), deck.pk in editable, summaries.get(pk or 0, []))
        for deck, pk in shown.items()
    ]


def _describe(
    deck: Deck, version: Version | None, editable: bool, sets: list[SetSummary]
) -> dict[str, Any]:
    named = deck if editable or version is None else version
    return {
        "slug": deck.slug,
        "title": named.title,
        "description": named.description,
        "language": deck.language,
        "translations": named.translations,
        "sets": sets,
        "translated_cards": {s["name"]: s["translated"] for s in sets if "translated" in s},
        "version": version.number if version else None,
        "public": deck.is_public,
        "editable": editable,
        "open_to_suggestions": deck.open_to_suggestions,
        "revision": deck.revision,
    }


def _summaries(versions: list[Version]) -> dict[int, list[SetSummary]]:
    """Versions never change, so each is searched only once for the cards that are taken down."""
    gone = taken_down()
    known = _known_without(frozenset(gone))
    # A database that was restored may give an id to another version.
    keys = {version.pk: (version.pk, version.published_at) for version in versions}
    if gone and (unread := [pk for pk, key in keys.items() if key not in known]):
        for version in Version.objects.filter(pk__in=unread).only("content").iterator(50):
            runs = version.runs()
            is_hit = any(card.id in gone for run in runs for card in run.cards)
            known[keys[version.pk]] = summarise(without(gone, runs)) if is_hit else None
    return {
        version.pk: list(version.summary if (left := known.get(keys[version.pk])) is None else left)
        for version in versions
    }


@lru_cache(maxsize=1)
def _known_without(gone: frozenset[str]) -> dict[Hashable, list[SetSummary] | None]:
    """What these takedowns leave of each version. None means all of it."""
    return {}


def load_set(ref: str, user: Viewer) -> CardSet:
    slug, _, name = ref.partition("/")
    deck = access.visible_deck(user, slug)
    version = playable_version(deck, user)
    runs = [run for run in version.runs() if run.name == name] if version else []
    if not runs:
        raise NotFound("unknown_set", "That deck has no such published set.")
    cards = placed(without(taken_down(), runs))
    return CardSet(ref, tuple(replace(card, language=deck.language) for _, card in cards))


def presets_for(user: Viewer, game: str) -> list[dict[str, Any]]:
    return [_preset(preset) for preset in access.visible_presets(user) if preset.game == game]


def is_classic_untouched(game: str) -> bool:
    classic = Preset.objects.filter(game=game, slug="classic", is_public=True).first()
    return classic is not None and not (classic.rules or classic.table_rules)


def load_preset(slug: str, user: Viewer, game: str) -> dict[str, Any]:
    return _preset(access.visible_preset(user, game, slug))


def _preset(preset: Preset) -> dict[str, Any]:
    return {key: getattr(preset, key) for key in ("slug", "name", "game", "rules", "table_rules")}


def topics() -> list[dict[str, str]]:
    listed = [{"slug": topic.slug, "name": _topic_name(topic)} for topic in Topic.objects.all()]
    return sorted(listed, key=lambda topic: topic["name"].casefold())


def with_topic_names(phrases: Iterable[Phrase]) -> list[Phrase]:
    """Rules hold a topic's short name, and people read its name, in the active language."""
    listed = cache(lambda: {topic["slug"].casefold(): topic["name"] for topic in topics()})

    def worded(key: str, value: object) -> object:
        if isinstance(value, Phrase):
            return named(value)
        if key != "topic":
            return value
        slug = str(value).casefold()
        shipped = DEFAULT_TOPICS.get(slug)
        return listed().get(slug) or (Phrase(shipped) if shipped else value)

    def named(phrase: Phrase) -> Phrase:
        return Phrase(phrase.template, **{k: worded(k, v) for k, v in phrase.values.items()})

    return [*map(named, phrases)]


def _topic_name(topic: Topic) -> str:
    """An admin's translation comes before the one that we ship."""
    if code := nearest(topic.translations, get_language() or ""):
        return str(topic.translations[code])
    return gettext(topic.name) if topic.name == DEFAULT_TOPICS.get(topic.slug) else topic.name


def takes_suggestions() -> bool:
    """Whether the public page for suggestions has a deck to list."""
    return Deck.objects.filter(open_to_suggestions=True, library_version__isnull=False).exists()
