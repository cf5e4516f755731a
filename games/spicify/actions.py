"""An untrusted action, checked against what its seat is offered, then played."""

from collections.abc import Callable

import msgspec
from msgspec import UNSET, Struct, UnsetType

from games.content import Heat
from games.engine import Json, Offer
from games.refusals import Malformed, Refusal
from games.spicify import limits, turns
from games.spicify.offers import offers
from games.spicify.state import State


class Action(Struct, tag_field="type", forbid_unknown_fields=True):
    at: int


class Draw(Action, tag="draw"):
    heat: Heat


class Accept(Action, tag="accept"):
    garments: int | UnsetType = UNSET
    bonuses: tuple[str, ...] = ()


class Pick(Action, tag="pick"):
    partner: int


class Join(Action, tag="join"):
    garments: int | UnsetType = UNSET


class Plain(Struct, forbid_unknown_fields=True):
    type: str
    at: int


MOVES: dict[str, tuple[type[Action | Plain], Callable[..., State]]] = {
    "draw": (Draw, turns.draw),
    "accept": (Accept, turns.accept),
    "refuse": (Plain, turns.refuse),
    "penalty": (Plain, turns.penalty),
    "pick": (Pick, turns.pick),
    "join": (Join, turns.join),
    "decline": (Plain, turns.decline),
    "give_up": (Plain, turns.give_up),
    "done": (Plain, turns.done),
    "veto": (Plain, turns.veto),
}


def apply(state: State, seat: int, action: Json, now: float) -> State:
    kind, at, values = _parse(action)
    _check_choices(_offer_answered(state, seat, kind, at), values)
    if _outruns_a_veto(state, seat, kind):
        return turns.veto(state, now)
    _, move = MOVES[kind]
    return limits.watch(move(state, now, **values), now)


def _outruns_a_veto(state: State, seat: int, kind: str) -> bool:
    """A quick answer must not start or score what somebody's limit is about to stop.

    A veto has no name, so it gives nothing away while anybody else is here to have made it.
    """
    if not (state.is_couple or kind in ("join", "done")):
        return False
    here = {m.seat for m in state.members if not m.has_left}.difference(state.absent)
    return bool(here - {seat}) and "veto" in limits.objections(state).values()


def _parse(action: object) -> tuple[str, int, Json]:
    kind = action.get("type") if isinstance(action, dict) else None
    if not isinstance(kind, str) or kind not in MOVES:
        raise Malformed("malformed", "This game has no such action.")
    try:
        parsed = msgspec.convert(action, MOVES[kind][0])
    except (msgspec.ValidationError, UnicodeError):
        raise Malformed("malformed", "That action has a missing or faulty field.") from None
    fields = msgspec.structs.asdict(parsed).items()
    values = {name: value for name, value in fields if name not in ("type", "at")}
    return kind, parsed.at, {name: value for name, value in values.items() if value is not UNSET}


def _offer_answered(state: State, seat: int, kind: str, at: int) -> Offer:
    current = state.turn.drawn_at if kind == "veto" and state.turn else state.moment
    if at != current:
        raise Refusal("stale", "The game has moved on.")
    for offer in offers(state, seat):
        if offer["type"] == kind:
            return offer
    raise Refusal("not_allowed", "You cannot do that now.")


def _check_choices(offer: Offer, values: Json) -> None:
    choices = offer["choices"]
    if not choices.keys() <= values.keys():
        raise Malformed("malformed", "That action has a missing or faulty field.")
    ticked = values.get("bonuses", ())
    offered = offer.get("optional", {}).get("bonuses", ())
    chosen = (value in choices.get(name, ()) for name, value in values.items() if name != "bonuses")
    if not all(chosen) or len(set(ticked).intersection(offered)) < len(ticked):
        raise Refusal("not_offered", "That is not one of your choices.")
