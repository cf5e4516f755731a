"""Games of Spicy between bots, at a bounded cost."""

from random import Random
from statistics import fmean

from decks.rehearsal.comparison import Course, lead_changes
from games.engine import Player, Setup
from games.spicy.engine import SpicyEngine
from games.spicy.rules import SpicyRules

ENGINE = SpicyEngine()
MAX_GAMES, MIN_GAMES = 200, 10
MOVE_BUDGET = 40_000
SECONDS_TO_PLAY, SECONDS_TO_REVEAL, SECONDS_TO_LET_STAND = 6, 8, 3
ASSUMPTIONS = (
    "Bots play every seat, and the first begins. They do not change their play for your rules.",
    f"A play or a pass takes {SECONDS_TO_PLAY} seconds, and a challenge {SECONDS_TO_REVEAL}. The"
    f" wait after a play adds up to {SECONDS_TO_LET_STAND}. These times are guesses.",
    "The lead is looked at after each challenge, trophy and raid.",
)


def setup_for(rules: SpicyRules, players: int) -> Setup[SpicyRules]:
    # Without a hold, no bot would be asked whether it challenges.
    held = rules.model_copy(update={"challenge_seconds": 1})
    return Setup(players=tuple(map(Player, range(players))), rules=held, starter=0)


def check(rules: SpicyRules, players: int) -> None:
    """Raise the refusal that a real room would get at the start."""
    ENGINE.start(setup_for(rules, players), 0, 0)


def simulate(rules: SpicyRules, players: int, strength: str, games: int = MAX_GAMES) -> Course:
    """The seeds are fixed, so a change in the figures comes from a change in the rules."""
    course, setup, moves = Course(), setup_for(rules, players), 0
    play = SECONDS_TO_PLAY + min(rules.challenge_seconds, SECONDS_TO_LET_STAND)
    seconds = {"play": play, "copy": play, "pass": SECONDS_TO_PLAY, "challenge": SECONDS_TO_REVEAL}
    for seed in range(games):
        if moves > MOVE_BUDGET and seed >= MIN_GAMES:
            break
        moves += _play(setup, strength, seed, seconds, course)
    return course


def _play(
    setup: Setup[SpicyRules], strength: str, seed: int, seconds: dict[str, float], course: Course
) -> int:
    state, random = ENGINE.start(setup, seed, 0), Random(f"bots {seed}")
    moves, seen, elapsed, standings = 0, 0, 0.0, []
    while (result := ENGINE.result(state)) is None:
        seat = random.choice(ENGINE.awaited(state))
        view, offers = ENGINE.view(state, seat), ENGINE.offers(state, seat)
        action = ENGINE.bots[strength](seat, view, offers, random)
        assert action is not None
        state, moves = ENGINE.apply(state, seat, action, 0), moves + 1
        for event in (event for event in state.log if event["n"] > seen):
            elapsed += seconds.get(event["type"], 0)
            course.tests += event["type"] == "challenge"
            course.held.update(award["label"] for award in event.get("rules", ()))
            if event["type"] in ("challenge", "trophy", "raid"):
                standings.append(list(ENGINE.scores(state).values()))
        seen = state.log[-1]["n"]
    first, *others = (score["points"] for score in result["scores"])
    course.minutes.append(elapsed / 60)
    course.lead_changes.append(lead_changes(standings))
    course.starter_leads.append(first - fmean(others))
    course.starter_wins += result["winners"] == [0]
    return moves
