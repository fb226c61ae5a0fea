"""Times each feature through each interface that people use, and prints one table. Linux.

    python -m bench [--against PROGRAM] [WORDS]

Real processes, on real ptys and pipes, with seeds that are new each time. `--against` times
another copy of pear-uno too, in turns with this one. WORDS picks the rows whose title has them.
"""

import argparse
import compileall
import os
import re
import secrets
import select
import subprocess
import tempfile
import time
from contextlib import ExitStack
from functools import cache, partial
from statistics import median

from bench import archive, phones, reopen
from bench.sizes import sized
from tests.players import PEAR_UNO, Player, new_room, simple_move
from tests.ui.terminal import Terminal

LAPS, KEYS, MOVES, HANDS = sized(5, 1), sized(40, 2), sized(15, 1), sized(200, 4)
GAMES = ("pear", "classic", "flip", "no-mercy")
NAME = ("--name", "ann")
QUIET = 0.15


def seed():
    return "--seed", str(secrets.randbelow(10**9))


def since(began):
    return 1000 * (time.perf_counter() - began)


# Starting


def to_exit(*args, program):
    began = time.perf_counter()
    subprocess.run([*program, *args], check=True, input=b"", capture_output=True)
    return since(began)


def to_line(word, *args, program):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    began = time.perf_counter()
    with subprocess.Popen([*program, *args], **pipes) as process:
        assert any(word in line for line in process.stdout)
        taken = since(began)
        process.kill()
    return taken


def to_frame(text, *args, program):
    began = time.perf_counter()
    with Terminal(*args, command=program) as terminal:
        return 1000 * (shown_at([terminal], text) - began)


def listen(terminals, quiet=QUIET):
    """Until all are quiet. Emulating a terminal is slow, so the output is only timed for now."""
    chunks = []
    while ready := select.select(terminals, [], [], quiet)[0]:
        chunks += [(one, os.read(one.fileno(), 1 << 16), time.perf_counter()) for one in ready]
    return chunks


def shown_at(terminals, text):
    """When the last of them first showed `text`."""
    first, deadline = {}, time.monotonic() + 30
    while len(first) < len(terminals):
        assert time.monotonic() < deadline, terminals[0].text
        for terminal, data, at in listen(terminals):
            terminal.feed(data)
            if text in terminal.text:
                first.setdefault(terminal, at)
    return max(first.values())


# Playing


def key_to_frame(*args, size=(80, 24), program):
    """An arrow key moves along the hand."""
    with Terminal("solo", *NAME, "--fast", *seed(), *args, size=size, command=program) as terminal:
        shown_at([terminal], "YOUR TURN")
        times = []
        for _ in range(KEYS):
            began = time.perf_counter()
            terminal.send("right")
            select.select([terminal], [], [], 5)
            times.append(1000 * (listen([terminal], 0.01)[-1][2] - began))
    return median(times)


def json_move(*args, program):
    """From a command to our next turn, for each move that was made meanwhile."""
    with Player(*program, "solo", *NAME, "--fast", "--json", *seed(), *args) as player:
        view, began, first = player.expect("view"), time.perf_counter(), len(player.lines)
        player.autoplay(simple_move)
        for _ in range(sized(3, 1)):
            player.expect("result")
            player.send("deal")
        views = [line for line in player.lines[first:] if line["type"] == view["type"]]
        return since(began) / len(views)


def plain_answer(*args, program):
    """From a typed question to its answer."""
    argv = [*program, "solo", *NAME, "--fast", "--plain", *seed(), *args]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(argv, **pipes) as process:
        times = []
        for _ in range(KEYS + 1):
            began = time.perf_counter()
            print("scores", file=process.stdin)
            assert any("The scores are" in line for line in process.stdout)
            times.append(since(began))
        process.kill()
    return median(times[1:])


def seat_guests(running, program, guests):
    """Gives the screens, the host's first, and how long each guest took to be seated."""
    room = new_room()
    terminals = [running.enter_context(Terminal("host", room, *NAME, command=program))]
    shown_at(terminals, "pear-uno join")
    times = []
    for name in guests:
        began = time.perf_counter()
        guest = running.enter_context(Terminal("join", room, "--name", name, command=program))
        times.append(1000 * (shown_at([guest], "Waiting for ann") - began))
        terminals.append(guest)
    return terminals, times


def launch_to_seated(program):
    with ExitStack() as running:
        return median(seat_guests(running, program, ["bob"])[1])


def key_to_four_screens(program):
    """A draw, until every screen shows the smaller pile."""
    with ExitStack() as running:
        terminals, _ = seat_guests(running, program, ["bob", "cat", "dan"])
        terminals[0].press("enter")
        shown_at(terminals, "to draw")
        times = []
        for _ in range(MOVES):
            mover = next(one for one in terminals if "YOUR TURN" in one.text)
            pile = int(re.search(r"(\d+) to draw", mover.text)[1])
            mover.wait_to_press("d")
            began = time.perf_counter()
            mover.press("d")
            times.append(1000 * (shown_at(terminals, f"{pile - 1} to draw") - began))
            if "k keeps it" in mover.text:
                mover.press("k")
                for terminal, data, _ in listen(terminals):
                    terminal.feed(data)
    return median(times)


