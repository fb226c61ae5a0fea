"""The start menu, the forms that it leads to, and the dialogs of a game offline."""

import pytest
import trio

from pear_uno.fsm.rules import RULES_NAMES
from pear_uno.home import home
from pear_uno.ui.screen.inputs import Paste
from pear_uno.ui.settings import load_settings
from tests.ui.screen.stage import Stage


async def test_the_menu_is_grouped_and_a_heading_starts_nothing(nursery):
    stage = Stage(nursery)
    text = stage.text()
    order = ["With friends", "Create room", "Create a Session", "Play the bots", "Resume", "War"]
    assert sorted(order, key=text.index) == order
    await stage.click("On your own")
    assert stage.window.pages == [stage.menu]


async def test_the_guided_hand_is_offered_until_a_hand_is_dealt(friends, autojump_clock):
    ann, _ = await friends.seat("ann", "bob")
    ann.window.pages.append(ann.menu)
    assert "New to UNO?" in ann.text()
    ann.window.pages.pop()
    await ann.press("enter")
    await ann.until("to draw")
    await ann.press("q", "y")
    await ann.until("Create room")
    assert "New to UNO?" not in ann.text() + Stage(friends.nursery).text()


async def test_the_picker_shows_each_games_cards_and_remembers_the_choice(nursery, autojump_clock):
    stage = Stage(nursery, name="ann")
    await stage.click("Play the bots")
    for size in [(80, 24), (39, 11)]:
        shown = []
        for _ in RULES_NAMES:
            shown.append(stage.text(size))
            await stage.press("down")
        own_cards = ["W+4", "»", "↕", "≡"]
        assert all(card in text for card, text in zip(own_cards, shown, strict=True)), shown
        assert "»" not in shown[0] and "2 to 4" in " ".join(shown[0].split())
    await stage.press("down", "down", "enter", "enter")
    assert stage.scene.state.options.rules.name == "flip"
    stage = Stage(nursery)
    await stage.click("Create a Session")
    assert "> Flip" in stage.text()


