"""The house rules. None of them can switch consent off."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec.structs import replace
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationInfo,
    field_validator,
)

from games.content import MAX_CLOTHES, Card, is_clear_of
from games.custom_rules import NO_CONTROL_CHARACTERS as NO_CONTROL_CHARACTERS
from games.custom_rules import Matcher, check_count, check_names, rules_field
from games.labels import LabelTranslations, translations_field
from games.refusals import Phrase, gettext_noop
from games.rules import Rules
from games.spicify.vocabulary import CLOTHING_LEVELS, VOCABULARY, SpicifyRule

MAX_TOPICS = 20

Topic = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True, min_length=1, max_length=50, pattern=NO_CONTROL_CHARACTERS
    ),
]
Topics = Annotated[tuple[Topic, ...], Field(max_length=MAX_TOPICS)]
OwnRules = Annotated[
    tuple[SpicifyRule, ...], BeforeValidator(check_count), AfterValidator(check_names)
]


class Bonus(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    label: str = Field(
        min_length=1,
        max_length=60,
        pattern=NO_CONTROL_CHARACTERS,
        title=gettext_noop("Label"),
        description=gettext_noop("What the drawer ticks, such as “Blindfolded”."),
    )
    points: int = Field(
        ge=-100,
        le=100,
        title=gettext_noop("Points"),
        description=gettext_noop("Added to the reward. May be negative."),
    )
    heat: Literal["any", "cold", "hot"] = Field(
        default="any",
        title=gettext_noop("Heat"),
        description=gettext_noop("Offer it only on cards of this heat."),
        json_schema_extra={
            "labels": {
                "any": gettext_noop("Any"),
                "cold": gettext_noop("Cold"),
                "hot": gettext_noop("Hot"),
            }
        },
    )
    topic: str = Field(
        default="",
        max_length=50,
        pattern=NO_CONTROL_CHARACTERS,
        title=gettext_noop("Topic"),
        description=gettext_noop("Offer it only on cards with this topic. Leave empty for any."),
    )
    involves: Topics | None = Field(
        default=None,
        title=gettext_noop("Involves"),
        description=gettext_noop(
            "The bonus is kept from players who avoid one of these topics. "
            "Until this is answered, it is kept from everyone who avoids any topic."
        ),
        json_schema_extra={"format": "topics"},
    )

    @field_validator("heat", "topic", mode="before")
    @classmethod
    def _nothing_means_any(cls, value: object, info: ValidationInfo) -> object:
        return cls.model_fields[str(info.field_name)].default if value in (None, "") else value

    def applies_to(self, card: Card) -> bool:
        return self.heat in ("any", card.heat) and (not self.topic or self.topic in card.topics)


class SpicifyRules(Rules):
    modifiers: bool = Field(
        default=False,
        title=gettext_noop("Modifiers"),
        description=gettext_noop(
            "In teams, two random modifiers override a partner card: "
            "who may be the partner, and who picks them."
        ),
        json_schema_extra={"teams_only": True},
    )
    clothing_adjustment: bool = Field(
        default=False,
        title=gettext_noop("Score by clothing"),
        description=gettext_noop(
            "Each participant may wear less or more than the card asks, for points."
        ),
    )
    points_per_garment_off: int = Field(
        default=1,
        ge=0,
        le=100,
        title=gettext_noop("Points per garment off"),
        description=gettext_noop("Added to the reward for each extra garment taken off."),
        json_schema_extra={"only_with": "clothing_adjustment"},
    )
    points_per_garment_on: int = Field(
        default=1,
        ge=0,
        le=100,
        title=gettext_noop("Points per garment kept on"),
        description=gettext_noop("Taken from the reward for each garment kept on."),
        json_schema_extra={"only_with": "clothing_adjustment"},
    )
    max_adjustment: int = Field(
        default=20,
        ge=0,
        le=1000,
        title=gettext_noop("Largest clothing adjustment"),
        description=gettext_noop("Clothing never moves a reward by more than this, up or down."),
        json_schema_extra={"only_with": "clothing_adjustment"},
    )
    bonuses: tuple[Bonus, ...] = Field(
        default=(),
        max_length=20,
        title=gettext_noop("Bonuses"),
        description=gettext_noop("Extras that the drawer may tick when accepting a card."),
    )
    max_clothes: int = Field(
        default=MAX_CLOTHES,
        ge=0,
        le=MAX_CLOTHES,
        title=gettext_noop("Highest clothing level"),
        description=gettext_noop("Cards that ask for more are played at this level."),
        json_schema_extra={"labels": {str(n): words for n, words in CLOTHING_LEVELS.items()}},
    )
    leave_out_topics: Topics = Field(
        default=(),
        title=gettext_noop("Topics to leave out"),
        description=gettext_noop(
            "Cards with one of these topics are not dealt, "
            "and then nor are cards whose topics nobody has reviewed."
        ),
        json_schema_extra={"format": "topics"},
    )
    ignore_sex: bool = Field(
        default=False,
        title=gettext_noop("Partners of any sex"),
        description=gettext_noop(
            "Anyone can be the partner, even if a card asks for the opposite sex."
        ),
        json_schema_extra={"teams_only": True},
    )
    free_refusal: bool = Field(
        default=False,
        title=gettext_noop("Free refusal"),
        description=gettext_noop("Refusing, declining and doing the forfeit cost nothing."),
    )
    allow_uneven: bool = Field(
        default=False,
        title=gettext_noop("Allow uneven sets"),
        description=gettext_noop("Start even if the teams’ card counts or total rewards differ."),
        json_schema_extra={"teams_only": True},
    )
    max_turns: int = Field(
        default=0,
        ge=0,
        le=1000,
        title=gettext_noop("Turn limit"),
        description=gettext_noop("End the game after this many cards. 0 plays them all."),
    )
    decision_seconds: int = Field(
        default=0,
        ge=0,
        le=3600,
        title=gettext_noop("Seconds to decide"),
        description=gettext_noop(
            "Time for each answer. Running out costs nothing and is never a yes. "
            "0 turns the clock off."
        ),
    )
    hot_after: int = Field(
        default=0,
        ge=0,
        le=1000,
        title=gettext_noop("Turns before hot cards"),
        description=gettext_noop(
            "A hot pile stays shut for this many turns, or until the cold pile is empty. "
            "0 opens it from the start."
        ),
    )
    pile_order: Literal["shuffled", "rising"] = Field(
        default="shuffled",
        title=gettext_noop("Order of the cards"),
        description=gettext_noop("Rising piles begin with the lowest rewards."),
        json_schema_extra={
            "labels": {"shuffled": gettext_noop("Shuffled"), "rising": gettext_noop("Rising")}
        },
    )
    custom_rules: OwnRules = rules_field(
        VOCABULARY,
        gettext_noop("They are tested as a card is drawn, and apply in this order."),
    )
    translations: LabelTranslations = translations_field()

    @field_validator("bonuses")
    @classmethod
    def _labels_differ(cls, bonuses: tuple[Bonus, ...]) -> tuple[Bonus, ...]:
        if len({bonus.label.casefold() for bonus in bonuses}) < len(bonuses):
            raise ValueError(Phrase("Two bonuses have the same label."))
        return bonuses

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self.custom_rules)

    @cached_property
    def rule_names(self) -> tuple[str, ...]:
        return tuple(rule.name for rule in self.custom_rules)

    @cached_property
    def effects(self) -> list[tuple[str, float, int]]:
        """Each rule's figure, what it multiplies that by, and what it then adds."""
        return [
            (then.on, then.value, 0)
            if then.do == "multiply"
            else (then.on, int(then.do == "add"), then.value)
            for then in (rule.then for rule in self.custom_rules)
        ]

    def keeps(self, card: Card) -> bool:
        return is_clear_of(card.reviewed_topics, self.leave_out_topics)

    def uses_sex(self, card: Card) -> bool:
        """A modifier can give any partner card a sex symbol."""
        has_symbol = card.partner != "none" if self.modifiers else card.partner == "opposite"
        return has_symbol and not self.ignore_sex and self.keeps(card)

    def as_played(self, card: Card) -> Card:
        """The card with the house rules written into it. Its words stay, so limits ignore this."""
        if card.clothes > self.max_clothes:
            card = replace(card, clothes=self.max_clothes)
        if self.ignore_sex and card.partner == "opposite":
            card = replace(card, partner="either")
        return replace(card, refusal=0, penalty=0) if self.free_refusal else card
