"""Solo and hot-seat games in the plain mode."""

import re
import shutil

import pytest
import trio

from pear_uno.home import home
from pear_uno.ui.settings import load_settings
from tests.ui.lines.listener import ENGLISH, SPANISH, play_by_ear
from tests.ui.lines.program import piped

DECK = "R3 Y5 W14 G1 R5 B1 B2 Y1 Y2 Y3 Y4 Y6 Y7"
TWO = ("hotseat", "ann", "bob", "--cards", "2", "--deck", DECK)
HAND = ["red 3", "catch ann", "wild draw four green uno", "challenge", "green one"]


def solo(deck, *more, cards=2, level="hard", seed=1):
    game = ("solo", "--name", "ann", "--bots", "1", "--cards", str(cards), "--level", level)
    return (*game, "--seed", str(seed), "--deck", deck, *more)


def hotseat(deck, *more, cards=2):
    return ("hotseat", "ann", "bob", "--cards", str(cards), "--deck", deck, *more)


@pytest.mark.parametrize(
    ("language", "words"), [("en", ENGLISH), ("es", SPANISH)], ids=["en", "es"]
)
@pytest.mark.parametrize(
    ("rules", "house"),
    [("classic", "jump-in,seven-zero"), ("flip", "multiples"), ("no-mercy", "places")],
)
async def test_a_hand_is_played_by_ear(run, language, words, rules, house, autojump_clock):
    game = ("--rules", rules, "--house", house, "--seed", "5", "--bots", "2", "--level", "easy")
    ann = run("solo", "--name", "ann", "--lang", language, *game)
    await play_by_ear(ann, words)
    await ann.quit()
    assert not re.search(r"[\x00-\x1f\u2190-\U0001ffff]", "".join(ann.said))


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
        "bob played Green 1.",
        "bob wins the hand and 31 points.",
        "ann was left with Yellow 1, Yellow 2, Yellow 3, Yellow 4, Yellow 5, Yellow 6, Yellow 7,"
        " Blue 1 and Blue 2.",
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
        ("Yellow", "You hold Yellow 5."),
        ("green", "You hold nothing green."),
        ("Top?", "The top card is Red 5."),
        ("players", "bob has 2 cards."),
        ("scores", "The scores are: ann, 0; bob, 0."),
        ("?", "To call UNO"),
        ("rules", "The Classic rules."),
        ("hint", "Hint: play "),
        ("backs", "all the backs are alike"),
        ("", "You can play Red 3 or Yellow 5, or draw."),
        ("play", "Name a card"),
        ("5", "Name a card"),
        ("pink skip", "Name a card"),
        ("room", "only in a room"),
        ("phones on", "only in a room"),
        ("bell loudly", "takes on or off"),
        ("fly \x1b[2J", "'fly [2J' is not a command"),
        ("x" * 9999, "A line has at most"),
    ],
    ids=lambda text: text[:12],
)
def test_a_question_or_a_slip_is_answered_and_makes_no_move(question, answer):
    after_the_prompt = piped(*TWO, lines=[question]).split("or draw.\n", 1)[1]
    assert answer in after_the_prompt and "ann played" not in after_the_prompt


async def test_repeat_says_the_last_round_again(run, autojump_clock):
    ann = run(*solo("R1 R2 Y9 Y8  R3 R4 G8 B7  R5", cards=4))
    first = await ann.type("red 1")
    second = await ann.type("red 2")
    moves = [line for line in second.splitlines() if " played " in line]
    assert len(moves) == 2 and (await ann.type("repeat")).splitlines() == moves
    assert "Red 1" in first


def test_a_wild_asks_for_its_colour_and_the_call_may_come_first():
    said = piped(*TWO, lines=["uno", "red 3", "+4", "blue"])
    assert "Which colour: red, yellow, green or blue?" in said
    assert "ann called UNO!" in said and "bob played Wild +4 and named blue." in said


@pytest.mark.parametrize("typed", [["red 7 jose"], ["red 7", "Jose."]])
def test_a_seven_takes_a_name_as_people_type_it_or_asks_for_one(typed):
    game = ("hotseat", "ann", "bob", "José", "--house", "seven-zero", "--cards", "2")
    said = piped(*game, "--deck", "R7 R1 G1 G2 B1 B2 R5", lines=typed)
    assert "ann swapped hands with José." in said
    assert ("Swap hands with whom: bob or José?" in said) == (len(typed) == 2)


