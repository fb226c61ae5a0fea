"""No move that the player did not mean: the whole screen, with keys' timing on a virtual clock."""

import os
from random import Random

import pytest
import trio

from pear_uno.fsm.rules import parse_deck
from pear_uno.ui.screen.inputs import Click
from tests.ui.screen.virtual_terminal import SETTLE, VirtualTerminal

SEEDS = range(int(os.environ.get("SCREEN_SEEDS", "2")))  # More, for a longer hunt.
KEYS = [*["enter"] * 6, " ", *"dddkxrgu", "left", "right", "down", "esc"]


def solo(deck, cards=3, fast=True):
    """Against one bot, which never holds a card that fits."""
    return VirtualTerminal().running("solo", bots=1, fast=fast, cards=cards, deck=parse_deck(deck))


def hotseat(deck="R1 R2 R3 R4  R6 R7 R8 R9  R5", cards=4):
    names = "ann", "bob"
    return VirtualTerminal().running("hotseat", names=names, cards=cards, deck=parse_deck(deck))


async def twice(term, event, gap):
    term.type(event)
    await trio.sleep(gap)
    await term.press(event)


@pytest.mark.parametrize(
    ("delay", "interval"), [(0.25, 0.03), (0.5, 0.083), (0.66, 0.04), (1, 0.03)]
)
async def test_a_held_enter_plays_one_card_and_shows_nobody_the_next_hand(
    delay, interval, autojump_clock
):
    async with hotseat() as term:
        await term.press("enter")
        term.type("enter")
        await trio.sleep(delay)
        for _ in range(12):
            term.type("enter")
            await trio.sleep(interval)
        await trio.sleep(SETTLE)
        assert "Pass the keyboard to bob" in term.text and "2 played" in term.text
        assert not any("R8" in text for _, text in term.frames)
        await term.press("enter")
        assert "R8" in term.text


@pytest.mark.parametrize("gap", [0, 0.08, 0.17])
async def test_two_enters_on_the_cover_only_show_the_cards(gap, autojump_clock):
    async with hotseat() as term:
        await twice(term, "enter", gap)
        assert "ann's turn" in term.text and "1 played" in term.text


@pytest.mark.parametrize("gap", [0, 0.08, 0.17])
async def test_two_enters_on_a_wild_name_no_colour(gap, autojump_clock):
    async with solo("W14 G1 G2  B1 B2 B3  R9") as term:
        await twice(term, "enter", gap)
        assert "Name a colour" in term.text and not term.moves


@pytest.mark.parametrize("gap", [0, 0.12, 0.3])
async def test_a_double_click_on_draw_does_not_also_keep_the_card(gap, autojump_clock):
    async with solo("G1 G2 G3  B1 B2 B3  R9 R4") as term:
        await twice(term, term.click_on("d draw "), gap)
        assert "k keeps it" in term.text


@pytest.mark.parametrize("gap", [0, 0.12, 0.3])
async def test_a_double_click_on_a_skip_plays_one_card(gap, autojump_clock):
    async with solo("R10 R10 R11 R11  B1 B2 B3 B4  R9", 4) as term:
        await twice(term, term.click_on("R»"), gap)
        assert "2 played" in term.text and "YOUR TURN" in term.text


async def test_esc_and_a_key_that_arrive_together_both_count(autojump_clock):
    async with solo("G1 G2 G3  B1 B2 B3  R9 R4") as term:
        await term.press("?", "meta d")
        assert "k keeps it" in term.text


async def test_a_window_that_is_too_small_takes_no_move_and_can_be_quit(autojump_clock):
    async with solo("R1 R2 R3  B1 B2 B3  R9") as term:
        await term.resize(30, 8)
        await term.press("enter", "d", "q")
        assert "Quit pear-uno?" in term.text and not term.moves
        await term.press("y")
        assert term.has_ended


@pytest.mark.parametrize("d", ["в", "В", "δ", "ㅇ"])
async def test_the_d_key_draws_on_other_layouts(d, autojump_clock):
    async with solo("G1 G2 G3  B1 B2 B3  R9 R4") as term:
        await term.press("क")
        assert "does nothing here" in term.text
        await term.press(d)
        assert "k keeps it" in term.text


@pytest.mark.parametrize(
    "before", [[], ["right"], ["3", "down", "up"], ["3", "enter", "esc"], ["3", Click(40, 7)]]
)
async def test_a_typed_number_replaces_the_one_on_offer(before, autojump_clock):
    async with VirtualTerminal().running("hotseat") as term:
        assert term.click_on("Number of players").y == 7
        await term.press(*before, "5", "enter")
        assert "Player 5" in term.text and "Player 6" not in term.text


