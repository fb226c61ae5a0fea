import re
import subprocess
import sys
from pathlib import Path

from tests.players import PEAR_UNO

EXAMPLE = Path(__file__).parents[2] / "examples" / "bot.py"


def play(*options):
    command = [sys.executable, EXAMPLE, *PEAR_UNO, "solo", "--fast", "--name", "robot", *options]
    return subprocess.run(command, capture_output=True, text=True, timeout=90)


def test_the_example_bot_keeps_its_wild_and_wins_a_laid_hand():
    done = play("--bots", "1", "--cards", "2", "--deck", "W14 R5 G1 G2 R9 B1 B1 B2 B2 B3")
    assert (done.returncode, done.stdout, done.stderr) == (0, "robot wins 12 points\n", "")


def test_the_example_bot_plays_a_whole_hand():
    done = play("--rules", "classic", "--level", "easy", "--seed", "3")
    assert done.returncode == 0
    assert re.fullmatch(r".+ wins \d+ points\n", done.stdout)


def test_the_least_bot_in_the_manual_plays_a_hand():
    page = (EXAMPLE.parents[1] / "docs" / "bots.md").read_text("utf-8")
    [code] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    code = code.replace('["pear-uno", "solo",', f'[*{PEAR_UNO}, "solo", "--seed", "3",')
    ending = "print(line['type'], game.wait())"
    said = subprocess.check_output([sys.executable, "-c", code + ending], text=True, timeout=90)
    assert said == "result 0\n"
