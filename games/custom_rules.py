"""House rules that an organiser invents. A rule is data: nothing here evaluates code.

A game gives a `Vocabulary` to its own subclasses of `Condition`, `Effect` and `CustomRule`.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal, NoReturn, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
)

from games.refusals import Phrase, gettext_noop

MAX_RULES = 20
MAX_CONDITIONS = 4
MAX_COUNT = 10_000
MAX_TOPIC_LENGTH = 50
NO_CONTROL_CHARACTERS = r"^[^\x00-\x1f\x7f]*$"

Comparison = Literal["equal", "at_least", "at_most"]

COMPARISONS = {
    "equal": gettext_noop("exactly"),
    "at_least": gettext_noop("at least"),
    "at_most": gettext_noop("at most"),
}


@dataclass(frozen=True)
class Fact:
    """Something public that a condition asks about. `label` goes before “is” in a sentence."""

    label: str
    kind: Literal["number", "choice", "topic"] = "number"
    lowest: int = 0
    highest: int = MAX_COUNT
    # What a form starts with.
    usual: int = 1
    # For a choice, each value's words. For a number, words that stand for it in a form.
    choices: Mapping[Any, str] = field(default_factory=dict)
    # The lowest that a game can show, where that is above what a rule may say.
    starts_at: int | None = None

    def check(self, value: object) -> object:
        if self.kind == "number":
            return _within(value, self.lowest, self.highest)
        if self.kind == "topic":
            topic = value.strip() if isinstance(value, str) else ""
            if not 0 < len(topic) <= MAX_TOPIC_LENGTH or not topic.isprintable():
                raise ValueError(Phrase("Choose a topic."))
            return topic
        if not any(value == each and type(value) is type(each) for each in self.choices):
            raise ValueError(_one_of(str(each).lower() for each in self.choices))
        return value

    def describe(self) -> dict[str, Any]:
        described: dict[str, Any] = {"title": self.label, "kind": self.kind}
        if self.kind == "number":
            described |= {"minimum": self.lowest, "maximum": self.highest, "usual": self.usual}
        return described | {"options": _options(self.choices)} if self.choices else described


@dataclass(frozen=True)
class Operation:
    label: str
    # Its words in order, with `%(do)s`, `%(on)s` and `%(value)s`.
    sentence: str
    lowest: int
    highest: int
    in_halves: bool = False

    def check(self, value: object) -> object:
        if not self.in_halves:
            return _within(value, self.lowest, self.highest)
        if type(value) is float and not value.is_integer():
            if not (value * 2).is_integer():
                raise ValueError(Phrase("Use a whole number or a half, such as 1.5."))
            _check_range(value, self.lowest, self.highest)
            return value
        return _within(value, self.lowest, self.highest)

    def describe(self) -> dict[str, Any]:
        bounds = {"minimum": self.lowest, "maximum": self.highest}
        step = 0.5 if self.in_halves else 1
        return {"title": self.label, "description": self.sentence, "step": step, **bounds}


def adding(most: int) -> Operation:
    # Translators: as in "add 3 to the reward".
    return Operation(gettext_noop("add"), gettext_noop("%(do)s %(value)s to %(on)s"), -most, most)


@dataclass(frozen=True)
class Vocabulary:
    facts: Mapping[str, Fact]
    targets: Mapping[str, str]
    operations: Mapping[str, Operation]
    # Rules to start from. Each `name` is marked for translation.
    gallery: Sequence[Mapping[str, Any]]

    def describe(self) -> dict[str, Any]:
        """What a form needs. Words stand under keys that the catalogue translates."""
        return {
            "facts": [{"value": name, **fact.describe()} for name, fact in self.facts.items()],
            "comparisons": _options(COMPARISONS),
            "targets": _options(self.targets),
            "operations": [
                {"value": name, **do.describe()} for name, do in self.operations.items()
            ],
            "gallery": [
                {"title": rule["name"], "when": rule["when"], "then": rule["then"]}
                for rule in self.gallery
            ],
            "max_conditions": MAX_CONDITIONS,
        }


def _options(words: Mapping[Any, str]) -> list[dict[str, Any]]:
    """A list, since a schema's keys get sorted."""
    return [{"value": value, "title": title} for value, title in words.items()]


