"""Four real screens on loopback: how soon a guest is seated, and a move is on all of them."""

import os
import re
import select
import statistics
import tempfile
import time
from contextlib import ExitStack

from tests.players import new_room
from tests.ui.terminal import Terminal

ROOMS, MOVES = 8, 50
SEATED_SECONDS, MOVE_MS = 1.5, 50
QUIET = 0.15


def listen(terminals):
    """Until all are quiet. Emulating a terminal is slow, so the output is only timed for now."""
    chunks = []
    while ready := select.select(terminals, [], [], QUIET)[0]:
        chunks += [(term, os.read(term.fileno(), 1 << 16), time.monotonic()) for term in ready]
    return chunks


def shown_at(terminals, text):
    """When the last of them first showed `text`."""
    first, deadline = {}, time.monotonic() + 10
    while len(first) < len(terminals):
        assert time.monotonic() < deadline, terminals[0].text
        for term, data, at in listen(terminals):
            term.feed(data)
            if text in term.text:
                first.setdefault(term, at)
    return max(first.values())


def time_a_draw(terminals):
    """From the key press until every screen shows the smaller draw pile."""
    mover = next(term for term in terminals if "YOUR TURN" in term.text)
    pile = int(re.search(r"(\d+) to draw", mover.text)[1])
    began = time.monotonic()
    mover.press("d")
    taken = shown_at(terminals, f"{pile - 1} to draw") - began
    if "k keeps it" in mover.text:
        mover.press("k")
        for term, data, _ in listen(terminals):
            term.feed(data)
    return taken


def play_a_room(seatings, moves):
    room = new_room()
    with ExitStack() as running:
        host = running.enter_context(Terminal("host", room, "--name", "ann"))
        host.wait_for("host, you")
        terminals = [host]
        for name in ("bob", "cat", "dan"):
            began = time.monotonic()
            terminals.append(running.enter_context(Terminal("join", room, "--name", name)))
            seatings.append(shown_at(terminals[-1:], "Waiting for ann to deal") - began)
        host.press("enter")
        shown_at(terminals, "to draw")
        moves += [time_a_draw(terminals) * 1000 for _ in range(MOVES)]


def main():
    seatings, moves = [], []
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(PEAR_UNO_NETWORK="local", PEAR_UNO_HOME=home)
        for _ in range(ROOMS):
            play_a_room(seatings, moves)
    slowest, p99 = max(seatings), statistics.quantiles(moves, n=100, method="inclusive")[98]
    print(
        f"launch to seated, {len(seatings)} guests: median {statistics.median(seatings):.2f} s,"
        f" worst {slowest:.2f} s; target {SEATED_SECONDS} s:"
        f" {'met' if slowest < SEATED_SECONDS else 'missed'}"
    )
    print(
        f"key to all four screens, {len(moves)} moves: median {statistics.median(moves):.1f} ms,"
        f" p99 {p99:.1f} ms; target {MOVE_MS} ms: {'met' if p99 < MOVE_MS else 'missed'}"
    )


if __name__ == "__main__":
    main()
