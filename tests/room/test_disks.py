"""What must be on the disk for a table to outlast a power cut."""

import errno
import os
import sys

import pytest
import trio

from pear_uno.home import home
from pear_uno.table import save_file
from pear_uno.table.commands import SetTimer
from pear_uno.table.saved_game import read_save
from tests.room.world import World


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot sync a folder")
async def test_the_names_of_a_new_save_and_seat_key_are_synced(
    nursery, autojump_clock, monkeypatch
):
    synced = set()
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.add(os.fstat(descriptor).st_ino))
    await World(nursery).seat(1)
    await trio.sleep(1)
    assert {(home() / name).stat().st_ino for name in ("saves", "keys")} <= synced


async def test_a_deck_key_that_a_full_disk_refused_is_stored_later(
    nursery, autojump_clock, monkeypatch
):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    world = World(nursery, bots=1)
    with monkeypatch.context() as disk:
        disk.setattr(save_file, "write_private", full)
        (ann,) = await world.deal(1)
        await trio.sleep(1)
    ann.send(SetTimer(600))
    await trio.sleep(1)
    await world.crash("ann")
    (save,) = home().glob("saves/*.jsonl")
    assert read_save(save).peer.deck_key
