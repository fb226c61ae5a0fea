"""Photographs the real program for docs/pictures/: `python -m scripts.pictures [NAME]...`

Needs the font DejaVu Sans Mono.
"""

import os
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from scripts.photo import photograph, save
from scripts.recording import RecordedTerminal
from tests.ui.terminal import Terminal, play_out, take_turn

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
ROOM = "maple-otter-popcorn-tuba-wizard"
SOLO = ("solo", "--name", "ann", "--rules", "classic", "--fast")


def take(name: str, term: Terminal) -> None:
    while term.read(0.3):
        pass
    save(photograph(term.screen), FOLDER / f"{name}.png")
    print(FOLDER / f"{name}.png")


def play() -> None:
    """The deck leaves each bot one card that fits, so the hand goes the same way every time."""
    deck = "R10 G12 W13 Y7  B12 G1 G4 R8  R2 G7 G9 B6  G2 B11 Y3 G0  R5  Y9 R4 G8 R7 R1 G5"
    game = ("--rules", "classic", "--house", "stacking", "--cards", "4", "--level", "hard")
    turns = [["right", "left", "enter"], ["enter"], ["u", "enter", "y"], ["enter"]]
    with RecordedTerminal("solo", "--name", "ann", *game, "--deck", deck) as term:
        term.wait_for("h hint")
        began = time.monotonic()
        for keys in turns:
            term.wait_for("YOUR TURN")
            for key in keys:
                term.watch(0.7)
                term.press(key)
            term.wait_gone("YOUR TURN")
        term.wait_for("You win")
        term.watch(3)
        term.save_recording(FOLDER / "play.gif", since=began)
    print(FOLDER / "play.gif")


def flip() -> None:
    """The dark side, with the light backs of the rivals' cards."""
    deck = (
        "R23/P3 R22/T25 Y10/O16 G11/V23 W13/W26 W24/W13 R3/P7  R1/T1 Y2/O1 Y5/O2 G3/V1 B1/V2 B8/O3"
        " B22/V3  R4/T4 R7/O4 Y7/O5 G5/V4 G10/V5 B2/O6 B6/V6  R6/T7 R8/O8 Y1/P1 Y11/P2 G8/V8 B3/P4"
        " B9/P5  R9/T9"
    )
    game = ("--rules", "flip", "--to", "500", "--seed", "3", "--deck", deck)
    with Terminal("solo", "--name", "ann", "--fast", *game) as term:
        term.wait_for("YOUR TURN")
        term.click("R↕")
        term.wait_until(lambda: "dark" in term.text and "YOUR TURN" in term.text)
        take("flip", term)


def no_mercy() -> None:
    deck = "W19 R16 Y17 G15 W18 W21 B7  W20 B1 B2 B3 B4 B5 B6  W20 G1 G2 G3 G4 G5 G6  R9"
    game = ("--rules", "no-mercy", "--bots", "2", "--deck", deck)
    with Terminal("solo", "--name", "ann", "--fast", *game) as term:
        term.wait_for("YOUR TURN")
        term.click("W+6")
        term.wait_for("Name a colour")
        term.press("g")
        term.wait_for("take 26")
        take("no-mercy", term)


def podium() -> None:
    with Terminal("solo", "--name", "ann", "--fast", "--seed", "5", "--to", "300") as term:
        while "the match" not in term.text:
            term.watch(0.05)
            take_turn(term)
            if "Enter: next hand" in term.text:
                term.press("enter")
                term.wait_gone("Enter: next hand")
        take("podium", term)


def menu() -> None:
    with Terminal() as term:
        term.wait_for("Create room")
        take("menu", term)


def table() -> None:
    with Terminal(*SOLO, "--seed", "135", "--cards", "9") as term:
        for _ in range(2):
            term.wait_for("YOUR TURN")
            take_turn(term)
            while term.read(0.3):
                pass
        take("table", term)


def scores() -> None:
    with Terminal(*SOLO, "--seed", "135", "--cards", "8") as term:
        play_out(term)
        take("scores", term)


def lobby() -> None:
    with ExitStack() as running:
        host = running.enter_context(Terminal("host", ROOM, "--name", "ann"))
        host.wait_for("Friends join with")
        for name in ("bob", "cat"):
            guest = running.enter_context(Terminal("join", ROOM, "--name", name))
            guest.wait_for("Waiting for ann")
        guest.press("t", "ready when you are", "enter")
        host.wait_until(lambda: "cat" in host.text and "ready when" in host.text)
        host.press("b")
        take("lobby", host)


def war() -> None:
    with Terminal("war", "ann", "bob", "--seed", "3") as term:
        term.wait_for("Press Enter")
        term.press("enter")
        take("war", term)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    os.environ.pop("NO_COLOR", None)
    os.environ.update(PEAR_UNO_NETWORK="local", PEAR_UNO_DHT="", PEAR_UNO_PEERS="")
    for picture in (play, menu, flip, no_mercy, table, scores, podium, lobby, war):
        if picture.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as home:
                os.environ["PEAR_UNO_HOME"] = home
                picture()
