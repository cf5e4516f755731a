"""What a turn is worth, term by term. The terms always add up to the points."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec.structs import replace

from games.content import Card
from games.spicify.rules import Bonus, SpicifyRules
from games.spicify.state import Ending, Figures, Line, State, Steps, Term


def total(terms: Iterable[Term]) -> int:
    return sum([term.points for term in terms])


def reward_terms(
    rules: SpicifyRules,
    reward: int,
    garments: Mapping[int, int],
    bonuses: Iterable[Bonus],
    figures: Figures | None = None,
) -> tuple[Term, ...]:
    terms = [
        Term("reward", reward),
        *(_rule_terms(rules, figures.reward_steps, 1) if figures else ()),
        *_clothing_terms(rules, garments),
        *(Term("bonus", bonus.points, label=bonus.label) for bonus in bonuses),
    ]
    if (amount := total(terms)) < 0:
        terms.append(Term("floor", -amount))
    return tuple(terms)


def cost_terms(
    rules: SpicifyRules, card: Card, kind: Literal["refusal", "penalty"], figures: Figures | None
) -> tuple[Term, ...]:
    steps = getattr(figures, f"{kind}_steps") if figures else ()
    return (Term(kind, -getattr(card, kind)), *_rule_terms(rules, steps, -1))


def _rule_terms(rules: SpicifyRules, steps: Steps, sign: int) -> list[Term]:
    names = rules.rule_names
    return [Term("rule", sign * change, None, 0, names[index]) for index, change in steps]


def _cost(state: State, kind: Literal["refusal", "penalty"]) -> tuple[Term, ...]:
    return cost_terms(state.rules, state.card, kind, state.table.figures)


def _clothing_terms(rules: SpicifyRules, garments: Mapping[int, int]) -> list[Term]:
    terms = [
        Term("garments", count * _rate(rules, count), seat=seat, count=count)
        for seat, count in garments.items()
        if count
    ]
    amount = total(terms)
    held = max(-rules.max_adjustment, min(rules.max_adjustment, amount))
    return terms if held == amount else [*terms, Term("cap", held - amount)]


def _rate(rules: SpicifyRules, garments: int) -> int:
    return rules.points_per_garment_off if garments > 0 else rules.points_per_garment_on


def stake(state: State) -> tuple[Term, ...]:
    """What `done` would score, given what has been said so far."""
    turn = state.table
    if turn.is_forfeit:
        return _cost(state, "penalty")
    garments = {state.drawer: turn.drawer_garments}
    if turn.partner is not None:
        garments[turn.partner] = turn.partner_garments
    return reward_terms(
        state.rules, state.card.reward, garments, state.ticked_bonuses, turn.figures
    )


def before_floor(state: State, seat: int, garments: int) -> int:
    """The stake if this participant stated these garments. Further bonuses simply add to it."""
    turn = state.table
    stated = {state.drawer: turn.drawer_garments, seat: garments}
    reward = (turn.figures or state.written_card).reward
    terms = reward_terms(state.rules, reward, stated, state.ticked_bonuses)
    return total(term for term in terms if term.kind != "floor")


def line_for(state: State, ending: Ending) -> Line:
    turn = state.table
    terms, seats = _settlement(state, ending)
    teams = {state.member(seat).team for seat in seats if seat is not None}
    amount = total(terms)
    points = (amount if 0 in teams else 0, amount if 1 in teams else 0)
    # Beside a veto, the partner's name would be a hint as to who gave it.
    partner = turn.partner if ending in ("done", "declined") else None
    return Line(ending, state.drawer, points, turn.position, state.card.heat, partner, terms)


def _settlement(state: State, ending: Ending) -> tuple[tuple[Term, ...], tuple[int | None, ...]]:
    """The terms, and the seats whose teams get them."""
    if ending in ("done", "forfeit"):
        return stake(state), (state.drawer, state.table.partner)
    if ending == "refused":
        return _cost(state, "refusal"), (state.drawer,)
    if ending == "declined":
        return _cost(state, "penalty"), (state.table.partner,)
    return (), ()


def write(state: State, line: Line) -> State:
    teams = tuple(
        replace(team, score=team.score + points)
        for team, points in zip(state.teams, line.points, strict=True)
    )
    return replace(state, teams=teams, sheet=(*state.sheet, line))
