"""Saves after kills, on bad disks, and as people copy, edit and restore them."""

import json
import os
import shutil
from random import Random

import pytest
import trio
from hypothesis import given, settings
from hypothesis import strategies as st

from pear_uno.errors import Failure
from pear_uno.fsm.rules import make_rules, parse_deck
from pear_uno.home import home
from pear_uno.table.commands import Deal
from pear_uno.table.log.state import Options
from pear_uno.table.plans import OfflinePlan, ResumePlan
from pear_uno.table.saves.archive.games import Archive
from pear_uno.table.saves.archive.opening import hands_to_replay, last_game_to_resume
from pear_uno.table.saves.format import FORMAT, encode_line
from pear_uno.table.updates import Notice, Scene
from pear_uno.ui.model.start import open_session
from pear_uno.ui.words.reasons import explain
from tests.problems import says
from tests.table.kills import kill_and_resume
from tests.table.past import FIXTURES, only_save, play_game, play_hands
from tests.table.terminals import Terminal
from tests.virtual_time import threads_inline

OPTIONS = Options(make_rules("classic", cards=3), fast=True)
GAME = OfflinePlan(("ann", "bob"), 0, OPTIONS, 1, parse_deck("R1 R2 R3 G1 G2 G3 R5 B9"))
RESUME = ResumePlan(fast=True)


async def play(nursery, plan, *moves):
    game = Terminal(nursery, open_session(plan))
    await game.until(lambda t: t.view)
    for move in moves:
        game.act(move)
        await game.until(lambda t, seq=game.scene.seq: t.scene.seq > seq)
    await game.quit()
    return game


def warnings(game):
    return [explain(notice.reason) for notice in game.all(Notice)]


def edit(change):
    only_save().write_bytes(change(only_save().read_bytes()))


def test_killed_at_random_points_no_move_that_was_shown_is_lost(tmp_path):
    assert kill_and_resume(tmp_path, kills=2, rng=Random(1)) > 0


@pytest.mark.parametrize(
    "change",
    [
        lambda data: data,
        bytes.rstrip,
        lambda data: data + b"\n \n",
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r\n").rstrip(),
        lambda data: data.decode().encode("utf-16"),
    ],
    ids=["as it is", "trimmed", "blank lines", "BOM and CRLF", "CRLF trimmed", "UTF-16"],
)
async def test_resume_carries_on_at_the_same_move(nursery, autojump_clock, change):
    before = await play(nursery, GAME, "ann: play R1", "bob: play G1")
    edit(change)
    assert (await play(nursery, RESUME)).views == before.views
    await play(nursery, RESUME, "ann: draw")
    after = await play(nursery, RESUME)
    assert (after.views[0].hand, after.view.top, warnings(after)) == (("R2", "R3", "B9"), "G1", [])


async def test_a_half_written_last_move_is_dropped(nursery, autojump_clock):
    await play(nursery, GAME, "ann: play R1", "bob: play G1")
    edit(lambda data: data[:-9])
    assert not warnings(await play(nursery, RESUME, "bob: draw"))
    assert (await play(nursery, RESUME)).views[1].hand == ("G1", "G2", "G3", "B9")


@pytest.mark.parametrize(
    "harm", [lambda data: data[:-30] + bytes(30), lambda data: data.replace(b'"G1",n', b'"G2",n')]
)
async def test_a_damaged_end_is_named_and_kept_and_the_game_goes_on_before_it(
    nursery, autojump_clock, harm
):
    await play(nursery, GAME, "ann: play R1", "bob: play G1")
    edit(harm)
    damaged = only_save().read_bytes()
    (warning,) = warnings(await play(nursery, RESUME, "bob: draw"))
    assert "damaged from line 7" in warning
    assert next(home().glob("saves/*.damaged")).read_bytes() == damaged
    again = await play(nursery, RESUME)
    assert (again.views[1].hand, warnings(again)) == (("G1", "G2", "G3", "B9"), [])


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda data: data.replace(b":%d}" % FORMAT, b":99}", 1), "newer"),
        (lambda data: data.replace(b'"ann"', b'"anm"'), "damaged (line 3"),
        (lambda data: data[:200], "damaged (line"),
    ],
)
async def test_a_file_with_no_table_is_named_and_left_alone(nursery, autojump_clock, harm, words):
    await play(nursery, GAME, "ann: play R1")
    edit(harm)
    data = only_save().read_bytes()
    with pytest.raises(Failure) as failure:
        open_session(RESUME)
    message = explain(failure.value.reason)
    assert words in message and only_save().name in message and only_save().read_bytes() == data


