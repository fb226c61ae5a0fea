"""Play never stops for a bad disk, and nothing is said to be stored that is not."""

import errno
import os
import sys
from pathlib import Path

import pytest
import trio

from pear_uno.home import home
from pear_uno.room.reasons import BranchKept, ResultNotStored
from pear_uno.table.commands import CarryOn
from pear_uno.table.saves import folder, store
from pear_uno.table.saves.saved_game import read_save
from tests.room.world import finish, host_of, notices, quick_world, saves_of
from tests.table.past import scored_states


@pytest.fixture
def full(monkeypatch):
    """The saves in this set are on a full disk. They can still be renamed and unlinked."""
    paths = set()

    def unless_full(write, path_of):
        def write_or_fail(*args, **options):
            if {path_of(*args).stem[-16:]} & {path.stem[-16:] for path in paths}:
                raise OSError(errno.ENOSPC, "No space left on device")
            return write(*args, **options)

        return write_or_fail

    def tail_of(file, *_):
        return file.path if file._tail else Path("nothing to write")

    monkeypatch.setattr(store._File, "_write_tail", unless_full(store._File._write_tail, tail_of))
    monkeypatch.setattr(
        store, "write_private", unless_full(store.write_private, lambda path, _: path)
    )
    return paths


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot sync a folder")
async def test_the_names_of_a_new_save_and_seat_key_are_synced(
    nursery, autojump_clock, monkeypatch
):
    synced = set()
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.add(os.fstat(descriptor).st_ino))
    await quick_world(nursery).seat(1)
    await trio.sleep(1)
    assert {(home() / name).stat().st_ino for name in ("saves", "keys")} <= synced


async def test_what_full_disks_refused_is_stored_later_with_no_further_move(
    nursery, autojump_clock, full
):
    ann, bob = players = await quick_world(nursery).deal(2)
    full.update(*map(saves_of, players))
    await finish(ann, bob)
    full.clear()
    await trio.sleep(2)
    for player in players:
        assert read_save(*saves_of(player)).state.sheet == ann.scene.state.sheet != ()


@pytest.mark.parametrize("is_cat_cut_off", [True, False])
async def test_everyone_is_told_of_a_result_that_most_disks_do_not_hold(
    nursery, autojump_clock, full, is_cat_cut_off
):
    world = quick_world(nursery)
    ann, bob, cat = await world.deal(3)
    full.update(saves_of(bob))
    cat.autoplay()
    if is_cat_cut_off:
        world.net.partition({"ann", "bob"}, {"cat"})
    await finish(ann, bob)
    assert [bool(notices(player, ResultNotStored)) for player in (ann, bob)] == [is_cat_cut_off] * 2


async def test_the_whole_deck_key_leaves_a_full_disk_when_a_second_player_returns(
    nursery, autojump_clock, full
):
    world = quick_world(nursery, fast=False)
    ann, bob = await world.deal(2)
    await bob.quit()
    await trio.sleep(1)
    (save,) = saves_of(ann)
    assert folder.read_peer_state(save).deck_key
    full.add(save)
    await world.enter("bob").until(lambda t: t.view, within=3)
    await trio.sleep(1)
    assert ann.scene.state.in_hand and folder.read_peer_state(save).deck_key is None


async def test_a_branch_that_loses_on_a_full_disk_is_kept(nursery, autojump_clock, full):
    world = quick_world(nursery)
    ann, bob, cat = await world.deal(3)
    world.net.partition({"ann"}, {"bob", "cat"})
    await ann.until(lambda t: t.status.missing)
    ann.send(CarryOn())
    await finish(ann)
    await finish(bob, cat)
    await trio.sleep(1)
    alone = ann.scene.state.sheet
    full.update(saves_of(ann))
    world.net.heal()
    await ann.until(lambda t: host_of(t) == "bob" and notices(t, BranchKept), within=15)
    (kept,) = notices(ann, BranchKept)
    assert scored_states(Path(kept.path).expanduser())[-1].sheet == alone
