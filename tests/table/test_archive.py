"""The figures and lists that are made from the saves."""

import os
import shutil
from collections import Counter

import pytest

from pear_uno.errors import Failure
from pear_uno.home import home, lock_for
from pear_uno.table.plans import ResumePlan
from pear_uno.table.saves.archive import index
from pear_uno.table.saves.archive.games import Archive, PastRoom, delete_game
from pear_uno.table.saves.archive.opening import game_to_resume, hands_to_replay
from pear_uno.table.saves.archive.results import HandResult, Participant
from pear_uno.table.saves.archive.rooms import interrupted_visit, recent_rooms, visits
from pear_uno.table.saves.archive.stats import standings
from pear_uno.table.saves.store import room_id
from pear_uno.table.table import restore_game
from pear_uno.ui.model.start import open_session
from pear_uno.ui.model.stats import figures_of
from tests.problems import says
from tests.table.past import (
    copy_format_1,
    damaged_save,
    leave_a_room_open,
    only_save,
    play_game,
    play_hands,
    scored_states,
)
from tests.table.terminals import Terminal


def figures(room=None):
    return {player.name: player for player in standings(Archive().results(room and PastRoom(room)))}


def won(results):
    return [(result.winners, result.points) for result in results]


async def test_the_figures_are_those_of_the_results_that_were_shown(nursery, autojump_clock):
    shown = await play_game(nursery, ["ann", "bob"], 1, hands=9, target=60)
    shown += await play_game(nursery, ["ann"], 1, hands=3)
    assert won(Archive().results()) == won(shown)
    champions = Counter(result.champion for result in shown if result.champion)
    assert 1 < champions.total() < 9
    for name, hands in {"ann": 12, "bob": 9, "Anjou": 12}.items():
        player, points = figures()[name], [one.points for one in shown if one.winner == name]
        assert (player.hands, player.hands_won, player.points) == (hands, len(points), sum(points))
        assert (player.matches, player.matches_won) == (champions.total(), champions[name])


async def test_the_same_seed_played_again_is_another_game(nursery, autojump_clock):
    for _ in range(2):
        await play_game(nursery, ["ann"], 1, seed=7)
    shutil.copy(next(home().glob("saves/*.jsonl")), home() / "saves" / "a copy.jsonl")
    assert figures()["ann"].hands == 2


async def test_partners_both_win_and_are_no_rivals(nursery, autojump_clock):
    (result,) = await play_game(nursery, ["ann", "bob", "cat", "dan"], house=["teams"])
    winner, partner = (figures()[name] for name in result.winners)
    assert (winner.points, partner.points, partner.hands_won) == (result.points, result.points, 1)
    losers = figures().keys() - {*result.winners}
    assert sorted(winner.head_to_head) == [(name, 1, 0) for name in sorted(losers)]


def test_streaks_and_records():
    def hand(number, winner, *others):
        levels = {"Bosc": "hard", "Anjou": "easy"}
        seats = [Participant(name, levels.get(name), n) for n, name in enumerate((winner, *others))]
        return HandResult(bytes([number]), number, tuple(seats), (winner,), number, False)

    tables = ["ann bob", "Ann bob Bosc", "ann Anjou Bosc", "Bosc bob ann", "bob ANN", "ann cat"]
    ann, bob, *_ = standings(hand(n, *table.split()) for n, table in enumerate(tables))
    assert (ann.name, ann.hands, ann.streaks, bob.streaks) == ("ann", 6, (1, 3), (1, 1))
    assert ann.head_to_head == [("bob", 2, 1), ("cat", 1, 0)]
    assert standings([hand(0, "ann", "bob", "cat")])[1].head_to_head == [("ann", 0, 1)]
    assert ann.against_bots == [("easy", [True]), ("hard", [True, True, False])]
    assert ann.last_hands(6) == [0, 1, 2, None, None, 5]


def test_the_saves_of_format_1_count_and_two_copies_of_a_room_count_once():
    copy_format_1()
    assert won(Archive().results(PastRoom("aleph"))) == [(("bob",), 19)]
    assert (figures()["bob"].hands, figures()["bob"].points) == (2, 19 + 31)
    assert figures("Aleph") == {}


