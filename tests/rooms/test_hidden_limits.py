"""A limit that its owner cannot see is only ever tightened, until they start afresh."""

import pytest

from games.content import Limits
from games.refusals import Refusal
from hotseat.challenges import limits
from hotseat.rooms.state import with_member
from tests.rooms.table import Table

FIRST = {"max_heat": "cold", "max_clothes": 1, "avoid_topics": ("touch",), "avoid_seats": (2,)}
SECOND = {"max_heat": "hot", "max_clothes": 3, "avoid_topics": ("food",), "avoid_seats": (3,)}
HIDINGS = {
    "new device": (1, {"hidden_limits": Limits.__struct_fields__}),
    "guest on a phone": (1, {"carrier": 0}),
    "owner of a shared phone": (0, {"carrier": 1}),
}


def choose(table, **changes):
    return table.do(lambda room, now: limits.set_limits(room, room.at_seat(1), changes, now))


def limited(seat=1, hiding=None):
    table = choose(Table("spicify", 4).start(), **FIRST)
    return table.do(lambda room, now: with_member(room, room.at_seat(seat), **hiding or {}))


def in_force(table):
    assert table.room.at_seat(1).limits == table.room.play.member(1).limits
    return table.room.at_seat(1).limits


@pytest.mark.parametrize("how", HIDINGS)
def test_a_new_choice_only_tightens_hidden_ones_and_shows_none(how):
    table = choose(limited(*HIDINGS[how]), **SECOND)
    assert in_force(table) == Limits("cold", 1, ("touch", "food"), (2, 3))
    assert set(limits.visible_limits(table.room, table.room.at_seat(1)).values()) == {None}
    assert in_force(choose(table, max_clothes=0)).max_clothes == 0


@pytest.mark.parametrize("how", HIDINGS)
def test_starting_afresh_clears_them_all_first(how):
    table = choose(limited(*HIDINGS[how]), afresh=True, max_clothes=3)
    assert (in_force(table), table.room.at_seat(1).avoids) == (Limits(max_clothes=3), ())
    shown = limits.visible_limits(table.room, table.room.at_seat(1))["max_clothes"]
    assert shown == (3 if how == "new device" else None)


def test_limits_that_are_in_view_are_replaced():
    assert in_force(choose(limited(), afresh=False, **SECOND)) == Limits(**SECOND)


def test_hidden_limits_cannot_grow_without_end():
    table = choose(limited(*HIDINGS["new device"]), avoid_topics=tuple(map(str, range(199))))
    with pytest.raises(Refusal, match="afresh"):
        choose(table, avoid_topics=("one more",))
