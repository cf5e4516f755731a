"""What people see. A card's words are only ever in the private part."""

from games.content import Card
from games.engine import Json
from games.spicify import limits, scoring, sheet
from games.spicify.offers import bonuses_for_card
from games.spicify.state import State


def public_view(state: State) -> Json:
    return {
        "phase": state.phase,
        "couple": state.is_couple,
        "uses_clothes": state.uses_clothes,
        "drawer": None if state.phase == "over" else state.drawer,
        "teams": [_team(state, 0), _team(state, 1)],
        "turns_played": state.turns_played,
        "turns_left": state.turns_left,
        "turns_until_hot": state.turns_until_hot,
        "log": list(state.log),
        **({"translations": state.rules.translations} if state.rules.translations else {}),
        **(_turn(state) if state.turn else _empty_table()),
    }


def _team(state: State, index: int) -> Json:
    team, piles = state.teams[index], state.piles_of(index)
    return {
        "seats": list(team.seats),
        "score": team.score,
        "piles": {"cold": len(piles.cold), "hot": len(piles.hot)},
    }


def _turn(state: State) -> Json:
    turn = state.table
    return {
        "partner": turn.partner,
        "modifiers": turn.modifiers and {"sex": turn.modifiers.sex, "pick": turn.modifiers.pick},
        "declined": list(turn.declined),
        "unanswered": list(turn.unanswered),
        "forfeit": turn.is_forfeit,
        "terms": sheet.show_terms(scoring.stake(state)),
        "bonuses": [{"label": b.label, "points": b.points} for b in bonuses_for_card(state)],
        "rules_in_force": rules_in_force(state),
    }


def rules_in_force(state: State) -> list[str]:
    figures, names = state.table.figures, state.rules.rule_names
    return [names[index] for index in figures.holding] if figures else []


def _empty_table() -> Json:
    return {
        "partner": None,
        "modifiers": None,
        "declined": [],
        "unanswered": [],
        "forfeit": False,
        "terms": [],
        "bonuses": [],
        "rules_in_force": [],
    }


def private_view(state: State, seat: int | None) -> Json:
    member = state.find(seat) if state.turn else None
    is_covered = member is not None and not limits.suits(state.written_card, member.limits)
    return card_view(state, is_covered=is_covered)


def card_view(state: State, *, is_covered: bool) -> Json:
    if state.turn is None:
        return {"card": None, "covered": False}
    card, written = state.card, state.written_card
    face = _face(card)
    if to := state.turn.figures:
        # Cheaper than `played_card`, and this runs for every seat on every move.
        face["reward"], face["refusal"], face["penalty"] = to.reward, to.refusal, to.penalty
        face["seconds"] = to.seconds
    if written.clothes != card.clothes:
        face["written_clothes"] = written.clothes
    if is_covered:
        face |= {"text": "", "penalty_text": "", "topics": []}
    elif card.translations and (shown := card.shown_translations):
        face["translations"] = shown
    return {"card": face, "covered": is_covered}


def _face(card: Card) -> Json:
    return {
        "text": card.text,
        "penalty_text": card.penalty_text,
        "heat": card.heat,
        "reward": card.reward,
        "refusal": card.refusal,
        "penalty": card.penalty,
        "partner": card.partner,
        "pick": card.pick,
        "clothes": card.clothes,
        "topics": list(card.topics),
        "seconds": card.seconds,
        **({"own": True} if card.is_own else {}),
        **({"language": card.language} if card.language else {}),
    }
