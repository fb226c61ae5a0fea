"""Play with no UDP, over relays that behave as real ones are reported to.

    python -m bench.relays [hour] [events] [reported] [proxy] [--rounds N] [--program PATH]

Of the five relays, one is open with a 600 ms round trip, one refuses all, one takes 6 events a
minute from an address, one says yes and delivers nothing, and one is 35 s behind.

hour      Real rooms on a virtual clock, with a move every 4 s. The guests share an address. A
          move's time runs until every player is shown it.
events    The same over five open relays, 80 ms away, counting what all players send to them.
reported  Real processes in the NAT lab: seconds from launching both until the guest is seated.
proxy     Where only an HTTP proxy leads out, to one third-party relay. A hand is played each time.
"""

import argparse
import math
import os
import statistics
import tempfile

import trio
from trio.testing import MockClock

from bench.meeting import HOMES, ours, summary
from tests.lab.offices import OfficeLab, only_a_proxy_leads_out, relays_as_reported
from tests.room.world import seeded
from tests.swarm.relay.evening import play_hands, seat_players
from tests.swarm.relay.public import PublicRelay, as_reported
from tests.virtual_time import threads_inline


async def play_an_hour(make_relays, guests):
    async with trio.open_nursery() as nursery:
        relays = make_relays(nursery)
        players = await seat_players(nursery, relays, guests)
        print(f"{guests + 1} players: seated in {trio.current_time():.1f} s")
        took = await play_hands(players, 3600)
        sent = sum(len(times) for relay in relays.values() for times in relay.offered.values())
        print(
            f"  {len(took)} moves in {players[0].scene.state.hand} hands:"
            f" {sum(each <= 2 for each in took) / len(took):.1%} within 2 s,"
            f" median {statistics.median(took):.2f} s, slowest {max(took):.2f} s;"
            f" {sent / len(took):.2f} events for each"
        )
        for url, relay in relays.items():
            print(
                f"  {url:26} {relay.most(3600):5} events an hour from one player,"
                f" {relay.refusals} refused, {relay.longest_run} in a row"
            )
        nursery.cancel_scope.cancel()


def simulate(make_relays):
    for guests in 1, 3:
        with tempfile.TemporaryDirectory() as home, seeded(1), threads_inline():
            os.environ["PEAR_UNO_HOME"] = home
            trio.run(play_an_hour, make_relays, guests, clock=MockClock(autojump_threshold=0))


def five_open(nursery):
    return {f"wss://r{number}.example": PublicRelay(nursery, math.inf) for number in range(5)}


def hour(rounds):
    simulate(as_reported)


def events(rounds):
    simulate(five_open)


def reported(rounds):
    with relays_as_reported() as lab:
        times = []
        for _ in range(rounds):
            lab.new_room()
            lab.host("home1")
            guest = lab.join("home2")
            seated = guest.expect("lobby")
            times.append(guest.times[guest.lines.index(seated)] - guest.launched)
    print(f"five relays as reported: {summary(times)}")


def proxy(rounds):
    with only_a_proxy_leads_out() as lab:
        times = [ours(lab, *HOMES, number % 2 == 0) for number in range(rounds)]
    print(f"only a proxy leads out: {summary(times)}")


def main():
    parts = {part.__name__: part for part in (hour, events, reported, proxy)}
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--program", help="another copy of pear-uno to run in the lab")
    arguments = parser.parse_args()
    if arguments.program:
        OfficeLab.program = (arguments.program,)
    for part in arguments.parts:
        parts[part](arguments.rounds)


if __name__ == "__main__":
    main()
