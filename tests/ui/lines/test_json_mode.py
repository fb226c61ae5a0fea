"""The JSON mode: in this process, and at the end through real ones."""

import json
import signal
import subprocess

import pytest
import trio
from hypothesis import given
from hypothesis import strategies as st

from pear_uno.errors import Refusal
from pear_uno.fsm.rules import make_rules
from pear_uno.home import home
from pear_uno.table.log.state import Options, Player, TableState
from pear_uno.table.plans import ResumePlan
from pear_uno.table.updates import Scene
from pear_uno.ui.lines.typed import carry_out, read_move
from pear_uno.ui.model.seat import Preferences, Seat
from pear_uno.ui.settings import remember
from pear_uno.ui.words.reasons import explain
from tests import players
from tests.players import PEAR_UNO
from tests.posix import needs_posix
from tests.problems import says
from tests.ui.lines.program import of, run_to_end, scripted

TWO = ("hotseat", "ann", "bob", "--fast", "--cards", "2")


def test_a_hand_line_by_line():
    moves = [
        "ann: play R3",
        "bob: catch ann",
        "bob: play W14 G uno",
        "ann: challenge",
        "bob: play G1",
    ]
    lines = scripted(*TWO, "--deck", "R3 Y5 W14 G1 R5 B1 B2 Y1 Y2 Y3 Y4 Y6 Y7", lines=moves)
    names = ("ann", "bob")
    assert lines[0].items() >= {
        "type": "view", "you": "ann", "phase": "turn", "turn": "ann", "top": "R5", "colour": "R",
        "pending": 0, "hand": ["R3", "Y5"], "draw_pile": 103, "discard_pile": 1,
        "players": [{"name": name, "cards": 2, "bot": False, "score": 0} for name in names],
        "legal": ["play R3", "play Y5", "draw"],
    }.items()  # fmt: skip
    anns, bobs = of("view", lines)[::2], of("view", lines)[1::2]
    phases = ["turn", "uno_window", "turn", "penalty_stack", "turn", "scoring"]
    assert [view["phase"] for view in bobs] == phases
    assert [view["seq"] for view in anns] == sorted({view["seq"] for view in bobs})
    assert [(line["you"], line["hand"]) for line in of("shown", lines)] == [("ann", ["G1"])]
    assert (bobs[-1]["turn"], bobs[-1]["legal"], bobs[-1]["players"][1]["score"]) == (
        None,
        ["deal"],
        31,
    )
    assert lines[-1] == {"type": "result", "winner": "bob", "points": 31}


def test_each_bad_line_gives_one_error_and_the_game_goes_on():
    bad = ["draw", "ann: fly", "ann: play", "ann: play G9", "bob: draw", "ann: deal", "x" * 99999]
    lines = scripted(*TWO, "--deck", "R3 Y5 W14 G1 R5", lines=[*bad, "", " ANN :  Play r3  UNO \r"])
    assert [line["type"] for line in lines[2:]] == ["error"] * len(bad) + ["view"] * 2
    assert [line["code"] for line in of("error", lines)] == [
        "speaker_needed", "not_a_command", "not_a_move", "card_not_held", "not_your_turn",
        "hand_in_progress", "line_too_long",
    ]  # fmt: skip
    assert lines[-1]["top"] == "R3"


def test_the_same_seed_is_the_same_game_and_bots_move_before_the_next_line():
    script = ["draw", "pass"] * 5
    games = [
        scripted("solo", "--fast", "--name", "ann", "--seed", seed, lines=script) for seed in "778"
    ]
    assert games[0] == games[1] != games[2]
    lines = games[0]
    assert len(lines[0]["players"]) == 4
    assert all("your turn" not in line["message"] for line in of("error", lines))


def test_partners_see_each_others_cards_and_win_together():
    game = ("hotseat", "a", "b", "c", "d", "--house", "teams", "--cards", "1", "--to", "5")
    lines = scripted(*game, "--deck", "R1 G2 B3 G4 R5", lines=["a: play R1"])
    assert lines[0]["partner"] == {"name": "c", "hand": ["B3"]}
    assert [(line["type"], line["winners"]) for line in lines[-2:]] == [
        ("result", ["a", "c"]),
        ("match", ["a", "c"]),
    ]


def test_seven_zero_needs_no_name_between_two():
    lines = scripted(
        *TWO, "--house", "Seven-Zero", "--deck", "R7 Y5 G2 G1 R5", lines=["ann: play R7"]
    )
    assert lines[-2]["hand"] == ["G1", "G2"]


