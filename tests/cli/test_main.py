import os
import subprocess
from unittest import mock

import pytest
from click.testing import CliRunner

from pear_uno import app
from pear_uno.cli.main import pear_uno
from pear_uno.table.saves.format import NetworkChoice
from tests.players import PEAR_UNO
from tests.posix import needs_posix


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["solo", "--cards", "19"], "1 to 18 cards"),
        (["solo", "--bots", "4"], "seat 2 to 4"),
        (["solo", "--deck", "R0 r0"], "only 1 R0"),
        (["solo", "--house", "stacking,flying"], "'flying' is not a house rule"),
        (["solo", "--rules", "mine"], "'pear', 'classic'"),
        (["host", "aleph", "--seed", "1"], "only offline"),
        (["join", " "], "needs a name"),
        (["jion", "aleph"], "Did you mean 'join'"),
        (["join"], "Missing argument 'ROOM'"),
        (["host", "aleph", "--password", "PASSWORD"], "real password"),
        (["join", "aleph", "--password", "PASSWORD"], "real password"),
        (["host", "aleph", "--phone-url", "ftp://x"], "ftp://x"),
        (["solo", "--rules", "no-mercy", "--bots", "6"], "seat 2 to 6"),
        (["resume"], "no unfinished game"),
    ],
)
def test_a_failure_is_one_error_and_a_non_zero_exit(command, args, words):
    ended = command(*args, "--json")
    (error,) = ended.lines
    assert ended.status != 0 and error["type"] == "error" and words in error["message"]


def test_without_json_or_a_terminal_it_says_so_on_standard_error():
    done = subprocess.run([*PEAR_UNO, "solo"], input="", capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "needs a terminal" in done.stderr


@pytest.mark.parametrize(("typed", "rules"), [(" Pear\r", "pear"), ("No Mercy", "no-mercy")])
def test_commands_and_values_in_any_case(command, typed, rules):
    flags = ("--RULES", typed, "--level", "HARD", "--cards", " 3", "--lang", "EN-gb", "--json")
    view = command("HotSeat", "ann", "bob", *flags).lines[0]
    assert (view["rules"], len(view["hand"])) == (rules, 3)


@pytest.mark.parametrize(
    ("flags", "variable", "given"),
    [
        ([], None, NetworkChoice()),
        ([], "lan", NetworkChoice("lan")),
        (["--network", "LOCAL", "--peer", ""], None, NetworkChoice("local", peers="")),
    ],
)
def test_only_a_network_that_was_asked_for_overrules_a_rooms_own(
    command, monkeypatch, flags, variable, given
):
    monkeypatch.setenv("PEAR_UNO_NETWORK", variable or "")
    with mock.patch.object(app, "play") as play:  # So no network is opened.
        command("host", "--continue", *flags)
    assert play.call_args[0][0].network_flags == given


@pytest.mark.parametrize("name", pear_uno.list_commands(None))
def test_every_command_and_option_has_help(name):
    command = pear_uno.get_command(None, name)
    assert command.help.splitlines()[0] in CliRunner().invoke(pear_uno, [name, "--help"]).output
    options = [p for p in command.params if p.param_type_name == "option" and not p.hidden]
    assert all(option.help for option in options)


def test_cards_may_be_written_as_the_screen_shows_them(command):
    deck = "r+2 w W+4 B1 B2 B3 B4"
    lines = command("hotseat", "ann", "bob", "--cards", "3", "--deck", deck, "--json").lines
    assert lines[0]["hand"] == ["R12", "W13", "W14"]


def test_help_is_understood_as_a_command(command):
    assert "pear-uno join [OPTIONS]" in command("help", "join").out


@pytest.mark.parametrize(
    ("typed", "completed"), [("--rules cl", "classic"), ("--house no-call,j", "no-call,jump-in")]
)
def test_completion_works_in_bash(typed, completed):
    needs_posix("bash")
    script = f"""
        eval "$(pear-uno completion bash 2>/dev/null)"
        COMP_WORDS=(pear-uno solo {typed}) COMP_CWORD=3
        _pear_uno_completion pear-uno
        echo "${{COMPREPLY[@]}}"
    """
    path = f"{os.path.dirname(PEAR_UNO[0])}:{os.environ['PATH']}"  # noqa: PTH120
    assert (
        subprocess.check_output(["bash", "-c", script], env={**os.environ, "PATH": path})
        == f"{completed}\n".encode()
    )
