"""Plays `pear-uno --plain` as a blind player would: by its sentences alone."""

import os
import re
import subprocess

from tests.players import PEAR_UNO
from tests.ui.terminal import Terminal

# What a listener picks out of the sentences, and what they type, in each language.
ENGLISH = {
    "turn": "Your turn",
    "cards": r"You can play (.+?)(?:,| or | to |\.)",
    "first colour": "Name the first colour",
    "which colour": "Which colour",
    "waiting": "Press Enter to go on",
    "over": "the hand and",
    "play": "play {} uno",
    "draw": "draw",
    "colour": "green",
}
SPANISH = {
    "turn": "Te toca",
    "cards": r"Puedes jugar (.+?)(?:,| o | para |\.)",
    "first colour": "Elige el primer color",
    "which colour": "¿Qué color",
    "waiting": "Pulsa Enter para seguir",
    "over": "la mano y",
    "play": "jugar {} uno",
    "draw": "robar",
    "colour": "verde",
}


def reply(line, words=ENGLISH):
    """What to type on hearing this line, if anything."""
    if words["first colour"] in line or words["which colour"] in line:
        return words["colour"]
    if words["turn"] in line:
        card = re.search(words["cards"], line)
        return words["play"].format(card[1]) if card else words["draw"]
    return "" if words["waiting"] in line else None


def piped(*args, lines=(), **options):
    """Runs to the end of `lines`, and gives all that was said."""
    typed = "".join(f"{line}\n" for line in lines).encode()
    command = [*PEAR_UNO, *args, "--plain"]
    done = subprocess.run(command, input=typed, capture_output=True, timeout=90, **options)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode().replace(os.linesep, "\n")


class Listener(Terminal):
    """The plain mode on a terminal, heard a line at a time."""

    def __init__(self, *args, **env):
        super().__init__(*args, env={"TERM": "dumb", **env})
        self._heard = 0

    @property
    def said(self):
        return self.output.decode(errors="replace").split("\r\n")[:-1]

    def type(self, line):
        self.press(f"{line}\r")

    def new_lines(self):
        self.read()
        lines = self.said[self._heard :]
        self._heard += len(lines)
        return lines

    def hear(self, text):
        """The next line that holds `text`."""

        def found():
            return next(
                (n + 1 for n, line in enumerate(self.said) if n >= self._heard and text in line), 0
            )

        self._heard = self.wait_until(found, repr(text))
        return self.said[self._heard - 1]

    def answer(self, words=ENGLISH):
        """Reply to what has been said since the last time. True once the hand is over."""
        lines = self.new_lines()
        for line in lines:
            if (typed := reply(line, words)) is not None:
                self.type(typed)
        return any(words["over"] in line for line in lines)

    def play_out(self, words=ENGLISH):
        self.wait_until(lambda: self.answer(words), "the end of the hand", patience=100)
