"""Seeders that each do one thing wrong."""

from contextlib import suppress

import trio

from pear_uno.release import protocol
from pear_uno.release.manifest import SIZE_LIMIT
from pear_uno.release.protocol import Channel, ListReleases, NoMore, Offer, Piece, TransferEnded
from pear_uno.swarm.network import Network
from tests.release.helpers import Author, program, split

# What a copy of 1.0 says when it meets only that seeder.
REFUSALS = {
    "changed byte": "Refused a seeder that sent data that the link's key did not sign",
    "another key": "Refused a seeder that sent a release that the link's key did not sign",
    "older version": "only 0.9 .* older than 1.0",
    "another platform": "no release for .* only for plan9-mips",
    "oversized release": "Refused .* bad name or size",
    "oversized piece": "Refused .* data that the link's key did not sign",
    "endless pieces": "Refused .* data that the link's key did not sign",
    "endless offers": "Refused .* more than was asked for",
    "path in the version": "Refused .* bad name or size",
    "path in the platform": "Refused .* bad name or size",
    "junk": "Refused .* no release",
    "withholds": "No seeder finished sending 2.0",
    "silent": "Found a seeder, but it did not answer",
}


async def run(kind, author, version="2.0"):
    async with (
        protocol.join_swarm(author.id, Network("local")) as swarm,
        trio.open_nursery() as nursery,
    ):
        swarm.announce(b"seeding")
        while True:
            nursery.start_soon(_serve, kind, author, version, await swarm.accept())


def _signed(kind, author, version):
    changes = {
        "older version": {"version": "0.9"},
        "another platform": {"platform": "plan9-mips"},
        "oversized release": {"size": SIZE_LIMIT + 1},
        "path in the version": {"version": "../../../escaped"},
        "path in the platform": {"platform": "../../../escaped"},
    }.get(kind, {})
    signer = Author() if kind == "another key" else author
    return signer.sign(**{"version": version} | changes)


async def _serve(kind, author, version, link):
    channel, pieces = Channel(link), split(program(version))
    offer = Offer(_signed(kind, author, version))

    async def for_ever(message):
        for _ in range(200):  # Far past what any fetcher takes.
            await channel.send(message)
        await trio.sleep_forever()

    with suppress(TransferEnded):
        while True:
            request = await channel.receive()
            match kind, request:
                case "silent", _:
                    pass
                case "junk", _:
                    link.send(b"\xc1 not a message")
                case "endless offers", _:
                    await for_ever(offer)
                case _, ListReleases():
                    await channel.send(offer)
                    await channel.send(NoMore())
                case "withholds", _:
                    pass
                case "drips", _:
                    await trio.sleep(8)
                    await channel.send(Piece(pieces[request.index]))
                case "endless pieces", _:
                    await for_ever(Piece(pieces[0]))
                case "oversized piece", _:
                    await channel.send(Piece(pieces[request.index] + bytes(1000)))
                case "changed byte", _ if request.index == 1:
                    await channel.send(Piece(bytes([pieces[1][0] ^ 1]) + pieces[1][1:]))
                case _:
                    await channel.send(Piece(pieces[request.index]))
