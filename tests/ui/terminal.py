"""A real program on a real pty, seen through a terminal emulator."""

import contextlib
import os
import re
import select
import signal
import struct
import subprocess
import sys
import time

import pyte

from tests.posix import WINDOWS, needs_posix

if not WINDOWS:
    import fcntl
    import termios

PEAR_UNO = (sys.executable, "-m", "pear_uno")
KEYS = {
    "enter": "\r",
    "esc": "\x1b",
    "tab": "\t",
    "backspace": "\x7f",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "ctrl c": "\x03",
    "ctrl s": "\x13",
    "ctrl z": "\x1a",
}
PATIENCE = 40.0
SAME_AGAIN = 0.45  # Sooner than this, the same key or click again would be a double press.

_ARROWS = ("up", "down", "left", "right")

# Questions to the terminal, which pyte would print or trip over. An old terminal ignores them.
_QUERY = re.compile(rb"\x1b[P\]_].*?(?:\x1b\\|\x07)|\x1b\[[?>][0-9;]*(?:\$p|[qum])", re.DOTALL)
_TAKE_TERMINAL = (
    "import fcntl, os, sys, termios;"
    "fcntl.ioctl(0, termios.TIOCSCTTY, 0); os.execvp(sys.argv[1], sys.argv[1:])"
)


class Terminal:
    """`with Terminal("solo") as term: term.press("enter"); term.wait_for("YOUR TURN")`"""

    def __init__(self, *args, size=(80, 24), env=None, command=PEAR_UNO):
        needs_posix("a pty")
        self.screen = pyte.Screen(*size)
        self.output = b""
        self._lines = {}
        self._last_press = None, 0.0
        self._stream = pyte.ByteStream(self.screen)
        self._master, self._slave = os.openpty()
        self._set_size(*size)
        self._modes = termios.tcgetattr(self._slave)
        usual = {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
        self.process = subprocess.Popen(
            [sys.executable, "-ISc", _TAKE_TERMINAL, *command, *args],
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env={**os.environ, **usual, **(env or {})},
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.leave_session()
        os.close(self._slave)

    def fileno(self):
        return self._master

    @property
    def lines(self):
        """Only the rows that the emulator has changed are read again."""
        screen = self.screen
        for y in screen.dirty:
            self._lines[y] = "".join([screen.buffer[y][x].data for x in range(screen.columns)])
        screen.dirty.clear()
        return [self._lines[y] for y in range(screen.lines)]

    @property
    def text(self):
        return "\n".join(self.lines)

    def press(self, *keys):
        """Each is a name in `KEYS`, or text to type. Like a person, it means every press."""
        if keys:
            self.wait_to_press(keys[0])
        self.send(*keys)
        self._last_press = keys[-1] if keys else None, time.monotonic()

    def wait_to_press(self, key):
        last, pressed_at = self._last_press
        if key == last and key not in _ARROWS:
            self.watch(pressed_at + SAME_AGAIN - time.monotonic())

    def send(self, *keys):
        """At once, whatever came before."""
        os.write(self._master, "".join(KEYS.get(key, key) for key in keys).encode())

    def paste(self, text):
        self.press(f"\x1b[200~{text}\x1b[201~")

    def click_at(self, x, y):
        self.press(click_on(x, y))

    def click(self, text):
        """On its last appearance, once there is one."""
        self.wait_for(text)
        self.click_at(*self.find(text)[-1])

    def find(self, text):
        """The cells where `text` starts, top to bottom."""
        found = []
        for y in range(self.screen.lines):
            row = [self.screen.buffer[y][x].data for x in range(self.screen.columns)]
            starts = (x for x, cell in enumerate(row) if cell and text.startswith(cell))
            found += [(x, y) for x in starts if "".join(row[x:]).startswith(text)]
        return found

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)

    def read(self, timeout=0.0):
        """Take in whatever has been written. False if nothing came in time."""
        data = b""
        while select.select([self._master], [], [], 0.005 if data else timeout)[0]:
            data += os.read(self._master, 1 << 16)
        self.feed(data)
        return bool(data)

    def watch(self, seconds):
        """Keep reading for this long."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            self.read(left)

    def feed(self, data):
        self.output += data
        self._stream.feed(without_queries(data))

    def wait_until(self, condition, what="the condition", patience=PATIENCE):
        deadline = time.monotonic() + patience
        self.read()
        while not (found := condition()):
            ended = self.process.poll() is not None
            if not self.read(0.1) and (ended or time.monotonic() > deadline) and not condition():
                raise AssertionError(f"Waited in vain for {what}:\n{self.text}")
            assert time.monotonic() < deadline + 1, f"Waited in vain for {what}:\n{self.text}"
        return found

    def wait_for(self, *texts, patience=PATIENCE):
        """Gives the first of them that is on the screen."""

        def seen():
            shown = self.text
            return next((text for text in texts if text in shown), None)

        return self.wait_until(seen, texts, patience)

    def wait_gone(self, text):
        self.wait_until(lambda: text not in self.text, f"{text!r} to go")

    def wait_exit(self):
        self.wait_until(lambda: self.process.poll() is not None, "the program to end")
        self.read()
        return self.process.returncode

    def signal(self, number=signal.SIGTERM):
        self.process.send_signal(number)

    def stall(self, stalled=True):
        """It takes no output meanwhile, as over a bad SSH link."""
        termios.tcflow(self._slave, termios.TCOOFF if stalled else termios.TCOON)

    def leave_session(self):
        """As when the window is closed."""
        if self._master is not None:
            with contextlib.suppress(OSError):
                os.close(self._master)
            self._master = None

    @property
    def restored(self):
        """Line editing, wrapping and the cursor are back; the mouse and other screen are let go."""
        switched = {
            mode: state
            for modes, state in re.findall(rb"\x1b\[\?([0-9;]+)([hl])", self.output)
            for mode in modes.split(b";")
        }
        left_on = {mode for mode, state in switched.items() if state == b"h"}
        was_taken, usual = b"1049" in switched, {b"25", b"7"}
        return was_taken and left_on == usual and termios.tcgetattr(self._slave) == self._modes

    def reset_modes(self):
        """As a shell does when its job is stopped."""
        termios.tcsetattr(self._slave, termios.TCSANOW, self._modes)

    def _set_size(self, columns, rows):
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))


def without_queries(data):
    return _QUERY.sub(b"", data)


def click_on(x, y):
    return f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m"


def key_asked_for(text):
    if "Name a colour" in text:
        return "g"
    if re.search("Enter (plays|adds)|Pick a card", text):
        return "enter"
    return "d" if re.search("Nothing fits|d draws a card|d takes", text) else None


def take_turn(term):
    """Play the card under the cursor, or draw, if the screen asks for a move."""
    if not (key := key_asked_for(term.text)):
        return
    term.wait_to_press(key)
    text = term.text
    if key_asked_for(text) != key:  # The game moved on meanwhile.
        return
    term.press(key)
    # Frames are written from the top, so a change above the prompt could be half of one.
    before = text.split("\n")
    prompt = next((y for y, line in enumerate(before) if "YOUR TURN" in line), -1)
    term.wait_until(lambda: term.lines[prompt:] != before[prompt:], "a move")


def play_out(*terms):
    """Until all show the scores."""
    deadline = time.monotonic() + 2 * PATIENCE
    while not all("the hand" in term.text for term in terms):
        assert time.monotonic() < deadline, "\n".join(term.text for term in terms)
        for term in terms:
            term.read(0.01)
            take_turn(term)