async def test_a_damaged_line_of_an_earlier_hand_costs_only_that_replay(nursery, autojump_clock):
    await play_game(nursery, ["ann"], 1, hands=3)
    edit(lambda data: data.replace(b'["moved",', b'["moved", ', 1))
    assert [hand.number for hand in hands_to_replay([only_save()])] == [2, 3]


@pytest.mark.parametrize("name", ["{} copy.jsonl", "0 backup.JSONL"])
async def test_an_old_backup_beside_its_save_hides_nothing(nursery, autojump_clock, name):
    await play(nursery, GAME, "ann: play R1")
    save, old = only_save(), only_save().read_bytes()
    await play(nursery, RESUME, "bob: play G1")
    save.with_name(name.format(save.stem)).write_bytes(old)
    save.with_name(f"._{save.name}").write_bytes(b"\0\5\26\7")  # As macOS leaves on a stick.
    os.utime(save, (1e9, 1e9))
    assert [game.latest.path for game in Archive().to_resume()] == [save]
    assert (await play(nursery, RESUME)).view.top == "G1"


async def test_the_latest_game_is_not_told_by_the_dates_of_files(nursery, autojump_clock):
    await play_game(nursery, ["ann"], 1, target=5000)
    first = only_save()
    await play_game(nursery, ["bob"], 1, target=5000)
    os.utime(first, (4e9, 4e9))
    assert "bob" in last_game_to_resume()[0].state.names


async def test_a_backup_that_is_played_on_is_a_game_of_its_own(nursery, autojump_clock):
    await play_game(nursery, ["ann"], 1, target=5000)
    backup = shutil.copy(save := only_save(), home() / "saves" / "backup.jsonl")
    for path, hands in (save, 3), (backup, 2):  # The first result is shown again.
        await play_hands(Terminal(nursery, open_session(ResumePlan(True, file=path))), hands)
    assert [game.latest.deals for game in Archive().to_resume()] == [2, 3]
    assert len(Archive().results()) == 4


async def test_an_unwritable_home_gives_one_warning_and_play_goes_on(nursery, autojump_clock):
    home().write_text("a file, where the folder should be")  # Even root cannot write there.
    game = await play(nursery, GAME, "ann: play R1", "bob: play G1")
    (warning,) = warnings(game)
    assert "is not saved" in warning and game.view.top == "G1"


async def start_game(nursery, seed):
    plan = OfflinePlan(("ann",), 1, Options(make_rules("pear", cards=2), fast=True), seed)
    terminal = Terminal(nursery, open_session(plan))
    await terminal.until(lambda t: t.view)
    await terminal.session.until_saved()
    return terminal


async def test_a_game_that_another_copy_is_playing_is_not_resumed(nursery):
    live = await start_game(nursery, seed=1)
    with says("no unfinished game", Failure):
        open_session(ResumePlan())
    await live.quit()
    assert last_game_to_resume()[0].state.names == live.scene.state.names


