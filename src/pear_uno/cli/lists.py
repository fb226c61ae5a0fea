"""The commands that list things: past games, their figures, and the rooms on the LAN."""

from json import dumps
from typing import TYPE_CHECKING

import click

from pear_uno.cli.options import as_typed, network_options, plain_option
from pear_uno.swarm.network import Network

if TYPE_CHECKING:
    from pear_uno.table.saves.archive.games import PastRoom

_json_option = click.option("--json", is_flag=True, help="Print one line of JSON.")


@click.command()
@click.option("--room", metavar="ROOM", help="Count only the hands played in this room.")
@click.option("--password", metavar="TEXT", help="Picks one of several rooms of that name.")
@plain_option
@_json_option
def stats(room: str | None, password: str | None, plain: bool | None, json: bool) -> None:
    """Show hands, wins, points, streaks and records, from your saved games."""
    from pear_uno.ui.invitation import read_room
    from pear_uno.ui.reports import print_stats
    from pear_uno.ui.settings import prefers_plain

    name = None if room is None else read_room(as_typed(room))
    chosen = _room_with(name, as_typed(password).strip()) if name and password is not None else name
    in_sentences = prefers_plain() if plain is None else plain
    print_stats(chosen, "json" if json else "sentences" if in_sentences else "table")


def _room_with(name: str, password: str) -> "PastRoom":
    import trio

    from pear_uno.swarm.keys import derive_room_key
    from pear_uno.table.saves.archive.games import PastRoom
    from pear_uno.table.saves.store import room_id

    if not password:
        return PastRoom(name)
    return PastRoom(name, True, room_id(trio.run(derive_room_key, name, password).topic))


@click.command()
@_json_option
def saves(json: bool) -> None:
    """List your saved games, with the files that resume and replay take."""
    from pear_uno.ui.reports import print_saves

    print_saves(json)


@click.command()
@_json_option
@network_options
def rooms(json: bool, network: Network) -> None:
    """Show the rooms that their hosts have listed on this LAN."""
    import trio
    from msgspec.structs import asdict

    from pear_uno.swarm.listing import listed_rooms
    from pear_uno.ui.words.language import _
    from pear_uno.ui.words.lobby import about_listing

    listings = trio.run(listed_rooms(network.scope).gather)
    if json:
        click.echo(dumps({"type": "rooms", "rooms": [asdict(listing) for listing in listings]}))
    else:
        lines = [f"{listing.room}\n  {about_listing(listing)}" for listing in listings]
        none = _("No room is listed on this network. A host lists one with --list.")
        click.echo("\n".join(lines) or none)
