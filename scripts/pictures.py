"""Photographs the real program for docs/pictures/. Needs the font DejaVu Sans Mono."""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

from scripts.photo import photograph, save
from tests.ui.terminal import Terminal, play_out, take_turn

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
ROOM = "maple-otter-popcorn-tuba-wizard"
SOLO = ("solo", "--name", "ann", "--rules", "classic", "--fast")


def take(name: str, term: Terminal) -> None:
    while term.read(0.3):
        pass
    save(photograph(term.screen), FOLDER / f"{name}.png")
    print(FOLDER / f"{name}.png")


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
        host.wait_until(lambda: host.text.count(" ms") == 2 and "ready when" in host.text)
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
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(PEAR_UNO_HOME=home, PEAR_UNO_NETWORK="local")
        os.environ.update(PEAR_UNO_DHT="", PEAR_UNO_PEERS="")
        for picture in (menu, table, scores, lobby, war):
            picture()
