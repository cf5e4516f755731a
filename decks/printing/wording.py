"""The words on printed cards. They are translated into the deck's language before printing."""

from games.refusals import gettext_noop

Wording = dict[str, str]

WORDING: Wording = {
    "cold": gettext_noop("Cold"),
    "hot": gettext_noop("Hot"),
    "none": gettext_noop("Solo"),
    "either": gettext_noop("Any partner"),
    "opposite": gettext_noop("Opposite sex"),
    "same": gettext_noop("Same sex"),
    "choice": gettext_noop("Your choice"),
    "random": gettext_noop("At random"),
    "other_team": gettext_noop("Other team’s choice"),
    "clothes-0": gettext_noop("Fully dressed"),
    "clothes-1": gettext_noop("Shirt off"),
    "clothes-2": gettext_noop("Underwear"),
    "clothes-3": gettext_noop("Topless"),
    "clothes-4": gettext_noop("Nothing on"),
    "refusal": gettext_noop("Refuse: %(points)s"),
    "forfeit": gettext_noop("Forfeit: %(points)s"),
    "team": gettext_noop("Team %(name)s"),
    "modifier": gettext_noop("Modifier"),
    "sex": gettext_noop("Who may be the partner?"),
    "pick": gettext_noop("Who picks the partner?"),
    "overrides": gettext_noop("This replaces the symbol on the challenge card."),
    "veto": gettext_noop("Anyone may veto any card, at no cost."),
}
