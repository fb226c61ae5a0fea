"""What the keys do at an offline table, and what the table gives away."""

import re
from collections import Counter
from contextlib import aclosing
from itertools import product

import trio

from pear_uno.ui.screen.paint.grid import Look
from pear_uno.ui.words.cards import label
from tests.ui.screen.stage import Stage
from tests.ui.screen.tour import SIZES, company, open_replay, until_own_turn, until_scored

TWO_EACH = "R1 R2  R3 G4  R9"


async def test_nothing_reminds_a_player_to_call(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann"], 1, TWO_EACH, cards=2)
    for keys in ([], ["enter"]):
        await stage.press(*keys)
        for size in [(39, 11), (80, 24)]:
            *table, bar = stage.text(size).split("\n")
            assert "u UNO" in bar
            assert not any(word in "".join(table) for word in ("UNO", "call", "CARD", "1!"))
    assert stage.scene.view.exposed == 0


async def test_a_hint_names_a_card_but_never_the_call(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann"], 1, "G1 B9  R3 G4  R9", cards=2)
    await stage.press("h")
    assert (
        "Hint: play Blue 9. It is the only card that you can play." in stage.text()
        and "UNO!" not in stage.text()
    )


async def test_a_call_goes_before_the_play_after_it_or_in_the_picker(nursery, autojump_clock):
    for keys in (["u", "enter", "g"], ["enter", "g", "u"], ["enter", "u", "g"]):
        stage = Stage(nursery)
        await stage.deal(["ann"], 1, "G1 W13  R3 G4  R9", cards=2)
        await stage.press(*keys)
        assert stage.scene.view.called == (0,)
        assert "You called UNO!" in stage.text()


async def test_one_keyboard_gives_time_to_call_and_then_to_catch(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann", "bob"], 0, TWO_EACH, cards=2)
    await stage.press("enter", "enter", "c")
    assert "Too early to catch" in stage.text()
    await stage.press("enter")
    assert "Pass the keyboard to bob" in stage.text() and "G4" not in stage.text()
    await trio.sleep(1.6)
    await stage.press("enter")
    assert "1 CARD" in stage.text() and "G4" in stage.text()
    await stage.press("c")
    assert "bob caught ann!" in stage.text()


async def test_on_one_keyboard_the_call_works_behind_the_hand_over(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann", "bob"], 0, TWO_EACH, cards=2)
    await stage.press("enter", "enter", "u")
    assert "ann called UNO!" in stage.text()


async def test_on_one_keyboard_a_drawn_card_is_seen_then_hidden(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann", "bob"], 0, "G1 G2  B3 B4  R9 Y7", cards=2)
    await stage.press("enter", "d")
    assert all(words in stage.text() for words in ("Y7", "new", "TURN OVER", "Enter hide cards"))
    await stage.press("enter", "enter")  # The second is a bounce.
    assert not any(card in stage.text() for card in ("Y7", "G1", "B3"))
    await trio.sleep(1)
    assert "Enter show cards" in stage.text() and "d draw" not in stage.text()


async def test_an_illegal_card_says_why(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann"], 1, "R1 G2  R3 G4  R9", cards=2)
    await stage.press("right", "enter")
    assert "Green 2 doesn't match red or 9" in stage.text()


async def test_bots_wait_while_the_game_is_paused_or_help_is_open(nursery, autojump_clock):
    for key in "p?q":
        stage = Stage(nursery)
        await stage.deal(["ann"], 1, "R1 R2 R5  R3 G4 G5  R9", cards=3)
        await stage.press("enter", key)
        await trio.sleep(60)
        assert stage.scene.steps == 1
        await stage.press("esc")
        await stage.until("Anjou played")


async def test_the_bell_marks_your_turn_unless_it_is_off(nursery, autojump_clock):
    for bell in (True, False):
        stage = Stage(nursery)
        stage.window.change_settings(bell=bell)
        await stage.deal(["ann"], 1, "R1 R2 R5  R3 G4 G5  R9", cards=3)
        stage.window.ringing = False
        await stage.press("enter")
        assert not stage.window.ringing
        await stage.until("YOUR TURN")
        assert stage.window.ringing == bell


async def test_a_warning_outlasts_the_bots_moves(nursery, autojump_clock, tmp_path):
    (tmp_path / "home").write_text("A file, so nothing can be saved beneath it")
    stage = Stage(nursery)
    await stage.deal(["ann"], 9, seed=4)
    await trio.sleep(3)
    assert stage.scene.steps and "Can't write to" in stage.text((39, 11))


async def test_the_sheet_has_no_empty_part(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann"], 1, "R1  G4  R9", cards=1)
    await stage.press("s")
    assert "Totals" in stage.text() and "Hands" not in stage.text()
    await stage.press("esc", "enter", "s")
    assert "Hands" in stage.text()


async def test_a_replay_tells_the_story_so_far_and_has_help(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann"], 1, "R10 R2  G3 G4  R9", cards=2, fast=True, house=["no-call"])
    await stage.press("end", "enter", "enter", "q")
    await stage.click("Replay")
    await stage.press("enter", "right")
    assert "first card" in stage.text() and "Anjou missed" in " ".join(stage.text().split())
    assert "ann wins" not in stage.text()
    await stage.press("?")
    assert "previous hand" in stage.text()


async def test_war_marks_the_winning_card(nursery):
    stage = Stage(nursery, seed=3, names=("ann", "bob"))
    await stage.click("War")
    assert "a second" not in stage.text() and "slower" not in stage.text()
    sides = set()
    for _ in range(8):
        await stage.press("enter")
        row = next(row for row in stage.text().split("\n") if " wins " in row)
        sides.add((row.index("wins") < 40, "ann takes" in stage.text()))
    assert sides == {(True, True), (False, False)}


async def test_war_plays_itself_at_the_chosen_speed(nursery, autojump_clock):
    stage = Stage(nursery, seed=3, names=("ann", "bob"))
    await stage.click("War")
    await stage.press("+", "a")
    began = trio.current_time()
    await stage.until("Round 10:", within=4)
    assert 1.8 <= trio.current_time() - began < 3.5 and "5 rounds a second" in stage.text()
    await stage.press("a")
    await trio.sleep(10)
    assert "Round 10:" in stage.text()


async def test_the_footer_offers_a_turns_keys_only_on_that_turn(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann"], 1, "R1 R2 R5  R3 G4 G5  R9", cards=3)
    on_turn = stage.text().splitlines()[-1]
    await stage.press("enter")
    waiting = stage.text().splitlines()[-1]
    assert all(key in on_turn and key not in waiting for key in ("play", "d draw", "h hint"))
    assert on_turn.index("u UNO") == waiting.index("u UNO")


async def test_only_rules_that_stack_speak_of_a_stack(nursery, autojump_clock):
    for house in ([], ["stacking"]):
        stage = Stage(nursery)
        await stage.deal(["ann"], 1, "W14 G1 G2  B1 B2 B3  R9", cards=3, house=house)
        await stage.press("enter", "g")
        assert "take 4" in stage.text() and ("STACK" in stage.text()) == bool(house)


async def test_one_key_skips_the_bots_pauses_up_to_the_players_turn(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(
        ["ann"], 5, "R1 R2 R3  R12 B4 B5" + "  B6 B7 B8  G6 G7 G8" * 2 + "  R9", cards=3
    )
    assert "skip ahead" not in stage.text()
    await stage.press("enter")
    began = trio.current_time()
    await stage.click("f skip ahead")
    await until_own_turn(stage)
    assert "draws 2" in stage.text((140, 46)) and trio.current_time() - began < 1


async def test_a_click_on_points_opens_the_sheet(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann"], 3, "R1 G1 G2 G3 R9", cards=1, target=500)
    for size, points in [((80, 24), "0 pt"), ((39, 11), "0★"), ((140, 46), "0 pt")]:
        await stage.click(points, size)
        assert "First to 500" in stage.text()
        await stage.press("esc")


async def test_a_seat_that_was_left_does_not_read_as_cards_left(nursery, autojump_clock):
    stage = Stage(nursery)
    async with aclosing(company(stage)) as stops:
        await anext(stops)
    assert "Bosc (left, bot)" in stage.text() and "9 left" not in stage.text()


async def test_with_the_hand_on_a_phone_only_public_cards_are_drawn(nursery, autojump_clock):
    stage, deck = Stage(nursery), "R1/P1 R2/P2  G3/T3 G4/T4  B5/O5 B6/O6  Y7/V7 Y8/V8  R9/P9 R3/P3"
    await stage.deal(["ann"], 3, deck, "flip", cards=2, house=["teams"])
    stage.game.keyboard.hand_is_on_phone = True
    for keys in ([], ["enter", "d", "h"], ["r"], ["g"]):
        await stage.press(*keys)
        for size in SIZES:
            seen = {card for card in re.findall(r"\w\d", deck) if card in stage.text(size)}
            assert seen <= {"R9", "P3"} and stage.scene.steps == 0, stage.text(size)
    await stage.press("esc")
    assert "ann's turn" in stage.text() and "R9" in stage.text()


async def test_every_rivals_back_is_in_sight_with_four_and_a_key_away_with_ten(
    nursery, autojump_clock
):
    def missing(text, backs):
        return Counter(label(card) for cards in backs for card in cards) - Counter(text.split())

    stage = Stage(nursery)
    await stage.deal(["ann"], 3, "R1", "flip", cards=10, target=500)
    for size, look in product([(80, 24), (140, 46)], [Look(), Look(1)]):
        text = re.sub(r"[][│┃]", " ", stage.text(size, look))
        assert not missing(text, stage.scene.view.backs), text
    await stage.deal(["ann"], 9, "R1", "flip")
    assert missing(stage.text(), stage.scene.view.backs)
    await stage.click("Seckel")
    assert not missing(stage.text(), stage.scene.view.backs)


async def test_each_of_24_cards_can_be_read_and_clicked(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann"], 1, "W20 W19 W18 R15", "no-mercy", cards=24)
    for size in [(39, 11), (80, 24), (140, 46)]:
        grid, rows, under = stage.frame(size).grid, stage.text(size).split("\n"), [""] * 24
        for y, x in product(range(size[1]), range(size[0])):
            if (key := grid.key_at(x, y)) and key[0] == "card":
                under[key[1]] += rows[y][x]
        for card, text in zip(stage.seat.cards, under, strict=True):
            assert label(card).replace("W+10", "+10") in text, (card, size)
    assert "24/25" in stage.text()


async def test_a_wasted_wild_is_marked_with_the_reason(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann"], 2, "R1 W14  G1 G2  B1 B2  R5", rules="pear", cards=2, fast=True)
    await stage.press("end", "u", "enter", "r")
    await until_scored(stage)
    await stage.press("q")
    await open_replay(stage)
    assert "✦" in stage.text().splitlines()[-2] and "advice" not in stage.text()
    await stage.press("m")
    assert "Hard's advice to ann: play Red 1. It saves your Wild +4" in " ".join(
        stage.text((39, 11)).split()
    )
    await stage.press("end")
    assert "advice" not in stage.text()


async def test_a_drawn_card_that_must_be_played_is_not_offered_to_keep(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann"], 1, "R1 R2 G1 G2 B5 B12", "no-mercy", cards=2)
    await stage.press("d")
    assert "You drew Blue +2: Enter plays it" in stage.text() and "keep" not in stage.text()
