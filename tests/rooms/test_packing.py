"""A large room's long lists, stored apart from its row."""

from random import Random

import pytest
from msgspec.structs import replace

from games import storage
from games.content import Card, CardSet
from hotseat.rooms.models import RoomLists
from hotseat.rooms.runtime import batches, rows
from hotseat.rooms.runtime.packing import Apart, pack, unpack
from hotseat.rooms.transitions import hosting, lobby, moves
from tests.rooms.client import pick
from tests.rooms.table import Table


def game_of(count, players=4):
    cards = (
        Card(id=f"card-{n}", text=f"Dare {n}. " * 30, heat="cold", reward=9, refusal=4, penalty=2)
        for n in range(count)
    )
    content = ((CardSet("all", tuple(cards)),),)
    return Table("spicify", players).do(lambda room, now: lobby.start(room, content, now))


def move(table, rng):
    seat = rng.choice(table.room.engine.awaited(table.room.play))
    table.act(seat, pick(rng.choice(moves.offers(table.room, seat)), rng))


class Disk:
    def __init__(self, room):
        self.room, self.apart, self.lists, self.writes = room, Apart(), b"", []
        self.write(room)

    def write(self, room):
        self.state, lists, self.apart = pack(room, self.room, self.apart)
        self.room, self.lists = room, self.lists if lists is None else lists
        self.writes.append(len(self.state) + len(lists or b""))


@pytest.mark.parametrize("players", [2, 5])
def test_every_state_of_a_long_game_reads_back_whole(players):
    table, rng = game_of(60, players), Random(players)
    disk = Disk(table.room)
    while table.room.is_running:
        move(table, rng)
        disk.write(table.room)
        whole, apart = unpack(disk.state, disk.lists) if disk.lists else (disk.state, Apart())
        assert rows.decode("spicify", 2, whole) == table.stored()
        if rng.random() < 0.1:
            # As another process, or one that has restarted, would go on.
            table.room = disk.room = rows.decode("spicify", 2, whole)
            disk.apart = apart
    disk.write(table.do(lobby.rematch).room)
    assert b"Dare" not in disk.state + disk.lists


def test_a_move_writes_about_as_much_with_800_cards_as_with_13():
    def bytes_a_move(cards, most_moves):
        table, rng = game_of(cards), Random(1)
        disk = Disk(table.room)
        while table.room.is_running and len(disk.writes) <= most_moves:
            move(table, rng)
            disk.write(table.room)
        return sum(disk.writes[1:]) / len(disk.writes[1:])

    assert bytes_a_move(800, 600) < 2 * bytes_a_move(13, 600)


def test_a_change_that_is_no_move_leaves_no_spent_card_behind():
    table = game_of(60, players=2)
    disk = Disk(table.room)
    disk.write(table.take(table.view["drawer"], "draw").room)
    text = table.room.play.card.text.encode()
    disk.write(table.take(0, "veto").room)
    assert text in disk.lists
    disk.write(replace(table.room, reported_cards=("another",)))
    assert text not in disk.state + disk.lists


@pytest.mark.django_db(transaction=True)
def test_lists_are_written_read_searched_and_purged_with_their_row():
    table = game_of(60)
    room, ended = table.room, table.do(hosting.end).do(lobby.rematch).room
    rows.insert(ended)
    state, lists, apart = pack(room, ended, Apart())
    assert batches.commit([batches.Write(room.code, 9, None, 1.0, state, lists)]) == set()
    assert not RoomLists.objects.exists()

    batches.commit([batches.Write(room.code, 0, None, 1.0, state, lists)])
    assert storage.dump(rows.read(room.code).room) == storage.dump(room)
    assert [found.code for found in rows.mentioning("card-59", ["spicify"])] == [room.code]
    batches.commit([batches.Write(room.code, 1, None, 1.0, *pack(ended, room, apart)[:2])])
    assert not RoomLists.objects.exists()

    batches.commit([batches.Write(room.code, 2, None, 1.0, state, lists[:-9])])
    assert rows.damaged_codes([room.code]) == [room.code]
    assert (rows.purge(2.0), RoomLists.objects.count()) == (1, 0)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("left", [b"", b"[]"])
def test_a_room_whose_lists_are_lost_is_damaged(left):
    room = replace(Table("spicify", 2).room, reported_cards=tuple(map(str, range(2000))))
    rows.insert(room)
    batches.commit([batches.Write(room.code, 0, None, 1.0, pack(room, room, Apart()).state, left)])
    assert rows.damaged_codes([room.code]) == [room.code]
