"""Spicy's house rules."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator

from games.custom_rules import Matcher, check_count, check_names, rules_field
from games.labels import LabelTranslations, translations_field
from games.refusals import Phrase, gettext_noop
from games.rules import Rules
from games.spicy.cards import full_deck
from games.spicy.variants import VARIANTS
from games.spicy.vocabulary import VOCABULARY, SpicyRule

# By the number of players. Estimated from the printed card, which is a ruler without numbers.
CARDS_UNDER_END = {2: 57, 3: 37, 4: 37, 5: 15, 6: 15}

VariantChoice = Literal[
    "we_love_chili",
    "start_it_up",
    "spice_raider",
    "change_your_luck",
    "turn_it_up",
    "copy_cat",
    "random",
]
OwnRules = Annotated[
    tuple[SpicyRule, ...], BeforeValidator(check_count), AfterValidator(check_names)
]


class SpicyRules(Rules):
    variants: tuple[VariantChoice, ...] = Field(
        default=(),
        max_length=2,
        title=gettext_noop("Variants"),
        description=gettext_noop("Pick up to two twists on the rules, or one at random."),
        json_schema_extra={
            "labels": {
                **{name: variant.title for name, variant in VARIANTS.items()},
                "random": gettext_noop("One at random"),
            },
            "hints": {name: variant.description for name, variant in VARIANTS.items()},
        },
    )
    challenge_seconds: float = Field(
        default=3,
        ge=0,
        le=600,
        strict=True,
        title=gettext_noop("Seconds to challenge"),
        description=gettext_noop("How long the next player waits after a play. 0 for no wait."),
    )
    last_card_seconds: float = Field(
        default=10,
        ge=0,
        le=600,
        strict=True,
        title=gettext_noop("Seconds to challenge a last card"),
        description=gettext_noop("How long a last card can be challenged. 0 waits for everyone."),
    )
    turn_seconds: float = Field(
        default=0,
        ge=0,
        le=600,
        strict=True,
        title=gettext_noop("Seconds for a turn"),
        description=gettext_noop("A turn that runs out is a pass. 0 for no limit."),
    )
    announce_last_card: bool = Field(
        default=False,
        strict=True,
        title=gettext_noop("Announce your own last card"),
        description=gettext_noop("Whoever forgets keeps the card, and the move counts as a pass."),
    )
    reversed_wilds: bool = Field(
        default=False,
        strict=True,
        title=gettext_noop("Reversed wilds"),
        description=gettext_noop(
            "A number wild wins on spice and a spice wild on number, as some summaries have it."
        ),
    )
    hand_size: int = Field(
        default=6,
        ge=1,
        le=30,
        strict=True,
        title=gettext_noop("Hand size"),
        description=gettext_noop("Cards dealt at the start, and drawn after taking a trophy."),
    )
    copies: int = Field(
        default=3,
        ge=1,
        le=10,
        strict=True,
        title=gettext_noop("Copies of each card"),
        description=gettext_noop("How often each of the 30 ordinary cards is in the deck."),
    )
    wilds: int = Field(
        default=5,
        ge=0,
        le=20,
        strict=True,
        title=gettext_noop("Wilds of each kind"),
        description=gettext_noop("How many spice wilds there are, and how many number wilds."),
    )
    trophy_points: int = Field(
        default=10,
        ge=0,
        le=100,
        strict=True,
        title=gettext_noop("Points for a trophy"),
        description=gettext_noop("What each trophy adds to the score."),
    )
    cards_under_end: int | None = Field(
        default=None,
        ge=0,
        le=340,
        strict=True,
        validate_default=True,
        title=gettext_noop("Cards under World’s End"),
        description=gettext_noop(
            "More cards make a shorter game. Leave it empty to go by the number of players."
        ),
    )
    custom_rules: OwnRules = rules_field(
        VOCABULARY, gettext_noop("They are tested as a challenge is settled.")
    )
    translations: LabelTranslations = translations_field()

    @field_validator("variants", mode="before")
    @classmethod
    def _accept_bare_random(cls, value: object) -> object:
        return (value,) if value == "random" else value

    @field_validator("variants")
    @classmethod
    def _check_variants(cls, variants: tuple[str, ...]) -> tuple[str, ...]:
        if len(set(variants)) < len(variants):
            raise ValueError(Phrase("Each variant can be picked only once."))
        if "random" in variants and len(variants) > 1:
            raise ValueError(Phrase("A random variant cannot be combined with another."))
        return variants

    @field_validator("cards_under_end")
    @classmethod
    def _check_dealable(cls, under: int | None, info: ValidationInfo) -> int | None:
        rules = cls.model_construct(**info.data, cards_under_end=under)
        if all(rules.drawable(players) < 1 for players in CARDS_UNDER_END):
            raise ValueError(rules.why_not_dealable(min(CARDS_UNDER_END)))
        return under

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self.custom_rules)

    @cached_property
    def effects(self) -> list[tuple[str, bool, int]]:
        """Each rule's name, whether it is on the winner, and its points."""
        return [
            (rule.name, rule.then.on == "winner", rule.then.value) for rule in self.custom_rules
        ]

    @property
    def deck_size(self) -> int:
        return len(full_deck(self.copies, self.wilds))

    def under_end(self, players: int) -> int:
        return CARDS_UNDER_END[players] if self.cards_under_end is None else self.cards_under_end

    def drawable(self, players: int) -> int:
        return self.deck_size - players * self.hand_size - self.under_end(players)

    def why_not_dealable(self, players: int) -> Phrase:
        return Phrase(
            "A deck of %(deck)s cards cannot be dealt: %(players)s hands of %(hand)s, and "
            "%(under)s cards under World’s End, leave none to draw.",
            deck=self.deck_size,
            players=players,
            hand=self.hand_size,
            under=self.under_end(players),
        )
