"""What a save promises the room: it says what is stored, and loses nothing on a bad disk."""

import errno
import os
import threading
from contextlib import aclosing
from pathlib import Path

import msgspec
import pytest
import trio

from pear_uno.home import home
from pear_uno.room.identity import open_identity
from pear_uno.swarm.network import Network
from pear_uno.table.log.entries import OptionsSet
from pear_uno.table.log.log import Log
from pear_uno.table.plans import RoomPlan
from pear_uno.table.saves import folder, store
from pear_uno.table.saves.format import FORMAT, PeerState
from pear_uno.table.saves.saved_game import read_save
from tests.posix import needs_posix
from tests.table.past import leave_a_room_open

KEY = b"ann".hex().ljust(64, "0")


def full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


class Table:
    def __init__(self, saved, save, errors):
        self.save, self.errors = save, errors
        self.log = Log(saved.entries, save.write)

    def set_target(self, target):
        self.log.append(OptionsSet(msgspec.structs.replace(self.log.state.options, target=target)))


def target_in(path):
    return read_save(path).state.options.target


@pytest.fixture
async def table():
    saved, errors = read_save(leave_a_room_open("fri")), []
    async with aclosing(await store.reopen(saved, errors.append)) as save:
        yield Table(saved, save, errors)


async def tables(password=""):
    plan = RoomPlan("fri", "ann", Network("local"), password)
    return await store.room_saves(KEY, plan, store.room_id(password))


async def test_a_full_disk_says_so_and_the_save_catches_up_when_there_is_room(table):
    needs_posix("a limit on the size of files")
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (table.save.path.stat().st_size + 10, before[1]))
    try:
        table.set_target(100)
        stored = await table.save.sync()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert not stored and table.errors and target_in(table.save.path) is None
    table.set_target(200)
    assert await table.save.sync() and read_save(table.save.path).state == table.log.state


async def test_what_a_failed_sync_lost_is_written_again(table, monkeypatch):
    size = table.save.path.stat().st_size

    def lose_it(descriptor):
        os.ftruncate(descriptor, size)
        full()

    table.set_target(100)
    with monkeypatch.context() as disk:
        disk.setattr(store, "sync_to_disk", lose_it)
        assert not await table.save.sync()
    assert await table.save.sync() and target_in(table.save.path) == 100


async def test_a_stalled_disk_holds_up_neither_writing_nor_cancelling(table, monkeypatch):
    stalled, released, token = trio.Event(), threading.Event(), trio.lowlevel.current_trio_token()
    monkeypatch.setattr(
        store, "sync_to_disk", lambda _: (token.run_sync_soon(stalled.set), released.wait(30))
    )
    table.set_target(100)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(table.save.sync)
        await stalled.wait()
        table.set_target(200)
        nursery.cancel_scope.cancel()
    assert target_in(table.save.path) == 100
    released.set()
    assert await table.save.sync() and target_in(table.save.path) == 200


async def test_a_deck_key_that_cannot_be_overwritten_is_unlinked(table, monkeypatch):
    table.save.set_peer_state(PeerState(FORMAT, term=1, deck_key=b"k" * 16))
    assert await table.save.sync() and folder.read_peer_state(table.save.path).deck_key
    with monkeypatch.context() as disk:
        disk.setattr(store, "write_private", full)
        table.save.set_peer_state(PeerState(FORMAT, term=2))
        assert not await table.save.sync() and not folder.peer_path(table.save.path).exists()
    assert await table.save.sync() and folder.read_peer_state(table.save.path).term == 2


@pytest.mark.parametrize("has_space", [True, False])
async def test_a_losing_branch_is_kept_even_with_no_space_for_a_copy(table, monkeypatch, has_space):
    if not has_space:
        monkeypatch.setattr(store, "write_private", full)
    winning, kept = table.log.since_last_summary(), []
    table.set_target(100)
    table.save.keep_branch(b"branch 1", kept.append)
    table.log.replace(winning)
    assert await table.save.sync()
    assert (target_in(*kept), target_in(table.save.path)) == (100, None)
    assert list((await tables()).tables.items()) == [
        (table.save.table, table.save.path),
        (b"branch 1", *kept),
    ]


async def test_a_rooms_tables_come_in_the_order_of_their_logs_under_any_file_name():
    old, new = (leave_a_room_open("fri", age=age) for age in (60, 0))
    new = new.rename(new.with_name("our friday.jsonl"))
    os.utime(new, (1e9, 1e9))
    leave_a_room_open("fri", name="bob")
    assert list((await tables()).tables.values()) == [new, old]


async def test_a_password_opens_only_its_own_tables():
    path = leave_a_room_open("fri", "secret")
    assert list((await tables("secret")).tables.values()) == [path]
    for mistyped in "secert", "":
        assert (await tables(mistyped)) == store.RoomSaves({}, [], other_password=True)


async def seat_key():
    async with open_identity("fri", "Ann", pytest.fail) as identity:
        return identity.id


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
async def test_a_key_that_an_editor_has_saved_keeps_its_seat(encoding):
    key = await seat_key()
    (path,) = home().glob("keys/*.json")
    path.write_bytes(f"{path.read_text()}\r\n".encode(encoding))
    assert await seat_key() == key


async def test_a_key_in_a_read_only_folder_keeps_its_seat(monkeypatch):
    key, real_open = await seat_key(), os.open

    def read_only(path, flags, *rest, **named):  # Permissions would not stop root.
        if flags & (os.O_WRONLY | os.O_RDWR) and Path(path).is_relative_to(home()):
            raise OSError(errno.EROFS, "Read-only file system")
        return real_open(path, flags, *rest, **named)

    monkeypatch.setattr(os, "open", read_only)
    assert await seat_key() == key


async def test_a_second_live_copy_is_another_player():
    async with open_identity("fri", "ann", pytest.fail) as first:
        assert await seat_key() != first.id
    assert await seat_key() == first.id
