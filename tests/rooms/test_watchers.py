"""Watchers who have closed their page."""

import pytest

from games.refusals import Refusal
from hotseat.rooms.transitions import leaving, seating
from tests.rooms.table import Table, arrival


def watch(table, name):
    return table.do(lambda room, now: seating.watch(room, arrival(name)))


def watchers(table):
    return [member.name for member in table.room.members if member.seat is None]


def test_a_watchers_place_waits_half_an_hour_and_a_seat_for_ever():
    table = watch(watch(Table(), "Gone"), "Here").connect("Here").drop("Gone").drop("Bo")
    assert watchers(table.wait(leaving.WATCHER_SECONDS - 1)) == ["Gone", "Here"]
    assert watchers(table.wait(2)) == ["Here"]
    assert table.room.at_seat(1).name == "Bo"


def test_in_a_full_room_the_longest_gone_gives_way(monkeypatch):
    monkeypatch.setattr(seating, "MAX_WATCHERS", 2)
    table = watch(watch(Table(), "Early"), "Late")
    with pytest.raises(Refusal, match="all the watchers"):
        watch(table, "New")
    table.drop("Late").wait(1).drop("Early")
    assert watchers(watch(table, "New")) == ["Early", "New"]
