"""Trains the networks of `hard`, and rewrites src/pear_uno/bots/weights.py. Needs gcc or clang.

Training takes millions of hands, so it runs in C (bench/trainer), on its own copy of the rules and
the features. Before it starts, hands that the copy played are played again here, and every feature
must agree. The trainer has its own generator, so it meets none of the simulator's hands.
"""

import argparse
import struct
import subprocess
import tempfile
import textwrap
from base64 import b64encode
from pathlib import Path

from pear_uno.bots import weights
from pear_uno.bots.features import NAMES, describe
from pear_uno.bots.network import ONE
from pear_uno.bots.reading import Reading
from pear_uno.fsm.deal import deal
from pear_uno.fsm.effects import apply
from pear_uno.fsm.legal import check
from pear_uno.fsm.moves import parse_move
from pear_uno.fsm.rules import make_rules
from pear_uno.fsm.view import view_of

# Millions of hands. Among more players a choice matters less, so it takes more hands to learn.
TABLES = {"classic-two": 2.5, "pear-two": 2.5, "pear-more": 3, "teams": 1, "classic-more": 8}
SOURCE = Path(__file__).parent / "trainer" / "train.c"


def build(folder, flags=("-O3", "-march=native", "-ffast-math")):
    trainer = Path(folder, "train")
    subprocess.run(["cc", *flags, SOURCE, "-o", trainer, "-lm"], check=True)
    return trainer


def run(trainer, table, hands):
    command = [trainer, table, str(hands)]
    return subprocess.run(
        command, stdout=subprocess.PIPE, text=True, check=True
    ).stdout.splitlines()


def compare(trainer, table):
    """Returns how many moves' features were compared."""
    compared = 0
    for line in run(trainer, table, 0):
        head, _, tail = line.partition(" : ")
        match head.split():
            case ["deal", name, players, *house]:
                players = int(players)
                hand = deal(make_rules(name, house), players, players - 1, bytes(32), tail.split())
            case ["move", *words]:
                move = parse_move(" ".join(words), ())
                check(hand, hand.turn, move)
                apply(hand, hand.turn, move)
            case ["option", *words]:
                view, move = view_of(hand, hand.turn), parse_move(" ".join(words), ())
                ours = describe(view, Reading(view, hand.events), move).numbers()
                for name, here, there in zip(NAMES, ours, map(float, tail.split()), strict=True):
                    assert abs(here - there) < 1e-3, f"{name}: {here}, but {there} in the trainer"
                compared += 1
    return compared


def train(trainer, table, hands):
    numbers = [round(float(line) * ONE) for line in run(trainer, table, hands)]
    return b64encode(struct.pack(f"<{len(numbers)}h", *numbers)).decode()


def write(encoded):
    lines = [
        '"""The networks of `hard`, as `network` reads them. bench/tune_bots.py writes this."""'
    ]
    lines += ["", "WEIGHTS = {"]
    for table, text in encoded.items():
        rows = [f'        "{row}"' for row in textwrap.wrap(text, 88)]
        lines += [f'    "{table}": (', *rows, "    ),"]
    Path(weights.__file__).write_text("\n".join([*lines, "}", ""]))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--table", action="append", choices=TABLES, help="train only these")
    parser.add_argument("--share", type=float, default=1, help="of the usual number of hands")
    options = parser.parse_args()
    encoded = dict(weights.WEIGHTS)
    with tempfile.TemporaryDirectory() as folder:
        trainer = build(folder)
        for table in options.table or TABLES:
            compare(trainer, table)
            encoded[table] = train(trainer, table, round(TABLES[table] * options.share * 1e6))
            write(encoded)


if __name__ == "__main__":
    main()
