import os
import subprocess

import pytest
from click.testing import CliRunner

from pear_uno.cli.main import pear_uno
from tests.players import PEAR_UNO, run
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
        (["resume"], "no unfinished game"),
    ],
)
def test_a_failure_is_one_error_and_a_non_zero_exit(args, words):
    status, (error,) = run(*args)
    assert status != 0 and error["type"] == "error" and words in error["message"]


def test_without_json_or_a_terminal_it_says_so_on_standard_error():
    done = subprocess.run([*PEAR_UNO, "solo"], input="", capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "needs a terminal" in done.stderr


def test_commands_and_values_in_any_case():
    _, lines = run(
        "HotSeat", "ann", "bob", "--RULES", " Pear\r", "--level", "HARD", "--cards", " 3"
    )
    assert (lines[0]["rules"], len(lines[0]["hand"])) == ("pear", 3)


@pytest.mark.parametrize("name", pear_uno.list_commands(None))
def test_every_command_and_option_has_help(name):
    command = pear_uno.get_command(None, name)
    assert command.help.splitlines()[0] in CliRunner().invoke(pear_uno, [name, "--help"]).output
    options = [p for p in command.params if p.param_type_name == "option" and not p.hidden]
    assert all(option.help for option in options)


def test_cards_may_be_written_as_the_screen_shows_them():
    _, lines = run("hotseat", "ann", "bob", "--cards", "3", "--deck", "r+2 w W+4 B1 B2 B3 B4")
    assert lines[0]["hand"] == ["R12", "W13", "W14"]


def test_help_is_understood_as_a_command():
    assert b"pear-uno join [OPTIONS]" in subprocess.check_output([*PEAR_UNO, "help", "join"])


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
