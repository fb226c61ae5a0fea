"""Every screen, at every size and on every kind of terminal."""

import re
import sys
from itertools import product

import pytest
import trio
import wcwidth

from pear_uno.fsm.cards import COLOURS
from pear_uno.ui.screen.pages.forms import Form
from pear_uno.ui.screen.pages.menu import Menu
from pear_uno.ui.screen.paint.cards import HUGE, LARGE, label, paint_card
from pear_uno.ui.screen.paint.grid import Grid, Look
from pear_uno.ui.words.language import LANGUAGES, use_language
from tests.ui.screen import tour
from tests.ui.screen.stage import Stage

SIZES = [(39, 11), (40, 12), (57, 20), (58, 21), (39, 50), (200, 11), (77, 22), (80, 24), (200, 50)]
LOOKS = [Look(), Look(16), Look(1), Look(16, unicode=False), Look(codes=True)]

# On the smallest screen, the search makes room for the permission that these systems ask for.
FIREWALL_OR_RELAYS = {"win32": ["firewall"], "darwin": ["Allow"]}.get(
    sys.platform, ["3 of 5 deliver"]
)

# What must be in sight on each, however small the screen is.
ESSENTIALS = {
    "menu": ["> Create room", "Join room", "Play the bots", "Create a Session", "War", "Stats"],
    "update": ["1.2.3", "u update"],
    "rules": ["The aim"],
    "settings": ["> Name", "Bot level", "by game"],
    "last settings": ["Language", "> Plain mode"],
    "name": ["What is your name?"],
    "create room": ["Room", "Password"],
    "join room": ["Did you mean marmalade"],
    "bots": ["> Deal", "Bots", "pear"],
    "session": ["Number of players"],
    "house rules": ["stacking", "off"],
    "names": ["Player 1", "Player 2"],
    "refusal": ["no unfinished game"],
    "table": ["YOUR TURN", "ann", "Anjou", "Bosc", "R9", "RED", "86 to draw"],
    "colour picker": ["RED", "YELLOW", "GREEN", "BLUE", "u UNO"],
    "swap picker": ["Anjou", "Bosc", "7 cards", "u UNO"],
    "help": ["Keys", "Esc back"],
    "pause": ["Paused", "> Carry on"],
    "moves": ["first card"],
    "quit": ["Keep playing", "Quit"],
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
    "no stats": ["No hand has been finished"],
    "stats": ["All games: 14 hands", "> bob", "ann", "won", "points"],
    "one player's stats": ["bob has won", "Streak"],
    "a room's stats": ["Room aleph: 1 hand", "ann", "bob"],
    "games to resume": ["Can't be opened", "> ann and bob", "d delete"],
    "delete": ["Delete this game?", "> n  Keep it"],
    "auto-play": ["move 1 of", "a stop"],
    "recent rooms": ["> Recent", "aleph"],
    "all time": ["All time", "one more?"],
    "a long history": ["All time", "41", "38", "Enter: deal"],
    "waiting, with a history": ["All time", "41", "looking for players"],
    "rejoin": ["> Rejoin marmalade"],
    "war begins": ["26", "Press Enter"],
    "war": ["Round 1:", "takes 6"],
    "war round": ["Round 2:", "30", "22"],
    "war over": ["wins in 615 rounds", "lead", "r play again"],
    "looking": ["looking for players", "porcupine", "0:20", "five words", *FIREWALL_OR_RELAYS],
    "misheard": ["Did you mean", "marmalade-", "Enter try that name"],
    "obstacle": ["their game", "again."],
    "no relay": ["No relay delivers", "relay.example"],
    "saved table": ["2001-09-0", "cat 172, ann 136, bob 87", "> Carry on", "Start anew"],
    "waiting for the others": ["bob", "cat", "w carry on?"],
    "choosing": ["Which host?", "silk sugar lava pudding card"],
    "knocking": ["knocking"],
    "empty lobby": ["pear-uno join", "marmalade-", "porcupine", "looking for players", "DHT ready"],
    "lobby": ["pear-uno join", "ann", "bob", "Bot 0", "pear rules", "Enter: deal", "ready when"],
    "lobby rules": ["House rules", "Turn timer"],
    "players": ["host, you", "Fingerprint: parrot wombat"],
    "one player": ["bob", "> Leave them be", "Remove"],
    "leave": ["Your seat is freed", "bob", "host."],
    "a guest's players": ["cat has asked", "> Ask for another host"],
    "chat": ["Say"],
    "full lobby": ["pear-uno join", "seven-zero", "no-call", "Waiting for"],
    "away": ["Anjou is away: a bot plays in 12 s", "cy knocks", "a watch", "UNO!"],
    "reconnecting": ["Reconnecting", "Out of touch"],
    "too few": ["Wait for them", "Carry on with bots"],
    "watching": ["You are watching"],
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
    "listed rooms": ["> Nearby", "porcupine", "Hosted by bob"],
    "locked room": ["has a password", "> Password"],
    "capital": ["Did you mean aleph?", "Enter try that name", "e edit room"],
    "correction": ["Aleph", "Password"],
    "fifth friend": ["The table is full"],
    "knock at a full table": ["eve knocks", "+ seat", "a watch", "n no"],
    "making room": ["Seat eve?", "Switch to classic"],
    "listing": ["List this room?", "> n  Keep it unlisted"],
    "copied": ["pear-uno join Aleph", "Copied"],
    "getting ready": ["Enter: deal", "Ha ha!"],
    "bubbles": ["remember", "z nudge"],
    "reactions": ["1 Nice!", "6 Good game!"],
    "nudged": ["Bosc nudges you"],
    "a crowd reacts": ["Wow!", "Anjou", "Kieffer"],
    "talk at the scores": ["Good game!", "Deal verified", "+ seat eve"],
    "a speech at the scores": ["longest hand", "Enter ready"],
    "after a failed audit": ["failed its audit", "o ok"],
}


