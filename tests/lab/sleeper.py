"""A bare swarm that stays linked to its one peer. The host sends the time; the guest prints it.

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
            nursery.start_soon(send_the_time, await swarm.accept())
        while True:
            await until(swarm, swarm.peers, seconds=3600)
            with suppress(Unreachable):
                async for message in await swarm.connect(identity("host").id):
                    print(json.dumps({"type": "heard", "sent": float(message)}), flush=True)


async def send_the_time(link):
    while True:
        link.send(str(time.monotonic()).encode())
        await trio.sleep(2)


if __name__ == "__main__":
    peer.SEARCH_LOST = 1  # So that a sleep of seconds is like one of an hour.
    trio.run(main, sys.argv[1], clock=LaptopClock() if "laptop" in sys.argv else None)
