"""The JSON mode, through real processes."""

import signal
import subprocess

from hypothesis import given
from hypothesis import strategies as st

from pear_uno.errors import Refusal
from pear_uno.fsm.rules import make_rules
from pear_uno.home import home
from pear_uno.table.log.state import Options, Player, TableState
from pear_uno.table.updates import Scene
from pear_uno.ui.lines.reading import parse_command
from pear_uno.ui.words.reasons import explain
from tests.players import PEAR_UNO, new_room, play_hand, run
from tests.posix import needs_posix

TWO = ("hotseat", "ann", "bob", "--fast", "--cards", "2")


def of(kind, lines):
    return [line for line in lines if line["type"] == kind]


def test_a_hand_line_by_line():
    moves = [
        "ann: play R3",
        "bob: catch ann",
        "bob: play W14 G uno",
        "ann: challenge",
        "bob: play G1",
    ]
    status, lines = run(*TWO, "--deck", "R3 Y5 W14 G1 R5 B1 B2 Y1 Y2 Y3 Y4 Y6 Y7", lines=moves)
    assert status == 0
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
    _, lines = run(
        *TWO, "--deck", "R3 Y5 W14 G1 R5", lines=[*bad, "", "\ufeff ANN :  Play r3  UNO \r"]
    )
    assert [line["type"] for line in lines[2:]] == ["error"] * len(bad) + ["view"] * 2
    assert [line["code"] for line in of("error", lines)] == [
        "speaker_needed", "not_a_command", "not_a_move", "card_not_held", "not_your_turn",
        "hand_in_progress", "line_too_long",
    ]  # fmt: skip
    assert lines[-1]["top"] == "R3"


def test_the_same_seed_is_the_same_game_and_bots_move_before_the_next_line():
    script = ["draw", "pass"] * 5
    games = [run("solo", "--fast", "--name", "ann", "--seed", seed, lines=script) for seed in "778"]
    assert games[0] == games[1] != games[2]
    lines = games[0][1]
    assert len(lines[0]["players"]) == 4
    assert all("your turn" not in line["message"] for line in of("error", lines))


def test_partners_see_each_others_cards_and_win_together():
    game = ("hotseat", "a", "b", "c", "d", "--house", "teams", "--cards", "1", "--to", "5")
    _, lines = run(*game, "--deck", "R1 G2 B3 G4 R5", lines=["a: play R1"])
    assert lines[0]["partner"] == {"name": "c", "hand": ["B3"]}
    assert [(line["type"], line["winners"]) for line in lines[-2:]] == [
        ("result", ["a", "c"]),
        ("match", ["a", "c"]),
    ]


def test_a_slip_in_a_made_up_room_name_gets_a_suggestion(start):
    warning = start("join", "Maple", "otter", "popcorn", "tuba", "wizzard").expect("warning")
    assert warning["code"] == "did_you_mean_room"
    assert "maple-otter-popcorn-tuba-wizard" in warning["message"]


def test_guests_can_replace_a_host_and_are_told_what_quitting_does(start):
    room = new_room()
    ann = start("host", room, "--name", "ann")
    bob = start("join", room, "--name", "bob", home="bob")
    ann.expect("leaving", heir="bob")
    cat = start("join", room, "--name", "cat", home="cat")
    cat.expect("leaving", outcome="seat_is_freed")
    bob.send("replace host")
    cat.expect("objectors", names=["bob"])
    cat.send("Replace Host")
    cat.expect("view", lambda view: view["host"] in ("bob", "cat"))


def test_seven_zero_needs_no_name_between_two():
    _, lines = run(
        *TWO, "--house", "Seven-Zero", "--deck", "R7 Y5 G2 G1 R5", lines=["ann: play R7"]
    )
    assert lines[-2]["hand"] == ["G1", "G2"]


def test_a_long_name_answers_to_its_full_form_but_never_for_another_seat():
    long = "Bartholomew-Fitzgerald"
    _, lines = run("hotseat", long, "bob", "--deck", "R1", lines=[f"{long}: say note: draw"])
    assert lines[-1] == {"type": "chat", "from": long[:20], "text": "note: draw"}
    smith, jones = "Alexandria Montgomery-Smith", "Alexandria Montgomery-Jones"
    _, lines = run("hotseat", smith, jones, "--deck", "R1", lines=[f"{jones}: draw"])
    assert "Start the line with" in lines[-1]["message"]