async def test_streaks_follow_the_order_in_which_the_hands_were_played(nursery, autojump_clock):
    shown = await play_game(nursery, ["ann"], 1, hands=2, target=5000)
    first = only_save()
    shown += await play_game(nursery, ["ann"], 1, hands=2, seed=2)
    resumed = Terminal(nursery, open_session(ResumePlan(fast=True, file=first)))
    shown += (await play_hands(resumed, 3))[1:]
    assert won(Archive().results()) == won(shown)


@pytest.mark.parametrize(
    ("rules", "house"), [("flip", []), ("no-mercy", []), ("classic", ["places"])]
)
async def test_every_game_counts_and_replays(nursery, autojump_clock, rules, house):
    shown = await play_game(nursery, ["ann"], 2, hands=2, rules=rules, house=house, level="easy")
    assert won(Archive().results()) == won(shown) and figures()["ann"].hands == 2
    folded = [restore_game(state).record for state in scored_states(only_save())]
    assert [hand.record for hand in hands_to_replay([only_save()])] == folded and len(folded) == 2


@pytest.mark.parametrize("harm", [lambda data: b"", lambda data: data[:40] + b"x" + data[41:]])
async def test_the_index_is_made_again_if_it_is_harmed(nursery, autojump_clock, harm):
    await play_game(nursery, ["ann"], 1, hands=2)
    truth, path = Archive().results(), home() / "saves.index"
    path.write_bytes(harm(path.read_bytes()))
    assert Archive().results() == truth


async def test_only_a_changed_save_is_read_again(nursery, autojump_clock, monkeypatch):
    await play_game(nursery, ["ann"], 1, target=5000)
    await play_game(nursery, ["bob"], 1)
    (game,) = Archive().to_resume()
    await play_hands(Terminal(nursery, open_session(ResumePlan(fast=True))), 2)
    read, read_save = [], index.read_save
    monkeypatch.setattr(index, "read_save", lambda path: read.append(path) or read_save(path))
    assert (figures()["ann"].hands, figures()["bob"].hands, read) == (2, 1, game.paths)


async def test_a_damaged_line_of_an_earlier_hand_loses_no_result(nursery, autojump_clock):
    shown = await play_game(nursery, ["ann"], 1, hands=3)
    (path,) = home().glob("saves/*.jsonl")
    path.write_bytes(path.read_bytes().replace(b'["scored",', b'["scored", ', 1))
    assert won(Archive().results()) == won(shown)


async def test_a_game_is_not_deleted_while_it_is_played(nursery, autojump_clock):
    await play_game(nursery, ["ann"], 1)
    (game,) = Archive().games
    with lock_for(game.latest.path), says("Another copy", Failure):
        delete_game(game)
    assert game.latest.path.exists()


def test_rooms_of_one_name_are_apart_if_their_passwords_differ():
    passwords = {"ann": "", "bob": "one", "cat": "two"}
    for name, password in passwords.items():
        leave_a_room_open("fri", password, name, hands=1, won=10)
    archive = Archive()
    found = {
        room.id: [who.name for who in figures_of(archive, room).players] for room in archive.rooms
    }
    assert found == {b"": ["ann"], room_id("one"): ["bob"], room_id("two"): ["cat"]}


def test_an_empty_file_is_not_resumed(tmp_path):
    (tmp_path / "empty").touch()
    with says("holds no game", Failure):
        game_to_resume(tmp_path / "empty")


def test_a_room_is_offered_for_a_day_unless_it_is_being_played_in():
    leave_a_room_open("beth", age=25 * 60 * 60)
    assert interrupted_visit(visits()) is None
    path = leave_a_room_open("aleph")
    os.utime(path, (1e9, 1e9))
    assert interrupted_visit(visits()).room == "aleph"
    with lock_for(path):
        assert interrupted_visit(visits()) is None
    assert [visit.room for visit in recent_rooms(visits())] == ["aleph", "beth"]


def test_recent_rooms_pass_over_a_damaged_save_and_a_name_that_could_steer_a_terminal():
    copy_format_1()
    leave_a_room_open("\x1b[2J")
    damaged_save("broken-guest-0.jsonl")
    assert [visit.room for visit in recent_rooms(visits())] == ["aleph"] and not interrupted_visit(
        visits()
    )
