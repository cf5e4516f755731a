"""What makes a card valid, and what a list of sets adds up to."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any, NotRequired, TypedDict

from msgspec.structs import replace

from decks.languages import code_problem
from decks.translating import WORDS, placeholder_problem, translated_counts
from decks.validation import Invalid, text_problem
from games.content import (
    DEFAULT_REWARD,
    MAX_CLOTHES,
    MAX_POINTS,
    MAX_SECONDS,
    MAX_TEXT_LENGTH,
    Card,
    CardSet,
    Heat,
    standard_penalty,
    standard_refusal,
)

MAX_CARDS = 50_000
MAX_SETS = 2_000
MAX_SET_NAME = 60
MAX_TOPICS = 20
MAX_TRANSLATIONS = 50
MAX_TOPIC_LENGTH = 40

HEATS = {"cold": "Cold", "hot": "Hot"}
PARTNERS = {"none": "Solo", "either": "Any partner", "opposite": "Opposite sex"}
PICKS = {"choice": "The drawer", "random": "Chance"}
CLOTHES = {0: "Fully dressed", 1: "Shirt off", 2: "Underwear", 3: "Topless", 4: "Nothing"}


class SetSummary(TypedDict):
    name: str
    heat: Heat
    cards: int
    total_reward: int
    # How many of its cards players can read in each other language.
    translated: NotRequired[dict[str, int]]


def make_card(
    *,
    text: str,
    heat: Heat = "cold",
    reward: int | None = None,
    refusal: int | None = None,
    penalty: int | None = None,
    **fields: Any,
) -> Card:
    """A card whose missing points come from the standard formulas."""
    reward = DEFAULT_REWARD[heat] if reward is None else reward
    refusal = standard_refusal(heat, reward) if refusal is None else refusal
    penalty = standard_penalty(refusal) if penalty is None else penalty
    return Card(text=text, heat=heat, reward=reward, refusal=refusal, penalty=penalty, **fields)


def with_points(
    card: Card, reward: int | None = None, refusal: int | None = None, penalty: int | None = None
) -> Card:
    """Of the points that are left out, those that followed a formula go on following it."""
    reward = card.reward if reward is None else reward
    if refusal is None:
        follows = card.refusal == standard_refusal(card.heat, card.reward)
        refusal = standard_refusal(card.heat, reward) if follows else card.refusal
    if penalty is None:
        follows = card.penalty == standard_penalty(card.refusal)
        penalty = standard_penalty(refusal) if follows else min(card.penalty, refusal)
    return replace(card, reward=reward, refusal=refusal, penalty=penalty)


def card_problems(card: Card) -> dict[str, str]:
    """Why each faulty field is faulty."""
    found = (
        *_word_problems(card),
        *_number_problems(card),
        *_choice_problems(card),
        *_translation_problems(card),
    )
    return {field: problem for field, problem in found if problem}


def check_card(card: Card, where: str = "") -> None:
    if problems := card_problems(card):
        raise Invalid(problems, where)


def _word_problems(card: Card) -> Iterator[tuple[str, str | None]]:
    if not card.text.strip():
        yield "text", "A card needs a challenge."
    yield "text", text_problem(card.text, MAX_TEXT_LENGTH)
    yield "penalty_text", text_problem(card.penalty_text, MAX_TEXT_LENGTH)
    if len(card.topics) > MAX_TOPICS:
        yield "topics", f"A card has at most {MAX_TOPICS} topics."
    for topic in card.topics:
        yield "topics", text_problem(topic, MAX_TOPIC_LENGTH) if topic else "A topic is empty."


def _translation_problems(card: Card) -> Iterator[tuple[str, str | None]]:
    if len(card.translations) > MAX_TRANSLATIONS:
        yield "translations", f"A card has at most {MAX_TRANSLATIONS} translations."
    for code, words in card.translations.items():
        if problem := code_problem(code):
            yield "translations", problem
            continue
        if not words["text"].strip():
            yield f"translations.{code}.text", "A translation needs a challenge."
        for name in WORDS:
            place = f"translations.{code}.{name}"
            if code not in card.outdated:
                yield place, placeholder_problem(getattr(card, name), words[name])
            yield place, text_problem(words[name], MAX_TEXT_LENGTH)
    if not card.translations.keys() >= set(card.outdated):
        yield "outdated", "This names a language that the card has no translation into."


def _number_problems(card: Card) -> Iterator[tuple[str, str]]:
    if card.penalty > card.refusal:
        yield (
            "penalty",
            f"The forfeit would cost {card.penalty} and refusing only {card.refusal}, so nobody "
            f"would choose it. Make it {card.refusal} or less.",
        )
    for field in ("reward", "refusal", "penalty"):
        if not 0 <= getattr(card, field) <= MAX_POINTS:
            yield field, f"Give points from 0 to {MAX_POINTS}, without a sign."
    if card.seconds is not None and not 1 <= card.seconds <= MAX_SECONDS:
        yield "seconds", f"A timer runs for 1 to {MAX_SECONDS} seconds. Leave it empty for none."


def _choice_problems(card: Card) -> Iterator[tuple[str, str]]:
    if not 0 <= card.clothes <= MAX_CLOTHES:
        yield "clothes", f"Give a level from 0 (fully dressed) to {MAX_CLOTHES} (nothing)."
    for field, allowed in (("heat", HEATS), ("partner", PARTNERS), ("pick", PICKS)):
        if getattr(card, field) not in allowed:
            yield field, f"Choose one of: {', '.join(allowed)}."


def set_label(name: str, heats: Mapping[str, str] = HEATS) -> str:
    """As the lobby shows it: `cold-1` is Cold 1."""
    match = re.fullmatch(r"(cold|hot)-(\d+)", name)
    return f"{heats[match[1]]} {match[2]}" if match else name


def set_named(label: str, present: str = "") -> str:
    """The name behind a label, so that a deck never has both `cold-1` and Cold 1."""
    match = label != present and re.fullmatch(r"(Cold|Hot) (\d+)", label)
    return f"{match[1].lower()}-{match[2]}" if match else label


def check_set_name(name: str) -> None:
    if problem := text_problem(name, MAX_SET_NAME) if name.strip() else "A set needs a name.":
        raise Invalid({"set": problem})


def placed(sets: Iterable[CardSet]) -> list[tuple[str, Card]]:
    """Every card in order, with its set's name."""
    return [(card_set.name, card) for card_set in sets for card in card_set.cards]


def as_runs(cards: Iterable[tuple[str, Card]]) -> list[CardSet]:
    """The reverse of `placed`: a set appears once for each unbroken run of its cards."""
    runs = groupby(cards, key=lambda pair: pair[0])
    return [CardSet(name, tuple(card for _, card in run)) for name, run in runs]


def whole_sets(runs: Iterable[CardSet]) -> list[CardSet]:
    """Each set once, in the order of its first card."""
    by_name: dict[str, list[Card]] = {}
    for name, card in placed(runs):
        by_name.setdefault(name, []).append(card)
    return [CardSet(name, tuple(cards)) for name, cards in by_name.items()]


def summarise(runs: Iterable[CardSet]) -> list[SetSummary]:
    return [_summary(card_set) for card_set in whole_sets(runs)]


def _summary(card_set: CardSet) -> SetSummary:
    summary = SetSummary(
        name=card_set.name,
        heat=card_set.cards[0].heat,
        cards=len(card_set.cards),
        total_reward=sum(card.reward for card in card_set.cards),
    )
    if translated := translated_counts(card_set.cards):
        summary["translated"] = translated
    return summary