async def test_cut_short_after_any_line_a_game_goes_on_just_as_it_did(nursery, autojump_clock):
    async def play_two_hands(plan):
        game = Terminal(nursery, open_session(plan))
        game.autoplay()
        await game.until(lambda t: t.view.outcome)
        if game.scene.state.hand == 1:
            game.send(Deal())
            await game.until(lambda t: t.view.outcome and t.scene.state.hand == 2)
        await game.quit()
        return {scene.seq: scene for scene in game.all(Scene)}

    options = Options(make_rules("classic", cards=2), target=5000, fast=True)
    truth = await play_two_hands(OfflinePlan(("ann",), 3, options, 7, ()))
    lines = only_save().read_bytes().splitlines(keepends=True)
    for kept in range(4, len(lines)):
        only_save().write_bytes(b"".join(lines[:kept]))
        scenes = await play_two_hands(ResumePlan(fast=True))
        assert scenes == {seq: truth[seq] for seq in scenes}


async def test_of_two_copies_that_chose_one_game_only_the_first_plays_it(nursery):
    await (await start_game(nursery, seed=1)).quit()
    sessions = [open_session(ResumePlan()) for _ in range(2)]
    await Terminal(nursery, sessions[0]).until(lambda t: t.view)
    with says("Another copy", Failure):
        await sessions[1].run()


async def test_a_copy_that_read_a_game_before_another_played_on_takes_nothing_back(
    nursery, autojump_clock
):
    await play(nursery, GAME)
    late = open_session(RESUME)
    await play(nursery, RESUME, "ann: play R1")
    with says("Another copy", Failure):
        await late.run()
    assert (await play(nursery, RESUME)).view.top == "R1"


async def test_no_game_is_deleted_unasked(nursery, autojump_clock):
    for _ in range(60):
        await play(nursery, GAME)
    assert len(Archive().to_resume()) == 60


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 12) | st.sampled_from(["", "R5", "deal", "\x1b[H"]),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=4,
)


def leaves(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from leaves(item)


def resume_edited(edit, sample):
    """Gives the first scene of the sample game with `edit` made to it, or else the failure."""
    version, *lines = sample.read_bytes().splitlines(keepends=True)
    values = [json.loads(line)["entry"] for line in lines]
    edit(values)
    shutil.rmtree(home(), ignore_errors=True)
    path = home() / "saves" / "edited-offline.jsonl"
    path.parent.mkdir(parents=True)
    path.write_bytes(b"".join([version, *map(encode_line, values)]))

    async def resume():
        session = open_session(ResumePlan())
        async with trio.open_nursery() as nursery:
            terminal = Terminal(nursery, session)
            await terminal.until(lambda t: t.view)
            await terminal.quit()
        return terminal.scene

    try:
        with threads_inline():
            return trio.run(resume)
    except Failure as failure:
        return explain(failure.reason)


SAMPLES = sorted(FIXTURES.glob("format-*/saves/*-offline.jsonl"))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.parts[-3])
def test_a_save_with_no_edit_plays_and_one_with_a_false_move_is_refused(sample):
    def draw_out_of_turn(values):
        (step,) = [item for parent, key in leaves(values[-1]) if is_step(item := parent[key])]
        step[0] = 1 - step[0]

    def is_step(value):
        return isinstance(value, list) and value[1:] == [["draw"], False]

    assert resume_edited(lambda _: None, sample).state.names == ("ann", "bob")
    assert "break the rules" in resume_edited(draw_out_of_turn, sample)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.parts[-3])
@settings(max_examples=40)
@given(data=st.data())
def test_no_edit_of_a_save_crashes_the_program_or_reaches_the_terminal(sample, data):
    def edit(values):
        parent, key = data.draw(st.sampled_from(list(leaves(values))))
        parent[key] = data.draw(JSON)

    match resume_edited(edit, sample):
        case str(message):
            assert "damaged" in message or "no unfinished" in message
        case scene:
            assert all(name.isprintable() for name in scene.state.names)


@given(
    st.binary() | st.builds(b'{"format":%d}\n%b'.__mod__, st.tuples(st.integers(1, 3), st.binary()))
)
def test_any_bytes_are_refused_or_hold_no_game(tmp_path, data):
    path = tmp_path / "any.jsonl"
    path.write_bytes(data)
    with pytest.raises(Failure):
        hands_to_replay([path])
