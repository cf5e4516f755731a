"""The checks before a game, and its first state."""

from random import Random

from games.content import Card
from games.engine import Setup, Teams
from games.refusals import Phrase, Refusal
from games.spicify import flow, piles, teams
from games.spicify.rules import SpicifyRules
from games.spicify.state import Member, State, Team


def start(setup: Setup[SpicifyRules], seed: int, now: float) -> State:
    _check_player_count(len(setup.players))
    sides = _checked_teams(setup)
    starter = _checked_starter(setup, sides)
    is_rising = setup.rules.pile_order == "rising"
    cards, dealt = piles.deal(_checked_copies(setup), Random(seed), is_rising=is_rising)
    state = State(
        rules=setup.rules,
        seed=seed,
        moment=setup.first_moment - 1,
        members=_members(setup, sides),
        teams=_teams_led_by(starter, sides),
        cards=cards,
        piles=dealt,
        uses_clothes=any(card.clothes for card in cards),
    )
    return flow.begin_turn(state, state.member(starter).team, now)


def _members(setup: Setup[SpicifyRules], sides: Teams) -> tuple[Member, ...]:
    return tuple(
        Member(player.seat, int(player.seat in sides[1]), player.sex, player.prize, player.limits)
        for player in sorted(setup.players, key=lambda player: player.seat)
    )


def _teams_led_by(starter: int, sides: Teams) -> tuple[Team, ...]:
    """The teams alternate round the circle, so the starter's neighbour draws second."""
    first, second = sides
    if starter in first:
        place = first.index(starter)
        return Team(first, place), Team(second, min(place, len(second)))
    place = second.index(starter)
    return Team(first, min(place + 1, len(first))), Team(second, place)


def _check_player_count(count: int) -> None:
    if count == 3:
        raise Refusal(
            "three_players",
            "Three cannot play: one would be a team alone, with no teammate to turn to. "
            "Play as a couple, or find a fourth.",
        )
    if count < 2:
        raise Refusal("too_few_players", "Spicify needs a couple, or at least four players.")
    if count > teams.MAX_PLAYERS:
        raise Refusal(
            "too_many_players", "Spicify seats at most %(most)s players.", most=teams.MAX_PLAYERS
        )


def _checked_teams(setup: Setup[SpicifyRules]) -> Teams:
    sides = teams.propose(setup.players) if setup.teams is None else setup.teams
    placed = sorted(seat for side in sides for seat in side)
    if len(sides) != 2 or placed != sorted(player.seat for player in setup.players):
        raise Refusal("invalid_teams", "Make two teams, with every player in exactly one.")
    if abs(len(sides[0]) - len(sides[1])) > 1:
        raise Refusal("uneven_teams", "The teams’ sizes may differ by one player at most.")
    return tuple(map(tuple, sides))


def _checked_starter(setup: Setup[SpicifyRules], sides: Teams) -> int:
    starter = sides[0][0] if setup.starter is None else setup.starter
    if not any(starter in side for side in sides):
        raise Refusal("invalid_starter", "The starter must be one of the players.")
    return starter


def _checked_copies(setup: Setup[SpicifyRules]) -> list[list[Card]]:
    """Each team's own cards, or the one copy that a couple shares."""
    copies = [[card for each in sets for card in each.cards] for sets in setup.content]
    if len(copies) > 2:
        raise Refusal("invalid_sets", "Give one list of sets for each team, or one for both.")
    if not any(copies):
        raise Refusal("no_cards", "The chosen sets have no cards.")
    is_couple = len(setup.players) == 2
    if is_couple and copies[0] != copies[-1]:
        raise Refusal("invalid_sets", "A couple shares its cards: choose one list of sets.")
    first, second = (list(filter(setup.rules.keeps, cards)) for cards in (copies[0], copies[-1]))
    if not (first or second):
        raise Refusal(
            "no_cards",
            "The house rules leave out every card of the chosen sets, "
            "for its topics or because nobody has reviewed them.",
        )
    if is_couple:
        return [first]
    if not setup.rules.allow_uneven:
        _check_fairness(first, second, are_whole=(first, second) == (copies[0], copies[-1]))
    return [first, second]


def _check_fairness(first: list[Card], second: list[Card], *, are_whole: bool) -> None:
    totals = [sum(card.reward for card in cards) for cards in (first, second)]
    if totals[0] == totals[1] and len(first) == len(second):
        return
    uneven = Phrase(
        "The sets are not even: one team can win %(first_total)s points "
        "(cards: %(first_count)s) and the other %(second_total)s (cards: %(second_count)s). "
        "Change the sets, or allow uneven sets in the house rules.",
        first_total=totals[0],
        first_count=len(first),
        second_total=totals[1],
        second_count=len(second),
    )
    if are_whole:
        raise Refusal("uneven_sets", uneven.template, **uneven.values)
    raise Refusal("uneven_sets", "The house rules leave some cards out. %(reason)s", reason=uneven)
