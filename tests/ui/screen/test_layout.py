"""Every screen, at every size and on every kind of terminal."""

from itertools import cycle, product

import pytest
import trio

from pear_uno.fsm.cards import ALL_COLOURS, FACE
from pear_uno.ui.screen.paint.cards import HUGE, LARGE, MEDIUM, SMALL, label, paint_card
from pear_uno.ui.screen.paint.grid import Grid, Look
from pear_uno.ui.screen.paint.tones import SUITS
from pear_uno.ui.words.language import languages, speaking
from tests.ui.screen import tour
from tests.ui.screen.stage import Stage

# What must be in sight at each stop, however small the screen is.
ESSENTIALS = {
    "table": ["YOUR TURN", "ann", "Anjou", "Bosc", "R9", "RED", "86 to draw"],
    "colour picker": ["RED", "YELLOW", "GREEN", "BLUE", "u UNO"],
    "swap picker": ["Anjou", "Bosc", "7 cards", "u UNO"],
    "thirty cards": ["YOUR TURN", "30"],
    "ten players": ["Anjou", "Bosc", "Comice", "Nashi", "Seckel", "Rocha", "Abate", "Kieffer"],
    "hand-over": ["Pass the keyboard to ann", "u UNO"],
    "stack": ["+4", "d takes 4", "x challenges", "GREEN"],
    "challenge": ["A bluff!", "R1", "R2"],
    "draw": ["Y1", "new"],
    "skip": ["Anjou missed"],
    "reverse": ["Comice to play"],
    "draw two": ["Anjou draws 2 for"],
    "swap": ["SWAPPED"],
    "stacked": ["STACK +4", "d takes 4"],
    "stack taken": ["You take the stack", "PENALTY +4"],
    "caught": ["You forgot to call UNO", "CAUGHT +2"],
    "honest": ["Anjou held no red: you draw 6", "B1", "B2"],
    "challenged": ["Anjou held no red", "PENALTY +6"],
    "lesson: colour": ["Enter", "red 3", "R3"],
    "lesson: number": ["green 7", "G7"],
    "lesson: draw": ["d to draw"],
    "lesson: keep": ["saving", "new"],
    "lesson: catch": ["c catch"],
    "lesson: stack": ["Enter", "+2"],
    "lesson: wild": ["yellow"],
    "lesson: call": ["call UNO"],
    "lesson: last card": ["last card", "Y8"],
    "lessons over": ["Now you know the game", "Enter finish"],
    "podium": ["Comice wins the match!", "305 Comice", "214 Anjou", "0 ann", "to 300"],
    "a match's last hand": ["+131", "h podium"],
    "match won": ["wins the match!", "Enter new match"],
    "score sheet": ["First to 20"],
    "scores": ["the hand", "Anjou", "Bosc", "Comice", "Enter rematch"],
    "replay": ["move 5 of", "Comice", "ann played"],
    "war begins": ["26", "Press Enter"],
    "war": ["Round 1:", "takes 6"],
    "war round": ["Round 2:", "30", "22"],
    "war over": ["wins in 615 rounds", "lead", "r play again"],
    "watching": ["You are watching", "ann", "40", "147", "9"],
    "void hand": ["+0", "Too few players", "Bosc objects"],
    "failed audit": ["AUDIT FAILED", "1 deal abandoned", "3 for Anjou"],
    "teams": ["Anjou", "Bosc", "Comice", "R1", "R2", "Y3", "Y6", "G2"],
    "five pairs": ["Anj", "Bos", "Com", "Nas", "Seckel", "Roc", "For", "Aba", "Kie", "R8", "G8"],
    "pairs": ["Partner: Seckel", "ann with Seckel", "Anjou with Rocha"],
    "a pair wins": [" and ", " win", "Enter rematch"],
    "marked move": ["ann played", "advice to ann: play", "move 1 of"],
    "a pair is short": ["Teams need 4 players, not 3"],
    "lobby of pairs": ["Enter: deal", "g pairs"],
    "lobby of five pairs": ["Bot 3", "g pairs"],
    "arranging pairs": ["> Zo", "Bot 1"],
    "a crowd reacts": ["Wow!", "Anjou", "Kieffer"],
    "a speech at the scores": ["longest hand", "Enter ready"],
    "lesson: challenge": ["x challenge", "blue"],
    "lesson: reverse": ["Reverse", "Enter"],
    "lesson: skip": ["Skip", "Bosc"],
    "away": ["Anjou is away: a bot plays in 12 s", "UNO!", "147", "40"],
    "ten totals": ["40", "147", "9", "310", "22", "75", "499"],
    "ten, for the room": ["40", "147", "9", "310", "22", "75", "499"],
    "for the room": ["ann's turn", "Comice", "40", "147", "9"],
    "bubbles": ["remember"],
    "talk at the scores": ["Good game!"],
    "the pairs' sheet": ["ann and Bosc", "Anjou and Comice"],
    "light side": ["Y", "r backs"],
    "ten with backs": ["Anjou", "Kieffer", "r backs"],
    "backs": ["backs of their cards", "Anjou", "Bosc"],
    "flipped": ["dark side", "TEAL"],
    "dark side": ["YOUR TURN", "W"],
    "dark colours": ["PINK", "TEAL", "ORANGE", "PURPLE"],
    "draw colour": ["+?", "ORANGE"],
    "flip scores": ["the hand"],
    "flip replay": ["move", "Anjou"],
    "new cards": ["YOUR TURN"],
    "twenty-four cards": ["YOUR TURN", "24"],
    "stack of 26": ["26", "d takes 26"],
    "out": ["You reached 25 cards"],
    "scores with one out": ["250"],
    "roulette": ["Enter names a colour"],
    "turned up": ["turned up", "Y1"],
    "another five": ["Enter plays another", "k end turn"],
    "finished first": ["You finished in place 1"],
    "places": ["#1 ann", "#4", "held when ann went out"],
    "Tía wins": ["a wins the hand"],
    "山田太 wins": ["wins the hand"],
    "Max wins": ["wins the hand"],
    "2 tied": ["You win the match!"],
    "5 tied": ["You win the match!"],
}


