"""The screen on a real pty: first frame, key to paint, and CPU and memory while waiting. Linux."""

import os
import secrets
import select
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from bench.sizes import sized
from tests.ui.terminal import Terminal

REQUIRED = "import statemachine, trio, trio_websocket, urwid"
LAUNCHES, KEYS, IDLE_SECONDS = sized((11, 300, 15), (1, 5, 0.2))
SOLO = ("solo", "--name", "ann", "--rules", "classic", "--deck", "R1 G2 B10 Y11 W14 W13 R7")
LAST_ON_SCREEN = b" quit"


def report(what, figure, unit):
    print(f"{what:56}{figure:7.2f} {unit}")


def until_written(term, wanted):
    """Straight from the pty, so that the emulator's own time is not counted."""
    data = b""
    while wanted not in data:
        data += os.read(term.fileno(), 1 << 16)


def last_byte_at(term):
    """When the output that is about to come has ended."""
    while True:
        os.read(term.fileno(), 1 << 16)
        arrived = time.perf_counter()
        if not select.select([term], [], [], 0.01)[0]:
            return arrived


def launch_time(wanted, *args, **how):
    with Terminal(*args, **how) as term:
        began = time.perf_counter()
        until_written(term, wanted)
        return time.perf_counter() - began


def first_frame():
    """They take turns, so that a busy machine slows both alike."""
    bare = (sys.executable, "-c", f"{REQUIRED}; print('imported')")
    laps = [
        (launch_time(b"imported", command=bare), launch_time(LAST_ON_SCREEN))
        for _ in range(LAUNCHES)
    ]
    imports, frame = map(statistics.median, zip(*laps, strict=True))
    report(f"first frame {frame:.2f} s, bare import {imports:.2f} s", frame / imports, "times")


def key_to_paint(size):
    """An arrow key moves along the hand. urwid writes a frame whole, so its last byte is timed."""
    with Terminal(*SOLO, size=size) as term:
        term.wait_for("YOUR TURN")
        times, before = [], cpu_seconds(term)
        for _ in range(KEYS):
            began = time.perf_counter()
            term.press("right")
            times.append(1000 * (last_byte_at(term) - began))
        spent = cpu_seconds(term) - before
    median, p99 = (statistics.quantiles(times, n=100)[place] for place in (49, 98))
    report("key to paint at {}x{}, p99 (median {:.1f})".format(*size, median), p99, "ms")
    report("CPU from a key to its frame at {}x{}".format(*size), 1000 * spent / KEYS, "ms")


def key_to_paint_in_flight():
    """A card is played while four that a rival draws are in the air. Other frames are coming too,
    so it is timed until the frame that tells of it."""
    deck = "W14 W14 W14 W14 R1 R2 R3  B1 B2 B3 B4 B5 B6 B7  G9"
    game = ("solo", "--name", "ann", "--rules", "classic", "--house", "no-challenge", "--bots", "1")
    times = []
    for _ in range(LAUNCHES):
        with Terminal(*game, "--deck", deck) as term:
            term.wait_for("YOUR TURN")
            term.press("enter", "r")
            term.wait_for("Anjou draws 4")
            term.watch(0.1)
            began = time.perf_counter()
            term.send("home", " ")
            until_written(term, b" R1 ")
            times.append(1000 * (time.perf_counter() - began))
    median = statistics.median(times)
    report(f"key to paint in flight, slowest (median {median:.1f})", max(times), "ms")


def waiting():
    room = secrets.token_hex(6)
    cases = {
        "menu": ((), "Create room"),
        "solo": (SOLO, "YOUR TURN"),
        "lobby, alone": (("host", f"{room}-alone", "--name", "cat"), "looking for players"),
        "lobby, host": (("host", room, "--name", "ann"), "Friends join with"),
        "lobby, guest": (("join", room, "--name", "bob"), "Waiting for ann"),
    }
    with ExitStack() as running:
        terms = {}
        for name, (args, text) in cases.items():
            terms[name] = running.enter_context(Terminal(*args))
            terms[name].wait_for(text)
        watch(terms.values(), sized(2, 0))
        before = {name: cpu_seconds(term) for name, term in terms.items()}
        seconds = watch(terms.values(), IDLE_SECONDS)
        for name, term in terms.items():
            report(f"CPU in {name}", 100 * (cpu_seconds(term) - before[name]) / seconds, "%")
        for name, term in terms.items():
            now, peak = (megabytes(term, field) for field in ("VmRSS", "VmHWM"))
            report(f"resident in {name}, peak (now {now:.0f})", peak, "MB")


def watch(terms, seconds):
    began = time.perf_counter()
    while time.perf_counter() - began < seconds:
        for term in terms:
            term.read(0.05)
    return time.perf_counter() - began


def cpu_seconds(term):
    threads = Path(f"/proc/{term.process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def megabytes(term, field):
    status = Path(f"/proc/{term.process.pid}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) * 1024 / 1e6


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(PEAR_UNO_NETWORK="local", PEAR_UNO_HOME=folder)
        first_frame()
        key_to_paint((80, 24))
        key_to_paint((200, 50))
        key_to_paint_in_flight()
        waiting()
