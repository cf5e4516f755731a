"""A room's sets and house rules, for a reader of the active language. All of this blocks."""

from collections import Counter
from collections.abc import Iterable

from django.utils.translation import get_language, get_language_info

from decks import access, library
from decks.translating import nearest, translated_counts
from games.engine import Json
from games.refusals import Phrase
from hotseat.accounts.models import User
from hotseat.challenges import own_cards
from hotseat.rooms.service import Arrangement


def titles_of(public: Iterable[Json]) -> Json:
    """The decks' titles by slug, and the sets' translated names by reference."""
    decks: dict[str, str] = {}
    sets: dict[str, str] = {}
    for deck in public:
        known, slug = deck["translations"], deck["slug"]
        titles = known.get(nearest([deck["language"], *known], get_language()), {})
        decks[slug] = titles.get("title", deck["title"])
        sets |= {f"{slug}/{name}": label for name, label in titles.get("sets", {}).items()}
    return {"deck_titles": decks, "set_titles": sets}


def languages_of(arrangement: Arrangement) -> list[Json]:
    """The languages that these sets can be read in, the commonest first."""
    choices = {choice for group in arrangement.sets for choice in group}
    heats = {own_cards.SETS.get(choice.ref) for choice in choices}
    own = [card for card in own_cards.cards_in(arrangement) if card.heat in heats]
    readable, total = Counter(translated_counts(own)), len(own)
    for pk in {choice.account for choice in choices}:
        account = User.objects.filter(pk=pk).first() if pk else None
        refs = {choice.ref for choice in choices if choice.account == pk}
        decks = access.visible_decks(account).filter(slug__in={r.partition("/")[0] for r in refs})
        for deck in library.describe_decks(decks, account):
            for each in (s for s in deck["sets"] if f"{deck['slug']}/{s['name']}" in refs):
                total += each["cards"]
                readable.update({deck["language"]: 0} | each.get("translated", {}))
                readable[deck["language"]] += each["cards"]
    return [
        {"code": code, "name": _own_name(code), "complete": count >= total}
        for code, count in readable.most_common()
    ]


def _own_name(code: str) -> str:
    """As its speakers call it, since they are the ones who look for it."""
    try:
        name = str(get_language_info(code)["name_local"])
    except KeyError:
        return code
    return name[0].upper() + name[1:]


def translated(phrases: list[Phrase], rules: Json) -> list[Phrase]:
    """With the topics, bonuses and rules that they name in the active language."""
    known = rules.get("translations", {})
    labels = known.get(nearest(known, get_language()), {})

    def worded(key: str, value: object) -> object:
        return labels.get(str(value), value) if key in ("name", "label") else value

    return [
        Phrase(phrase.template, **{key: worded(key, each) for key, each in phrase.values.items()})
        for phrase in library.with_topic_names(phrases)
    ]
