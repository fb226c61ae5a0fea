"""A bare swarm that links to its one peer again and again, and prints when it has.

    python sleeper.py host|guest [laptop]

As on a laptop that sleeps, `laptop` stops trio's clock for as long as the process is stopped.
"""

import json
import os
import sys
import time
from contextlib import suppress

import trio

from pear_uno.swarm import peer
from pear_uno.swarm.keys import RoomKey
from pear_uno.swarm.network import parse_network
from pear_uno.swarm.swarm import open_swarm
from pear_uno.swarm.transport.link import Unreachable
from tests.swarm.rooms import identity, until


class LaptopClock(trio.abc.Clock):
    def start_clock(self):
        self._now, self._read_at = 0.0, time.monotonic()

    def current_time(self):
        passed, self._read_at = (now := time.monotonic()) - self._read_at, now
        self._now += passed if passed < 5 else 0
        return self._now

    def deadline_to_sleep_time(self, deadline):
        return min(deadline - self.current_time(), 1)


async def main(role):
    network = parse_network("internet", os.environ["PEAR_UNO_DHT"], os.environ["PEAR_UNO_PEERS"])
    async with (
        open_swarm(RoomKey(bytes(64)), identity(role), network, b"") as swarm,
        trio.open_nursery() as nursery,
    ):
        while role == "host":
            nursery.start_soon(greet, await swarm.accept())
        while True:
            await until(swarm, swarm.peers, seconds=3600)
            with suppress(Unreachable):
                async for _ in await swarm.connect(identity("host").id):
                    print(json.dumps({"type": "linked"}), flush=True)


async def greet(link):
    link.send(b"hello")
    async for _ in link:
        pass


if __name__ == "__main__":
    peer.SEARCH_LOST = 1  # So that a sleep of seconds is like one of an hour.
    trio.run(main, sys.argv[1], clock=LaptopClock() if "laptop" in sys.argv else None)
