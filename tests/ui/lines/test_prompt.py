"""The plain mode as a real process, on a real terminal."""

import subprocess
from base64 import b64encode

import pytest

from tests.players import PEAR_UNO, new_room
from tests.ui.terminal import Terminal

GAME = ("hotseat", "ann", "bob", "--plain", "--cards", "2", "--deck", "R7 Y5 G1 G2 R5 B8 B9")


def rows(term):
    return [line.rstrip() for line in term.lines if line.strip()]


def wait_for_last_row(term, text):
    term.wait_until(lambda: rows(term)[-1:] == [text], f"the last row to be {text!r}")


@pytest.mark.parametrize("kind", ["xterm-256color", "dumb"])
def test_a_line_is_edited_and_recalled_and_cards_are_wiped(kind):
    import termios

    with Terminal(*GAME, env={"TERM": kind}, size=(120, 24)) as term:
        term.wait_for("Pass the keyboard to ann")
        term.send("enter", "tpo", "backspace", "backspace", "op", "enter")
        wait_for_last_row(term, "The top card is Red 5.")
        term.send("junk\t\x1bOP\x1a\x15", "up")
        wait_for_last_row(term, "top")
        term.send("\x15", "say " + "long " * 40)
        term.wait_until(lambda: rows(term)[-1].endswith("long") and "say" not in term.text)
        term.send("home", "\x0b", "rd 7", "left", "left", "left", "e")
        wait_for_last_row(term, "red 7")
        term.send("enter")
        term.wait_for("Pass the keyboard to bob")
        if kind == "dumb":
            assert b"\x1b" not in term.output
        else:
            assert "Yellow 5" not in term.text and b"\x1b[3J" in term.output
            assert term.output.count(b"\a") == 1
        term.send("\x04" if kind == "dumb" else "ctrl c")
        assert term.wait_exit() == 0 and "Goodbye." in term.text
        assert termios.tcgetattr(term.fileno())[3] & termios.ECHO


def test_a_password_is_not_shown_and_news_never_runs_into_a_half_typed_line(start):
    room = new_room()
    remote = {"SSH_CONNECTION": "test"}  # So that `copy` leaves the developer's clipboard alone.
    with Terminal("--name", "ann", "--rules", "pear", "--plain", size=(120, 40), env=remote) as ann:
        ann.wait_for("Type a number or a word")
        ann.send("host", "enter", room, "enter")
        ann.wait_for("password")
        ann.send("wrongly", "enter")
        ann.wait_for("Wait for a friend")
        ann.send("password sesame", "enter")
        ann.wait_until(lambda: ann.text.count("Wait for a friend") == 2)
        ann.send("copy", "enter")
        ann.wait_for("Copied")
        ann.send("up", "up")
        wait_for_last_row(ann, room)
        ann.send("\x15", "play red", "left")
        odile = start("join", room, "--name", "Odile", "--password", "sesame", home="odile")
        odile.expect("view")
        odile.send("say hurry up")
        ann.wait_until(lambda: rows(ann)[-2:] == ["Odile says: hurry up", "play red"])
        ann.wait_until(lambda: ann.screen.cursor.x == len("play re"))
        assert b"wrongly" not in ann.output and b"sesame" not in ann.output
        assert b"\x1b]52;c;" + b64encode(b"pear-uno join ")[:16] in ann.output


@pytest.mark.parametrize("mode", ["--plain", "--json"])
def test_a_pipe_gets_only_lines_and_never_waits_for_prompt_toolkit(mode):
    command = [PEAR_UNO[0], "-X", "importtime", *PEAR_UNO[1:], *GAME[:3], mode, *GAME[4:]]
    done = subprocess.run(command, input=b"ann: play R7 uno\r\n", capture_output=True, timeout=90)
    assert done.returncode == 0 and b"called" in done.stdout
    assert not set(done.stdout) & set(b"\a\b\x1b")
    assert b"trio" in done.stderr and b"prompt_toolkit" not in done.stderr