def hand_in_sim(*args, program):
    hands = ("--hands", str(HANDS), "--jobs", "1")
    return to_exit("sim", *args, *hands, *seed(), "--json", program=program) / HANDS


def rows():
    """Each row's title, and what measures it in milliseconds."""
    ten = ("--rules", "classic", "--bots", "9")
    yield "Start: --help", partial(to_exit, "--help")
    yield "Start: the menu", partial(to_frame, "Create")
    yield "Start: solo, screen", partial(to_frame, "to draw", "solo", *NAME)
    yield (
        "Start: solo, screen, Spanish",
        partial(to_frame, "Jugadas", "solo", *NAME, "--lang", "es"),
    )
    yield "Start: solo, plain", partial(to_line, "You hold", "solo", *NAME, "--plain")
    yield "Start: solo, JSON", partial(to_line, "view", "solo", *NAME, "--json")
    yield "Start: hotseat, JSON", partial(to_line, "view", "hotseat", "ann", "bob", "--json")
    yield "Start: resume, JSON", partial(to_line, "view", "resume", "--json")
    yield "Start: war to its end, JSON", partial(to_exit, "war", "--json", "--seed", "1")
    yield (
        "Start: host, screen",
        lambda program: to_frame("pear-uno join", "host", new_room(), *NAME, program=program),
    )
    yield "Start: join, to seated", launch_to_seated
    yield "Start: stats", partial(to_exit, "stats")
    yield "Start: saves", partial(to_exit, "saves")
    yield "Start: doctor", partial(to_exit, "doctor")
    for game in GAMES:
        yield f"Screen: key to frame, {game}", partial(key_to_frame, "--rules", game)
    yield "Screen: key to frame, ten players, 200×50", partial(key_to_frame, *ten, size=(200, 50))
    yield "Screen: key to all four screens", key_to_four_screens
    yield "Plain: an answer", plain_answer
    yield "Plain: an answer, ten players", partial(plain_answer, *ten)
    for game in GAMES:
        yield f"JSON: a move, {game}", partial(json_move, "--rules", game)
    yield "JSON: a move, ten players", partial(json_move, *ten)
    for game in GAMES:
        yield (
            f"Sim: a hand of two hard bots, {game}",
            partial(hand_in_sim, "hard", "hard", "--rules", game),
        )


def rows_of_this_copy():
    """These need phones, or saves in this copy's format. Each prepares a home of its own."""

    def tap():
        return 1000 * median(phones.measure(sized(60, 2), idle_seconds=0.1).taps)

    def long_table():
        reopen.fill_room(room := new_room())
        return 1000 * median(reopen.seconds_to_table(room)[0] for _ in range(LAPS))

    def many_saves():
        archive.fill_home()
        archive.time_to_print()  # It makes the index.
        return 1000 * median(archive.after_a_game(archive.time_to_print))

    yield "Phones: a tap to all nine", tap
    yield "A table of 1,000 hands: host --continue", long_table
    yield "2,000 saves: stats", many_saves


@cache
def usage_of(program):
    return subprocess.check_output([*program, "solo", "--help"], text=True)


def knows(program, title):
    """An older copy may lack a game."""
    game = title.rpartition(" ")[2]
    return game not in GAMES or game in usage_of(program)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("words", nargs="?", default="")
    parser.add_argument("--against", metavar="PROGRAM")
    asked = parser.parse_args()
    programs = [PEAR_UNO, (asked.against,)] if asked.against else [PEAR_UNO]
    compileall.compile_dir("src", quiet=1)  # As pip does when it installs.
    os.environ["PEAR_UNO_NETWORK"] = "local"
    print(
        f"{'Median, in milliseconds':48}{'this copy':>10}{'the other' if asked.against else '':>11}"
    )
    with tempfile.TemporaryDirectory() as folder:
        for title, measure in rows():
            if asked.words.lower() not in title.lower():
                continue
            times = {program: [] for program in programs if knows(program, title)}
            for _ in range(LAPS):
                for number, program in enumerate(times):
                    os.environ["PEAR_UNO_HOME"] = f"{folder}/{number}"
                    times[program].append(measure(program=program))
            figures = " ".join(f"{median(laps):10.2f}" for laps in times.values())
            print(f"{title:48}{figures}", flush=True)
        for number, (title, measure) in enumerate(rows_of_this_copy()):
            if asked.words.lower() in title.lower():
                os.environ["PEAR_UNO_HOME"] = f"{folder}/own-{number}"
                print(f"{title:48}{measure():10.2f}", flush=True)


if __name__ == "__main__":
    main()
