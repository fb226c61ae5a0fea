"""The commands that play."""

import os
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from pear_uno.cli.options import (
    UserPath,
    as_typed,
    fast_option,
    json_option,
    name_option,
    network_flags,
    network_options,
    offline_options,
    password_option,
    plain_option,
    room_options,
    rules_options,
    seed_option,
    timer_option,
)
from pear_uno.errors import Refusal
from pear_uno.stdio import is_terminal
from pear_uno.text import clean_name
from pear_uno.ui import reasons

if TYPE_CHECKING:
    from pear_uno.ui.launch import Mode


def launch(mode: "Mode", json: bool = False, plain: bool | None = None, **asked: Any) -> None:
    from pear_uno import app
    from pear_uno.ui.invitation import read_invitation
    from pear_uno.ui.launch import Launch
    from pear_uno.ui.words.sentence import or_numbers

    given = {option: value for option, value in asked.items() if value is not None}
    for option in given.keys() & {"room", "name", "password"}:
        given[option] = as_typed(given[option])
    given["names"] = or_numbers([as_typed(name) for name in given.get("names", ())])
    if "name" in given:
        given["name"] = clean_name(given["name"])
        if not given["name"]:
            raise Refusal(reasons.BlankName())
    launched = Launch(mode, network_flags=network_flags(), **given)
    if launched.room is not None:
        found = read_invitation(launched.room, launched.network)
        password = launched.password or found.password
        launched = replace(launched.with_network(found.network), room=found.room, password=password)
    app.play(launched, json, plain)


def _leave_backticks() -> None:
    """A shell that is given an invitation in backticks runs it, but captures its output."""
    if is_terminal(0) and is_terminal(2) and not is_terminal(1):
        os.dup2(2, 1)


@click.command()
@click.argument("room", nargs=-1, metavar="[ROOM]")
@click.option("--continue", "reopen", flag_value="always", help="Carry on an unfinished table.")
@click.option("--new", "reopen", flag_value="never", help="Start a new table; the old one is kept.")
@click.option("--list", "listed", is_flag=True, help="Show the room's name to everyone on the LAN.")
@room_options
@rules_options
@timer_option
@plain_option
@json_option
@network_options
def host(room: tuple[str, ...], **asked: Any) -> None:
    """Open a room for friends to join. Enter deals.

    With no ROOM, it offers to reopen an unfinished one, or makes up a name of five easy words.
    Letter case matters only in a name that you choose.
    """
    launch("host", room=" ".join(room) if room else None, **asked)


@click.command()
@click.argument("room", nargs=-1, metavar="[ROOM]")
@room_options
@fast_option
@plain_option
@json_option
@network_options
def join(room: tuple[str, ...], **asked: Any) -> None:
    """Join a friend's room, whichever of you starts first.

    If you drop out, the same command gives you your seat and cards again. With no ROOM, it
    asks, and offers the rooms that you were in last.
    """
    if asked["json"] and not room:
        raise click.MissingParameter(param_hint="'ROOM'", param_type="argument")
    if not asked["json"] and asked["plain"] is None:
        _leave_backticks()
    launch("join", room=" ".join(room) if room else None, **asked)


@click.command()
@name_option
@rules_options
@offline_options
@plain_option
@json_option
@network_options
def solo(**asked: Any) -> None:
    """Play against three bots."""
    launch("solo", **asked)


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@rules_options
@offline_options
@plain_option
@json_option
@network_options
def hotseat(**asked: Any) -> None:
    """Take turns on one keyboard.

    Without names, it asks for the number of players, then each name.
    """
    launch("hotseat", **asked)


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME NAME]")
@seed_option
@fast_option
@plain_option
@json_option
@network_options
def war(**asked: Any) -> None:
    """Play War, for two.

    Without names, it asks. When piped, it reads the names from standard input and prints every
    round as plain lines.
    """
    if len(asked["names"]) not in (0, 2):
        raise Refusal(reasons.WarTakesTwoNames())
    launch("war", **asked)


@click.command()
@click.argument("file", required=False, type=UserPath())
@password_option
@fast_option
@plain_option
@json_option
@network_options
def resume(**asked: Any) -> None:
    """Carry on an unfinished game, or a room's table.

    FILE is a saved game. Without it, you choose from a list; a pipe gets the last solo or
    hot-seat game.
    """
    launch("resume", **asked)


@click.command()
@click.argument("file", required=False, type=UserPath())
@plain_option
@json_option
@network_options
def replay(**asked: Any) -> None:
    """Step through a finished hand with all cards open.

    FILE is a saved game. Without it, you choose from a list; a pipe gets the last one.
    """
    launch("replay", **asked)