async def test_settings_are_remembered_and_used(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.click("Settings")
    await stage.press(*" Zoë ", "down", "right", "right", "down", "down", "down", "right")
    for row in ("Bell", "Card style", "ASCII only"):
        await stage.click(row)
    settings = load_settings()[0]
    assert (settings.name, settings.rules, settings.level) == ("Zoë", "classic", "hard")
    assert (settings.bell, settings.codes, settings.ascii) == (False, True, True)
    stage = Stage(nursery, deck=("R10",))
    await stage.click("Play the bots")
    await stage.press("enter", "enter")
    assert all(words in stage.text() for words in ("Zoë (you)", "Classic", "R10"))


async def test_the_language_changes_at_once_and_is_remembered(nursery, speak, autojump_clock):
    stage = Stage(nursery)
    await stage.click("Settings")
    await stage.press("up", "up", "enter", "up", "left")
    assert "Ajustes" in stage.text() and "Español" in stage.text()
    await stage.press("esc")
    assert "Crear sala" in stage.text()
    settings = load_settings()[0]
    assert (settings.language, settings.plain) == ("es", True)


async def test_odd_names_all_get_a_seat(nursery, autojump_clock):
    stage = Stage(nursery, rules="classic")
    await stage.click("Create a Session")
    await stage.press("x", "enter")
    assert "Type the number of players" in stage.text()
    await stage.press("5", "enter")
    for name in ("", "Ann", " ann ", "山田", "x" * 50):
        stage.window.handle(Paste(name))
        await stage.press("enter")
    assert stage.scene.state.names == ("player 1", "Ann", "ann 2", "山田", "x" * 20)


async def test_the_forms_take_only_a_number_that_makes_pairs(nursery, autojump_clock):
    stage = Stage(nursery, name="ann", rules="classic", house=("teams",))
    await stage.click("Create a Session")
    await stage.press("5", "enter")
    assert "Teams need 4, 6, 8 or 10 players, not 5" in stage.text()
    stage.window.end_game()
    await stage.click("Play the bots")
    await stage.press("down", "right", "up", "enter")
    assert len(stage.scene.players) == 6


async def test_a_full_field_says_so_and_keeps_what_fitted(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.click("Settings")
    stage.window.handle(Paste("x" * 21))
    assert "at most 20 characters" in stage.text()
    await trio.sleep(1)
    assert load_settings()[0].name == "x" * 20


async def test_a_field_has_the_shells_keys(nursery):
    stage = Stage(nursery)
    await stage.click("War")
    await stage.press(*"ann Zoë", "ctrl w", *"lee", "ctrl a", *"dr ", "ctrl e", "meta b", "ctrl k")
    await stage.press("e")
    assert "dr ann e " in stage.text()


async def test_the_rules_scroll_to_their_end_and_back(nursery):
    stage = Stage(nursery)
    await stage.press("?")
    assert "The aim" in stage.text() and "Signs on the cards" not in stage.text()
    await stage.press("down", "down", "down")
    assert "The aim" not in stage.text()
    await stage.press(*["page down"] * 10)
    assert "Signs on the cards" in stage.text()
    await stage.press("home")
    assert "The aim" in stage.text()


async def test_one_key_switches_to_an_update_but_not_mid_game(nursery, autojump_clock):
    stage, switched = Stage(nursery), []
    await stage.deal(["ann"], 1)
    stage.menu.offer_update("2.0", lambda: switched.append(True) or "Updated to 2.0")
    assert "Version 2.0 is ready" in stage.text()
    await stage.press("u", "q", "y")
    assert not switched
    await stage.press("u")
    assert switched and "Updated to 2.0" in stage.text()


async def test_the_title_names_the_game_and_its_house_rules(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann"], 1, house=["jump-in"], target=500)
    assert "Classic · to 500 · hand 1 · Jump in" in stage.text()


async def test_pause_changes_the_bots_pace_at_once(nursery, autojump_clock):
    async def bots_turn(*keys):
        stage = Stage(nursery)
        await stage.deal(["ann"], 1, "R1 G2 G3  R2 B1 B2  R9", cards=3)
        await stage.press(*keys, "enter")
        began = trio.current_time()
        await stage.until_step(2)
        return trio.current_time() - began

    usual = await bots_turn()
    assert await bots_turn("p", "down", "right", "esc") == pytest.approx(usual / 2, abs=0.05)


@pytest.mark.parametrize("key", ["q", "p"])
async def test_a_game_that_could_not_be_saved_is_not_called_saved(key, nursery, autojump_clock):
    home().write_text("A file is in the folder's way.")
    stage = Stage(nursery)
    await stage.deal(["ann"], 1)
    await stage.press(key, "up")
    assert "could not be saved" in stage.text() and "is saved" not in stage.text()


async def test_a_killed_game_is_resumed_and_then_replayed(nursery, autojump_clock):

    async with trio.open_nursery() as doomed:
        stage = Stage(doomed)
        await stage.deal(["ann"], 1, "R10 W13 G2  B1 B3 B4  R9 Y5", cards=3, fast=True)
        await stage.press("enter")
        doomed.cancel_scope.cancel()
    stage = Stage(nursery, fast=True)
    for text in ("Resume", "ann and 1 bot"):
        await stage.click(text)
    await stage.press("end", "enter", "u", "g", "enter")
    await stage.until("You win the hand and 13 points")
    await stage.press("q")
    for text in ("Replay", "ann and 1 bot"):
        await stage.click(text)
    assert all(text in stage.text() for text in ("move 0 of 4", "G2", "B1", "B3", "B4"))


@pytest.mark.parametrize(("game", "keys"), [("classic", "kx"), ("flip", "kxr"), ("no-mercy", "")])
async def test_the_help_lists_only_the_keys_that_the_game_has(game, keys, nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.deal(["ann"], 1, rules=game)
    await stage.press("?")
    assert [key for key in "kxrg" if f"│ {key}   " in stage.text()] == list(keys)
