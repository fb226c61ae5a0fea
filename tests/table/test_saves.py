import json
import shutil
import signal
from pathlib import Path
from random import Random

import pytest
import trio
from hypothesis import given
from hypothesis import strategies as st

from pear_uno.errors import Failure
from pear_uno.fsm.rules import make_rules
from pear_uno.home import home
from pear_uno.room.identity import claim_identity
from pear_uno.table.commands import Act, Deal
from pear_uno.table.log.state import Options
from pear_uno.table.plans import OfflinePlan, ResumePlan
from pear_uno.table.saves import store
from pear_uno.table.saves.archive.opening import hands_to_replay, last_game_to_resume
from pear_uno.table.saves.format import encode_line
from pear_uno.table.saves.saved_game import read_save
from pear_uno.table.updates import Notice, Result, Scene
from pear_uno.ui.model.start import open_session
from pear_uno.ui.settings import Settings, load_settings
from pear_uno.ui.words.reasons import explain
from tests.players import run
from tests.posix import needs_posix
from tests.problems import says
from tests.table.kills import kill_and_resume
from tests.table.past import FORMAT_1
from tests.table.terminals import Terminal
from tests.virtual_time import threads_inline

GAME = ("hotseat", "ann", "bob", "--fast", "--deck", "R1 R2 R3 G1 G2 G3 R5 B9", "--cards", "3")


def only_save():
    (path,) = (home() / "saves").glob("*.jsonl")
    return path


def position(view):
    return {key: view[key] for key in view.keys() - {"events"}}


def test_resume_carries_on_at_the_same_move():
    _, before = run(*GAME, lines=["ann: play R1", "bob: play G1"])
    _, after = run("resume", lines=["ann: draw"])
    assert list(map(position, after[:2])) == list(map(position, before[-2:]))
    assert after[2]["hand"] == ["R2", "R3", "B9"]


def test_killed_at_random_points_no_move_that_was_shown_is_lost(tmp_path):
    assert kill_and_resume(tmp_path, kills=6, rng=Random(1)) > 0


def test_a_half_written_last_move_is_dropped():
    _, before = run(*GAME, lines=["ann: play R1", "bob: play G1"])
    only_save().write_bytes(only_save().read_bytes()[:-9])
    _, after = run("resume", lines=["bob: draw"])
    assert position(after[0]) == position(before[2])
    assert run("resume")[1][1]["hand"] == ["G1", "G2", "G3", "B9"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [(b'"format":2', b'"format":3', "newer"), (b'"ann"', b'"anm"', "damaged (line 3")],
)
def test_a_damaged_or_newer_file_is_named_and_left_alone(old, new, words):
    run(*GAME, lines=["ann: play R1"])
    data = only_save().read_bytes().replace(old, new)
    only_save().write_bytes(data)
    status, (error,) = run("resume")
    assert status == 1
    assert words in error["message"] and only_save().name in error["message"]
    assert only_save().read_bytes() == data


def limit_file_size():
    import resource

    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (900, 900))


@pytest.mark.parametrize("disk", ["full", "unwritable"])
def test_a_bad_disk_gives_one_warning_and_play_goes_on(disk):
    if disk == "unwritable":  # Even for root.
        home().write_text("a file, where the folder should be")
    else:
        needs_posix("a limit on the size of files")
    moves = ["ann: play R1", "bob: play G1", "ann: draw", "bob: play G2 uno", "ann: play R2 uno"]
    limit = limit_file_size if disk == "full" else None
    status, lines = run(*GAME, lines=moves, preexec_fn=limit)
    assert [line["type"] for line in lines if line["type"] != "view"] == ["warning"]
    assert (status, lines[-1]["top"]) == (0, "R2")


async def start_game(nursery, seed):
    plan = OfflinePlan(("ann",), 1, Options(make_rules("pear", cards=2), fast=True), seed)
    terminal = Terminal(nursery, open_session(plan))
    await terminal.until(lambda t: t.view)
    return terminal


async def test_a_game_that_another_copy_is_playing_is_not_resumed(nursery):
    live = await start_game(nursery, seed=1)
    with says("no unfinished game", Failure):
        open_session(ResumePlan())
    await live.quit()
    assert last_game_to_resume()[0].state.names == live.scene.state.names


async def test_cut_short_after_any_line_a_game_goes_on_just_as_it_did(nursery):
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


def test_a_damaged_room_save_does_not_stop_a_new_room():
    shutil.copytree(FORMAT_1, home())
    with next(home().glob("saves/*-host-*.jsonl")).open("a") as save:
        save.write("junk\n")
    status, lines = run("host")
    assert status == 0 and any(line["type"] == "lobby" for line in lines)


async def test_no_game_is_deleted_unasked(nursery, autojump_clock):
    for seed in range(60):
        game = await start_game(nursery, seed)
        game.autoplay()
        await game.until(lambda t: t.all(Result))
        await game.quit()
    assert len(list(home().glob("saves/*.jsonl"))) == 60