def test_draw_4_takes_the_penalty_and_keeps_the_card():
    game = hotseat("W14 Y5 Y6 W14 G1 G2 R5", "--rules", "pear", cards=3)
    assert "bob draws 4 for Wild +4." in piped(*game, lines=["+4 red", "draw 4"])


# Time


async def test_a_listener_has_all_the_time_to_call_late(run, autojump_clock):
    ann = run(*solo("R3 Y5 G1 G2 R5"))
    assert "Press Enter to go on" in await ann.type("red 3")
    await trio.sleep(60)
    assert "You called UNO!" in await ann.type("hand", "uno")
    assert "caught" not in "".join(ann.said)


async def test_a_listener_has_all_the_time_to_jump_in(run, autojump_clock):
    deck = "R1 R3 Y9 Y8  R3 G8 G7 G6  B8 B7 B6 B4  R5"
    ann = run(*solo(deck, "--bots", "2", "--house", "jump-in", cards=4))
    assert "You can jump in with Red 3.\nOr press Enter to go on." in await ann.type("red 1")
    await trio.sleep(60)
    assert "You jumped in with Red 3." in await ann.type("red 3")


def test_going_on_without_the_call_lets_a_bot_catch():
    assert "You forgot to call UNO: draw 2." in piped(*solo("R3 Y5 G1 G2 R5"), lines=["red 3", ""])


def test_a_bot_that_forgets_can_be_caught():
    for seed in range(40):  # Even an easy bot mostly remembers.
        said = piped(*solo("Y1 Y2 R3 G2 R5 B9", level="easy", seed=seed), lines=["draw", "catch"])
        if "called UNO" not in said:
            break
    assert re.search(r"You caught (\w+)!\n\1 forgot to call UNO and draws 2\.", said)


# One keyboard


async def test_nobodys_cards_are_said_or_in_sight_while_another_has_the_keyboard(
    run, autojump_clock
):
    table = run(*hotseat("R3 Y5 G1 G2 R5 B8 B9"))
    assert "Red 3 and Yellow 5" in await table.type("")
    assert (await table.type("red 3")).endswith("Pass the keyboard to bob, who presses Enter.")
    for line in ["catch", "hand", "ann: hand", "bob: hand", "hint", "yellow", "repeat", "turn"]:
        await table.type(line)
    assert "bob caught ann!" in table.in_sight
    assert not re.search("Yellow 5|Blue|Green", "".join(table.in_sight))
    assert "Green 1 and Green 2" in await table.type("")
    for line in ["ann: hand", "ann: blue", "ann: hint"]:
        assert await table.type(line) == "ann's cards are said only on their own turn."


async def test_whoever_draws_or_challenges_hears_what_came_of_it_before_passing_on(
    run, autojump_clock
):
    table = run(*hotseat("W14 Y5 Y6  G1 G2 G3  R5 B1 B2 B3 B4 B6 B7", cards=3))
    await table.type("", "+4 green", "")
    said = await table.type("challenge")
    assert "ann shows you Yellow 5 and Yellow 6.\nYour new cards are Blue 1," in said
    assert said.endswith("Press Enter to hide your cards, and pass the keyboard on.")
    await table.type("")
    assert table.in_sight[-3:] == [
        "bob challenged ann.",
        "ann held no red: bob draws 6.",
        "Pass the keyboard to ann, who presses Enter.",
    ]
    assert not re.search("Yellow|Blue", "".join(table.in_sight))


def test_each_player_on_one_keyboard_has_a_call_of_their_own():
    said = piped(*hotseat("R3 Y5 R4 G2 R5"), lines=["ann: uno", "bob: uno", "red 3", "red 4"])
    assert "ann will call UNO" in said and "bob will call UNO" in said
    assert "ann called UNO!" in said and "bob called UNO!" in said


def test_partners_hear_each_others_cards_and_win_together():
    game = ("hotseat", "a", "b", "c", "d", "--house", "teams", "--cards", "1")
    said = piped(*game, "--deck", "R1 G2 B3 G4 R5", lines=["hand", "red 1"])
    assert "Your partner is c. c holds Blue 3." in said
    assert "a and c win the hand and 6 points." in said


