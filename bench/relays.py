"""Play with no UDP, over relays that behave as real ones are reported to.

    python -m bench.relays [hour] [events] [crowd] [reported] [proxy] [--rounds N] [--program PATH]

Of the five relays, one is open with a 600 ms round trip, one refuses all, one takes 6 events a
minute from an address, one says yes and delivers nothing, and one is 35 s behind.

hour      Real rooms on a virtual clock, with a move every 4 s. The guests share an address. A
          move's time runs until every player is shown it.
events    The same over five open relays, 80 ms away, counting what all players send to them.
crowd     Ten players behind one address, for three hours. The five relays take 720 events an hour
          from an address, and a sixth takes 6 a minute.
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
from bench.sizes import sized
from tests.lab.offices import OfficeLab, only_a_proxy_leads_out, relays_as_reported
from tests.room.world import seeded
from tests.swarm.relay.evening import play_hands, seat_players
from tests.swarm.relay.public import PublicRelay, as_reported
from tests.virtual_time import threads_inline


async def play(make_relays, guests, hours, host_at):
    async with trio.open_nursery() as nursery:
        relays = make_relays(nursery)
        players = await seat_players(nursery, relays, guests, host_at)
        print(f"{guests + 1} players: seated in {trio.current_time():.1f} s")
        took = await play_hands(players, sized(3600 * hours, 20))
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


def simulate(make_relays, tables=(1, 3), hours=1, host_at="home"):
    for guests in tables:
        with tempfile.TemporaryDirectory() as home, seeded(1), threads_inline():
            os.environ["PEAR_UNO_HOME"] = home
            clock = MockClock(autojump_threshold=0)
            trio.run(play, make_relays, guests, hours, host_at, clock=clock)


def five_open(nursery):
    return {f"wss://r{number}.example": PublicRelay(nursery, math.inf) for number in range(5)}


def hour(rounds):
    simulate(as_reported)


def events(rounds):
    simulate(five_open)


def crowd(rounds):
    def rationed(nursery):
        urls = (f"wss://r{number}.example" for number in range(5))
        hourly = {url: PublicRelay(nursery, math.inf, per_hour=720) for url in urls}
        return {**hourly, "wss://stingy.example": PublicRelay(nursery, 6)}

    simulate(rationed, tables=[9], hours=3, host_at="office-host")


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
    parts = {part.__name__: part for part in (hour, events, crowd, reported, proxy)}
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=sized(list(parts), ["hour", "proxy"]))
    parser.add_argument("--rounds", type=int, default=sized(10, 1))
    parser.add_argument("--program", help="another copy of pear-uno to run in the lab")
    arguments = parser.parse_args()
    if arguments.program:
        OfficeLab.program = (arguments.program,)
    for part in arguments.parts:
        parts[part](arguments.rounds)


if __name__ == "__main__":
    main()
