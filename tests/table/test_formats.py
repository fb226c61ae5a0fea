"""The home folders that each release left open whole. The values are those that it showed."""

import os
import shutil

import pytest

from pear_uno.home import home
from pear_uno.table.plans import ResumePlan
from pear_uno.table.saves.archive.games import Archive, delete_game
from pear_uno.table.saves.archive.opening import hands_to_replay
from pear_uno.table.saves.archive.rooms import visits
from pear_uno.table.saves.format import FORMAT, SaveLines
from pear_uno.table.saves.saved_game import read_save
from pear_uno.ui.model.start import open_session
from pear_uno.ui.model.stats import figures_of
from pear_uno.ui.settings import Settings, load_settings
from tests.room.world import World, finish
from tests.table.past import FIXTURES, play_hands
from tests.table.terminals import Terminal
from tests.ui.lines.program import scripted


def restore(version):
    shutil.copytree(FIXTURES / f"format-{version}", home())


def points():
    return {player.name: player.points for player in figures_of(Archive(), None).players}


def contents():
    return {path: path.read_bytes() for path in home().glob("saves/*.jsonl")}


def test_the_settings_of_each():
    restore(1)
    old = {"rules": "classic", "house": ("stacking",), "target": 500, "level": "hard"}
    assert load_settings() == (Settings(name="Zoë", **old, bell=False, codes=True), None)
    shutil.copy(FIXTURES / "format-2" / "settings.json", home())
    settings, problem = load_settings()
    assert (problem, settings.language, settings.players) == (None, "es", ("ann", "bob"))
    shutil.copy(FIXTURES / "format-3" / "settings.json", home())
    new = {"rules": "no-mercy", "house": ("multiples",), "ascii": True, "muted": True}
    assert load_settings() == (Settings(name="Zoë", **new), None)


@pytest.mark.parametrize(
    ("version", "won"),
    [
        (1, {"ann": 0, "bob": 50}),
        (2, {"ann": 19, "bob": 75, "cat": 0}),
        (3, {"ann": 34, "bob": 0, "cat": 0}),
    ],
)
def test_every_hand_counts_and_replays_and_looking_changes_no_file(version, won):
    restore(version)
    before = contents()
    assert points() == won
    assert all(len(hands_to_replay([path])) == 1 for path in before)
    assert contents() == before


@pytest.mark.parametrize(
    ("version", "hands"),
    [
        (1, [["Y1", "B10"], ["G3", "B6", "B8"]]),
        (2, [["G7"], ["R7", "Y12"]]),
        (3, [["R8", "G5", "B7"], ["Y11", "G3", "B11"]]),
    ],
)
def test_a_hot_seat_game_goes_on_and_is_converted_where_it_lies(version, hands):
    restore(version)
    before, (path,) = points(), home().glob("saves/*-offline.jsonl")
    views = scripted("resume")
    assert [view["hand"] for view in views] == hands
    played = scripted("resume", lines=[f"{views[0]['turn']}: draw"])
    assert [view["hand"] for view in scripted("resume")] == [view["hand"] for view in played[-2:]]
    assert SaveLines.read(path).version == FORMAT and points() == before
    assert len(hands_to_replay([path])) == 1 and [path] == [*home().glob("saves/*-offline.jsonl")]


@pytest.mark.parametrize(
    ("version", "room", "totals", "top", "cards"),
    [
        (1, "aleph", (0, 19), "Y1", {"ann": "G3 B5", "bob": "R1 W14"}),
        (2, "friday", (17, 0, 0), "B9", {"ann": "R1 R6 B8", "bob": "G4 B4 B12", "cat": "R4 G3"}),
        (3, "saturday", (6, 0, 0), "R4", {"ann": "Y9 G4 B2", "bob": "Y9 G3 B12", "cat": "Y4 B5"}),
    ],
)
async def test_an_unfinished_room_carries_on_with_its_totals_and_cards(
    nursery, autojump_clock, version, room, totals, top, cards
):
    restore(version)
    world = World(nursery, room=room)
    players = [world.enter(name, reopen="always") for name in cards]
    for player, held in zip(players, cards.values(), strict=True):
        await player.until(lambda t: t.view and not t.scene.paused)
        shown = player.scene.state.totals, player.view.top, " ".join(player.view.hand)
        assert shown == (totals, top, held)
    assert "failed" not in await finish(*players)
    for player in players:
        await player.quit()
    figures = figures_of(Archive(), room)
    assert figures.hands == 2
    assert {visit.network.scope for visit in visits() if visit.room == room} == {"lan"}  # As now.
    assert sum(player.points for player in figures.players) == sum(players[0].scene.state.totals)


@pytest.mark.parametrize("version", [1, 2])
async def test_a_backup_of_an_older_format_beside_its_save_hides_nothing(
    nursery, autojump_clock, version
):
    restore(version)
    (path,) = home().glob("saves/*-offline.jsonl")
    old, hands = path.read_bytes(), len(Archive().results())
    await play_hands(Terminal(nursery, open_session(ResumePlan(fast=True))), 1)
    path.with_name(f"{path.stem} (1).jsonl").write_bytes(old)
    os.utime(path, (1e9, 1e9))
    (game,) = (game for game in Archive().games if not game.latest.room)
    assert game.latest.path == path and len(Archive().results()) == hands + 1
    assert [hand.number for hand in hands_to_replay(game.paths)] == [1, 2]
    delete_game(game)
    assert not [*home().glob("saves/*-offline*.jsonl")]


def test_of_two_copies_from_0_2_0_the_longer_log_counts():
    restore(2)
    for path in [*home().glob("saves/*.jsonl")]:
        shorter = b"".join(path.read_bytes().splitlines(keepends=True)[:-3])
        path.with_name(f"{path.stem} copy.jsonl").write_bytes(shorter)
        os.utime(path, (1e9, 1e9))
    assert not [game for game in Archive().games if "copy" in game.latest.file]


def test_a_room_that_was_quit_is_still_known_to_be():
    restore(2)
    quits = {saved.began.room: saved.peer.quit for saved in map(read_save, contents())}
    assert (quits["aleph-sample"], quits["friday"]) == (True, False)


def test_a_game_of_0_1_0_that_0_2_0_played_on_is_one_game():
    restore(1)
    (old,) = home().glob("saves/*-offline.jsonl")
    shutil.copytree(FIXTURES / "format-1-in-2", home() / "saves", dirs_exist_ok=True)
    os.utime(old, (4e9, 4e9))
    for args in [], [str(old)]:
        assert scripted("resume", *args)[0]["hand"] == ["Y1", "B8", "B10"]
    assert points() == {"ann": 0, "bob": 50}
