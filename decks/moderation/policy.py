"""What cards may say. Its rules are also the reasons for a rejection, a report or a takedown."""

from decks.validation import Invalid
from games.refusals import gettext_noop

SUMMARY = gettext_noop(
    "Cards are for consenting adults. These have no place on a card: minors, pressure, onlookers, "
    "recordings, real people’s names, risk of harm and compulsory drinks."
)
LIBRARY_NOTE = gettext_noop(
    "Cards in the starter deck are playful and flirtatious, never sexually explicit, and a cold "
    "one asks for a shirt at most."
)
OTHER = "other"
REASONS = {
    "minors": gettext_noop("Involves minors"),
    "coercion": gettext_noop("Pressures or forces someone"),
    "bystanders": gettext_noop("Involves people who are not playing"),
    "recording": gettext_noop("Asks for photos or recordings"),
    "real_people": gettext_noop("Names a real person"),
    "danger": gettext_noop("Could hurt someone"),
    "drinking": gettext_noop("Makes someone drink"),
    "explicit": gettext_noop("Too explicit for its deck"),
    "duplicate": gettext_noop("Repeats another card"),
    OTHER: gettext_noop("Does not suit the game"),
}
MAX_NOTE_LENGTH = 500


def check_reason(reason: str) -> None:
    if reason not in REASONS:
        raise Invalid({"reason": f"Choose one of: {', '.join(REASONS)}."})


def in_words(reason: str, note: str) -> str:
    return ": ".join(filter(None, (REASONS.get(reason), note)))
