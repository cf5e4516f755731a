"""The sets that a room picks. All of this blocks."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from random import SystemRandom

from django.utils.translation import gettext
from msgspec.structs import replace

from decks import access, library
from games.content import Card, CardSet
from games.engine import AnyEngine, Json
from games.refusals import NotFound, Phrase, Refusal
from hotseat.accounts.models import User
from hotseat.challenges import balance, languages, own_cards, repeats
from hotseat.rooms.service import AnyRoom, Arrangement, SetChoice, change

Content = tuple[tuple[CardSet, ...], ...]
Groups = tuple[tuple[SetChoice, ...], ...]

# A room holds a copy of its cards, so a huge pack deals a sample: still days of play.
MAX_CARDS_PER_SET = 200


def default_arrangement(engine: AnyEngine) -> Arrangement:
    return Arrangement(sets=own_cards.DEFAULT_SETS if engine.cards else ())


def choose(engine: AnyEngine, current: Arrangement, options: Json, account: User | None) -> Json:
    if (groups := options.get("sets")) is None:
        return {}
    if not engine.cards:
        raise Refusal("no_decks", "This game has its own cards.")
    known = {choice.ref: choice for group in current.sets for choice in group}
    for ref in {ref for group in groups for ref in group} - known.keys():
        known[ref] = SetChoice(ref, account.pk if account else None)
        _whole_set(current, known[ref])
    return {"sets": tuple(tuple(known[ref] for ref in dict.fromkeys(group)) for group in groups)}


def load(arrangement: Arrangement) -> Content:
    groups = arrangement.sets
    loaded = {each: _load_set(arrangement, each) for each in {c for group in groups for c in group}}
    content = tuple(tuple(loaded[choice] for choice in group) for group in groups)
    if not (found := balance_of(to_balance(arrangement))):
        return content
    sides = zip(found.set_aside, content, strict=True)
    return tuple(tuple(library.without(set(ids), group)) for ids, group in sides)


def to_balance(arrangement: Arrangement) -> Groups:
    """The two teams' sets, if they differ and must be even."""
    groups = arrangement.sets
    differ = len(groups) == 2 and groups[0] != groups[1]
    # A takedown changes a table's own sets at once, and their host can even them out.
    differ &= not any(choice.ref in own_cards.SETS for group in groups for choice in group)
    return groups if differ and not arrangement.rules.get("allow_uneven") else ()


def balance_of(groups: Groups) -> balance.Balance | None:
    if not groups or not (gone := library.taken_down()):
        return None
    first, second = ([card for choice in group for card in _published(choice)] for group in groups)
    return balance.after_takedowns(first, second, gone)


def cards_in(choices: Iterable[SetChoice]) -> Iterator[Card]:
    """Of those of these sets that are still there."""
    for choice in choices:
        with suppress(NotFound):
            yield from library.load_set(choice.ref, _account_of(choice)).cards


def profile(room: AnyRoom) -> tuple[str, ...]:
    engine, arrangement = room.engine, room.arrangement

    def cards() -> Iterator[Card]:
        yield from room.guest_cards
        for choice in {choice for group in arrangement.sets for choice in group}:
            with suppress(NotFound):
                yield from _whole_set(arrangement, choice).cards

    return engine.profile_for(cards(), engine.rules_model.parse(arrangement.rules))


def too_hot(arrangement: Arrangement, content: Content) -> set[str]:
    """The names of the sets that are hotter than the table allows."""
    hot = {s.name for group in content for s in group if any(c.heat == "hot" for c in s.cards)}
    return hot if arrangement.max_heat == "cold" else set()


def describe(arrangement: Arrangement, rules: list[Phrase]) -> Json:
    """It gives only the public library's titles. A private deck's title is for its editors."""
    slugs = {choice.ref.partition("/")[0] for group in arrangement.sets for choice in group}
    public = library.describe_decks(access.visible_decks(None).filter(slug__in=slugs), None)
    if (found := balance_of(to_balance(arrangement))) and found.is_even:
        evened = Phrase("A card was taken down, so another is set aside to keep the sets even.")
        rules = [*rules, evened]
    return {
        "in_words": [
            each.render(gettext) for each in languages.translated(rules, arrangement.rules)
        ],
        "languages": languages.languages_of(arrangement),
        **languages.titles_of(public),
    }


def with_rights_of(arrangement: Arrangement, accounts: set[int], heir: int | None) -> Arrangement:
    """The sets that these accounts picked stay only for as long as `heir` may use them."""
    sets = tuple(
        tuple(SetChoice(c.ref, heir) if c.account in accounts else c for c in group)
        for group in arrangement.sets
    )
    return replace(arrangement, sets=sets)


def transfer_rights(code: str, accounts: set[int], heir: int | None) -> None:
    def transfer(room: AnyRoom, now: float) -> AnyRoom:
        waiting = room.next_arrangement
        return replace(
            room,
            arrangement=with_rights_of(room.arrangement, accounts, heir),
            next_arrangement=waiting and with_rights_of(waiting, accounts, heir),
            laid=room.laid and with_rights_of(room.laid, accounts, heir),
        )

    change(code, transfer)


def _account_of(choice: SetChoice) -> User | None:
    return User.objects.filter(pk=choice.account).first() if choice.account else None


def _published(choice: SetChoice) -> Iterator[Card]:
    """With the cards that have been taken down."""
    slug, _, name = choice.ref.partition("/")
    account = _account_of(choice)
    with suppress(NotFound):
        if version := library.playable_version(access.visible_deck(account, slug), account):
            yield from (card for run in version.runs() if run.name == name for card in run.cards)


def _whole_set(arrangement: Arrangement, choice: SetChoice) -> CardSet:
    if choice.ref in own_cards.SETS:
        return own_cards.load_set(arrangement, choice.ref)
    return library.load_set(choice.ref, _account_of(choice))


def _load_set(arrangement: Arrangement, choice: SetChoice) -> CardSet:
    whole = _whole_set(arrangement, choice)
    if len(whole.cards) <= MAX_CARDS_PER_SET:
        return whole
    seen = repeats.seen_among(whole.cards, arrangement.seen)
    cards = SystemRandom().sample(whole.cards, len(whole.cards))
    cards.sort(key=lambda card: card.id in seen)
    return CardSet(whole.name, tuple(cards[:MAX_CARDS_PER_SET]))
