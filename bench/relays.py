"""Play with no UDP over five relays that behave as real ones are reported to, on a virtual clock.

One is open with a 600 ms round trip, one refuses all, one takes 6 events a minute from an address,
one says yes and delivers nothing, and one is 35 s behind. There is a move every 4 s for an hour.
The guests share an address. A move's time runs until every player has the host's answer.
"""

import statistics

import trio
from trio.testing import MockClock

from tests.swarm.relay.play import play, relayed_room, seat
from tests.swarm.relay.public import as_reported


async def measure(guests):
    async with trio.open_nursery() as nursery:
        relays = as_reported(nursery)
        table = await seat(relayed_room(nursery, relays), *(f"office{n}" for n in range(guests)))
        print(f"{guests + 1} players: seated in {trio.current_time():.1f} s")
        took = await play(*table, 3600)
        print(
            f"  {len(took)} moves: {sum(each <= 2 for each in took) / len(took):.1%} within 2 s,"
            f" median {statistics.median(took):.2f} s, slowest {max(took):.2f} s"
        )
        for url, relay in relays.items():
            print(
                f"  {url:26} {relay.most(3600):5} events an hour from one player,"
                f" {relay.refusals} refused, {relay.longest_run} in a row"
            )
        nursery.cancel_scope.cancel()


if __name__ == "__main__":
    for guests in 1, 3:
        trio.run(measure, guests, clock=MockClock(autojump_threshold=0))