@pytest.mark.parametrize("part", tour.PARTS)
async def test_every_screen_fits_every_size_and_language(part, nursery, autojump_clock):
    stage = Stage(nursery, seed=3)
    async for name in part(stage):
        await trio.sleep({tour.moments: 0.7, tour.match: 3}.get(part, 0))  # Until all have landed.
        tour.check_fits(stage, name, ESSENTIALS[name])
        for language in languages():
            with speaking(language):
                tour.check_whole(stage, name)


@pytest.mark.parametrize("count", [1, 7, 12, 19, 30])
async def test_the_whole_hand_is_in_sight_and_can_be_clicked(count, nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann"], 1, cards=count)
    hand = stage.scene.view.hand
    for size in [(39, 11), (58, 21), (80, 24), (200, 50)]:
        grid, rows = stage.frame(size).grid, stage.text(size).split("\n")
        under = [""] * count
        for y, x in product(range(size[1]), range(size[0])):
            if (key := grid.key_at(x, y)) and key[0] == "card":
                under[key[1]] += rows[y][x]
        assert all(label(card, grid.look) in text for card, text in zip(hand, under, strict=True))


@pytest.mark.parametrize("size", [(80, 24), (200, 50)])
async def test_hand_and_pickers_line_up_with_the_table(size, nursery, autojump_clock):
    def middle(first, last):
        row = next(row for row in stage.text(size).split("\n") if first in row and last in row)
        return (row.index(first) + row.index(last) + len(last)) / 2

    stage = Stage(nursery)
    await stage.deal(["ann"], 2, "R7 W13  R3 G4  R4 G5  R9", cards=2, house=["seven-zero"])
    seat = pytest.approx(middle("▶ ann", "2 cards"), abs=2)
    assert middle("YOUR TURN", "d draws") == seat and middle("┗", "╯") == seat
    for card, title in [("home", "Swap hands"), ("end", "Name a colour")]:
        await stage.press(card, "enter")
        assert middle(f"╭─ {title}", "─╮") == seat and "Pick a card" not in stage.text(size)
        await stage.press("esc")


async def test_without_colour_a_count_is_beneath_its_players_name(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann"], 9, "R1", cards=8)
    for size in [(80, 24), (200, 50)]:
        rows = stage.text(size, Look(1)).split("\n")
        for name in stage.scene.state.names[1:]:
            y, x = next((y, row.index(name)) for y, row in enumerate(rows) if name in row)
            assert rows[y + (1 if size == (80, 24) else 4)][x] == "8", "\n".join(rows)


@pytest.mark.parametrize("size", [LARGE, HUGE])
@pytest.mark.parametrize("colour", ALL_COLOURS)
def test_no_part_of_a_played_wild_is_lost_in_its_colour(size, colour):
    grid = Grid(*size, Look(), 0)
    grid.wild_colours = ALL_COLOURS[:4] if colour in ALL_COLOURS[:4] else ALL_COLOURS[4:]
    paint_card(grid, grid.box, "W13", named=colour)
    assert all(ink is not paper for y in range(size.h) for _, ink, paper in grid.runs(y))


@pytest.mark.parametrize("size", [SMALL, MEDIUM, LARGE, HUGE])
@pytest.mark.parametrize("look", [Look(), Look(1), Look(1, unicode=False)])
def test_every_card_fits_its_frame_and_differs_from_every_other_without_colour(size, look):
    pictures = set()
    for card in FACE:
        grid = Grid(*size, look, 0)
        paint_card(grid, grid.box, card)
        rows = tuple("".join(grid.cells(y)[0]) for y in range(size.h))
        assert not grid.overflow and all(row[0] == row[-1] == "│" for row in rows[1:-1]), card
        pictures.add(rows)
    assert len(pictures) == len(FACE)


def test_the_eight_colours_differ_among_sixteen():
    suits = [SUITS[colour] for colour in ALL_COLOURS]
    assert len({suit.paper.paper for suit in suits}) == len({s.dull_ink.ink for s in suits}) == 8


async def test_reverse_is_two_arrows(nursery):
    assert "━▶" in Stage(nursery).text() and "◀━" in Stage(nursery).text()


@pytest.mark.parametrize(
    ("x", "text", "wanted"),
    [
        (1, "ab", " ab 田"),
        (-1, "海海", " 海 田"),
        (3, "海海", "山 海 "),
        (-2, "abcdefghij", "cdefgh"),
        (6, "a", "山川田"),
        (-1, "a", "山川田"),
    ],
)
def test_no_half_of_a_wide_character_is_left(x, text, wanted):
    grid = Grid(6, 1, Look(), 0)
    grid.text(0, 0, "山川田")
    grid.text(x, 0, text)
    assert "".join(run for run, _, _ in grid.runs(0)) == wanted


async def test_a_screen_that_is_too_small_says_what_it_needs(nursery):
    stage = Stage(nursery)
    assert "needs 39×11, has 38×11" in stage.text((38, 11))
    assert "needs 39×11, has 39×10" in stage.text((39, 10))
    assert len(stage.text((5, 1))) == 5


@pytest.mark.parametrize(
    ("rules", "people", "bots", "house"),
    [
        ("flip", 1, 5, ["teams", "stacking"]),
        ("flip", 2, 1, ["places", "multiples", "seven-zero"]),
        ("no-mercy", 1, 5, ["jump-in"]),
        ("no-mercy", 2, 2, ["teams"]),
    ],
)
async def test_every_turn_of_a_whole_hand_can_be_drawn(
    rules, people, bots, house, nursery, autojump_clock
):
    stage, sizes = Stage(nursery), cycle([*tour.SIZES, (140, 46)])
    await stage.deal(["ann", "bob"][:people], bots, rules=rules, house=house, cards=3, target=500)
    while stage.scene.phase != "scoring":
        frame = stage.frame(next(sizes))
        assert not frame.grid.overflow, stage.text(frame.grid.box[2:])
        await tour.take_a_turn(stage)
    tour.check_fits(stage, rules, [" win"])
