"""The house rules that come with Spicify."""

from games.refusals import gettext_noop
from games.rules import Preset

_ACCENT, _BLINDFOLDED = BONUS_LABELS = (
    gettext_noop("In a silly accent"),
    gettext_noop("Blindfolded"),
)
_GENTLE = {
    "free_refusal": True,
    "max_clothes": 0,
    "leave_out_topics": ["undressing"],
    "ignore_sex": True,
}
_BONUSES = [
    {"label": _ACCENT, "points": 1, "involves": ["performing"]},
    {"label": _BLINDFOLDED, "points": 2, "involves": ["blindfold"]},
]
_EVERYTHING = {"modifiers": True, "clothing_adjustment": True, "bonuses": _BONUSES}
PRESETS = {
    "gentle": Preset(gettext_noop("Gentle"), _GENTLE),
    "everything-on": Preset(gettext_noop("Everything on"), _EVERYTHING),
}
