"""No move that the player did not mean: the real program on a pty, with real keys' timing."""

import os
import shutil
import subprocess
import tempfile

import pytest

from tests.ui.terminal import PEAR_UNO, Terminal, click_on

HOTSEAT = ("hotseat", "ann", "bob", "--cards", "4", "--deck", "R1 R2 R3 R4 R6 R7 R8 R9 R5")
SETTLE = 0.7  # Longer than any input is held back.


def solo(deck, cards=3, *more, **how):
    """Against one bot, which never holds a card that fits."""
    options = ("--rules", "classic", "--bots", "1", "--fast", "--name", "ann")
    return Terminal("solo", *options, "--cards", str(cards), "--deck", deck, *more, **how)


def twice(term, key, gap):
    term.send(key)
    term.watch(gap)
    term.send(key)
    term.watch(SETTLE)


def hold(term, key, delay, interval, repeats=12):
    term.send(key)
    term.watch(delay)
    for _ in range(repeats):
        term.send(key)
        term.watch(interval)
    term.watch(SETTLE)


@pytest.mark.parametrize(
    ("delay", "interval"), [(0.25, 0.03), (0.5, 0.083), (0.66, 0.04), (1, 0.03)]
)
def test_a_held_enter_plays_one_card_and_shows_nobody_the_next_hand(delay, interval):
    with Terminal(*HOTSEAT) as term:
        term.wait_for("Pass the keyboard to ann")
        term.press("enter")
        term.wait_for("ann's turn")
        term.watch(1.2)
        hold(term, "enter", delay, interval)
        assert "Pass the keyboard to bob" in term.text and "2 played" in term.text
        assert b"R8" not in term.output
        term.press("enter")
        term.wait_for("R8")


@pytest.mark.parametrize("gap", [0, 0.08, 0.17])
def test_two_enters_on_the_cover_only_show_the_cards(gap):
    with Terminal(*HOTSEAT) as term:
        term.wait_for("Pass the keyboard to ann")
        twice(term, "enter", gap)
        assert "ann's turn" in term.text and "1 played" in term.text


@pytest.mark.parametrize("gap", [0, 0.08, 0.17])
def test_two_enters_on_a_wild_name_no_colour(gap):
    with solo("W14 G1 G2  B1 B2 B3  R9") as term:
        term.wait_for("YOUR TURN")
        twice(term, "enter", gap)
        assert "Name a colour" in term.text and "1 played" in term.text


@pytest.mark.parametrize("gap", [0, 0.12, 0.3])
def test_a_double_click_on_draw_does_not_also_keep_the_card(gap):
    with solo("G1 G2 G3  B1 B2 B3  R9 R4") as term:
        term.wait_for("d draw ")
        twice(term, click_on(*term.find("d draw ")[-1]), gap)
        assert "k keeps it" in term.text


@pytest.mark.parametrize("gap", [0, 0.12, 0.3])
def test_a_double_click_on_a_skip_plays_one_card(gap):
    with solo("R10 R10 R11 R11  B1 B2 B3 B4  R9", 4) as term:
        term.wait_for("u UNO")
        twice(term, click_on(*term.find("R»")[-1]), gap)
        assert "2 played" in term.text and "YOUR TURN" in term.text


@pytest.mark.parametrize(
    ("head", "gap", "tail"),
    [("\x1b", 0.2, "[D"), ("\x1b", 0.8, "[D"), ("\x1b[", 0.6, "D"), ("\x1b", 0.6, "OD")],
)
def test_an_arrow_that_arrives_in_two_pieces_is_an_arrow(head, gap, tail):
    with solo("R1 R2 R3  B1 B2 B3  R9") as term:
        term.wait_for("YOUR TURN")
        term.send(head)
        term.watch(gap)
        term.send(tail)
        term.watch(0.3)
        term.press("enter")
        term.wait_for("You played  R3")
        assert "You drew" not in term.text


@pytest.mark.parametrize("gap", [None, 0.03, 0.1])
def test_esc_and_a_key_just_after_it_both_count(gap):
    with solo("G1 G2 G3  B1 B2 B3  R9 R4") as term:
        term.wait_for("YOUR TURN")
        term.press("?")
        term.wait_for("Help")
        if gap:
            term.send("esc")
            term.watch(gap)
        term.send(*["esc"] * (not gap), "d")
        term.wait_for("k keeps it")


