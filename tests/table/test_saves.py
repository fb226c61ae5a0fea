import json
import os
import resource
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
from pear_uno.table import journal, saves
from pear_uno.table.commands import Deal
from pear_uno.table.plans import OfflinePlan, ResumePlan
from pear_uno.table.room.identity import claim_identity
from pear_uno.table.start import open_session
from pear_uno.table.state import Options
from pear_uno.table.updates import Result, Scene
from pear_uno.ui.settings import Settings, load_settings
from tests.players import run
from tests.table.kills import kill_and_resume
from tests.table.terminals import Terminal

FORMAT_1 = Path(__file__).parent / "format-1"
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
    [(b'"format":1', b'"format":2', "newer"), (b'"ann"', b'"anm"', "damaged (line 3")],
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
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (900, 900))


@pytest.mark.parametrize("disk", ["full", "unwritable"])
def test_a_bad_disk_gives_one_warning_and_play_goes_on(disk):
    if disk == "unwritable":  # Even for root.
        home().write_text("a file, where the folder should be")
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
    with pytest.raises(Failure, match="no unfinished game"):
        open_session(ResumePlan())
    await live.quit()
    assert saves.last_unfinished().state.names == live.scene.state.names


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
    for kept in range(3, len(lines)):
        only_save().write_bytes(b"".join(lines[:kept]))
        scenes = await play_two_hands(ResumePlan(fast=True))
        assert scenes == {seq: truth[seq] for seq in scenes}


async def test_of_two_copies_that_chose_one_game_only_the_first_plays_it(nursery):
    await (await start_game(nursery, seed=1)).quit()
    sessions = [open_session(ResumePlan()) for _ in range(2)]
    await Terminal(nursery, sessions[0]).until(lambda t: t.view)
    with pytest.raises(Failure, match="Another copy"):
        await sessions[1].run()


def test_a_damaged_room_save_does_not_stop_a_new_room():
    shutil.copytree(FORMAT_1, home())
    with next(home().glob("saves/*-host-*.jsonl")).open("a") as save:
        save.write("junk\n")
    status, lines = run("host")
    assert status == 0 and any(line["type"] == "lobby" for line in lines)


async def test_only_old_finished_games_are_pruned(nursery, monkeypatch):
    monkeypatch.setattr(saves, "KEPT", 2)
    await (await start_game(nursery, seed=1)).quit()
    unfinished = only_save()
    damaged = unfinished.with_name("damaged.jsonl")
    damaged.write_text("junk\n")
    for path in (unfinished, damaged):
        os.utime(path, (0, 0))
    for seed in range(4):
        game = await start_game(nursery, seed)
        game.autoplay()
        await game.until(lambda t: t.all(Result))
        await game.quit()
    left = set(unfinished.parent.glob("*.jsonl"))
    assert len(left) == 4 and {unfinished, damaged} < left


def test_replay_opens_every_hand_but_only_of_a_finished_game():
    run("hotseat", "ann", "bob", "--cards", "1", "--deck", "R1 G2 R5")
    assert run("replay")[1] == [{"type": "error", "message": "No hand has been finished yet"}]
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
    _, (ann, bob) = run("resume")
    assert (ann["hand"], bob["hand"], ann["players"][1]["score"]) == (
        ["Y1", "B10"],
        ["G3", "B6", "B8"],
        31,
    )
    for kind in ("offline", "host-*", "guest-*"):
        assert saves.finished_hands(next(home().glob(f"saves/*-{kind}.jsonl")))
    with claim_identity("aleph", "ann", pytest.fail) as identity:
        assert saves.last_hosted(identity.id).unfinished


def test_a_save_survives_crlf_and_a_byte_order_mark(tmp_path):
    original = next(FORMAT_1.glob("saves/*-offline.jsonl"))
    copy = tmp_path / "copy.jsonl"
    copy.write_bytes(b"\xef\xbb\xbf" + original.read_bytes().replace(b"\n", b"\r\n"))
    assert saves.finished_hands(copy) == saves.finished_hands(original)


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


@given(st.data())
def test_any_edit_of_a_save_plays_or_is_refused(tmp_path, data):
    header, *lines = next(FORMAT_1.glob("saves/*-offline.jsonl")).read_bytes().splitlines()
    entries = [json.loads(line)["entry"] for line in lines]
    parent, key = data.draw(st.sampled_from(list(leaves(entries))))
    parent[key] = data.draw(JSON)
    texts = [json.dumps(entry).encode() for entry in entries]
    signed = [b'{"crc":%d,"entry":%s}' % (journal.zlib.crc32(text), text) for text in texts]
    path = home() / "saves" / "edited-offline.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"\n".join([header, *signed, b""]))

    async def resume():
        session = open_session(ResumePlan())
        async with trio.open_nursery() as nursery:
            terminal = Terminal(nursery, session)
            await terminal.until(lambda t: t.view)
            assert all(name.isprintable() for name in terminal.scene.state.names)
            await terminal.quit()

    try:
        trio.run(resume)
    except Failure as failure:
        assert "damaged" in str(failure) or "no unfinished" in str(failure)


@given(st.binary() | st.binary().map(lambda tail: b'{"format":1}\n' + tail))
def test_any_bytes_are_refused_or_hold_no_game(tmp_path, data):
    path = tmp_path / "any.jsonl"
    path.write_bytes(data)
    with pytest.raises(Failure):
        saves.finished_hands(path)
