"""Seconds from the later launch until the guest is seated, for every pairing of home networks.

Real processes in the NAT lab, with real hyperdht nodes and five third-party relays. Each pairing
meets ten times with each side first, and plays a hand each time. Hyperswarm is timed in the same
lab, to its first message. It takes twenty minutes; `python -m bench.meeting 2` is a glance.
"""

import math
import secrets
import sys
import time
from itertools import product
from statistics import median

from tests.lab.games import FIVE_RELAYS, GameLab, await_path, play
from tests.lab.lab import HERE
from tests.players import Player

KINDS = ("cone", "symmetric", "noudp")
HEAD_START = 1.0  # So that the first is really waiting when the second is launched.
PATIENCE = 60
HOPELESS_PATIENCE = 10


def ours(lab, hosts, joins, host_first, *args, direct=False):
    lab.new_room()
    launches = [lambda: lab.host(hosts, "--cards", 5, *args), lambda: lab.join(joins, *args)]
    first = launches[not host_first]()
    first.expect("status")
    time.sleep(HEAD_START)
    second = launches[host_first]()
    host, guest = (first, second) if host_first else (second, first)
    try:
        seated = guest.expect("lobby", timeout=PATIENCE)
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


def verdict(met):
    return "met" if met else "missed"


def pairings(rounds):
    with GameLab(*KINDS, *KINDS) as lab:
        lab.start_dht()
        relays = lab.start_relays(*FIVE_RELAYS)
        for (one, hosting), (other, joining) in product(enumerate(KINDS, 1), enumerate(KINDS, 4)):
            homes, kinds = (f"home{one}", f"home{other}"), {hosting, joining}
            punchable = "cone" in kinds and "noudp" not in kinds
            orders = [True, False] * rounds
            print(f"{hosting} host, {joining} guest")

            times = [ours(lab, *homes, first, direct=kinds == {"cone"}) for first in orders]
            target = 2 if kinds == {"cone"} else 4
            met = max(times) < math.inf and median(times) < target
            print(f"  pear-uno    {summary(times)}; target all, under {target} s: {verdict(met)}")

            if not punchable:
                print(f"  Hyperswarm  {summary([hyperswarm(lab, *homes, HOPELESS_PATIENCE)])}")
                continue
            sides = [homes if first else homes[::-1] for first in orders[:rounds]]
            theirs = [hyperswarm(lab, *side, PATIENCE) for side in sides]
            slower = f"; target slower than ours: {verdict(median(times) < median(theirs))}"
            print(f"  Hyperswarm  {summary(theirs)}{slower if len(kinds) == 2 else ''}")

            lab.relays = []
            times = [ours(lab, *homes, first) for first in orders[:rounds]]
            lab.relays = relays
            print(f"  no relays   {summary(times)}; target all: {verdict(max(times) < math.inf)}")


def offline(rounds):
    with GameLab("cone:2") as lab:
        lab.cut(1)
        lab.defaults = True
        times = {"internet": [], "lan": []}
        for _, scope in product(range(rounds), times):
            times[scope].append(ours(lab, "home1", "home1b", True, "--network", scope))
    met = median(times["internet"]) < median(times["lan"]) + 0.1
    print(f"one LAN, no internet\n  lan only    {summary(times['lan'])}")
    print(f"  default     {summary(times['internet'])}; target within 0.1 s: {verdict(met)}")


def main(rounds=10):
    sys.stdout.reconfigure(line_buffering=True)
    pairings(rounds)
    offline(rounds)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
