"""The command that shows the rooms that are listed on the LAN."""

from json import dumps

import click
import trio
from msgspec.structs import asdict

from pear_uno.cli.options import network_options
from pear_uno.swarm.listing import listed_rooms
from pear_uno.swarm.network import Network
from pear_uno.ui.words.listing import about_listing, none_listed


@click.command()
@click.option("--json", is_flag=True, help="One line of JSON.")
@network_options
def rooms(json: bool, network: Network) -> None:
    """Show the rooms that their hosts have listed on this LAN."""
    listings = trio.run(listed_rooms(network.scope).gather)
    if json:
        click.echo(dumps({"type": "rooms", "rooms": [asdict(listing) for listing in listings]}))
    else:
        lines = [f"{listing.room}\n  {about_listing(listing)}" for listing in listings]
        click.echo("\n".join(lines) or none_listed())
