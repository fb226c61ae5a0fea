"""The commands that tell of past games."""

import click

from pear_uno.cli.options import as_typed, plain_option
from pear_uno.swarm.room_names import read_room_name

_json_option = click.option("--json", is_flag=True, help="Print one line of JSON.")


@click.command()
@click.option("--room", metavar="ROOM", help="Count only the hands played in this room.")
@plain_option
@_json_option
def stats(room: str | None, plain: bool | None, json: bool) -> None:
    """Show hands, wins, points, streaks and records, from your saved games."""
    from pear_uno.ui.reports import print_stats
    from pear_uno.ui.settings import prefers_plain

    room = None if room is None else read_room_name(as_typed(room))
    in_sentences = prefers_plain() if plain is None else plain
    print_stats(room, "json" if json else "sentences" if in_sentences else "table")


@click.command()
@_json_option
def saves(json: bool) -> None:
    """List your saved games, with the files that resume and replay take."""
    from pear_uno.ui.reports import print_saves

    print_saves(json)
