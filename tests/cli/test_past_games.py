"""`stats`, `saves`, `resume` and `replay` with no screen."""

import os
import subprocess

import trio

from pear_uno.swarm.keys import derive_room_key
from tests.players import PEAR_UNO
from tests.posix import WINDOWS
from tests.table.past import copy_format_1, damaged_save, leave_a_room_open
from tests.ui.lines.program import scripted

ONE_CARD = ("--fast", "--cards", "1", "--deck", "R1 G2 R5")


def printed(*args, **env):
    return subprocess.check_output([*PEAR_UNO, *args], env=os.environ | env).decode()


def test_stats_as_json_are_one_line_even_beside_a_damaged_save(command):
    assert command("stats", "--json").lines == [{"type": "stats", "players": []}]
    scripted("hotseat", "ann", "bob", *ONE_CARD, "--to", "2", lines=["ann: play R1"])
    broken = damaged_save()
    ended = command("stats", "--json")
    ann = {"name": "ann", "hands": 1, "hands_won": 1, "points": 2, "matches": 1, "matches_won": 1}
    bob = {"name": "bob", "hands": 1, "hands_won": 0, "points": 0, "matches": 1, "matches_won": 0}
    assert ended.lines == [{"type": "stats", "players": [ann, bob]}]
    assert f"{broken} is damaged" in ended.err


def test_stats_are_a_table_with_a_chart_or_else_sentences(command):
    copy_format_1()
    table = command("stats", "--room", " aleph ").out
    assert "Room aleph: 1 hand" in table and "bob 1 1 100 19" in " ".join(table.split())
    assert "19│█" in table
    assert "There are figures for: aleph." in command("stats", "--room", "Aleph").out
    if not WINDOWS:  # There a pipe always carries UTF-8.
        assert printed("stats", PYTHONIOENCODING="ascii").count("|#") == 4
    said = printed("stats", "--lang", "es", TERM="dumb")
    assert "bob ha ganado 2 de 2 manos. Sumó 50 puntos." in said and "█" not in said


def test_stats_say_nothing_of_two_who_both_lost(command):
    deck = ("--deck", "R1 G1 G2 G3 G4 G5 R5", "--cards", "1")
    scripted("hotseat", *"abcdef", *deck, lines=["a: play R1"])
    out = command("stats").out
    assert (out.count("won 1, lost 0"), out.count("won 0, lost 1"), out.count("lost")) == (5, 5, 10)


def test_a_password_picks_one_of_the_rooms_of_a_name(command):
    topic = trio.run(derive_room_key, "fri", "secret").topic
    leave_a_room_open("fri", "secret", "bob", hands=1, won=7, age=60, topic=topic)
    leave_a_room_open("fri", hands=1, won=10)
    both = command("stats", "--room", "fri").out
    assert "Room fri: 1 hand" in both and "Room fri (with a password): 1 hand" in both
    for flags, name in ([], "ann"), (["--password", "secret"], "bob"):
        (line,) = command("stats", "--room", "fri", "--json", *flags).lines
        assert [player["name"] for player in line["players"]] == [name]


def test_a_script_finds_the_familys_game_behind_a_solo_one(command):
    scripted("hotseat", "ann", "bob", *ONE_CARD)
    scripted("solo", "--name", "cat", "--fast")
    solo, family = command("saves", "--json").lines[0]["saves"]
    assert "cat" in solo["scores"] and (family["resume"], family["replay"]) == (True, False)
    assert command("replay", "--json").lines[0]["message"] == "No hand has been finished yet"
    assert scripted("resume", family["file"], lines=["ann: play R1"])[-1]["winner"] == "ann"
    assert family["file"] in command("saves").out
    dealt, played, result = command("replay", family["file"], "--json").lines
    assert (dealt["hands"], played["move"]) == ({"ann": ["R1"], "bob": ["G2"]}, "play R1")
    assert result == {"type": "result", "winner": "ann", "points": 2}


def test_resume_and_replay_warn_of_a_damaged_save_and_go_on_to_the_next(command):
    scripted("hotseat", "ann", "bob", *ONE_CARD, "--to", "500", lines=["ann: play R1"])
    broken = damaged_save()
    for name in ("replay", "resume"):
        ended = command(name, "--json")
        warning, *_, result = ended.lines
        assert (ended.status, warning["code"], result["winner"]) == (0, "save_damaged", "ann")
        assert str(broken) in warning["message"]