async def test_a_double_press_on_challenge_leaves_the_shown_hand_open(autojump_clock):
    async with hotseat("W14 G1 G2  B1 B2 B3  R9", 3) as term:
        await term.press("enter", "enter", "g", "enter")
        await twice(term, "x", 0.17)
        assert "Enter close" in term.text


async def test_a_quick_player_loses_no_key(autojump_clock):
    async with solo("R1 W13  B1 B2  R9", 2, fast=False) as term:
        term.type("right", "enter", "g", "u")
        await trio.sleep(SETTLE)
        assert "You called UNO!" in term.text and "GREEN" in term.text


async def test_an_enter_too_many_does_not_sweep_the_scores_away(autojump_clock):
    async with solo("R1 G4 R9", 1, fast=False) as term:
        await twice(term, "enter", 0.4)
        assert "You win the hand and 4 points" in term.text
        await term.press("enter")
        assert "hand 2" in term.text


async def test_a_hand_from_menu_to_score_by_mouse(autojump_clock):
    deck = parse_deck("R10 W13 G2  B1 B3 B4  R9 Y5")
    async with VirtualTerminal().running("menu", bots=1, cards=3, fast=True, deck=deck) as term:
        for text in ("Play the bots", "> Deal", "SKIP", "u UNO", "WILD", "GREEN", "G2"):
            await term.press(term.click_on(text))
        assert "You win the hand and 13 points" in term.text
        await term.press(term.click_on("Enter: rematch"))
        assert "hand 2" in term.text


@pytest.mark.parametrize("seed", SEEDS)
async def test_no_move_is_made_on_a_frame_that_was_not_yet_shown(seed, autojump_clock):
    rng = Random(seed)
    terminal = VirtualTerminal(lambda: rng.choice([0.002, 0.002, 0.3, 1.5]))
    async with terminal.running("hotseat", fast=True, names=("ann", "bob"), seed=seed) as term:
        for _ in range(120):
            for _ in range(rng.randint(1, 6)):
                click = Click(rng.randrange(60), rng.choice([6, 17, 17, 17, 23]))
                term.type(*[click if rng.random() < 0.3 else rng.choice(KEYS)] * rng.randint(1, 2))
                await trio.sleep(rng.choice([0, 0, 0, 0.001, 0.03, 0.15]))
            await trio.sleep(rng.choice([0.3, 2, 4]))

    assert len(term.moves) > 10
    for made_at, act, scene in term.moves:
        view = scene.view
        turn = f"▶ {scene.players[act.seat].name}"
        signs = [turn, "━▲━", f" {view.draw_pile} to draw", f" {view.discard_pile} played"]
        shown = [at for at, text in term.frames if all(sign in text for sign in signs)]
        assert shown and any(shown[0] <= arrived <= made_at for arrived in term.inputs), act


@pytest.mark.parametrize("delay", [0.15, 0.25, 0.4, 0.5, 0.66, 1.0])
@pytest.mark.parametrize("interval", [0.01, 0.033, 0.1])
async def test_a_held_key_is_one_press(delay, interval, autojump_clock):
    async with VirtualTerminal().running("solo", fast=True, bots=1, seed=1) as term:
        term.type("d")
        await trio.sleep(delay)
        for _ in range(30):
            term.type("d")
            await trio.sleep(interval)
        await trio.sleep(2)
    assert len(term.moves) == 1


@pytest.mark.parametrize(
    ("keys", "pause", "longest_wait"),
    [(["enter", " "] * 2, 0.02, 0), (["enter"] * 4, 0.3, 0.13), (["enter"] * 4, 1.2, 0)],
)
async def test_a_quick_player_is_hardly_kept_waiting(keys, pause, longest_wait, autojump_clock):
    deck = parse_deck("R10 R10 R11 R11 R12 R12  B1 B2 B3 B4 B5 B6  R9")
    async with VirtualTerminal().running("solo", fast=True, bots=1, cards=6, deck=deck) as term:
        for key in keys:
            term.type(key)
            await trio.sleep(pause)
        await trio.sleep(1)
    waits = [made[0] - typed for made, typed in zip(term.moves, term.inputs, strict=True)]
    assert max(waits) == pytest.approx(longest_wait, abs=0.005)
