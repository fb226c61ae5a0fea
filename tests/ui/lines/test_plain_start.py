"""The plain mode's menu, its questions before a game, saved games, War and replays."""

import re

import pytest

from pear_uno.table.saves.archive.games import Archive
from pear_uno.ui.settings import Settings, load_settings
from tests.table.past import damaged_save
from tests.ui.lines.program import piped
from tests.ui.lines.test_plain_offline import DECK, HAND, TWO


def test_the_menu_starts_resumes_and_replays_a_game():
    flags = ("--cards", "2", "--deck", DECK)
    said = piped(*flags, lines=["resume", "2", "many", "2", "ann", "bob", *HAND[:2]])
    assert "There is no unfinished game" in said and "pear-uno resume" in said
    assert "That takes a number from 2 to 10." in said
    assert "bob wins the hand and 31 points." in piped(lines=["Resume", *HAND[2:]])
    assert "bob held no red: ann draws 6." in piped(lines=["replay"])


@pytest.mark.parametrize(
    ("typed", "rules"),
    [
        (["solo classic"], "The rules are Classic, with 7 cards each."),
        (["1 No Mercy."], "The rules are No Mercy, with 7 cards each."),
        (["solo flip 2 bots 4 cards"], "The rules are Flip, with 4 cards each."),
        (["solo", "3"], "The rules are Flip, with 7 cards each."),
        (["solo", "chess", ""], "The rules are Pear, with 5 cards each."),
        (
            ["cards 4", "house jump in and no-call", "solo classic match 500"],
            "The rules are Classic, with 4 cards each. House rules: Jump in and No UNO call."
            " The match goes to 500.",
        ),
    ],
)
async def test_a_game_is_set_up_in_the_menu(run, typed, rules, autojump_clock):
    said = (await run("--name", "ann").type(*typed)).splitlines()
    assert said[said.index(next(line for line in said if "Hand 1" in line)) - 1] == rules


async def test_the_choice_is_remembered_and_what_makes_no_sense_is_named(run, autojump_clock):
    ann = run()
    assert "'chess' is not a house rule" in await ann.type("solo chess")
    assert "from 1 to 100000" in await ann.type("match lots")
    assert "Hand 1" not in await ann.type("solo classic places teams")
    assert "What is your name?" in await ann.type("solo flip bots 1 hard")
    assert "between Ann and Anjou." in await ann.type("Ann")
    settings, _ = load_settings()
    assert (settings.name, settings.rules, settings.level) == ("Ann", "flip", "hard")
    assert settings.house == ()


def test_a_script_on_a_pipe_changes_no_setting_but_by_plain_on():
    piped("--name", "robot", lines=["remind on", "language es", "solo classic"])
    assert load_settings()[0] == Settings()
    piped(lines=["plain on"])
    assert load_settings()[0].plain


@pytest.mark.parametrize("typed", ["idioma es", "Español", "idioma"])
def test_the_english_menu_can_be_asked_for_spanish_in_spanish(typed):
    assert "Escribe un número" in piped(lines=[typed, "ayuda"])


def test_a_number_of_players_that_cannot_pair_up_is_named():
    assert "not 5" in piped("hotseat", "--house", "teams", "--rules", "classic", lines=["5"])


def test_players_without_a_name_are_numbered_in_the_players_language():
    told = piped("hotseat", "--lang", "es", lines=["2", "", ""])
    assert "jugador 1" in told and "player" not in told


async def test_hot_seat_offers_last_times_players(run, autojump_clock):
    await run("hotseat", "ann", "bob").quit()
    table = run("hotseat")
    await table.hear("Last time ann and bob played.")
    assert "ann, 0; bob, 0" in await table.type("y", "scores")


async def test_a_saved_game_is_chosen_or_deleted_by_its_number(run, autojump_clock):
    await run("hotseat", "ann", "bob", "--cards", "1", "--deck", "R1 G2 R5").quit()
    await run("solo", "--name", "cat").quit()
    damaged_save()
    ann = run("resume")
    assert "is damaged" in await ann.hear("1: Can't be opened")
    await ann.hear("2: cat and 3 bots, today")
    assert "is damaged" in await ann.type("1")
    assert "Delete it, yes or no?" in await ann.type("Delete 2.")
    assert "2: ann and bob" in await ann.type("yes")
    assert "ann wins the hand" in await ann.type("2", "ann: red 1")
    assert "ann has won 1 of 1 hand. That made 2 points." in await ann.type("stats")
    assert "Hands won, all time: ann, 1; bob, 0." in await ann.type("quit")
    assert len(Archive().games) == 1


async def test_a_replay_is_stepped_through(run, autojump_clock):
    table = run(*TWO, attended=False)
    await table.type(*HAND, "quit")
    reader = run("replay")
    for typed, heard in [
        ("", "ann played Red 3."),
        ("hands", "ann holds Yellow 5."),
        ("back", "The first card is Red 5."),
        ("mark", "Hard's advice to "),
        ("end", "bob wins the hand"),
        ("", "That was the last move."),
    ]:
        assert heard in await reader.type(typed)
    reader.front_end.interrupt()
    await reader.wait()


async def test_war_names_its_cards_a_round_at_a_time(run, autojump_clock):
    reader = run("war", "ann", "bob", "--seed", "17")
    assert re.match(r"Round 1: ann turns \w+ of \w+s, bob turns", await reader.type(""))
    last = (await reader.type("end")).splitlines()[-1]
    pipe = run("war", "--seed", "17", attended=False)
    assert "wins the game after" in last and (await pipe.type("ann", "bob")).endswith(last)
