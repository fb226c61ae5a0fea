"""What passes over the table, how long the bots wait for it, and the settings that change both."""

import math

import pyfiglet
import pytest
import trio

from pear_uno.fsm.rules import make_rules
from pear_uno.table.log.state import Options, Player, SheetRow, TableState
from pear_uno.ui.model.stats import finishers
from pear_uno.ui.screen.paint.tones import GREEN_CLOTH, NIGHT_CLOTH
from tests.ui.screen.stage import Stage

RIVALS = "  B1 B2 B3  B4 B5 B6  B7 B8 B9  R9 Y1 Y1 Y2 Y2 Y3 Y3"


def beneath(stage, name):
    """The second row of a rival's plate."""
    rows = stage.text().split("\n")
    y, x = next((y, row.index(name)) for y, row in enumerate(rows) if name in row[:56])
    return rows[y + 1][max(x - 2, 0) : x + 15]


def in_flight(stage):
    """The cells of the cards that are flying: no other small card lies face down."""
    rows = stage.text().split("\n")
    return [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "░"]


async def seconds_to_next_move(stage):
    began = trio.current_time()
    await stage.until_step(stage.scene.steps + 1)
    return trio.current_time() - began


@pytest.mark.parametrize(
    ("card", "house", "keys", "name", "label"),
    [
        ("R10", [], [], "Anjou", "3 » SKIPPED"),
        ("R11", [], [], "Anjou", "3 ⇄ REVERSED"),
        ("R12", [], [], "Anjou", "5 PENALTY +2"),
        ("R12", ["stacking"], [], "Anjou", "3 FACING +2"),
        ("R7", ["seven-zero"], ["up", "enter"], "Comice", "2 ↔ SWAPPED"),
    ],
)
async def test_a_move_shows_at_the_seat_that_it_hits_and_then_passes(
    card, house, keys, name, label, nursery, autojump_clock
):
    stage = Stage(nursery)
    await stage.deal(["ann"], 3, f"{card} G2 G3" + RIVALS, cards=3, house=house)
    await stage.press("enter", *keys)
    await trio.sleep(0.7)
    marked = [who for who in ("Anjou", "Bosc", "Comice") if label in beneath(stage, who)]
    assert marked == [name], stage.text()
    await trio.sleep(1.4)
    assert label not in stage.text()


