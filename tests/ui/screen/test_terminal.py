"""The real program on a real pty."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from base64 import b64encode

import pyte
import pytest

from pear_uno.logs import log_path
from tests.players import new_room
from tests.ui.terminal import PEAR_UNO, Terminal, play_out

# You play a Skip, a Wild as green, and a green 2, while one bot can do nothing but draw.
QUICK_WIN = ("--rules", "classic", "--bots", "1", "--cards", "3", "--fast", "--name", "ann")
QUICK_WIN += ("--deck", "R10 W13 G2  B1 B3 B4  R9 Y5")
WON = "You win the hand and 13 points"
HOSTILE = "a\x1b]0;owned\x07\x1b[2J\x9b31m\u202e\nb"


def test_a_hand_from_menu_to_score():
    with Terminal(*QUICK_WIN) as term:
        term.click("Play the bots")
        term.wait_for("> Deal")
        term.press("enter")
        term.wait_for("YOUR TURN")
        term.press("enter")
        term.wait_for("2 cards")
        term.press("end", "enter")
        term.wait_for("Name a colour")
        term.press("u", "g")
        term.wait_for("You called UNO!")
        term.wait_for("Anjou drew")
        term.press("enter")
        term.wait_for(WON)
        assert b"\a" in term.output
        term.press("q")
        term.click("Settings")
        term.click("ASCII only")
        term.wait_until(lambda: term.text.isascii(), "a frame in ASCII")
        term.press("esc")
        term.wait_for("Create room")
        term.press("q")
        assert term.wait_exit() == 0 and term.restored
        # Terminal.app, which has this TERM, would print parts of DECRQM and XTGETTCAP.
        assert b"$p" not in term.output and b"\x1bP" not in term.output


def test_whatever_the_terminal_does_the_keys_still_work():
    with Terminal("solo", *QUICK_WIN) as term:
        term.wait_for("YOUR TURN")
        term.press("ctrl s", "ctrl z")
        term.resize(30, 8)
        term.wait_for("needs 39×11")
        for size in [(39, 11), (200, 50), (80, 24)]:
            term.resize(*size)
            term.wait_until(lambda: "u UNO" in term.lines[-1] and "YOUR TURN" in term.text)

        term.signal(signal.SIGSTOP)
        term.reset_modes()
        term.feed(b"\x1b[H[1]+ Stopped")
        term.signal(signal.SIGCONT)
        term.wait_gone("Stopped")

        # An arrow that arrives in two pieces is an arrow, and its D draws no card.
        for head, gap, tail in [("\x1b", 0.1, "[D"), ("\x1b", 0.4, "OD"), ("\x1b[", 0.4, "D")]:
            cursor = term.find("▲")
            term.send(head)
            term.watch(gap)
            term.send(tail)
            term.wait_until(lambda was=cursor: term.find("▲") not in (was, []), "the cursor")
        assert "You drew" not in term.text

        term.press("?")
        term.wait_for("Help")
        term.send("esc")
        term.watch(0.05)
        term.send("d")  # Esc and a key just after it both count.
        term.wait_for("You drew")
        term.press("q", "y")
        assert term.wait_exit() == 0 and term.restored


@pytest.mark.parametrize(
    ("env", "wanted", "unwanted", "name", "status"),
    [
        ({"NO_COLOR": "1"}, rb";7[;m]", rb"[\[;](3|4|9|10)[0-8][;m]", "SIGTERM", 143),
        ({"TERM": "xterm"}, rb";41m", rb"[34]8;[25];", "SIGHUP", 129),
        ({"LC_ALL": "C"}, rb"\+---", rb"[\x80-\xff]", "SIGQUIT", 131),
    ],
)
def test_a_plainer_terminal_gets_only_what_it_can_show_and_a_signal_restores_it(
    env, wanted, unwanted, name, status
):
    with Terminal("solo", *QUICK_WIN, "--name", "Zoë 山", env=env) as term:
        term.wait_for("u UNO")
        assert "YOUR TURN" in term.text and "G2" in term.text and not term.restored
        styles_and_text = re.findall(rb"\x1b\[[0-9;]*m|[\x80-\xff]", term.output)
        assert re.search(wanted, term.output)
        assert not any(re.search(unwanted, piece) for piece in styles_and_text)
        term.signal(signal.Signals[name])
        assert term.wait_exit() == status and term.restored and b"Traceback" not in term.output


@pytest.mark.parametrize("broken", ["pages.hand.CardTable.press", "pages.forms.Reader.draw"])
def test_a_crash_restores_the_terminal_and_goes_to_the_log(broken):
    program = (
        "from pear_uno.cli import main; from unittest.mock import patch;"
        f"patch('pear_uno.ui.screen.{broken}', lambda *_: 1 / 0).start(); main()"
    )
    with Terminal("solo", *QUICK_WIN, command=(sys.executable, "-c", program)) as term:
        term.wait_for("YOUR TURN")
        term.press("right", "?")
        assert term.wait_exit() == 70 and term.restored
        assert b"Traceback" not in term.output and str(log_path()).encode() in term.output
    assert "ZeroDivisionError" in log_path().read_text()


def test_a_closed_window_ends_the_program_quietly():
    with Terminal("solo", *QUICK_WIN) as term:
        term.wait_for("YOUR TURN")
        term.leave_session()
        assert term.process.wait(30) in (0, 129)
    assert not log_path().exists() or "Traceback" not in log_path().read_text()


def is_lit(term, text):
    return any(term.screen.buffer[y][x].bold for x, y in term.find(text))


def test_hot_seat_shows_no_hand_at_a_hand_over_and_leaves_none_behind():
    hands = {"ann": ["R1", "R2", "Y7"], "bob": ["R3", "G4", "B5"]}
    deck = " ".join([*hands["ann"], *hands["bob"], "R9"])
    with Terminal("--cards", "3", "--deck", deck) as term:
        term.click("Create a Session")
        term.click("Classic")
        term.wait_for("Number of players")
        term.press("2", "enter", "ann", "enter", "bob", "enter")
        for name in ("ann", "bob", "ann"):
            term.wait_for(f"Pass the keyboard to {name}")
            term.wait_until(lambda: is_lit(term, "Enter shows your cards"), "the button")
            term.press("enter")
            term.wait_for(hands[name][-1])
            term.press("enter")
        term.wait_for("Pass the keyboard to bob")
        term.press("ctrl c")
        assert term.wait_exit() == 0 and term.restored

    hidden = {"ann": "Y7", "bob": "B5"}
    screen = pyte.HistoryScreen(80, 24)
    stream, seen = pyte.ByteStream(screen), set()
    before, during, after = re.split(rb"\x1b\[\?1049[hl]", term.output)
    for frame in during.split(b"\x1b[?25l")[1:]:
        stream.feed(frame)
        text = "\n".join(screen.display)
        showing = {name for name, card in hidden.items() if card in text}
        assert showing == {name for name in hidden if f"{name}'s turn" in text}, text
        seen |= showing
    scrolled = [cell.data for row in screen.history.top for cell in row.values()]
    assert seen == {"ann", "bob"} and not "".join([*scrolled, *screen.display]).strip()
    assert not any(card.encode() in before + after for card in hidden.values())


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
def test_an_emoji_in_a_name_shifts_no_row_in_tmux():
    with tempfile.TemporaryDirectory() as folder:
        tmux = ["tmux", "-u", "-S", f"{folder}/socket", "-f", os.devnull]
        game = [*PEAR_UNO, "hotseat", "ann", "👍🏽bo", "👩‍🚀cy", "❤️di"]
        try:
            with Terminal(
                "new-session", *game, command=tmux, env={"TMUX": ""}, size=(80, 25)
            ) as term:
                term.wait_for("Enter shows your cards")
                term.watch(0.3)
                edge, top = term.find("╭─ Moves")[0]
                rows = [term.find(name)[0][1] for name in ("bo ", "cy ", "di ")]
                assert all(term.screen.buffer[y][edge].data in "╭│" for y in rows), term.text
                assert term.find("│The first card")[0] == (edge, top + 1)
        finally:
            subprocess.run([*tmux, "kill-server"], capture_output=True)


def test_a_room_from_its_invitation_to_a_verified_hand_and_back_after_a_crash(tmp_path):
    room, there = f"{new_room()} night", {"PEAR_UNO_HOME": str(tmp_path / "guest")}
    line = f'pear-uno join "{room}" --password PASSWORD'
    options = "--name", "ann", "--password", "sesame", "--cards", "2", "--fast"
    with Terminal("host", room, *options) as host:
        with Terminal("--name", HOSTILE, env=there, size=(39, 11)) as guest:
            host.wait_for(line)
            assert b"]52;" not in host.output
            host.press("i")
            host.wait_until(lambda: b"\x1b]52;c;%s\a" % b64encode(line.encode()) in host.output)
            guest.click("Join room")
            guest.wait_for("Password")
            guest.paste(f"`Pear-uno\xa0join\xa0“{room}” —password PASSWORD`")
            guest.wait_for("leads to the room")
            guest.press("enter")
            guest.wait_for("This room has a password")
            guest.press("sesame", "enter")
            guest.wait_for("Waiting for ann to deal")
            host.wait_for("a]0;owned[2J31")

            host.stall()  # The guest's words come back by way of the host all the same.
            guest.paste("qy")
            guest.press("t")
            guest.paste("one\r\nqy \u202etwo\n")
            guest.press("enter")
            guest.wait_for(": one qy two")
            host.stall(False)
            host.wait_for("one qy two")

            host.press("enter")
            play_out(host, guest)
            guest.press("p")
            guest.wait_for("Deal verified")
            for term in (host, guest):
                assert b"\x1b]0;owned" not in term.output and b"\xc2\x9b" not in term.output
                assert "\u202e".encode() not in term.output
        stored = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
        assert not any(b"sesame" in data for data in stored)

        with Terminal(env=there) as guest:
            guest.wait_for("> Rejoin")
            guest.press("enter")
            guest.wait_for("password again")
            guest.press("sesame", "enter")
            guest.wait_for("Enter ready")
            host.press("q", "y")
            assert host.wait_exit() == 0 and host.restored
            printed = host.output.rpartition(b"\x1b[?1049l")[2].decode()
            assert "Totals: " in printed and f"All time, in the room {room}" in printed
            guest.wait_for("Enter rematch")
