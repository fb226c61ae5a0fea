"""Seconds from the later launch until the guest is seated, for every pairing of home networks.

Real processes in the NAT lab, with real hyperdht nodes and five third-party relays. Each pairing
meets ten times with each side first, and plays a hand each time. Hyperswarm is timed in the same
lab, to its first message.

    python -m bench.meeting [PART...] [--rounds N] [--only WORDS] [--program PATH]

The parts are pairings, offline, networks (the hard ones of tests/lab/networks.py) and delays. All
of them take half an hour. `--program` measures another copy of pear-uno, such as an older one.
The part `versus` times that copy and this one in turns, so that both meet the same load.
"""

import argparse
import compileall
import math
import secrets
import sys
import time
from functools import partial
from itertools import product
from statistics import median

from bench.sizes import sized
from tests.lab.games import FIVE_RELAYS, GameLab, await_path, play
from tests.lab.lab import HERE, PEAR_UNO, ROOT
from tests.lab.networks import NETWORKS
from tests.players import Player

KINDS = ("cone", "symmetric", "noudp")
HOMES = ("home1", "home2")
HEAD_START = 1.0  # So that the first is really waiting when the second is launched.
PATIENCE = 60
HOPELESS_PATIENCE = 10


def ours(lab, hosts, joins, host_first, *args, direct=False, plays=True):
    lab.new_room()
    launches = [lambda: lab.host(hosts, "--cards", 5, *args), lambda: lab.join(joins, *args)]
    first = launches[not host_first]()
    first.expect("status")
    time.sleep(HEAD_START)
    second = launches[host_first]()
    host, guest = (first, second) if host_first else (second, first)
    try:
        seated = guest.expect("lobby", timeout=PATIENCE)
        if plays:
            play(host, guest, timeout=600)
        if direct:
            await_path(guest, "direct")
    except AssertionError as error:
        print(f"  failed: {error}", file=sys.stderr)
        return math.inf
    return guest.times[guest.lines.index(seated)] - second.launched


def hyperswarm(lab, earlier, later, patience):
    lab.new_room()
    argv = "node", HERE / "hyperswarm-peer.js", lab.dht, secrets.token_hex(32)
    try:
        with Player(*lab.command(earlier, *argv)) as first:
            first.expect("announced", timeout=patience)
            launched = time.monotonic()
            with Player(*lab.command(later, *argv)) as second:
                second.expect("connected", timeout=patience)
                return time.monotonic() - launched
    except AssertionError:
        return math.inf


def summary(times):
    met = [seconds for seconds in times if seconds < math.inf]
    figures = f", median {median(times):.2f} s, worst {max(met):.2f} s" if met else ""
    return f"{len(met)} of {len(times)}{figures}"


def is_punchable(kinds):
    return "cone" in kinds and "noudp" not in kinds


def pairings(rounds, only):
    with GameLab(*KINDS, *KINDS) as lab:
        lab.start_dht()
        relays = lab.start_relays(*FIVE_RELAYS)
        for (one, hosting), (other, joining) in product(enumerate(KINDS, 1), enumerate(KINDS, 4)):
            homes, kinds = (f"home{one}", f"home{other}"), {hosting, joining}
            orders = [True, False] * rounds
            if only not in (title := f"{hosting} host, {joining} guest"):
                continue
            print(title)

            times = [ours(lab, *homes, first, direct=kinds == {"cone"}) for first in orders]
            print(f"  pear-uno    {summary(times)}")

            if not is_punchable(kinds):
                print(f"  Hyperswarm  {summary([hyperswarm(lab, *homes, HOPELESS_PATIENCE)])}")
                continue
            sides = [homes if first else homes[::-1] for first in orders[:rounds]]
            theirs = [hyperswarm(lab, *side, PATIENCE) for side in sides]
            print(f"  Hyperswarm  {summary(theirs)}")

            lab.relays = []
            times = [ours(lab, *homes, first) for first in orders[:rounds]]
            lab.relays = relays
            print(f"  no relays   {summary(times)}")


def versus(rounds, only):
    programs = {"this copy": PEAR_UNO, "the other": GameLab.program}
    with GameLab(*KINDS, *KINDS) as lab:
        lab.start_dht()
        ways = {"with relays": lab.start_relays(*FIVE_RELAYS), "no relays": []}
        for way, (one, hosting), (other, joining) in product(
            ways, enumerate(KINDS, 1), enumerate(KINDS, 4)
        ):
            title = f"{way}, {hosting} host, {joining} guest"
            if only not in title or not (ways[way] or is_punchable({hosting, joining})):
                continue
            lab.relays, homes = ways[way], (f"home{one}", f"home{other}")
            times = {name: [] for name in programs}
            for number, name in product(range(rounds), programs):
                lab.program = programs[name]
                times[name].append(ours(lab, *homes, number % 2 == 0, plays=False))
            print(title)
            for name in programs:
                print(f"  {name}   {summary(times[name])}")


def offline(rounds, only):
    with GameLab("cone:2") as lab:
        lab.cut(1)
        lab.defaults = True
        times = {"internet": [], "lan": []}
        for _, scope in product(range(rounds), times):
            times[scope].append(ours(lab, "home1", "home1b", True, "--network", scope))
    print(f"one LAN, no internet\n  lan only    {summary(times['lan'])}")
    print(f"  default     {summary(times['internet'])}")


def networks(rounds, only):
    for name, network in NETWORKS.items():
        if only in name:
            with network() as lab:
                times = [ours(lab, *HOMES, n % 2 == 0, direct=True) for n in range(rounds)]
            print(f"{name}: {summary(times)}")


def delays(rounds, only):
    """Each home is half of the round trip from the other, and from the DHT and the relays."""
    for round_trip in 80, 300:
        if only not in (title := f"cone to cone, {round_trip} ms round trip"):
            continue
        print(title)
        with GameLab("cone", "cone") as lab:
            lab.start_dht()
            lab.delay(1, round_trip // 4)
            lab.delay(2, round_trip // 4)
            orders = [n % 2 == 0 for n in range(rounds)]
            meet = partial(ours, lab, *HOMES, plays=False)
            print(f"  no relays   {summary([meet(first) for first in orders])}")
            lab.start_relays(*FIVE_RELAYS)
            print(f"  pear-uno    {summary([meet(first) for first in orders])}")
            print(f"  Hyperswarm  {summary([hyperswarm(lab, *HOMES, PATIENCE) for _ in orders])}")


def main():
    parts = {part.__name__: part for part in (pairings, offline, networks, delays, versus)}
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=sized(list(parts)[:-1], ["offline"]))
    parser.add_argument("--rounds", type=int, default=sized(10, 1))
    parser.add_argument("--only", default="", help="the rows whose title has these words")
    parser.add_argument("--program")
    options = parser.parse_args()
    if options.program:
        GameLab.program = (options.program,)
    compileall.compile_dir(ROOT / "src", quiet=1)  # As pip does when it installs.
    sys.stdout.reconfigure(line_buffering=True)
    for name in options.parts:
        parts[name](options.rounds, options.only)


if __name__ == "__main__":
    main()
