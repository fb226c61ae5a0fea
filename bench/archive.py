"""The pages that read the saves, on a real pty, in a home with 2,000 games. Linux."""

import os
import secrets
import statistics
import subprocess
import tempfile
import time
from itertools import cycle

import trio
import trio.testing
from msgspec.structs import replace

from bench.screen import cpu_seconds, until_written
from bench.sizes import sized
from pear_uno.home import home
from pear_uno.table.saves.format import encode_head
from pear_uno.table.saves.saved_game import read_save
from tests.table.past import play_game
from tests.ui.terminal import PEAR_UNO, Terminal
from tests.virtual_time import threads_inline

GAMES, PLAYED, HANDS, LAPS = sized(2000, 4), sized(20, 2), sized(5, 1), sized(5, 1)
# Each page's entry in the menu, and something that only the opened page writes.
PAGES = {"Stats": b"Streak", "Resume": b"delete", "Replay": b"delete"}


async def play_some():
    async with trio.open_nursery() as nursery:
        for seed in range(PLAYED):
            people = ["ann", "bob", "cat"][: 1 + seed % 3]
            await play_game(nursery, people, 4 - len(people), HANDS, seed, cards=7, target=5000)


def fill_home():
    """Copies of games that were really played, each as a table of its own."""
    with threads_inline():
        trio.run(play_some, clock=trio.testing.MockClock(autojump_threshold=0))
    played = [(read_save(path).began, path) for path in home().glob("saves/*.jsonl")]
    for number, (began, path) in zip(range(GAMES - PLAYED), cycle(played), strict=False):
        header = encode_head(replace(began, table=secrets.token_bytes(8)))
        entries = path.read_bytes().split(b"\n", 2)[2]
        path.with_name(f"{number}-offline.jsonl").write_bytes(header + entries)


def time_to_open(entry):
    """From the first click of a run, so it includes importing the page."""
    with Terminal() as term:
        term.wait_for(entry)
        term.watch(0.3)
        place, began, used = term.find(entry)[-1], time.perf_counter(), cpu_seconds(term)
        term.click_at(*place)
        until_written(term, PAGES[entry])
        return time.perf_counter() - began, cpu_seconds(term) - used


def after_a_game(measure, *args):
    """One save has changed, as after any game, so the index has to be written too."""
    laps = []
    for _ in range(LAPS):
        (home() / "saves" / "0-offline.jsonl").touch()
        laps.append(measure(*args))
    return laps


def time_to_print():
    began = time.perf_counter()
    subprocess.run([*PEAR_UNO, "stats", "--json"], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(PEAR_UNO_HOME=folder, PEAR_UNO_NETWORK="local")
        fill_home()
        print("Stats with no index: {:.2f} s ({:.2f} s of CPU)".format(*time_to_open("Stats")))
        for entry in PAGES:
            laps = after_a_game(time_to_open, entry)
            seconds, cpu = map(statistics.median, zip(*laps, strict=True))
            print(f"{entry}: {seconds:.2f} s ({cpu:.2f} s of CPU)")
        seconds = statistics.median(after_a_game(time_to_print))
        print(f"stats --json, from start to exit: {seconds:.2f} s")
