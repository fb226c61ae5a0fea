"""`stats`, `saves`, `resume` and `replay` with no screen, through real processes."""

import json
import os
import subprocess

from tests.players import PEAR_UNO, run
from tests.posix import WINDOWS
from tests.table.past import copy_format_1, damaged_save

ONE_CARD = ("--fast", "--cards", "1", "--deck", "R1 G2 R5")


def printed(*args, **env):
    done = subprocess.run([*PEAR_UNO, *args], capture_output=True, env=os.environ | env, check=True)
    return done.stdout.decode(), done.stderr.decode()


def test_stats_as_json_are_one_line_even_beside_a_damaged_save():
    assert run("stats") == (0, [{"type": "stats", "players": []}])
    run("hotseat", "ann", "bob", *ONE_CARD, "--to", "2", lines=["ann: play R1"])
    broken = damaged_save()
    out, warning = printed("stats", "--json")
    ann = {"name": "ann", "hands": 1, "hands_won": 1, "points": 2, "matches": 1, "matches_won": 1}
    bob = {"name": "bob", "hands": 1, "hands_won": 0, "points": 0, "matches": 1, "matches_won": 0}
    assert json.loads(out) == {"type": "stats", "players": [ann, bob]}
    assert f"{broken} is damaged" in warning


def test_stats_are_a_table_with_a_chart_or_else_sentences():
    copy_format_1()
    table, _ = printed("stats", "--room", " aleph ")
    assert "Room aleph: 1 hand" in table and "bob 1 1 100 19" in " ".join(table.split())
    assert "19│█" in table
    if not WINDOWS:  # There a pipe always carries UTF-8.
        assert printed("stats", PYTHONIOENCODING="ascii")[0].count("|#") == 4
    said, _ = printed("stats", "--lang", "es", TERM="dumb")
    assert "bob ha ganado 2 de 2 manos. Sumó 50 puntos." in said and "█" not in said
    assert "There are figures for: aleph." in printed("stats", "--room", "Aleph")[0]


def test_a_script_finds_the_familys_game_behind_a_solo_one():
    run("hotseat", "ann", "bob", *ONE_CARD)
    run("solo", "--name", "cat", "--fast")
    _, (listed,) = run("saves")
    solo, family = listed["saves"]
    assert "cat" in solo["scores"] and (family["resume"], family["replay"]) == (True, False)
    assert run("resume", family["file"], lines=["ann: play R1"])[1][-1]["winner"] == "ann"
    assert family["file"] in printed("saves")[0]


def test_resume_and_replay_warn_of_a_damaged_save_and_go_on_to_the_next():
    run("hotseat", "ann", "bob", *ONE_CARD, "--to", "500", lines=["ann: play R1"])
    broken = damaged_save()
    for command in ("replay", "resume"):
        status, (warning, *_, result) = run(command)
        assert (status, warning["code"], result["winner"]) == (0, "save_damaged", "ann")
        assert str(broken) in warning["message"]


def test_the_json_mode_needs_the_room_to_join():
    status, (error,) = run("join")
    assert status == 2 and "Missing argument 'ROOM'" in error["message"]