def test_a_player_called_uno_does_not_get_in_the_way_of_the_call():
    game = ("hotseat", "ann", "uno", "--cards", "2", "--deck", "R7 Y5 G2 G1 R5")
    assert run(*game, lines=["ann: play R7 uno"])[1][-1]["events"][-1]["event"] == "called"


def test_a_hosts_piped_lines_wait_until_the_room_is_open():
    _, lines = run("host", new_room(), lines=["rules classic", "bot", "deal"])
    assert not of("error", lines) and len(of("view", lines)[-1]["hand"]) >= 7


def test_a_host_is_never_asked_and_carries_on_only_after_a_crash(start):
    def points_on_opening(*flags):
        host = start("host", room, "--name", "ann", *flags)
        return host, sum(player["score"] for player in host.expect("view")["players"])

    room = new_room()
    host, _ = points_on_opening("--bots", "1", "--fast", "--cards", "2")
    (result,) = play_hand(host)
    host.kill()
    for flags, points in [([], result["points"]), (["--continue"], result["points"]), ([], 0)]:
        host, shown = points_on_opening(*flags)
        assert (shown, host.quit()) == (points, 0) and not host.all("question")


def test_the_name_is_made_up_once_and_then_the_last_one_used():
    names = [run("solo", *name)[1][0]["you"] for name in ([], [], ["--name", " Zoë "], [])]
    assert names[0] == names[1] and names[2:] == ["Zoë", "Zoë"]


def test_accents_and_bare_carriage_returns_work_in_an_ascii_locale(monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    game = ("hotseat", "Zoë", "bob", "--cards", "2", "--deck", "R3 Y5 R4 G1 R5")
    _, lines = run(*game, lines=["Zoë: play R3 uno\rbob: play R4 uno"])
    assert (lines[-1]["top"], lines[-1]["turn"]) == ("R4", "Zoë")


def test_a_damaged_settings_file_is_reported_and_kept():
    home().mkdir()
    (home() / "settings.json").write_text("{oops")
    _, lines = run("solo", "--name", "ann")
    assert "settings.json is damaged" in lines[0]["message"] and lines[1]["you"] == "ann"
    assert (home() / "settings.json").read_text() == "{oops"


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
    status, (*rounds, result) = run("war", "ann", "ann", "--seed", "4")
    assert [line["round"] for line in rounds] == list(range(1, len(rounds) + 1))
    assert (status, sorted(rounds[-1]["cards"])) == (0, [0, 52])
    assert result["winner"] == ["ann", "ann 2"][rounds[-1]["cards"].index(52)]
    for line in rounds[:-1]:
        assert [one[:-1] == two[:-1] for one, two in line["draws"]][-1] is False


def test_piped_war_reads_the_names_and_prints_plain_lines():
    names = "Zoë\r\n \x1b[2Jbob \r\n".encode()
    done = subprocess.run([*PEAR_UNO, "war", "--seed", "4"], input=names, capture_output=True)
    *rounds, last = done.stdout.decode().splitlines()
    assert rounds[0].startswith("Round 1: Zoë turns ")
    assert any(" War! " in line for line in rounds)
    assert f"after {len(rounds)} rounds" in last and b"\x1b" not in done.stdout


WORDS = [
    "ann:",
    ":",
    "a:b:",
    "play",
    "R7",
    "timer",
    "choose",
    "rules",
    "pear",
    "²",
    "5",
    "say",
    "bot",
]


@given(
    st.text() | st.lists(st.sampled_from(WORDS)).map(" ".join), st.sampled_from([(), (0,), (0, 1)])
)
def test_any_line_is_a_command_or_a_refusal(line, mine):
    state = TableState(Options(make_rules("pear")), (Player("ann"), Player("a:b")))
    try:
        command = parse_command(line, Scene(1, "lobby", state, mine), ())
    except Refusal as refusal:
        assert not {"\x1b", "\n"} & set(explain(refusal.reason))
    else:
        assert command or not line.strip() or "wait" in line.lower()