def _one_of(names: Iterable[str]) -> Phrase:
    return Phrase("Choose one of these: %(choices)s.", choices=", ".join(names))


def _known(name: str, names: Mapping[str, object]) -> str:
    if name not in names:
        raise ValueError(_one_of(names))
    return name


def _within(value: object, lowest: int, highest: int) -> int:
    if type(value) is float and value.is_integer():
        value = int(value)
    if type(value) is not int:
        raise ValueError(Phrase("This must be a whole number."))
    _check_range(value, lowest, highest)
    return value


def _check_range(value: float, lowest: int, highest: int) -> None:
    if value < lowest:
        raise ValueError(Phrase("The lowest value is %(least)s.", least=lowest))
    if value > highest:
        raise ValueError(Phrase("The highest value is %(most)s.", most=highest))


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, serialize_by_alias=True)

    vocabulary: ClassVar[Vocabulary]


class Condition(_Part):
    fact: str
    comparison: Comparison = Field(alias="is")
    value: Any

    @field_validator("fact")
    @classmethod
    def _is_known(cls, fact: str) -> str:
        return _known(fact, cls.vocabulary.facts)

    @field_validator("comparison", mode="before")
    @classmethod
    def _fits_the_fact(cls, comparison: object, info: ValidationInfo) -> object:
        if comparison not in tuple(COMPARISONS):
            raise ValueError(_one_of(COMPARISONS))
        fact = cls.vocabulary.facts.get(info.data.get("fact", ""))
        if fact and fact.kind != "number" and comparison != "equal":
            raise ValueError(Phrase("Only a number can be at least or at most something."))
        return comparison

    @field_validator("value")
    @classmethod
    def _is_in_range(cls, value: object, info: ValidationInfo) -> object:
        fact = cls.vocabulary.facts.get(info.data.get("fact", ""))
        return fact.check(value) if fact else value

    @property
    def passing(self) -> Any:
        kind = self.vocabulary.facts[self.fact].kind
        if kind != "number":
            return self.value.casefold() if kind == "topic" else self.value
        # A score has no bounds, so neither has an open end.
        start = -(2**62) if self.comparison == "at_most" else self.value
        return range(start, 2**62 if self.comparison == "at_least" else self.value + 1)

    def in_words(self) -> Phrase:
        fact = self.vocabulary.facts[self.fact]
        if fact.kind == "topic":
            value: object = Phrase("“%(topic)s”", topic=self.value)
        else:
            words = fact.choices.get(self.value)
            value = Phrase(words) if words else _figure(self.value)
        if fact.kind == "number":
            return Phrase(
                "%(fact)s is %(comparison)s %(value)s",
                fact=Phrase(fact.label),
                comparison=Phrase(COMPARISONS[self.comparison]),
                value=value,
            )
        return Phrase("%(fact)s is %(value)s", fact=Phrase(fact.label), value=value)


class Effect(_Part):
    on: str
    do: str
    value: Any

    @field_validator("on")
    @classmethod
    def _is_a_target(cls, on: str) -> str:
        return _known(on, cls.vocabulary.targets)

    @field_validator("do")
    @classmethod
    def _is_an_operation(cls, do: str) -> str:
        return _known(do, cls.vocabulary.operations)

    @field_validator("value")
    @classmethod
    def _is_in_range(cls, value: object, info: ValidationInfo) -> object:
        operation = cls.vocabulary.operations.get(info.data.get("do", ""))
        return operation.check(value) if operation else value

    @property
    def is_idle(self) -> bool:
        return (self.do, self.value) in (("add", 0), ("multiply", 1))

    def in_words(self) -> Phrase:
        operation, target = self.vocabulary.operations[self.do], self.vocabulary.targets[self.on]
        if self.do == "add" and self.value < 0:
            # Translators: as in "take 2 from the reward".
            return Phrase("take %(value)s from %(on)s", on=Phrase(target), value=-self.value)
        words = {"do": Phrase(operation.label), "on": Phrase(target), "value": _figure(self.value)}
        return Phrase(operation.sentence, **words)


def _figure(value: float) -> str:
    return str(value).replace("-", "−").replace("0.5" if value < 1 else ".5", "½")


ConditionT = TypeVar("ConditionT", bound=Condition)
EffectT = TypeVar("EffectT", bound=Effect)


