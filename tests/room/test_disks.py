"""What must be on the disk for a table to outlast a power cut."""

import errno
import os
import sys

import pytest
import trio

from pear_uno.home import home
from pear_uno.room.reasons import BranchKept
from pear_uno.table.commands import CarryOn, SetTimer
from pear_uno.table.saves import file as save_file
from pear_uno.table.saves.saved_game import read_save
from pear_uno.table.updates import Notice
from tests.room.world import World, finish, host_of


def full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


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


async def test_a_result_that_full_disks_refused_is_stored_with_no_further_move(
    nursery, autojump_clock, monkeypatch
):
    world = World(nursery)
    ann, bob = await world.deal(2)
    with monkeypatch.context() as disk:
        disk.setattr(save_file.SaveFile, "_write_whole", full)
        await finish(ann, bob)
    shown = ann.scene.state.totals
    await trio.sleep(2)
    await world.crash("ann")
    await world.crash("bob")
    ann, _ = world.enter("ann"), world.enter("bob")
    await ann.until(lambda t: t.scene.in_charge)
    assert ann.scene.state.totals == shown and ann.scene.state.sheet


async def test_a_branch_that_could_not_be_copied_is_not_said_to_be_kept(
    nursery, autojump_clock, monkeypatch
):
    world = World(nursery)
    ann, bob, cat = await world.deal(3)
    world.net.partition({"ann"}, {"bob", "cat"})
    await ann.until(lambda t: t.status.missing)
    ann.send(CarryOn())
    await finish(ann)
    await finish(bob, cat)
    monkeypatch.setattr(save_file, "write_private", full)
    world.net.heal()
    await ann.until(lambda t: host_of(t) == "bob")
    warnings = [notice.reason for notice in ann.all(Notice) if notice.warning]
    assert warnings and not any(isinstance(reason, BranchKept) for reason in warnings)
