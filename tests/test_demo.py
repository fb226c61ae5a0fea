"""scripts/demo, with real tmux on a pty."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.posix import needs_posix
from tests.ui.terminal import Terminal

DEMO = str(Path(__file__).parents[1] / "scripts" / "demo")

needs_tmux = pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")


@pytest.fixture
def game(tmp_path):
    """A launcher that notes its process, in a folder whose name a shell would trip over."""
    needs_posix("sh")
    path = tmp_path / "it's $here" / "pear-uno"
    path.parent.mkdir()
    pids, python = shlex.quote(str(tmp_path / "pids")), shlex.quote(sys.executable)
    path.write_text(f'#!/bin/sh\necho $$ >>{pids}\nexec {python} -m pear_uno "$@"\n')
    path.chmod(0o755)
    return str(path)


@pytest.fixture
def scratch():
    """Short, since a socket's path has to be."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)
        for socket in Path(folder).rglob("socket"):
            subprocess.run(["tmux", "-S", socket, "kill-server"], capture_output=True)


def wait_for_everyone(term):
    term.wait_until(lambda: term.text.count("Waiting for ann to deal") == 3, "three guests")
    term.wait_for("Enter: deal")


def pane_of(term, text):
    x, y = term.wait_until(lambda: term.find(text), text)[0]
    return x > 40, y > 11


def draw_and_keep(term):
    pane = pane_of(term, "YOUR TURN")
    term.watch(0.3)  # tmux follows the title a moment after it has shown the frame.
    term.press("d")
    term.wait_until(lambda: "k keep" in term.text or pane_of(term, "YOUR TURN") != pane, "a draw")
    if "k keep" in term.text:
        term.press("k")
    term.wait_until(lambda: pane_of(term, "YOUR TURN") != pane, "the next turn")


def assert_nothing_is_left(scratch, tmp_path):
    pids = (tmp_path / "pids").read_text().split()
    states = subprocess.run(["ps", "-o", "stat=", "-p", ",".join(pids)], capture_output=True)
    assert len(pids) == 4 and all(state.startswith(b"Z") for state in states.stdout.split())
    assert not list(scratch.glob("pear-uno-demo*")) and not (tmp_path / "home").exists()


@needs_tmux
def test_four_players_are_ready_to_deal_and_nothing_is_left(game, scratch, tmp_path):
    with Terminal(game, command=[DEMO], env={"TMPDIR": str(scratch)}) as term:
        wait_for_everyone(term)
        term.press("enter")
        names = ("ann", "bob", "cat", "dan")
        term.wait_until(
            lambda: all(re.search(f" {name}  \\d+ to draw", term.text) for name in names)
        )
        for _ in range(3):  # The keys go to whichever pane has the turn.
            draw_and_keep(term)
        term.press("tab", "?")
        term.wait_for("Keys")
        assert pane_of(term, "Keys") != pane_of(term, "YOUR TURN")
        term.signal(signal.SIGTERM)
        term.wait_exit()
    assert_nothing_is_left(scratch, tmp_path)


@needs_tmux
def test_it_works_inside_tmux_and_leaves_that_running(game, scratch, tmp_path):
    outer = ["tmux", "-S", str(scratch / "socket"), "-f", os.devnull, "new-session"]
    inside = ["sh", "-c", '"$0" "$1"; echo "back with $?"; read line', DEMO, game]
    with Terminal(*inside, command=outer, env={"TMPDIR": str(scratch), "TMUX": ""}) as term:
        wait_for_everyone(term)
        term.press("\x11")
        term.wait_for("back with 0")
    assert_nothing_is_left(scratch, tmp_path)


def test_without_tmux_it_names_the_package(game, tmp_path):
    done = subprocess.run([DEMO, game], env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert done.returncode == 1 and "apt install tmux" in done.stderr
