"""The guided first game: five moves against a scripted Miso."""

from functools import cache

from games.engine import Json
from games.features import Guide, Lesson
from games.refusals import gettext_noop
from games.spicy.cards import claims_of
from games.spicy.rules import SpicyRules
from games.spicy.state import Seat, State


def _play(card: str, claim: str | None = None) -> Json:
    return {"type": "play", "card": card, "claim": claim or card}


_DOUBT = {"type": "challenge", "trait": "number"}
_LESSONS = (
    Lesson(
        gettext_noop("Cards go face down, and you say what they are. Pick Chili 2, and tap Play."),
        _play("chili-2"),
        (_play("chili-5"),),
    ),
    Lesson(
        gettext_noop("Next must come a higher chili. Bluff: call your Wasabi 9 a Chili 7."),
        _play("wasabi-9", "chili-7"),
        (_play("pepper-4", "chili-10"),),
    ),
    Lesson(
        gettext_noop("A 10, so soon? Whoever is right wins the stack. Tap “Wrong number!”"),
        _DOUBT,
        (_play("pepper-1"),),
    ),
    Lesson(
        gettext_noop("The 1–10 wild is every number, but no spice. Lay it, and call it Pepper 6."),
        _play("wild-number", "pepper-6"),
        (_DOUBT, _play("wasabi-3")),
    ),
    Lesson(
        gettext_noop("Get away with your last card, and you take a trophy. Play Wasabi 8."),
        _play("wasabi-8"),
        ({"type": "allow"},),
    ),
)


@cache
def guide() -> Guide[State]:
    pile = tuple(claims_of(["pepper", "chili"], range(1, 11)))
    state = State(
        rules=SpicyRules.parse({"challenge_seconds": 0, "last_card_seconds": 0, "hand_size": 4}),
        players=(
            Seat(0, ("chili-2", "wasabi-8", "wasabi-9", "wild-number")),
            Seat(1, ("chili-5", "pepper-4", "pepper-1", "wasabi-3")),
        ),
        pile=pile,
        pile_at_start=len(pile),
        turn=0,
        moment=0,
    )
    ending = gettext_noop("A trophy is worth 10, and two win at once. You are ready!")
    return Guide(state, _LESSONS, ending)
