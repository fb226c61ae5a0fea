"""The real program on a real pty."""

import re
import signal
import sys

import pyte
import pytest

from pear_uno.logs import log_path
from tests.ui.terminal import Terminal

# You play a Skip, a Wild as green, and a green 2, while one bot can do nothing but draw.
QUICK_WIN = ("--rules", "classic", "--bots", "1", "--cards", "3", "--fast", "--name", "ann")
QUICK_WIN += ("--deck", "R10 W13 G2  B1 B3 B4  R9 Y5")
WON = "You win the hand and 13 points"


def test_a_hand_from_menu_to_score_by_keys():
    with Terminal(*QUICK_WIN) as term:
        term.wait_for("> Create room")
        term.press("down", "down")
        term.wait_for("> Play the bots")
        term.press("enter")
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
        term.wait_for("> Play the bots")
        term.press("q")
        assert term.wait_exit() == 0 and term.restored


def test_a_hand_from_menu_to_score_by_mouse():
    with Terminal(*QUICK_WIN) as term:
        for text in ("Play the bots", "> Deal", "SKIP"):
            term.click(text)
        term.wait_for("2 cards")
        for text in ("u UNO", "WILD", "GREEN"):
            term.click(text)
            term.wait_for("UNO!")
        term.wait_for("Anjou drew")
        term.click("G2")
        term.wait_for(WON)
        term.click("Enter: rematch")
        term.wait_for("hand 2")


@pytest.mark.parametrize(
    ("keys", "name", "status"),
    [
        (["q", "y"], None, 0),
        (["ctrl c"], None, 0),
        ([], "SIGTERM", 143),
        ([], "SIGHUP", 129),
        ([], "SIGQUIT", 131),
    ],
)
def test_the_terminal_is_restored(keys, name, status):
    with Terminal("solo", *QUICK_WIN) as term:
        term.wait_for("YOUR TURN")
        assert not term.restored
        term.press(*keys)
        if name:
            term.signal(signal.Signals[name])
        assert term.wait_exit() == status and term.restored
        assert b"Traceback" not in term.output


@pytest.mark.parametrize("broken", ["pages.hand.HandKeys.press", "pages.forms.Reader.draw"])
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


def test_it_follows_resizes_and_cannot_be_frozen():
    with Terminal("solo", *QUICK_WIN) as term:
        term.wait_for("YOUR TURN")
        term.press("ctrl s", "ctrl z")
        term.resize(30, 8)
        term.wait_for("needs 39×11")
        for size in [(39, 11), (200, 50)]:
            term.resize(*size)
            term.wait_until(lambda: "u UNO" in term.lines[-1] and "YOUR TURN" in term.text)


@pytest.mark.parametrize(
    ("env", "wanted", "unwanted"),
    [
        ({"NO_COLOR": "1"}, rb";7[;m]", rb"[\[;](3|4|9|10)[0-8][;m]"),
        ({"TERM": "xterm"}, rb";41m", rb"[34]8;[25];"),
        ({"LC_ALL": "C"}, rb"\+---", rb"[\x80-\xff]"),
    ],
)
def test_a_plainer_terminal_gets_only_what_it_can_show(env, wanted, unwanted):
    with Terminal("solo", *QUICK_WIN, "--name", "Zoë 山", env=env) as term:
        term.wait_for("u UNO")
        assert "YOUR TURN" in term.text and "G2" in term.text
        assert re.search(wanted, term.output)
        assert not any(re.search(unwanted, style) for style in styles_and_text(term.output))


def styles_and_text(output):
    return re.findall(rb"\x1b\[[0-9;]*m|[\x80-\xff]", output)


def is_lit(term, text):
    return any(term.screen.buffer[y][x].bold for x, y in term.find(text))


def test_hot_seat_shows_no_hand_at_a_hand_over_and_leaves_none_behind():
    hands = {"ann": ["R1", "R2", "Y7"], "bob": ["R3", "G4", "B5"]}
    deck = " ".join([*hands["ann"], *hands["bob"], "R9"])
    with Terminal("--cards", "3", "--deck", deck) as term:
        term.click("Create a Session")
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


def test_war_asks_for_names_and_plays_to_a_chart():
    with Terminal("war", "--seed", "3") as term:
        term.wait_for("Player 1")
        term.press("ann", "enter", "山田", "enter")
        term.wait_for("Press Enter")
        term.press("enter")
        term.wait_for("Round 1: ann takes 6")
        term.press("a")
        term.wait_for("Round 3:", "Round 4:", "Round 5:")
        term.press("e")
        term.wait_for("山田 wins in 615 rounds")
        assert "lead" in term.text and "52" in term.text
        term.press("q")
        assert term.wait_exit() == 0 and term.restored


def test_a_killed_game_is_resumed_and_then_replayed():
    with Terminal("solo", *QUICK_WIN) as term:
        term.wait_for("YOUR TURN")
        term.press("enter")
        term.wait_for("2 cards")
    with Terminal("--fast") as term:
        term.click("Resume")
        term.click("ann and 1 bot")
        term.wait_for("2 cards")
        term.press("end", "enter", "u", "g")
        term.wait_for("Anjou drew")
        term.press("enter")
        term.wait_for(WON)
        term.press("q")
        term.click("Replay")
        term.click("ann and 1 bot")
        term.wait_for("move 0 of 4")
        assert all(card in term.text for card in ("G2", "B1", "B3", "B4"))
        term.press("end")
        term.wait_for("ann wins 13")


def test_keys_work_again_after_a_stop_and_fg():
    with Terminal("solo", *QUICK_WIN) as term:
        term.wait_for("YOUR TURN")
        term.signal(signal.SIGSTOP)
        term.reset_modes()
        term.feed(b"\x1b[H[1]+ Stopped")
        term.signal(signal.SIGCONT)
        term.wait_gone("Stopped")
        term.press("q")
        term.wait_for("Keep playing")