async def test_a_save_catches_up_when_a_full_disk_has_room_again(nursery, autojump_clock):
    needs_posix("a limit on the size of files")
    import resource

    game = await start_game(nursery, seed=1)
    _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    for limit in only_save().stat().st_size + 10, most:
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, most))
        steps = game.scene.steps
        game.send(Act(0, game.view.legal[-1], None))
        await game.session.settled()
        await game.until(lambda t, steps=steps: t.scene.steps > steps and t.view.turn == 0)
    await game.quit()
    assert len(game.all(Notice)) == 1
    assert last_game_to_resume()[0].state == game.scene.state


def test_replay_opens_every_hand_but_only_of_a_finished_game():
    run("hotseat", "ann", "bob", "--cards", "1", "--deck", "R1 G2 R5")
    assert run("replay")[1][0]["message"] == "No hand has been finished yet"
    run("resume", lines=["ann: play R1"])
    _, (dealt, played, result) = run("replay", str(only_save()))
    assert (dealt["hands"], played["move"]) == ({"ann": ["R1"], "bob": ["G2"]}, "play R1")
    assert result == {"type": "result", "winner": "ann", "points": 2}


def test_what_format_1_stored_still_opens():
    shutil.copytree(FORMAT_1, home())
    assert load_settings() == (
        Settings(1, "Zoë", "classic", ("stacking",), 500, "hard", False, True),
        None,
    )
    for kind in ("offline", "host-*", "guest-*"):
        assert hands_to_replay([*home().glob(f"saves/*-{kind}.jsonl")])
    _, (ann, bob) = run("resume")
    assert (ann["hand"], bob["hand"], ann["players"][1]["score"]) == (
        ["Y1", "B10"],
        ["G3", "B6", "B8"],
        31,
    )
    with claim_identity("aleph", "ann", pytest.fail) as identity:
        (path,) = store.room_tables(identity.id, pytest.fail).values()
    assert read_save(path).unfinished


def test_what_format_2_stored_still_opens():
    shutil.copytree(FORMAT_1.with_name("format-2"), home())
    for kind in ("offline", "host-*", "guest-*"):
        assert len(hands_to_replay([*home().glob(f"saves/*-{kind}.jsonl")])) == 1
    _, (ann, bob) = run("resume")
    assert (ann["hand"], bob["hand"]) == (["G7"], ["R7", "Y12"])
    _, (stats,) = run("stats")
    assert [(who["name"], who["points"]) for who in stats["players"]] == [("bob", 75), ("ann", 2)]
    with claim_identity("aleph-sample", "ann", pytest.fail) as identity:
        (path,) = store.room_tables(identity.id, pytest.fail).values()
    assert read_save(path).peer.quit
    settings, problem = load_settings()
    assert (problem, settings.language, settings.players) == (None, "es", ("ann", "bob"))


def test_a_game_of_format_1_goes_on_in_a_new_file_and_is_not_offered_twice():
    shutil.copytree(FORMAT_1, home())
    before = {path: path.read_bytes() for path in home().glob("saves/*.jsonl")}
    _, first = run("resume", lines=["ann: draw"])
    _, again = run("resume")
    assert [view["hand"] for view in again] == [view["hand"] for view in first[-2:]]
    assert len(list(home().glob("saves/*.jsonl"))) == len(before) + 1
    assert all(path.read_bytes() == data for path, data in before.items())


@pytest.mark.parametrize(
    ("rules", "hands"),
    [
        ("pear", ["Y4 R5 Y8 G4 G5 G12", "Y4 R8 Y12 G1 B5 B7"]),
        ("classic", ["R3 R3 Y2 G6 G7 G12 B2 B5", "R3 R8 Y0 Y4 Y6 G1 G8 B3"]),
    ],
)
def test_a_seed_deals_the_cards_that_it_dealt_in_0_1_0(rules, hands):
    _, views = run("hotseat", "ann", "bob", "--rules", rules, "--seed", "7")
    assert [" ".join([view["top"], *view["hand"]]) for view in views] == hands


def test_a_save_survives_crlf_and_a_byte_order_mark(tmp_path):
    original = next(FORMAT_1.glob("saves/*-offline.jsonl"))
    copy = tmp_path / "copy.jsonl"
    copy.write_bytes(b"\xef\xbb\xbf" + original.read_bytes().replace(b"\n", b"\r\n"))
    assert hands_to_replay([copy]) == hands_to_replay([original])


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


SAMPLES = sorted(Path(__file__).parent.glob("format-*/saves/*-offline.jsonl"))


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


@given(st.binary() | st.binary().map(lambda tail: b'{"format":1}\n' + tail))
def test_any_bytes_are_refused_or_hold_no_game(tmp_path, data):
    path = tmp_path / "any.jsonl"
    path.write_bytes(data)
    with pytest.raises(Failure):
        hands_to_replay([path])