def test_a_long_name_answers_to_its_full_form_but_never_for_another_seat():
    long = "Bartholomew-Fitzgerald"
    lines = scripted("hotseat", long, "bob", "--deck", "R1", lines=[f"{long}: say note: draw"])
    assert lines[-1] == {"type": "chat", "from": long[:20], "text": "note: draw"}
    smith, jones = "Alexandria Montgomery-Smith", "Alexandria Montgomery-Jones"
    lines = scripted("hotseat", smith, jones, "--deck", "R1", lines=[f"{jones}: draw"])
    assert "Start the line with" in lines[-1]["message"]


def test_a_player_called_uno_does_not_get_in_the_way_of_the_call():
    game = ("hotseat", "ann", "uno", "--cards", "2", "--deck", "R7 Y5 G2 G1 R5")
    assert scripted(*game, lines=["ann: play R7 uno"])[-1]["events"][-1]["event"] == "called"


def test_a_damaged_settings_file_is_reported_and_kept():
    home().mkdir()
    (home() / "settings.json").write_text("{oops")
    lines = scripted("solo", "--name", "ann")
    assert "settings.json is damaged" in lines[0]["message"] and lines[1]["you"] == "ann"
    assert (home() / "settings.json").read_text() == "{oops"


def test_a_script_changes_nothing_that_a_persons_runs_remember():
    made_up = [scripted("solo")[0]["you"] for _ in range(2)]
    remember(name="Sam")
    names = [scripted("solo", *name)[0]["you"] for name in (["--name", " robot "], [])]
    assert made_up[0] == made_up[1] and names == ["robot", "Sam"]


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (("solo", "--bots", "2"), "Teams need 4 players in pear, not 3"),
        (("hotseat", "a", "b", "c", "--bots", "2"), "Teams need 4, 6, 8 or 10 players, not 5"),
    ],
)
def test_another_number_of_seats_is_refused_by_name(game, message):
    reason = run_to_end(*game, "--house", "teams", "--json").failure
    assert (reason.code, explain(reason).lower()) == ("wrong_count_for_teams", message.lower())


def test_a_turn_that_a_bot_jumps_in_on_at_once_has_no_choices():
    game = ("solo", "--name", "ann", "--fast", "--rules", "classic", "--house", "jump-in")
    deck = "G9 B8 B9 B1  G1 Y1 R8 R7  Y1 B6 B7 B4  G5 R0 R2 R4"
    table = ("--bots", "2", "--cards", "4", "--level", "hard", "--seed", "1")
    views = scripted(*game, *table, "--deck", deck, lines=["play G9"])
    [jump] = [n for n, view in enumerate(views) if view["events"][0].get("jumped")]
    assert (views[jump - 1]["turn"], views[jump - 1]["choices"]) == ("ann", [])
    assert views[-1]["choices"]


def test_flip_shows_the_side_and_every_back_but_ones_own():
    deck = "R23/P1 Y5/T25  G1/O3 G3/O2  R5/V9 B1/P7"
    ann, bob, *_, last = scripted(*TWO, "--rules", "flip", "--deck", deck, lines=["ann: play R23"])
    assert (ann["side"], ann["draw_back"], last["side"], last["top"]) == (
        "light",
        "P7",
        "dark",
        "V9",
    )
    assert [player.get("backs") for player in ann["players"]] == [None, ["O2", "O3"]]
    assert [player.get("backs") for player in bob["players"]] == [["P1", "T25"], None]


def test_no_mercy_takes_a_roulette_and_says_who_is_out():
    game = ("hotseat", "ann", "bob", "--fast", "--rules", "no-mercy", "--cards", "24")
    deck = " ".join(["W21"] + [f"{colour}{n}" for colour in "RYGB" for n in range(1, 10)] * 2)
    lines = scripted(*game, "--deck", deck, lines=["ann: play W21", "bob: colour G"])
    assert lines[3]["choices"] == ["colour R", "colour Y", "colour G", "colour B"]
    assert [player["out"] for player in lines[-2]["players"]] == [False, True]
    assert "knocked_out" in [event["event"] for event in lines[-2]["events"]]


def test_the_result_has_the_places():
    game = (
        "hotseat",
        "a",
        "b",
        "c",
        "--house",
        "places",
        "--cards",
        "1",
        "--deck",
        "R1 G2 R3 R5 Y9",
    )
    *_, view, result = scripted(*game, lines=["a: play R1", "b: draw", "c: play R3"])
    assert (result["winner"], result["places"]) == ("a", ["a", "c", "b"])
    assert view["leftovers"] == {"a": [], "b": ["G2"], "c": ["R3"]}


