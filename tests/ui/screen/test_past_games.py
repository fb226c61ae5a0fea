"""The lists of saved games, auto-play, and what the forms remember."""

import trio

from pear_uno.home import home
from pear_uno.table.saves.archive.games import Archive
from pear_uno.ui.screen.pages import past_games
from tests.table.past import damaged_save, play_game
from tests.ui.screen.stage import Stage


async def test_the_familys_game_is_chosen_from_behind_a_solo_and_a_damaged_one(
    nursery, autojump_clock
):
    await play_game(nursery, ["ann", "bob"], target=5000)
    await play_game(nursery, ["cat"], 2, target=5000)
    damaged_save()
    stage = Stage(nursery)
    await stage.click("Resume")
    await stage.press("enter")
    assert "is damaged" in " ".join(stage.text().split())
    await stage.press("down", "down", "enter")
    assert stage.window.last_game.scene.state.names == ("ann", "bob")


async def test_a_game_is_deleted_only_after_a_yes(nursery, autojump_clock, monkeypatch):
    monkeypatch.setattr(past_games, "AT_A_TIME", 2)
    for name in ("ann", "bob", "cat"):
        await play_game(nursery, [name], 1)
    stage = Stage(nursery)
    await stage.click("Replay")
    assert "ann and" not in stage.text()
    await stage.click("Older games")
    await stage.press("d", "enter")
    assert "> ann and 1 bot" in stage.text() and len(Archive().games) == 3
    await stage.press("d", "y")
    assert "> cat and 1 bot" in stage.text() and "Older" not in stage.text()
    assert [game.latest.totals[0].name for game in Archive().games] == ["cat", "bob"]
    await stage.press("d", "y", "d", "y")
    assert "Create room" in stage.text() and not list(home().glob("saves/*"))


async def test_a_replay_plays_by_itself_until_a_key_or_its_end(nursery, autojump_clock):
    await play_game(nursery, ["ann"], 2)
    stage = Stage(nursery)
    await stage.click("Replay")
    await stage.press("enter", "a")
    await stage.until("move 3 of", within=10)
    await stage.press("left")
    await trio.sleep(10)
    assert "move 2 of" in stage.text()
    await stage.press("a", "+", "+")
    await stage.until(" wins ", within=15)
    assert "a auto-play" in stage.text() and stage.frame().grid.stale_at == float("inf")


async def test_the_next_hot_seat_game_offers_last_times_names(nursery, autojump_clock):
    stage = Stage(nursery)
    await stage.click("Create a Session")
    await stage.press("enter", "3", "enter", *"ann", "enter", *"bob", "enter", *"cat", "enter")
    await stage.press("q", "y")
    stage = Stage(nursery)
    await stage.click("Create a Session")
    await stage.press("enter", "enter", "enter", *"eve", "enter", "enter")
    assert stage.window.last_game.scene.state.names == ("ann", "eve", "cat")
