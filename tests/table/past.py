"""Fills a home with games that were really played, in this process. Meant for a virtual clock."""

import os
import secrets
import shutil
from pathlib import Path

from msgspec.structs import replace

from pear_uno.fsm.rules import make_rules
from pear_uno.home import home
from pear_uno.swarm.network import Network
from pear_uno.table.commands import Deal
from pear_uno.table.log.entries import Entry, Revealed, Summary
from pear_uno.table.log.fold import fold, restore
from pear_uno.table.log.log import first_entry
from pear_uno.table.log.state import Options, Player, RoomState, SheetRow, TableState
from pear_uno.table.plans import OfflinePlan, RoomPlan
from pear_uno.table.saves import folder, store
from pear_uno.table.saves.format import FORMAT, Began, decode_line, encode_head, encode_line, now
from pear_uno.table.saves.saved_game import read_save
from pear_uno.table.updates import Result
from pear_uno.ui.model.start import open_session
from tests.table.terminals import Terminal

FIXTURES = Path(__file__).parent
FORMAT_1 = FIXTURES / "format-1"


def copy_format_1():
    """A hot-seat match and a hand in the room aleph, as 0.1.0 left them, long ago."""
    shutil.copytree(FORMAT_1 / "saves", home() / "saves")
    shutil.copytree(FORMAT_1 / "keys", home() / "keys")
    for path in home().glob("saves/*"):
        os.utime(path, (1e9, 1e9))


def only_save():
    (path,) = home().glob("saves/*.jsonl")
    return path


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
    rules = make_rules(options.pop("rules", "classic"), house, cards)
    plan = OfflinePlan(tuple(people), bots, Options(rules, fast=True, **options), seed)
    return await play_hands(Terminal(nursery, open_session(plan)), hands)


def leave_a_room_open(
    room,
    password="",
    name="ann",
    hands=0,
    age=0,
    won=0,
    network=None,
    topic=None,
    table=None,
    **plan,
):
    """The save of a host who was cut off in the lobby, `age` seconds ago."""
    options, key = Options(make_rules("pear")), name.encode().hex().ljust(64, "0")
    state = TableState(options, (Player(name, key=key),), RoomState(key, (key,)), hand=hands)
    plan = RoomPlan(room, name, network or Network("local"), password, options, **plan)
    began = Began.in_room(
        plan, table or secrets.token_bytes(8), key, store.room_id(topic or password)
    )
    entries = [first_entry(state)]
    if won:
        sheet = (SheetRow(hands + 1, (name,), won),)
        entries.append(first_entry(replace(state, hand=hands + 1, sheet=sheet)))
    path = folder.new_path(began)
    path.parent.mkdir(parents=True, exist_ok=True)
    at = now() - 1000 * age
    path.write_bytes(encode_head(began, at) + encode_line(entries, at))
    return path


def damaged_save(name="broken-offline.jsonl"):
    path = home() / "saves" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'{{"format":{FORMAT}}}\njunk\n')
    os.utime(path, (now() / 1000 + 1,) * 2)  # The file system's own clock can lag.
    return path


def scored_states(path):
    """The table as each result was shown, oldest first, by folding the whole log."""
    scored, state = [], None
    for line in read_save(path).lines.lines[2:]:
        if not (found := decode_line(line, list[Entry])):
            state = None
            continue
        for entry in found[0]:
            if isinstance(entry.change, Summary):
                before, state = state, restore(entry)
                if before:  # If this summary is another copy's, what it took back no longer counts.
                    fork = before.history.fork(state.history)
                    if 0 < fork.index < before.history.index:
                        scored = [old for old in scored if old.history.index <= fork.index]
            elif state:
                state = fold(state, entry)
            if state and state.stage == "revealed" and isinstance(entry.change, Revealed | Summary):
                scored.append(state)
    return scored