@pytest.mark.parametrize(("command", "most"), [("skip ahead", 0.5), ("pace quick", 2), ("wait", 4)])
async def test_the_bots_pauses_can_be_skipped_or_shortened(run, command, most, autojump_clock):
    deck = "R1 B1 B2  R2 G1 G2  R3 G3 G4  R4 G5 G6  R5"
    ann = run("solo", "--json", "--cards", "3", "--deck", deck, "--level", "easy")
    await ann.expect("view")
    ann.send("play R1", command)
    await ann.expect("view", lambda view: view["choices"])
    assert most / 4 < trio.current_time() < most


# Rooms


async def test_a_slip_in_a_made_up_room_name_gets_a_suggestion(run, autojump_clock):
    bob = run("join", "Maple", "otter", "popcorn", "tuba", "wizzard", "--json")
    warning = await bob.expect("warning", code="did_you_mean_room")
    assert "maple-otter-popcorn-tuba-wizard" in warning["message"]


def test_a_hosts_piped_lines_wait_until_the_room_is_open_and_set_the_game():
    setup = ["rules classic jump-in,no-call", "cards 9", "match 200", "timer 30", "bot hard"]
    lines = scripted("host", "aleph", lines=[*setup, "deal"])
    view = of("view", lines)[-1]
    assert not of("error", lines) and len(view["hand"]) >= 9
    assert (view["rules"], view["house"]) == ("classic", ["jump-in", "no-call"])
    assert (view["cards"], view["to"], view["timer"]) == (9, 200, 30)


def test_a_bad_setting_is_named():
    bad = ["rules chess", "rules pear chess", "timer 1", "match x", "rules pear hard", "choose 1"]
    assert [line["code"] for line in of("error", scripted("host", "aleph", lines=bad))] == [
        "bad_rules_name", "not_a_house_rule", "bad_timer", "bad_number", "bots_one_at_a_time",
        "nothing_to_choose",
    ]  # fmt: skip


async def test_guests_can_replace_a_host_and_are_told_what_quitting_does(run, autojump_clock):
    ann = run("host", "aleph", "--json", "--name", "ann")
    bob = run("join", "aleph", "--json", "--name", "bob")
    await ann.expect("leaving", heir="bob")
    cat = run("join", "aleph", "--json", "--name", "cat")
    await cat.expect("leaving", outcome="seat_is_freed")
    bob.send("replace host")
    await cat.expect("objectors", names=["bob"])
    cat.send("Replace Host")
    await cat.expect("view", lambda view: view["host"] in ("bob", "cat"))


async def play_hand(player):
    while (line := json.loads(await player.next_line()))["type"] != "result":
        if line.get("choices"):
            move = line["choices"][0]
            player.send(f"{move} uno" if move.startswith("play") else move)
    return line


async def test_a_pair_plays_two_bots_and_the_host_ends_the_evening(run, autojump_clock):
    game = ("--house", "teams", "--cards", "2", "--to", "1")
    ann = run("host", "aleph", "--json", "--name", "ann", *game)
    bob = run("join", "aleph", "--json", "--name", "bob")
    assert "deal" not in (await ann.expect("view", lambda view: view["players"][1:]))["legal"]
    ann.send("bot", "bot", "pair Ann bob")
    await bob.expect("view", pairs=[["ann", "bob"], ["Anjou", "Bosc"]])
    ann.send("deal")
    async with trio.open_nursery() as nursery:
        nursery.start_soon(play_hand, ann)
        result = await play_hand(bob)
    match = await bob.expect("match", winners=result["winners"])
    assert not ann.all("error") + bob.all("error")
    dealt = [next(view for view in one.all("view") if view["hand"]) for one in (ann, bob)]
    assert dealt[1]["partner"] == {"name": "ann", "hand": dealt[0]["hand"]}
    bob.send("end")
    await bob.expect("error", code="only_the_host")
    ann.send("end")
    for player in ann, bob:
        await player.wait()
        ended = {"type": "ended", "host": "ann", "scores": match["scores"], "in_hand": False}
        assert (json.loads(player.said[-1]), player.failure) == (ended, None)


async def test_a_host_is_never_asked_and_carries_on_only_after_a_crash(run, autojump_clock):
    async def points_on_opening(*flags):
        host = run("host", "aleph", "--json", "--name", "ann", *flags)
        return host, sum(player["score"] for player in (await host.expect("view"))["players"])

    host, _ = await points_on_opening("--bots", "1", "--fast", "--cards", "2")
    host.send("deal")
    result = await play_hand(host)
    await host.crash()
    for flags, points in [([], result["points"]), (["--continue"], result["points"]), ([], 0)]:
        host, shown = await points_on_opening(*flags)
        await host.quit()
        assert shown == points and not host.all("question")


