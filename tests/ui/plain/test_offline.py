"""The plain mode offline, through real processes."""

import re
import shutil

import pytest

from pear_uno.home import home
from pear_uno.ui.settings import load_settings
from tests.ui.plain.listener import ENGLISH, SPANISH, Listener, piped
from tests.ui.terminal import Terminal

DECK = "R3 Y5 W14 G1 R5 B1 B2 Y1 Y2 Y3 Y4 Y6 Y7"
TWO = ("hotseat", "ann", "bob", "--cards", "2", "--deck", DECK)
HAND = ["red 3", "catch ann", "wild draw four green uno", "challenge", "green one"]


def against_a_bot(deck, level="hard", seed="1"):
    game = ("solo", "--name", "ann", "--bots", "1", "--cards", "2")
    return (*game, "--level", level, "--seed", seed, "--deck", deck)


@pytest.mark.parametrize(("language", "words"), [("en", ENGLISH), ("es", SPANISH)])
def test_a_hand_is_played_by_ear(language, words):
    game = ("solo", "--name", "ann", "--rules", "classic", "--seed", "5", "--lang", language)
    with Listener(*game) as ann:
        ann.play_out(words)
        ann.type("quit")
        assert ann.wait_exit() == 0
    assert not re.search(r"[\x00-\x09\x0b-\x1f\u2190-\U0001ffff]", "\n".join(ann.said))
    assert not re.search(
        "is not a command|no es un comando|t your turn|No es tu", ann.output.decode()
    )


def test_each_event_is_told_once_and_each_penalty_says_why():
    told = [line for line in piped(*TWO, lines=HAND).splitlines() if "Your turn" not in line]
    assert told[2:] == [
        "The first card is Red 5.",
        "ann played Red 3.",
        "ann has one card left.",
        "bob caught ann!",
        "ann forgot to call UNO and draws 2.",
        "bob played Wild +4 and named green.",
        "bob called UNO!",
        "bob has one card left.",
        "ann challenged bob.",
        "bob held no red: ann draws 6.",
        "bob shows you Green 1.",
        "Your new cards are Yellow 1, Yellow 2, Yellow 3, Yellow 4, Yellow 6 and Yellow 7.",
        "bob played Green 1.",
        "bob wins the hand and 31 points.",
        "The scores are: bob, 31; ann, 0.",
        "Type deal for another hand, or quit.",
        "Hands won, all time: bob, 1; ann, 0.",
        "Goodbye.",
    ]


def test_the_json_modes_commands_work_as_they_are():
    script = ["ann: play R3", "bob: catch ann", "bob: play W14 G uno", "ann: challenge"]
    said = piped(*TWO, lines=[*script, "bob: play G1"])
    shutil.rmtree(home())
    assert said == piped(*TWO, lines=HAND)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("hand", "You hold 2 cards: Red 3 and Yellow 5."),
        ("Top?", "The top card is Red 5."),
        ("players", "bob has 2 cards."),
        ("scores", "The scores are: ann, 0; bob, 0."),
        ("?", "To call UNO"),
        ("rules", "The classic rules."),
        ("", "You can play Red 3 or Yellow 5, or draw."),
        ("play", "Name a card"),
        ("fly \x1b[2J", "'fly [2J' is not a command"),
        ("x" * 9999, "A line has at most"),
    ],
    ids=lambda text: text[:12],
)
def test_a_question_or_a_slip_is_answered_and_makes_no_move(question, answer):
    after_the_prompt = piped(*TWO, lines=[question]).split("or draw.\n", 1)[1]
    assert answer in after_the_prompt and "ann played" not in after_the_prompt


def test_a_wild_asks_for_its_colour_and_the_call_may_come_first():
    said = piped(*TWO, lines=["uno", "red 3", "+4", "blue"])
    assert "ann called UNO!" in said and "bob played Wild +4 and named blue." in said


def test_draw_4_takes_the_penalty_and_keeps_the_card():
    game = ("hotseat", "ann", "bob", "--cards", "3", "--rules", "pear")
    said = piped(*game, "--deck", "W14 Y5 Y6 W14 G1 G2 R5", lines=["+4 red", "draw 4"])
    assert "bob draws 4 for Wild +4." in said


