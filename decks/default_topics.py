"""The topics that a new site starts with. Admins keep the list from then on."""

from games.refusals import gettext_noop

_NAMES = (
    gettext_noop("Alcohol"),
    gettext_noop("Blindfold"),
    gettext_noop("Dancing"),
    gettext_noop("Fantasies"),
    gettext_noop("Food"),
    gettext_noop("Kissing"),
    gettext_noop("Massage"),
    gettext_noop("Performing"),
    gettext_noop("Roleplay"),
    gettext_noop("Romance"),
    gettext_noop("Secrets"),
    gettext_noop("Tickling"),
    gettext_noop("Touch"),
    gettext_noop("Undressing"),
)
DEFAULT_TOPICS = {name.lower(): name for name in _NAMES}