def test_a_window_that_is_too_small_takes_no_move_and_can_be_quit():
    with solo("R1 R2 R3  B1 B2 B3  R9") as term:
        term.wait_for("YOUR TURN")
        term.resize(30, 8)
        term.wait_for("Too small")
        term.press("enter", "d")
        term.watch(SETTLE)
        term.resize(80, 24)
        term.wait_for("1 played")
        assert "3 cards" in term.text
        term.resize(30, 8)
        term.wait_for("Too small")
        term.press("q")
        term.wait_for("Quit pear-uno?")
        term.press("y")
        assert term.wait_exit() == 0 and term.restored


@pytest.mark.parametrize("d", ["в", "В", "δ", "ㅇ"])
def test_the_d_key_draws_on_other_layouts(d):
    with solo("G1 G2 G3  B1 B2 B3  R9 R4") as term:
        term.wait_for("YOUR TURN")
        term.press("क")
        term.wait_for("does nothing here")
        term.press(d)
        term.wait_for("k keeps it")


@pytest.mark.parametrize(
    "before", [[], ["right"], ["3", "down", "up"], ["3", "enter", "esc"], ["3", click_on(40, 7)]]
)
def test_a_typed_number_replaces_the_one_on_offer(before):
    with Terminal("hotseat") as term:
        term.wait_for("Number of players")
        assert term.find("Number of players")[0][1] == 7
        for key in (*before, "5", "enter"):
            term.press(key)
            term.watch(0.15)
        term.wait_for("Player 5")
        assert "Player 6" not in term.text


def test_a_field_has_the_shells_keys():
    with Terminal("war") as term:
        term.wait_for("Player 1")
        term.press("ann Zoë", "\x17", "lee", "\x01", "dr ", "\x05", "\x1bb", "\x0b", "e")
        term.wait_for("dr ann e ")


def test_a_double_press_on_challenge_leaves_the_shown_hand_open():
    deck = "W14 G1 G2  B1 B2 B3  R9"
    with Terminal("hotseat", "ann", "bob", "--cards", "3", "--deck", deck, "--fast") as term:
        term.wait_for("Pass the keyboard to ann")
        term.press("enter")
        term.wait_for("d draw")
        term.press("left", "up", "enter")
        term.wait_for("Name a colour")
        term.press("g")
        term.wait_for("Pass the keyboard to bob")
        term.press("enter")
        term.wait_for("x challenge")
        term.send("x")
        term.watch(0.17)
        term.send("x")
        term.watch(1)
        assert "Enter close" in term.text


def test_a_quick_player_loses_no_key():
    game = ("--rules", "classic", "--bots", "1", "--cards", "2", "--deck", "R1 W13  B1 B2  R9")
    with Terminal("solo", "--name", "ann", *game) as term:
        term.wait_for("YOUR TURN")
        term.send("right", "enter", "g", "u")
        term.wait_for("You called UNO!")
        assert "GREEN" in term.text


def test_an_enter_too_many_does_not_sweep_the_scores_away():
    with Terminal(
        "solo", "--name", "ann", "--cards", "1", "--bots", "1", "--deck", "R1 G4 R9"
    ) as term:
        term.wait_for("YOUR TURN")
        twice(term, "enter", 0.4)
        assert "You win the hand and 4 points" in term.text
        term.press("enter")
        term.wait_for("hand 2")


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
@pytest.mark.parametrize("name", ["👍🏽bo", "👩‍🚀bo", "❤️bo"])
def test_an_emoji_in_a_name_shifts_no_row_in_tmux(name):
    with tempfile.TemporaryDirectory() as folder:
        tmux = ["tmux", "-u", "-S", f"{folder}/socket", "-f", os.devnull]
        game = [*PEAR_UNO, "hotseat", "ann", name, "--cards", "3", "--deck", "R1 R2 R3 B1 B2 B3 R9"]
        try:
            with Terminal(
                "new-session", *game, command=tmux, env={"TMUX": ""}, size=(80, 25)
            ) as term:
                term.wait_for("Enter shows your cards")
                term.watch(0.3)
                (_, y), (edge, _) = term.find("bo ")[0], term.find("╭─ Moves")[0]
                assert y == 1 and term.find("│The first card")[0] == (edge, 2)
        finally:
            subprocess.run([*tmux, "kill-server"], capture_output=True)
