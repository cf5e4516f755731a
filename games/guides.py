"""Plays a game's guide through its engine, so that a page can show it with no room."""

from typing import Any

from django.utils.translation import gettext

from games.engine import AnyEngine, Json

LEARNER, TUTOR = 0, 1


def script(engine: AnyEngine) -> Json | None:
    """Each lesson's words, its move, and the learner's view before it and after each move."""
    guide = engine.guide()
    if guide is None:
        return None
    state, lessons = guide.start, []
    for lesson in guide.lessons:
        before, after = _frame(engine, state, lesson.move["type"]), []
        for seat, move in ((LEARNER, lesson.move), *((TUTOR, reply) for reply in lesson.replies)):
            [offer] = [each for each in engine.offers(state, seat) if each["type"] == move["type"]]
            state = engine.apply(state, seat, move | {"at": offer["at"]}, 0)
            after.append(_frame(engine, state))
        lessons.append(
            {"text": gettext(lesson.text), "move": lesson.move, "before": before, "after": after}
        )
    return {"lessons": lessons, "ending": gettext(guide.ending)}


def _frame(engine: AnyEngine, state: Any, offered: str = "") -> Json:
    return {
        "view": engine.view(state, LEARNER),
        "actions": [offer for offer in engine.offers(state, LEARNER) if offer["type"] == offered],
        "awaited": engine.awaited(state),
    }
