"""The example bot, and the least one in the manual."""

import io
import json
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from tests.players import PEAR_UNO
from tests.ui.lines.program import Program

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "bot.py"
[LEAST_BOT] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/bots.md").read_text("utf-8"), re.S)


def test_the_example_bot_keeps_its_wild_and_wins_a_laid_hand():
    game = ("--bots", "1", "--cards", "2", "--deck", "W14 R5 G1 G2 R9 B1 B1 B2 B2 B3")
    command = [sys.executable, EXAMPLE, *PEAR_UNO, "solo", "--fast", "--name", "robot", *game]
    done = subprocess.run(command, capture_output=True, text=True, timeout=90)
    assert (done.returncode, done.stdout, done.stderr) == (0, "robot wins 12 points\n", "")


def test_the_least_bot_plays_a_hand():
    game = f'[*{PEAR_UNO}, "solo", "--seed", "1", "--rules", "classic",'
    code = LEAST_BOT.replace('["pear-uno", "solo",', game) + "    assert line['type'] != 'error'\n"
    ending = "print(line['type'], game.wait())"
    said = subprocess.check_output([sys.executable, "-c", code + ending], text=True, timeout=90)
    assert said == "result 0\n"


def least_bots_answer(view):
    """The manual's own loop, given one line."""

    class Game:
        stdout, stdin = [json.dumps(view)], io.StringIO()

    exec(LEAST_BOT[LEAST_BOT.index("for line") :], {"json": json, "game": Game})
    return Game.stdin.getvalue().strip()


def examples_answer(view, choose=runpy.run_path(str(EXAMPLE))["choose"]):  # noqa: B008
    return view["choices"] and choose(view)


GAMES = [
    ("--rules", "pear"),
    ("--rules", "classic", "--fast"),
    ("--rules", "classic", "--house", "jump-in,seven-zero", "--fast"),
    ("--rules", "flip", "--house", "multiples,stacking"),
    ("--rules", "no-mercy", "--house", "places", "--fast"),
]


@pytest.mark.parametrize("answer", [least_bots_answer, examples_answer])
@pytest.mark.parametrize("game", GAMES, ids=" ".join)
async def test_no_turn_is_missed_or_answered_twice(answer, game, nursery, autojump_clock):
    for seed in range(int(os.environ.get("SEEDS", "4"))):
        table = (
            "--seed",
            str(seed),
            "--level",
            "easy",
            "--cards",
            "3",
            "--bots",
            str(1 + seed % 3),
        )
        bot = Program(nursery, "solo", "--json", *game, *table)
        while (line := json.loads(await bot.next_line()))["type"] != "result":
            assert line["type"] == "view", (seed, line)
            if move := answer(line):
                bot.send(move)
        await bot.quit()
