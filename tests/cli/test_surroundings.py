"""The command line on any system, with odd arguments, pipes, files and homes around it."""

import os
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from pear_uno import app
from pear_uno.home import home
from tests.players import PEAR_UNO, run
from tests.posix import needs_posix
from tests.release.helpers import Author
from tests.ui.lines.program import scripted

WAR = ("war", "ann", "bob", "--seed", "17")
QUICK_HAND = ("hotseat", "ann", "bob", "--cards", "1", "--deck", "R1 G2 R5")


def finish(*args, **options):
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.run([*PEAR_UNO, *args], timeout=90, **streams | options)


def has_crashed():
    return (home() / "pear-uno.log").exists() and "crashed" in (home() / "pear-uno.log").read_text()


def test_names_arrive_as_they_were_typed(tmp_path):
    (tmp_path / "file").touch()
    names = ["pa$$word", "50%%off", "%PATH%", "$PATH", "~", "fi*"]
    _, lines = run("hotseat", *names, cwd=tmp_path)
    assert [seat["name"] for seat in lines[0]["players"]] == names


def test_a_password_is_the_same_on_the_command_line_as_in_a_variable(command, monkeypatch):
    password = "pa$$word 50%%off"
    with mock.patch.object(app, "play") as play:
        command("host", "aleph", "--password", password)
        monkeypatch.setenv("PEAR_UNO_PASSWORD", password)
        command("join", "aleph")
    assert [call.args[0].password for call in play.call_args_list] == [password, password]


def test_a_path_may_start_with_a_tilde_that_no_shell_has_expanded(command, monkeypatch):
    monkeypatch.setenv("PEAR_UNO_HOME", "~/games")
    scripted(*QUICK_HAND, lines=["ann: play R1"])
    (save,) = (Path.home() / "games/saves").glob("*.jsonl")
    assert command("replay", f"~/games/saves/{save.name}", "--json").lines[-1]["winner"] == "ann"
    assert command("stage", f"~/games/saves/{save.name}", "--version", "1").status == 0


def test_a_tilde_that_leads_nowhere_is_named(command, monkeypatch):
    monkeypatch.setenv("USERNAME", "ann")  # Or Windows would guess at a folder beside ours.
    ended = command("install", "--bin", "~nosuchuser/x", "--wait", "1", Author().link)
    assert (ended.status, ended.err.count("\n")) == (1, 1) and "nosuchuser" in ended.err
    monkeypatch.setenv("PEAR_UNO_HOME", "~nosuchuser/x")
    status, (error,) = run("solo")
    assert (status, error["code"]) == (1, "unknown_home") and "nosuchuser" in error["message"]
    assert "carpeta" in finish("solo", "--lang", "es").stderr.decode()


@pytest.mark.parametrize(
    "args", [("war", "李", "Zoë", "--seed", "17"), ("solo", "--plain", "--name", "李")]
)
def test_a_pipe_takes_names_in_any_script(args):
    assert "李" in finish(*args, input=b"scores\n", stdin=None).stdout.decode()


def test_so_does_an_error():
    assert "李" in finish("replay", "李").stderr.decode()


@pytest.mark.parametrize(
    "args", [WAR, ("solo", "--json"), ("solo", "--plain"), ("resume", "--json"), ("--help",)]
)
def test_a_reader_that_has_gone_is_no_crash(args):
    reader, writer = os.pipe()
    os.close(reader)
    done = finish(*args, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr, has_crashed()) == (1, b"", False)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
@pytest.mark.parametrize("args", [WAR, ("solo", "--json"), ("resume", "--json"), ("--version",)])
def test_output_to_a_full_disk_gets_one_line(args):
    with Path("/dev/full").open("wb") as full:
        done = finish(*args, stdout=full)
    assert done.stderr == b"pear-uno: Cannot write the output: No space left on device\n"
    assert done.returncode == 1


@pytest.mark.parametrize("closing", ["<&-", ">&-", "<&- >&- 2>&-", "0>/dev/null"])
@pytest.mark.parametrize("args", [("war", "--seed", "17"), ("solo", "--json")])
def test_a_closed_stream_is_like_an_empty_one(args, closing):
    """The last is what nohup does to standard input."""
    needs_posix("sh")
    command = ["sh", "-c", f'exec "$@" {closing}', "sh", *PEAR_UNO, *args]
    done = subprocess.run(command, input=b"", capture_output=True, timeout=90)
    assert (done.returncode, done.stderr, has_crashed()) == (0, b"", False)
    assert bool(done.stdout) == (">&-" not in closing)


def test_the_null_device_is_no_terminal():
    done = finish("solo", stdout=subprocess.DEVNULL)
    assert done.returncode == 1 and b"needs a terminal" in done.stderr