@pytest.mark.parametrize("part", tour.PARTS)
async def test_every_screen_fits_every_size(part, nursery, autojump_clock):
    stage = Stage(nursery, seed=3)
    async for name in part(stage):
        await trio.sleep({tour.moments: 0.7, tour.match: 3}.get(part, 0))  # Until all have landed.
        for size, look in [*product(SIZES, LOOKS[:1]), *product([(39, 11), (80, 24)], LOOKS[1:])]:
            text = stage.text(size, look)
            where = f"{name} at {size}, {look}:\n{text}"
            assert [wcwidth.width(row) for row in text.split("\n")] == [size[0]] * size[1], where
            assert look.unicode or (text.isascii() and not re.search(r"\^v|< ?>", text)), where
            assert not [words for words in ESSENTIALS[name] if words not in text], where


@pytest.fixture(params=LANGUAGES)
def language(request):
    use_language(request.param)
    yield
    use_language("en")


def words_in(text):
    return "".join(char for char in text if char.isalnum())


@pytest.mark.parametrize("part", tour.PARTS)
async def test_nothing_is_cut_off_in_any_language(part, language, nursery, autojump_clock):
    stage = Stage(nursery, seed=3)
    async for name in part(stage):
        for size in [(39, 11), (80, 24)]:
            text, frame = stage.text(size), stage.window.frame
            where = f"{name} at {size}:\n{text}"
            assert not frame.grid.overflow, where
            if isinstance(frame.page, Form) and not isinstance(frame.page, Menu):
                assert_form_is_whole(frame, where)


def assert_form_is_whole(frame, where):
    """Its list may scroll, but the row with the focus is in sight, and so is all the rest."""
    box, panel = frame.grid.widgets[0]
    inside = b"".join(panel.render((box.w, box.h), focus=True).text).decode()
    title, _, intro = frame.page.content()
    row = frame.page.row
    for text in (title, intro, *row.label.split(), row.value, row.note):
        assert words_in(text) in words_in(inside), where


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
@pytest.mark.parametrize("colour", COLOURS)
def test_no_part_of_a_played_wild_is_lost_in_its_colour(size, colour):
    grid = Grid(*size, Look(), 0)
    paint_card(grid, grid.box, "W13", named=colour)
    assert all(ink is not paper for y in range(size.h) for _, ink, paper in grid.runs(y))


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
