"""Fills a home with games that were really played, in this process. Meant for a virtual clock."""

import os
import shutil
import time
from pathlib import Path

import pytest

from pear_uno.fsm.rules import make_rules
from pear_uno.home import home
from pear_uno.table.commands import Deal
from pear_uno.table.log.log import first_entry
from pear_uno.table.log.state import Options, Player, RoomState, TableState
from pear_uno.table.plans import OfflinePlan
from pear_uno.table.saves import store
from pear_uno.table.saves.format import Began
from pear_uno.table.updates import Result
from pear_uno.ui.model.start import open_session
from tests.table.terminals import Terminal

FORMAT_1 = Path(__file__).parent / "format-1"


def copy_format_1():
    """A hot-seat match and a hand in the room aleph, as 0.1.0 left them, long ago."""
    shutil.copytree(FORMAT_1 / "saves", home() / "saves")
    shutil.copytree(FORMAT_1 / "keys", home() / "keys")
    for path in home().glob("saves/*"):
        os.utime(path, (1e9, 1e9))


async def play_hands(game, hands):
    """Gives their results."""
    game.autoplay()
    for played in range(1, hands + 1):
        await game.until(lambda t, played=played: len(t.all(Result)) == played)
        if played < hands:
            game.send(Deal())
    await game.quit()
    return game.all(Result)


async def play_game(nursery, people, bots=0, hands=1, seed=1, cards=3, house=(), **options):
    rules = make_rules("classic", house, cards)
    plan = OfflinePlan(tuple(people), bots, Options(rules, fast=True, **options), seed)
    before = set(home().glob("saves/*.jsonl"))
    results = await play_hands(Terminal(nursery, open_session(plan)), hands)
    (path,) = set(home().glob("saves/*.jsonl")) - before
    os.utime(path, ns=(time.time_ns(),) * 2)  # The file system's own clock can be too coarse.
    return results


def leave_a_room_open(room, password=False, scope="internet"):
    """The save of a host who was cut off in the lobby."""
    key = "ab" * 32
    options, ann = Options(make_rules("pear")), Player("ann", key=key)
    state = TableState(options, (ann,), RoomState(key, (key,)))
    began = Began("host", b"table", room=room, name="ann", password=password, scope=scope)
    log = store.create_log(began, [first_entry(state)], pytest.fail, key)
    log.save.close()
    return log.save.path


def damaged_save(name="broken-offline.jsonl"):
    path = home() / "saves" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text('{"format":2}\njunk\n')
    os.utime(path, ns=(time.time_ns(),) * 2)
    return path