def test_a_listener_hears_what_their_partner_draws():
    deck = ("--cards", "2", "--deck", "R1 W14  G3 G4  B5 B6  Y7 Y8  R9 G1 G2 G5 G6 Y1 Y2")
    said = piped("solo", "--name", "ann", "--house", "teams", *deck, "--fast", lines=["red 1 uno"])
    assert "Your partner is Bosc. Bosc holds Blue 5 and Blue 6." in said
    assert said.count("Bosc holds") == 2 and "Anjou holds" not in said


# Other games


async def test_flip_tells_of_the_backs_and_of_the_hand_once_it_has_turned(run, autojump_clock):
    ann = run(
        *solo("R23/P1 Y5/T25 G2/W26  G1/O2 G3/O3 G4/O4  R5/V9 B1/P7", "--rules", "flip", cards=3)
    )
    said = await ann.type("backs")
    assert "Anjou's backs are Orange 2, Orange 3 and Orange 4." in said
    assert "The back on the draw pile is Pink 7." in said
    assert "You hold 2 cards: Teal +5 and Wild Draw Colour." in await ann.type("red flip")
    assert "Which colour: pink, teal, orange or purple?" in await ann.type("wild draw colour")
    assert "You played Wild Draw Colour and named teal." in await ann.type("teal")


def test_no_mercy_has_a_coloured_plus_four_and_a_roulette():
    game = hotseat("R15 W21 Y1  W19 G1 G2  R5", "--rules", "no-mercy", cards=3)
    said = piped(*game, lines=["red +4", "+6 blue", "draw", "roulette", "green"])
    assert "ann played Red +4." in said and "penalty of 10 cards" in said
    said = piped(*game, lines=["roulette", "green"])
    assert "Name a colour, and you draw until it comes: red, yellow, green or blue." in said
    assert "bob named green." in said


def test_multiples_are_offered_and_places_are_told():
    game = ("hotseat", "a", "b", "c", "--house", "multiples,places,no-call", "--cards", "2")
    moves = ["red 1", "green 1", "green 2", "blue 2"]
    said = piped(*game, "--deck", "R1 G1 G2 B2 Y8 Y9 R5", lines=moves)
    assert "You can play Green 1, or pass." in said and "From first place to last: a, b, c." in said


# Help for a beginner, and the end


@pytest.mark.parametrize(
    ("language", "learn", "asks", "over"),
    [
        ("en", "learn", r"\. Type ([^.,]+)\.$", "Now you know the game"),
        ("es", "aprender", r"\. Escribe ([^.,]+)\.$", "Ya sabes jugar"),
    ],
    ids=["en", "es"],
)
async def test_the_guided_hand_is_won_by_typing_what_it_says(
    run, language, learn, asks, over, autojump_clock
):
    ann, typed = run("--lang", language, "--name", "ann"), 0
    await ann.hear(f", {learn}:")
    ann.send(learn)
    while over not in (line := await ann.next_line()):
        if (wanted := re.search(asks, line)) and not re.search("help|ayuda", line):
            ann.send(wanted[1])
            typed += 1
    assert typed == 12


async def test_the_reminder_to_call_is_off_until_it_is_asked_for(run, autojump_clock):
    ann = run(*solo("R1 R2  B3 G4  R9 Y5"))
    assert "with uno" not in await ann.type("turn")
    assert "You will be reminded" in await ann.type("remind on")
    assert "End your play with uno" in await ann.type("turn")
    assert "Type uno now" in await ann.type("red 1")
    assert load_settings()[0].remind


def test_a_won_match_names_the_podium():
    said = piped(*solo("R1 G4 G5 R9", "--bots", "2", "--to", "5", cards=1), lines=["red 1"])
    assert "You win the match!\nFirst: ann, with 9 points.\n" in said
    assert "Type deal for a new match" in said


def test_quitting_offers_to_resume_only_a_game_that_was_saved():
    assert "pear-uno resume" in piped(*TWO)
    shutil.rmtree(home())
    home().write_text("A file is in the way.")
    assert piped(*TWO).endswith("Goodbye.\n")
