import json
import os
import re
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from pear_uno.cli.sim import sim
from tests.players import PEAR_UNO, run
from tests.problems import says


@pytest.fixture
def invoke():
    """In this process, which keeps its own way of ending."""
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    yield lambda line: CliRunner().invoke(sim, f"{line} --jobs 1", catch_exceptions=False).output
    for number, handler in before.items():
        signal.signal(number, handler)


def test_a_seed_gives_the_same_result_on_any_number_of_cores(invoke):
    line = "simple random --hands 250 --seed 4 --rules classic --house stacking --cards 3"
    status, [result] = run("sim", *line.split(), "--jobs", "2")
    assert status == 0
    assert result == json.loads(invoke(f"{line} --json"))
    assert (result["rules"], result["house"], result["cards"]) == ("classic", ["stacking"], 3)
    assert sum(placing["wins"] for placing in result["results"]) == 250


def test_the_table_names_the_seed_that_repeats_it(invoke):
    table = invoke("--hands 12")
    assert len(re.findall(r"^\w+ +1 +\d+ +[\d.]+% +[\d.]+% - [\d.]+%$", table, re.M)) == 4
    assert invoke("--hands 12 --seed " + re.search(r"seed (\d+)", table)[1]) == table


@pytest.mark.parametrize(
    ("line", "lineup"),
    [
        ("' HARD, Easy\r'", ["hard", "easy"]),
        ("hard random --players 4", ["hard", "random", "random", "random"]),
        ("--players 2", ["hard", "normal"]),
        ("--house teams", ["hard", "normal", "easy", "random"]),
        ("hard easy --house teams", ["hard", "easy"] * 2),
        ("hard easy --house teams --rules classic --players 6", ["hard", "easy", "easy"] * 2),
    ],
)
def test_lineups(invoke, line, lineup):
    assert json.loads(invoke(f"{line} --hands 1 --json"))["lineup"] == lineup


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("hard expert", "'expert' is no bot"),
        ("hard", "Name two bots"),
        ("hard easy easy --players 2", "3 bots are named"),
        ("easy --players 5", "seat 2 to 4"),
        ("hard easy easy --house teams --rules classic", "4, 6, 8 or 10 players, not 3"),
        ("hard easy --house teams --rules classic --players 5", "not 5"),
        ("--cards 40", "1 to 18 cards"),
        ("--house teams,places", "Play for places and Teams cannot be combined"),
        ("--rules no-mercy --house mixed-stacking", "cannot be played in No Mercy"),
        ("--house speed", "not a house rule"),
    ],
)
def test_bad_input_is_refused(invoke, line, words):
    with says(words):
        invoke(line)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty and process groups")
@pytest.mark.parametrize(
    ("stop", "status"),
    [(lambda p: os.killpg(p.pid, signal.SIGINT), 130), (lambda p: p.terminate(), 143)],
    ids=["ctrl-c", "terminate"],
)
def test_a_stopped_run_leaves_no_worker_and_no_traceback(stop, status):
    terminal, its_side = os.openpty()
    command = [*PEAR_UNO, "sim", "random", "random", "--hands", "9000000", "--jobs", "2"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=its_side, start_new_session=True
    ) as process:
        try:
            shown = b""
            while b"00/9000000" not in shown:
                shown += os.read(terminal, 4096)
            stop(process)
            # The workers share this pipe, so its end means that they have gone too.
            assert process.communicate(timeout=60)[0] == b""
        finally:
            process.kill()
    os.write(its_side, b"the end")
    while b"the end" not in shown:
        shown += os.read(terminal, 4096)
    os.close(terminal)
    os.close(its_side)
    assert process.returncode == status
    assert not re.search(rb"Traceback|Warning", shown)
    assert b"\x1b[?25h" in shown  # The cursor is back.
