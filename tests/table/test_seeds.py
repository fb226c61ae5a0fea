"""`--seed N` deals what it dealt in 0.1.0, from which these cards and results were taken."""

import json

import pytest

from tests.players import simple_move
from tests.ui.lines.program import Program, scripted


@pytest.mark.parametrize(
    ("rules", "hands"),
    [
        ("pear", ["Y4 R5 Y8 G4 G5 G12", "Y4 R8 Y12 G1 B5 B7"]),
        ("classic", ["R3 R3 Y2 G6 G7 G12 B2 B5", "R3 R8 Y0 Y4 Y6 G1 G8 B3"]),
    ],
)
def test_a_seed_deals_the_same_cards(rules, hands):
    views = scripted("hotseat", "ann", "bob", "--rules", rules, "--seed", "7")
    assert [" ".join([view["top"], *view["hand"]]) for view in views] == hands


async def test_a_seed_gives_the_same_three_hands(nursery, autojump_clock):
    flags = ("--name", "a", "--seed", "7", "--rules", "classic", "--fast", "--json")
    ann, results = Program(nursery, "solo", *flags), []
    while len(results) < 3:
        line = json.loads(await ann.next_line())
        if line["type"] == "result":
            results.append((line["winner"], line["points"]))
            ann.send("deal")
        elif move := simple_move(line):
            ann.send(move)
    assert results == [("a", 65), ("Comice", 83), ("Comice", 76)]
