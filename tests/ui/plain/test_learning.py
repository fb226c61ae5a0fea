"""The plain mode's help for a beginner, and the end of a match."""

import re

import pytest

from tests.ui.plain.listener import Listener, piped

TWO_EACH = ("solo", "--name", "ann", "--rules", "classic", "--bots", "1", "--cards", "2")
TWO_EACH += ("--deck", "R1 R2  B3 G4  R9 Y5")


@pytest.mark.parametrize(
    ("language", "learn", "asks", "over"),
    [
        ("en", "learn", r"\. Type ([^.,]+)\.$", "Now you know the game"),
        ("es", "aprender", r"\. Escribe ([^.,]+)\.$", "Ya sabes jugar"),
    ],
)
def test_the_guided_hand_is_won_by_typing_what_it_says(language, learn, asks, over):
    with Listener("--lang", language, "--name", "ann") as term:
        term.hear(f", {learn}:")
        term.type(learn)
        typed = []

        def follow():
            for line in term.new_lines():
                if (wanted := re.search(asks, line)) and not re.search("help|ayuda", line):
                    typed.append(wanted[1])
                    term.type(wanted[1])
            return any(over in line for line in term.said)

        term.wait_until(follow, "the end of the guided hand")
    assert len(typed) == 9


def test_the_reminder_to_call_is_off_until_it_is_asked_for():
    assert "with uno" not in piped(*TWO_EACH, lines=["red 1"])
    assert "You will be reminded" in piped(*TWO_EACH, lines=["remind on"])
    said = piped(*TWO_EACH, lines=["red 1"])
    assert said.index("End your play with uno") < said.index("Type uno now")


def test_a_hint_says_why():
    said = piped(*TWO_EACH[:-1], "G1 B9  B3 G4  R9", lines=["hint"])
    assert "Hint: play Blue 9. It is the only card that you can play." in said


def test_a_won_match_names_the_podium():
    match = ("solo", "--name", "ann", "--bots", "2", "--cards", "1", "--to", "5")
    said = piped(*match, "--deck", "R1 G4 G5 R9", lines=["red 1"])
    assert "First: ann, with 9 points.\nSecond: Anjou, with 0 points.\nSecond: Bosc, with" in said