async def test_drawn_cards_fly_from_the_pile_to_their_seat(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann"], 3, "R12 G2 G3" + RIVALS, cards=3)
    await stage.press("enter")
    leading = []
    for _ in range(4):
        await trio.sleep(0.08)
        leading.append(min(in_flight(stage))[0])
    assert leading == sorted(leading, reverse=True) and leading[0] > 12 > leading[-1]
    await trio.sleep(0.3)
    assert not in_flight(stage)


async def test_a_key_acts_while_cards_fly_and_a_still_table_asks_for_no_frame(
    nursery, autojump_clock
):
    stage = Stage(nursery)
    await stage.deal(["ann"], 1, "R12 R2 R3 R4  B1 B2 B3 B4  R9", cards=4)
    await stage.press("end", "enter")
    await trio.sleep(0.1)
    assert in_flight(stage)
    await stage.press("home", "enter")
    assert stage.scene.steps == 2
    await stage.until("YOUR TURN", within=10)
    await trio.sleep(4)
    assert stage.frame().grid.stale_at == math.inf


async def test_with_less_motion_nothing_flies_but_the_reason_still_shows(nursery, autojump_clock):
    stage = Stage(nursery)
    stage.window.change_settings(motion=False)
    await stage.deal(["ann"], 3, "R12 G2 G3" + RIVALS, cards=3)
    await stage.press("enter")
    first = stage.text()
    assert stage.frame().grid.stale_at - trio.current_time() > 1
    await trio.sleep(0.2)
    assert stage.text() == first and first.count("Anjou draws 2 for") == 2  # On the felt too.


async def test_bots_wait_while_a_penalty_is_read(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann"], 2, "R1 G2  B1 B2  B3 B4  R9", cards=2, level="hard")
    await stage.press("enter")
    await stage.until_step(2)
    await trio.sleep(3.3)
    assert "You forgot to call UNO: draw 2" in stage.text() and stage.scene.steps == 2
    assert await seconds_to_next_move(stage) < 0.3


async def test_bots_wait_for_as_long_as_a_challenged_hand_is_open(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann"], 1, "R1 G2 G3  W14 B1 B2  R9", cards=3)
    await stage.press("enter")
    await stage.until_step(2)
    await stage.press("x")
    await trio.sleep(60)
    assert "Anjou held no red: you draw 6" in stage.text() and stage.scene.steps == 3
    await stage.press("enter")
    assert await seconds_to_next_move(stage) < 1


@pytest.mark.parametrize(("pace", "seconds"), [("slow", 2.1), ("normal", 1.2), ("quick", 0.6)])
async def test_the_pace_changes_a_bots_turn(pace, seconds, nursery, autojump_clock):
    stage = Stage(nursery)
    stage.window.change_settings(pace=pace)
    await stage.deal(["ann"], 3, "R1 G2 G3" + RIVALS, cards=3)
    await stage.press("enter")
    assert await seconds_to_next_move(stage) == pytest.approx(seconds, abs=0.02)


async def test_the_pace_leaves_the_time_to_call_alone(nursery, autojump_clock):
    waits = []
    for pace in ("slow", "quick"):
        stage = Stage(nursery)
        stage.window.change_settings(pace=pace)
        await stage.deal(["ann"], 2, "R1 G2  B1 B2  B3 B4  R9", cards=2, level="hard")
        await stage.press("enter")
        waits.append(await seconds_to_next_move(stage))
        assert "caught you" in stage.text()
    assert waits[0] == pytest.approx(waits[1], abs=0.02) and waits[0] > 1.5


async def test_the_reminder_comes_before_and_after_the_play_until_the_call(nursery, autojump_clock):
    stage = Stage(nursery)
    stage.window.change_settings(remind=True)
    await stage.deal(["ann"], 1, "R1 R2 R10  B1 B2 B3  R9", cards=3)
    reminded = []
    for keys in ([], ["end", "enter"], ["enter"], ["u"]):
        await stage.press(*keys)
        reminded.append(all("u calls UNO" in stage.text(size) for size in [(39, 11), (80, 24)]))
    assert reminded == [False, True, True, False]


async def test_the_footer_offers_the_catch_only_when_someone_is_silent(nursery, autojump_clock):
    for keys, offered in [([], True), (["u"], False)]:
        stage = Stage(nursery)
        await stage.deal(["ann", "bob"], 0, "R1 R2  R3 G4  R9", cards=2)
        assert "c catch" not in stage.text()
        await stage.press("enter", "enter", *keys)
        assert ("c catch" in stage.text()) == offered


async def test_a_won_match_rises_on_a_podium_and_then_stands_still(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann"], 2, "R1 G4 G5 R9", cards=1, target=5)
    await stage.press("enter")
    rising = stage.text()
    await trio.sleep(3)
    assert stage.text() != rising and stage.frame().grid.stale_at == math.inf
    rows = stage.text((39, 11)).split("\n")
    heights = [next(y for y, row in enumerate(rows) if name in row) for name in ("1st", "2nd")]
    assert heights[0] < heights[1] and "ann" in rows[heights[0] - 1] and "9 ann" in stage.text()
    await stage.press("h")
    assert "went out with" in stage.text() and "G4" in stage.text()


def big_letters(stage):
    rows = stage.text().split("\n")
    return [row.strip() for row in rows if "██" in row and ("║" in row or "╗" in row)]


def lettered(text):
    return [
        row.strip()
        for row in pyfiglet.figlet_format(text, "ansi_shadow", width=200).split("\n")[:5]
    ]


@pytest.mark.parametrize(("name", "letters"), [("Tía", "Tia wins"), ("José", "Jose wins")])
async def test_the_big_letters_name_whoever_beat_you(name, letters, nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann", name], 0, "G4 R1 R9 B1", cards=1, fast=True, target=500)
    await stage.press("enter", "d", "enter", "enter", "enter")
    assert big_letters(stage) == lettered(letters)
    rows = stage.text().split("\n")
    assert rows[next(y for y, row in enumerate(rows) if "██╗" in row) - 1].strip() == "▄▀"


@pytest.mark.parametrize("name", ["山田", "Дарья", "Maximiliana-Wolfgang"])
async def test_a_name_that_big_letters_cannot_hold_stands_beside_them(
    name, nursery, autojump_clock
):
    stage = Stage(nursery)
    await stage.deal([name, "bob"], 0, "R1 G4 R9", cards=1, fast=True)
    await stage.press("enter", "enter")
    assert all(wins in row for wins, row in zip(lettered("wins"), big_letters(stage), strict=True))
    assert name in big_letters(stage)[2]


async def test_the_podium_has_all_who_are_tied_or_says_how_many(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann"], 5, "R1 G4 G5 G6 G7 G8 R9", cards=1, target=5)
    await stage.press("enter")
    await trio.sleep(3)
    for size, left in [((80, 24), 36), ((39, 11), 39), ((140, 46), 64)]:
        rows = stage.text(size).split("\n")[: 5 if size[1] == 11 else None]
        podium = "".join(row[:left] for row in rows)
        named = [name in podium for name in stage.scene.state.names[1:]]
        assert all(named) or ("5 tied" in podium and not any(named)), "\n".join(rows)


async def test_a_flip_turns_the_table_over_and_then_it_stands_still(nursery, autojump_clock):
    def felts():
        grid = stage.frame().grid
        return {paper for y in range(24) for paper in grid.cells(y)[2]} & {light, dark}

    stage, light, dark = Stage(nursery), GREEN_CLOTH.felt, NIGHT_CLOTH.felt
    await stage.deal(["ann"], 1, "R23/P1 G1/P2 G2/P3  B1 B2 B3  R9/T9", "flip", cards=3)
    await stage.press("enter")
    await trio.sleep(0.2)
    assert felts() == {light} and "P2" not in stage.text()
    await trio.sleep(0.6)
    assert felts() == {dark} and all(text in stage.text() for text in ("P2", "P3", "TEAL"))
    assert stage.frame().grid.stale_at - trio.current_time() > 1
    assert await seconds_to_next_move(stage) > 1.3  # The bots leave time to look.


def test_a_matchs_chart_ends_at_the_totals_even_if_the_sheet_has_lost_hands():
    players = (Player("ann", 90), Player("bob", 120), Player("cat", 90))
    sheet = (SheetRow(31, ("ann",), 40), SheetRow(32, ("bob",), 25))
    state = TableState(Options(make_rules("pear"), 100), players, sheet=sheet, champions=("bob",))
    assert finishers(state) == [
        (1, (1,), (95, 95, 120)),
        (2, (0,), (50, 90, 90)),
        (2, (2,), (90, 90, 90)),
    ]