# Any line


def sent_for(line, names=("ann", "ann 2", "bob")):
    async def main():
        seat = Seat(ResumePlan(), sent.append, Preferences())
        seat.take(Scene(1, "lobby", TableState(Options(make_rules("pear")), seated), 0))
        if move := read_move(line, seat):
            seat.act(move)
        else:
            carry_out(line, seat, phones=None)

    sent, seated = [], tuple(map(Player, names))
    trio.run(main)
    return sent


@pytest.mark.parametrize("typed", ["ann 2 bob", "ANN  2 and bob", "ann 2, bob", "ann 2 with bob"])
def test_a_pair_as_people_type_it(typed):
    [pair] = sent_for(f"pair {typed}")
    assert (pair.one.lower().strip(","), pair.other) == ("ann 2", "bob")


@pytest.mark.parametrize("typed", ["", "bob", "ann bob ann"])
def test_a_pair_takes_two_names(typed):
    with says("name two"):
        sent_for(f"pair {typed}")


WORDS = "play R7 timer choose rules house match cards pear no mercy none off ² 5 say bot , \x1b"


@given(st.text() | st.lists(st.sampled_from(WORDS.split())).map(" ".join))
def test_any_line_is_a_command_or_a_refusal(line):
    try:
        assert sent_for(line) or line.lower().split()[0] in ("wait", "mute")
    except Refusal as refusal:
        assert not {"\x1b", "\n"} & set(explain(refusal.reason))


# Real processes


def test_accents_and_bare_carriage_returns_work_in_an_ascii_locale(monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    game = ("hotseat", "Zoë", "bob", "--cards", "2", "--deck", "R3 Y5 R4 G1 R5")
    _, lines = players.run(*game, lines=["\ufeffZoë: play R3 uno\rbob: play R4 uno"])
    assert (lines[-1]["top"], lines[-1]["turn"]) == ("R4", "Zoë")


def test_ctrl_c_leaves_quietly(start):
    needs_posix("Ctrl-C for one process")
    game = start("solo")
    game.expect("view")
    game.process.send_signal(signal.SIGINT)
    assert game.wait() == 0


def test_a_reader_that_goes_away_is_no_crash():
    needs_posix("sh")
    script = f"yes draw | {' '.join(PEAR_UNO)} solo --json --fast | head -1"
    assert subprocess.run(script, shell=True, capture_output=True, timeout=60).stderr == b""
    assert not (home() / "pear-uno.log").exists()


def test_war_plays_to_the_end():
    status, (*rounds, result) = players.run("war", "ann", "ann", "--seed", "17")
    assert [line["round"] for line in rounds] == list(range(1, len(rounds) + 1))
    assert (status, sorted(rounds[-1]["cards"])) == (0, [0, 52])
    assert result["winner"] == ["ann", "ann 2"][rounds[-1]["cards"].index(52)]
    for line in rounds[:-1]:
        assert [one[:-1] == two[:-1] for one, two in line["draws"]][-1] is False


def test_piped_war_reads_the_names_and_prints_plain_lines():
    names = "Zoë\r\n \x1b[2Jbob \r\n".encode()
    done = subprocess.run([*PEAR_UNO, "war", "--seed", "17"], input=names, capture_output=True)
    *rounds, last = done.stdout.decode().splitlines()
    assert rounds[0].startswith("Round 1: Zoë turns ")
    assert any(" War! " in line for line in rounds)
    assert f"after {len(rounds)} rounds" in last and b"\x1b" not in done.stdout


def test_a_replay_names_both_winners_and_gives_hards_advice():
    deck = ("--cards", "2", "--deck", "R1 W14  G3 G4  B5 B6  Y7 Y8  R9 G1 G2 G5 G6 Y1 Y2")
    game = ("hotseat", "ann", "bob", "cat", "dan", "--rules", "pear", "--house", "teams", *deck)
    hand = ["ann: play W14 R uno", "bob: draw", "cat: draw", "dan: draw", "ann: play R1"]
    scripted(*game, "--fast", lines=hand)
    _, (_, wild, *others, result) = players.run("replay")
    assert wild["advice"] == {"move": "play R1 uno", "reason": "It saves your Wild +4 for later"}
    assert not any("advice" in step for step in others)
    assert result["winners"] == ["ann", "cat"]
