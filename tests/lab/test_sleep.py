"""A process that was stopped while its router forgot it. A direct peer gives it up meanwhile."""

import signal
import sys
import time

import pytest

from tests.lab.lab import HERE, Lab
from tests.players import Player

pytestmark = pytest.mark.lab


def sleep_and_hear_again(homes, clock, relays=(), asleep=15):
    with Lab(*homes) as lab:
        lab.start_dht()
        lab.start_relays(*relays)
        for home in 1, 2:
            lab.forget_mappings_after(home, seconds=5)
        sleeper = sys.executable, HERE / "sleeper.py"
        with (
            Player(*lab.command("home1", *sleeper, "host")),
            Player(*lab.command("home2", *sleeper, "guest", clock)) as guest,
        ):
            guest.expect("heard")
            guest.process.send_signal(signal.SIGSTOP)
            lab.cut(2)
            time.sleep(asleep)
            lab.restore(2)
            guest.process.send_signal(signal.SIGCONT)
            woke = time.monotonic()
            guest.expect("heard", lambda line: line["sent"] > woke)


@pytest.mark.parametrize("clock", ["laptop", "running"])
def test_it_is_back_in_touch_with_only_the_dht(clock):
    sleep_and_hear_again(("cone", "cone"), clock)


def test_it_is_back_in_touch_with_only_a_relay():
    sleep_and_hear_again(("noudp", "noudp"), "laptop", relays=["open"])