def test_a_listener_has_all_the_time_to_call_late():
    with Listener(*against_a_bot("R3 Y5 G1 G2 R5")) as ann:
        ann.hear("Your turn")
        ann.type("red 3")
        ann.hear("Press Enter to go on")
        assert not ann.read(timeout=4)  # Longer than the whole UNO window.
        ann.type("hand")
        ann.type("uno")
        ann.hear("You called UNO!")
        assert "caught" not in ann.output.decode()


def test_going_on_without_the_call_lets_a_bot_catch():
    said = piped(*against_a_bot("R3 Y5 G1 G2 R5"), lines=["red 3", ""])
    assert "You forgot to call UNO: draw 2." in said


def test_a_bot_that_forgets_can_be_caught():
    for seed in range(40):  # Even an easy bot mostly remembers.
        game = against_a_bot("Y1 Y2 R3 G2 R5 B9", "easy", str(seed))
        said = piped(*game, lines=["draw", "catch"])
        if "called UNO" not in said:
            break
    assert re.search(r"You caught (\w+)!\n\1 forgot to call UNO and draws 2\.", said)


def test_on_a_shared_keyboard_cards_wait_for_their_owner():
    with Listener(*TWO) as table:
        table.hear("Pass the keyboard to ann")
        table.type("")
        table.hear("Red 3 and Yellow 5")
        table.type("red 3 uno")
        table.hear("Pass the keyboard to bob")
        table.type("hand")
        table.hear("You hold 1 card: Yellow 5.")
        assert "Green 1" not in table.output.decode()
        table.type("")
        table.hear("Green 1 and Wild +4")


def test_partners_hear_each_others_cards_and_win_together():
    game = ("hotseat", "a", "b", "c", "d", "--house", "teams", "--cards", "1")
    said = piped(*game, "--deck", "R1 G2 B3 G4 R5", lines=["hand", "red 1"])
    assert "Your partner is c. c holds Blue 3." in said
    assert "a and c win the hand and 6 points." in said


def test_the_menu_starts_resumes_and_replays_a_game():
    flags = ("--cards", "2", "--deck", DECK)
    said = piped(*flags, lines=["resume", "2", "many", "2", "ann", "bob", *HAND[:2]])
    assert "There is no unfinished game" in said and "pear-uno resume" in said
    assert "bob wins the hand and 31 points." in piped(lines=["Resume", *HAND[2:]])
    assert "bob held no red: ann draws 6." in piped(lines=["replay"])


def test_a_replay_is_stepped_through():
    piped(*TWO, lines=HAND)
    with Listener("replay") as reader:
        for typed, heard in [
            ("", "ann played Red 3."),
            ("hands", "ann holds Yellow 5."),
            ("back", "The first card is Red 5."),
            ("end", "bob wins the hand"),
            ("", "That was the last move."),
        ]:
            reader.type(typed)
            reader.hear(heard)
        reader.press("ctrl c")
        assert reader.wait_exit() == 0


def test_war_names_its_cards_a_round_at_a_time():
    with Listener("war", "ann", "bob", "--seed", "4") as reader:
        reader.type("")
        assert re.search(r"ann turns \w+ of \w+s, bob turns", reader.hear("Round 1:"))
        reader.type("end")
        last = reader.hear("wins the game after")
    assert piped("war", "--seed", "4", lines=["ann", "bob"]).splitlines()[-1] == last


def test_the_plain_mode_is_remembered_only_when_asked():
    piped(lines=["quit"])
    assert not load_settings()[0].plain
    piped(lines=["plain on"])
    with Terminal() as term:
        term.wait_for("Type a number or a word")
    with Terminal("--no-plain") as term:
        term.wait_until(lambda: b"\x1b[" in term.output, "the screen")


def test_a_hint_does_not_name_the_next_players_card_before_the_hand_over():
    with Listener(
        "hotseat", "ann", "bob", "--cards", "3", "--deck", "R1 G2 G3 R6 B1 B2 R5"
    ) as term:
        term.hear("Pass the keyboard to ann")
        term.type("")
        term.type("red 1")
        term.hear("Pass the keyboard to bob")
        term.type("hint")
        term.hear("Pass the keyboard to bob")
        assert "Red 6" not in term.output.decode()


def test_a_number_of_players_that_cannot_pair_up_is_named():
    assert "5" in piped("hotseat", "--house", "teams", "--rules", "classic", lines=["5"])


def test_players_without_a_name_are_numbered_in_the_players_language():
    told = piped("hotseat", "--lang", "es", lines=["2", "", ""])
    assert "jugador 1" in told and "player" not in told