class CustomRule(BaseModel, Generic[ConditionT, EffectT]):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    name: str = Field(min_length=1, max_length=60, pattern=NO_CONTROL_CHARACTERS)
    when: tuple[ConditionT, ...] = Field(default=(), max_length=MAX_CONDITIONS)
    then: EffectT

    def in_words(self) -> Phrase:
        effect = self.then.in_words()
        if not self.when:
            return Phrase("“%(name)s”: always %(effect)s.", name=self.name, effect=effect)
        conditions, *others = (condition.in_words() for condition in self.when)
        for other in others:
            conditions = Phrase("%(first)s and %(second)s", first=conditions, second=other)
        return Phrase(
            "“%(name)s”: when %(conditions)s, %(effect)s.",
            name=self.name,
            conditions=conditions,
            effect=effect,
        )

    def span(self, name: str) -> range:
        """The values of a number that a game can show, and that the conditions let through."""
        fact = self.then.vocabulary.facts[name]
        spans = [each.passing for each in self.when if each.fact == name]
        start = fact.lowest if fact.starts_at is None else fact.starts_at
        return range(
            max([start, *(span.start for span in spans)]),
            min([fact.highest + 1, *(span.stop for span in spans)]),
        )

    def asks(self, name: str) -> set[Any]:
        """The values that the conditions demand of a fact that is no number."""
        return {each.passing for each in self.when if each.fact == name}

    def contradiction(self) -> str | None:
        """Why no game can meet the conditions, in English."""
        for name in dict.fromkeys(each.fact for each in self.when):
            fact = self.then.vocabulary.facts[name]
            is_torn = fact.kind == "choice" and len(self.asks(name)) > 1
            if is_torn or (fact.kind == "number" and not self.span(name)):
                asked = " and ".join(str(c.in_words()) for c in self.when if c.fact == name)
                return f"it never happens that {asked}"
        return None


AnyRule = CustomRule[Any, Any]


class Matcher:
    """Finds the rules that hold. Made once for a game's rules, since it runs on every turn."""

    def __init__(self, rules: Sequence[AnyRule]) -> None:
        self.asked = frozenset(each.fact for rule in rules for each in rule.when)
        self._all = list(range(len(rules)))
        self._tests = [
            (index, [(each.fact, each.passing, type(each.passing) is range) for each in rule.when])
            for index, rule in enumerate(rules)
            if rule.when
        ]

    def holding(self, facts: Mapping[str, Any]) -> list[int]:
        """A fact is a number, or else a tuple of its values: a card can have several topics."""
        found = self._all.copy()
        for index, tests in self._tests:
            for name, passing, is_number in tests:
                if not (facts[name] in passing if is_number else passing in facts[name]):
                    found.remove(index)
                    break
        return found


def _refuse(row: int, part: tuple[str, ...], why: Phrase) -> NoReturn:
    fault: Any = {
        "type": "value_error",
        "loc": (row, *part),
        "input": None,
        "ctx": {"error": ValueError(why)},
    }
    raise ValidationError.from_exception_data("custom_rules", [fault])


def check_count(rules: object) -> object:
    if isinstance(rules, list | tuple) and len(rules) > MAX_RULES:
        _refuse(MAX_RULES, (), Phrase("There is room for %(most)s rules.", most=MAX_RULES))
    return rules


RulesT = TypeVar("RulesT", bound=Sequence[AnyRule])


def check_names(rules: RulesT) -> RulesT:
    names = [rule.name.casefold() for rule in rules]
    for row, name in enumerate(names):
        if name in names[:row]:
            _refuse(row, ("name",), Phrase("Another rule has this name."))
    return rules


def rules_field(vocabulary: Vocabulary, description: str) -> Any:
    return Field(
        default=(),
        title=gettext_noop("Your own rules"),
        description=description,
        json_schema_extra={"format": "rules", "maxItems": MAX_RULES, **vocabulary.describe()},
    )


def example(name: str, then: tuple[str, str, float], *when: tuple[str, str, Any]) -> dict[str, Any]:
    """A rule, written short."""
    return {
        "name": name,
        "when": [dict(zip(("fact", "is", "value"), each, strict=True)) for each in when],
        "then": dict(zip(("on", "do", "value"), then, strict=True)),
    }
