"""What the keys do at an offline table, and what the table gives away."""

import trio

from pear_uno.ui.screen.inputs import Paste
from pear_uno.ui.settings import load_settings
from pear_uno.ui.words.language import use_language
from tests.ui.screen.stage import Stage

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


async def test_settings_are_remembered_and_used(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.click("Settings")
    await stage.press(*" Zoë ", "down", "left", "down", "down", "down", "right")
    await stage.press(*["down"] * 4, "enter", "down", "enter", "esc")
    settings, warning = load_settings()
    assert (settings.name, settings.rules, settings.level) == ("Zoë", "classic", "hard")
    assert (settings.bell, settings.codes, warning) == (False, True, None)
    stage = Stage(nursery, deck=("R10",))
    await stage.click("Play the bots")
    await stage.press("enter")
    assert all(words in stage.text() for words in ("Zoë (you)", "classic", "R10"))


async def test_odd_names_all_get_a_seat(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.click("Create a Session")
    await stage.press("x", "enter")
    assert "Type the number of players" in stage.text()
    await stage.press("5", "enter")
    for name in ("", "Ann", " ann ", "山田", "x" * 50):
        await stage.press(*name, "enter")
    stage.game = stage.window.pages[-1]
    assert stage.scene.state.names == ("player 1", "Ann", "ann 2", "山田", "x" * 20)


async def test_a_full_field_says_so(nursery):
    stage = Stage(nursery)
    await stage.click("Settings")
    stage.window.handle(Paste("x" * 21))
    assert "at most 20 characters" in stage.text()


async def test_the_title_names_house_rules_and_the_sheet_has_no_empty_part(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann"], 1, "R1  G4  R9", cards=1, house=["jump-in"])
    assert "hand 1 · jump-in" in stage.text()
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


async def test_one_key_switches_to_an_update_but_not_mid_game(nursery, autojump_clock):
    stage, switched = Stage(nursery), []
    await stage.deal(["ann"], 1, TWO_EACH, cards=2)
    stage.menu.offer_update("2.0", lambda: switched.append(True) or "Updated to 2.0")
    assert "Version 2.0 is ready" in stage.text()
    await stage.press("u", "q", "y")
    assert not switched
    await stage.press("u")
    assert switched and "Updated to 2.0" in stage.text()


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


async def test_the_language_changes_at_once_and_is_remembered(nursery):
    stage = Stage(nursery)
    await stage.click("Settings")
    try:
        await stage.press("up", "up", "enter", "up", "left")
        assert "Ajustes" in stage.text() and "Español" in stage.text()
        await stage.press("esc")
        assert "Crear sala" in stage.text()
    finally:
        use_language("en")
    settings, _ = load_settings()
    assert (settings.language, settings.plain) == ("es", True)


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


async def test_the_rules_scroll_to_their_end_and_back(nursery):
    stage = Stage(nursery)
    await stage.press("?")
    assert "The aim" in stage.text() and "Signs on the cards" not in stage.text()
    await stage.press("down", "down", "down")
    assert "The aim" not in stage.text()
    await stage.press(*["page down"] * 5)
    assert "Signs on the cards" in stage.text()
    await stage.press("home")
    assert "The aim" in stage.text()
