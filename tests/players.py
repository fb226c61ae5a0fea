"""Drives real `pear-uno --json` processes, as an outside program would."""

import json
import os
import queue
import secrets
import subprocess
import sys
import threading
import time
from contextlib import suppress

PEAR_UNO = (sys.executable, "-m", "pear_uno")


def new_room():
    """Tests run side by side on one loopback, so each needs a room of its own."""
    return f"room-{secrets.token_hex(6)}"


def run(*args, lines=(), program=PEAR_UNO, **options):
    """Run one command to its end. Gives the exit status and the JSON lines."""
    text = "".join(f"{line}\n" for line in lines)
    done = subprocess.run(
        [*program, *args, "--json"], input=text.encode(), capture_output=True, timeout=90, **options
    )
    assert done.stderr == b""
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def simple_move(view):
    """The first card that fits, always with the call; never a challenge or a catch."""
    if view["turn"] != view["you"]:
        return None
    moves = [move for move in view["legal"] if move.split()[0] in ("play", "draw", "colour")]
    return moves and moves[0] + (" uno" if moves[0].startswith("play") else "")


class Player:
    """`Player(*argv)` runs argv as it is, so it must end up in the JSON mode."""

    def __init__(self, *argv, **env):
        self.process = subprocess.Popen(
            argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env={**os.environ, **env}
        )
        self.lines = []
        self.times = []  # `time.monotonic()` when each line came.
        self.view = None
        self._policy = None
        self._answered = None
        self._unread = queue.Queue()
        self._lock = threading.RLock()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def send(self, line):
        with self._lock, suppress(OSError, ValueError):
            self.process.stdin.write(f"{line}\n".encode())
            self.process.stdin.flush()

    def autoplay(self, policy=simple_move):
        """From now on, answer each view with `policy(view)`. None stops it."""
        with self._lock:
            self._policy = policy
            self._answer()

    def expect(self, kind, where=lambda line: True, timeout=60, **fields):
        """The next unread line of this type that has these fields."""
        deadline = time.monotonic() + timeout
        while True:
            try:
                line = self._unread.get(timeout=max(deadline - time.monotonic(), 0))
            except queue.Empty:
                line = None
            assert line, f"no {kind} line with {fields}; the last were {self.lines[-4:]}"
            if line["type"] == kind and fields.items() <= line.items() and where(line):
                return line

    def all(self, kind):
        return [line for line in self.lines if line["type"] == kind]

    def wait(self, timeout=30):
        status = self.process.wait(timeout)
        self._reader.join()
        return status

    def output_ends(self, timeout):
        self._reader.join(timeout)
        return not self._reader.is_alive()

    def quit(self):
        self.send("quit")
        return self.wait()

    def kill(self):
        self.process.kill()
        self.wait()
        with suppress(OSError):
            self.process.stdin.close()
        self.process.stdout.close()

    def _read(self):
        for text in self.process.stdout:
            if not text.endswith(b"\n"):
                break  # Killed in mid-line.
            line = json.loads(text)
            with self._lock:
                self.times.append(time.monotonic())
                self.lines.append(line)
                if line["type"] == "view":
                    self.view = line
                    self._answer()
            self._unread.put(line)
        self._unread.put(None)

    def _answer(self):
        view = self.view
        if self._policy and view and (move := self._policy(view)):
            # A view also follows changes that are no move, such as somebody leaving.
            position = [view[key] for key in ("hand", "top", "draw_pile", "discard_pile", "turn")]
            if position != self._answered or view["events"]:
                self._answered = position
                self.send(move)


def play_hand(host, *guests, timeout=90):
    """Once all are seated: deal, play the hand out, and give everyone's result."""
    everyone = (host, *guests)
    seated = lambda view: sum(not seat["bot"] for seat in view["players"]) >= len(everyone)  # noqa: E731
    if not (host.view and seated(host.view)):
        host.expect("view", seated, timeout)
    for player in everyone:
        player.autoplay()
    host.send("deal")
    return [player.expect("result", timeout=timeout) for player in everyone]
