"""What each seat may see and do."""

from games.engine import Json, Offer
from games.spicy.referee import traits_of
from games.spicy.scoring import points
from games.spicy.state import Seat, State, Top


def public_view(state: State) -> Json:
    top, rules = state.top, state.rules
    return {
        "phase": state.phase,
        "turn": state.turn,
        "stack": state.stack,
        "until_end": len(state.pile),
        "until_end_at_start": state.pile_at_start,
        "top": {"seat": top.seat, "claim": top.claim} if top else None,
        "top_is": _nature_of(top) if top else None,
        "raider": state.raider,
        "players": [_player_view(state, player) for player in state.players],
        "shown": list(state.shown),
        "log": list(state.log),
        "variants": list(state.variants),
        "deck": {"copies": rules.copies, "wilds": rules.wilds, "reversed": rules.reversed_wilds},
        **({"translations": rules.translations} if rules.translations else {}),
    }


def private_view(state: State, seat: int | None) -> Json:
    player = _seated(state, seat)
    if player is None:
        return {"hand": [], "played": []}
    return {"hand": list(player.hand), "played": list(player.played)}


def offers(state: State, seat: int | None) -> list[Offer]:
    player = _seated(state, seat)
    if player is None:
        return []
    found = _turn_offers(state, player) if state.phase == "turn" and state.turn == seat else []
    top = state.open_top
    if top is None or top.seat == seat:
        return found
    found.append({"type": "challenge", "at": top.at, "choices": {"trait": traits_of(top)}})
    if seat in state.waiting:
        found.append({"type": "allow", "at": top.at, "choices": {}})
    if state.copyable_top:
        found.append(_laying_offer("copy", state, player, (top.claim,)))
    return found


def _seated(state: State, seat: int | None) -> Seat | None:
    for player in state.players:
        if player.seat == seat:
            return player
    return None


def _nature_of(top: Top) -> str:
    if top.is_safe:
        return "safe"
    return "copy" if top.is_copy else "play"


def _player_view(state: State, player: Seat) -> Json:
    return {
        "seat": player.seat,
        "cards": len(player.hand),
        "won": player.won,
        "trophies": player.trophies,
        "points": points(state, player),
        "truths": player.truths,
        "lies": player.lies,
    }


def _turn_offers(state: State, player: Seat) -> list[Offer]:
    play = _laying_offer("play", state, player, state.legal_claims)
    play["choices"]["claim"] = list(state.legal_claims)
    return [play, {"type": "pass", "at": state.moment, "choices": {}}]


def _laying_offer(kind: str, state: State, player: Seat, claims: tuple[str, ...]) -> Offer:
    cards = [*dict.fromkeys(player.hand)]
    offer: Offer = {"type": kind, "at": state.moment, "choices": {"card": cards}}
    optional = _optional_fields(state, len(player.hand) - 1, claims)
    return offer | {"optional": optional} if optional else offer


def _optional_fields(state: State, spare_cards: int, claims: tuple[str, ...]) -> Json:
    if not spare_cards:
        return {"announce": [True, False]} if state.rules.announce_last_card else {}
    max_extras = state.rulebook.max_extras
    lucky = [claim for claim in claims if max_extras(claim)]
    if not lucky:
        return {}
    return {"extras": {"claims": lucky, "max": min(spare_cards, max_extras(lucky[0]))}}
