"""What the history tells: a finished game's steps, its awards, and each player's habits."""

from collections import Counter
from collections.abc import Iterator, Set

from games.engine import Json
from games.spicy.cards import without
from games.spicy.history import CARD_OF, TRAIT_OF, cards_in, records
from games.spicy.state import State

_KINDS = {"p": "play", "c": "copy", "s": "pass", "x": "challenge", "r": "raid", "t": "trophy"}
PLAYS_TO_BE_NEVER_DOUBTED = 2


def _cards(letters: str, known: bool) -> list[str | None]:
    return [card if known else None for card in cards_in(letters)]


def _events(state: State, viewer: int | None = None, shown: Set[int] = frozenset()) -> list[Json]:
    """The game as the log told it. A play has its `card` only if this viewer may know it."""
    seats = [player.seat for player in state.players]
    events: list[Json] = [{"type": "deal", "seat": None}]
    top: Json = {}
    top_card, stack = "", 0
    for kind, place, rest in records(state.history):
        seat = seats[place]
        if kind == "d":
            drawn = _cards(rest, seat == viewer)
            events[-1].setdefault("draws", []).append((seat, drawn))
            continue
        if kind == "x" and not top:
            # A position that was set up by hand has a top card that nobody played.
            continue
        event: Json = {"type": _KINDS[kind], "seat": seat}
        if kind in "pc":
            top, top_card, stack = event, CARD_OF[rest[1]], stack + len(rest) - 1
            event |= {"claim": CARD_OF[rest[0]], "extras": len(rest) - 2, "challenged": False}
            event["card"] = top_card if seat == viewer or seat in shown else None
            event["laid"] = _cards(rest[1:], seat == viewer)
        elif kind == "x":
            top |= {"card": top_card, "challenged": True}
            event |= {"owner": top["seat"], "claim": top["claim"], "card": top_card}
            event |= {"trait": TRAIT_OF[rest[0]], "winner": seats[int(rest[1])]}
        if kind in "xr":
            event["cards"], stack = stack, 0
        event["stack"] = stack
        events.append(event)
    return events


def story(state: State, viewer: int | None, shown: Set[int]) -> Json:
    steps = _events(state, viewer, shown) if state.history else []
    hands: dict[int, tuple[str, ...]] = {player.seat: () for player in state.players}
    won: Counter[int] = Counter()
    trophies: Counter[int] = Counter()
    for step in steps:
        if "laid" in step:
            hands[step["seat"]] = without(hands[step["seat"]], step.pop("laid"))
        for seat, drawn in step.pop("draws", ()):
            hands[seat] += tuple(drawn)
        won[step["winner" if "winner" in step else "seat"]] += step.get("cards", 0)
        trophies[step["seat"]] += step["type"] == "trophy"
        step["hand"] = [] if viewer is None else list(hands.get(viewer, ()))
        step["players"] = [
            {"seat": seat, "cards": len(hand), "won": won[seat], "trophies": trophies[seat]}
            for seat, hand in hands.items()
        ]
    return {"steps": steps}


def awards(state: State) -> list[Json]:
    """Each goes to the seats with the highest `count`, and is left out if nobody earned it."""
    events = _events(state)
    challenges = [event for event in events if event["type"] == "challenge"]
    right = [event for event in challenges if event["winner"] == event["seat"]]
    doubted = {event["owner"] for event in challenges}
    plays = Counter(event["seat"] for event in events if "challenged" in event)
    contests = {
        "boldest_call": [(event["seat"], event["cards"]) for event in right],
        "biggest_stack": [(e.get("winner", e["seat"]), e["cards"]) for e in events if "cards" in e],
        "most_caught": [*Counter(event["owner"] for event in right).items()],
        "never_doubted": [
            (seat, count)
            for seat, count in plays.items()
            if seat not in doubted and count >= PLAYS_TO_BE_NEVER_DOUBTED
        ],
    }
    return list(_best_of(contests))


def _best_of(contests: dict[str, list[tuple[int, int]]]) -> Iterator[Json]:
    for name, entries in contests.items():
        if best := max((count for _, count in entries), default=0):
            seats = sorted({seat for seat, count in entries if count == best})
            yield {"id": name, "seats": seats, "count": best}


def habits(state: State) -> dict[int, Json]:
    """What anybody at the table could have noted about each player."""
    noted: dict[int, Json] = {
        player.seat: {"chances": 0, "doubts": Counter(), "flaws": Counter(), "doubted_by": None}
        for player in state.players
    }
    for event in _events(state):
        if "challenged" in event:
            for seat, habit in noted.items():
                habit["chances"] += seat != event["seat"]
        elif event["type"] == "challenge":
            owner = noted[event["owner"]]
            noted[event["seat"]]["doubts"][event["trait"]] += 1
            owner["doubted_by"] = event["seat"]
            for trait in ("number", "spice"):
                is_true = state.rulebook.is_true(event["card"], event["claim"], trait)
                owner["flaws"][trait] += not is_true
    return noted
