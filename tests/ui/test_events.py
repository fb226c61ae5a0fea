"""What each seat reads when cards are drawn as a penalty."""

import pytest

from pear_uno.fsm.events import Caught, Challenged, Discarded, Drew, Flipped, Named, Opened, Played
from pear_uno.ui.model.news import happenings
from pear_uno.ui.words.events import describe
from pear_uno.ui.words.sentence import CardPart, NamePart

NAMES = ("ann", "Bosc", "cat")
FOUR = Played(1, "W14", "G")
CAUGHT = [Caught(0, 1), Drew(0, 2, "caught")]
HONEST = [Played(0, "R5", "R"), FOUR, Challenged(0, 1, False), Drew(0, 6, "challenge")]
BLUFF = [Opened("W13"), Named(0, "B"), FOUR, Challenged(0, 1, True), Drew(1, 4, "challenge")]
AFTER_A_FLIP = [
    *(Played(0, "R23", "R"), Flipped("dark", "P3"), Played(1, "W26", "T")),
    *(Challenged(0, 1, False), Drew(0, 5, "challenge")),
]


def last_sentence(events, you):
    return describe(happenings(events, 1, NAMES, you)[0])


@pytest.mark.parametrize(
    ("events", "you", "said"),
    [
        (CAUGHT, 0, "You forgot to call UNO: draw 2"),
        (CAUGHT, 1, "ann forgot to call UNO and draws 2"),
        (HONEST, 0, "Bosc held no red: you draw 6"),
        (HONEST, 1, "You held no red: ann draws 6"),
        (HONEST, None, "Bosc held no red: ann draws 6"),
        (BLUFF, 1, "You still held blue: draw 4"),
        (BLUFF, 2, "Bosc still held blue and draws 4"),
        ([Opened("Y12"), Drew(0, 2, "penalty")], 0, "You draw 2 for Yellow +2"),
        ([FOUR, Drew(2, 8, "penalty")], 0, "cat takes the stack and draws 8"),
        ([Played(1, "W26", "T"), Drew(0, 7, "penalty")], 0, "You draw 7 for Wild Draw Colour"),
        (AFTER_A_FLIP, 0, "Bosc held no pink: you draw 5"),
        (HONEST[-1:], 0, "You drew 6 cards"),  # We came in after its cause.
    ],
)
def test_a_penalty_says_why(events, you, said):
    sentence = last_sentence(events, you)
    assert (str(sentence), sentence.weight) == (said, "penalty")


def test_several_cards_are_listed_and_a_roulette_names_no_colour():
    discarded = last_sentence([Discarded(1, ("R1", "R16"))], 0)
    assert str(discarded) == "Bosc also discarded Red 1, Red Skip Everyone"
    assert CardPart("R16") in discarded.parts
    assert str(last_sentence([Played(0, "W21", None)], 0)) == "You played Colour Roulette"


def test_cards_and_names_stay_apart_in_any_language(speak):
    speak("es")
    parts = last_sentence([Played(1, "R11", "R")], 0).parts
    assert parts == (NamePart("Bosc"), " jugó ", CardPart("R11"))
