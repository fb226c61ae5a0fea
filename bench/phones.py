"""One real host with nine phones on loopback: a tap to every page, the first load, and the cost.

The phones are HTTP clients in this process, so a time ends when a frame has arrived, not when a
browser has painted it. Memory and CPU time are read from Linux's /proc.
"""

import os
import statistics
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import trio

from bench.sizes import sized
from tests.players import PEAR_UNO, Player, new_room
from tests.ui.phone.browser import Browser, Page

PHONES, TAPS, IDLE_SECONDS = sized(9, 2), sized(200, 3), sized(30, 0.2)
BETWEEN_TAPS = 0.1


class Figures(NamedTuple):
    taps: list[float]  # Seconds from each tap until the last phone had its frame.
    cpu_for_a_tap: float
    first_load: int
    idle_share: float  # Of one core.
    megabytes: float  # At the peak.


def cpu_seconds(host):
    user, system = Path(f"/proc/{host.process.pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(host):
    status = Path(f"/proc/{host.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def keep_cards(view):
    """Nobody plays a card, so that the hand lasts and the hands grow."""
    moves = view["legal"] if view["turn"] == view["you"] else ()
    return next((move for move in moves if move.split()[0] in ("draw", "pass", "colour")), None)


async def first_load(phone):
    page = await phone.request(phone.path)
    linked = [
        at.get("src") or at["href"] for tag, at in Page(page.body).tags if tag in ("link", "script")
    ]
    return sum(
        int(answer.headers["content-length"])
        for answer in [page, *[await phone.request(link) for link in linked]]
    )


async def time_a_tap(phones):
    """None for a tap that only opens a question, and so is for that phone alone."""
    await trio.sleep(BETWEEN_TAPS)
    mover = next((phone for phone in phones if phone.page.simple_tap()), None)
    if mover is None:
        return None
    stamp, tap = mover.page.stamp, mover.page.simple_tap()
    if len(mover.page.cards()) < 3 and "draw" in mover.page.taps:
        tap = "draw"  # So that the hand never ends.
    tap = "keep" if "keep" in mover.page.taps else tap
    began = time.perf_counter()
    await mover.tap(tap)
    if tap.startswith(("play W", "name_colour")):
        return None
    for phone in phones:
        await phone.until(lambda page: page.stamp != stamp, within=10)
    return time.perf_counter() - began


async def _measure(host, url, taps, idle_seconds):
    async with trio.open_nursery() as nursery:
        phones = [await Browser(url).join(nursery, f"phone {number}") for number in range(PHONES)]
        for phone in phones:
            await phone.until(lambda page: "ready" in page.taps)
        host.send("deal")
        for phone in phones:
            await phone.until(Page.cards)
        loaded = await first_load(phones[0])
        times, cpu = [], cpu_seconds(host)
        while len(times) < taps:
            if seconds := await time_a_tap(phones):
                times.append(seconds)
        busy = cpu_seconds(host)
        await trio.sleep(idle_seconds)
        idle = (cpu_seconds(host) - busy) / idle_seconds
        for phone in phones:
            phone.lock()
    return Figures(times, (busy - cpu) / taps, loaded, idle, peak_megabytes(host))


def measure(taps=TAPS, idle_seconds=IDLE_SECONDS):
    command = (*PEAR_UNO, "host", new_room(), "--rules", "classic", "--phones", "--json")
    with (
        tempfile.TemporaryDirectory() as home,
        Player(*command, PEAR_UNO_NETWORK="local", PEAR_UNO_HOME=home) as host,
    ):
        host.autoplay(keep_cards)
        return trio.run(_measure, host, host.expect("phones")["url"], taps, idle_seconds)


def main():
    figures = measure()
    times = [1000 * seconds for seconds in figures.taps]
    p99 = statistics.quantiles(times, n=100, method="inclusive")[98]
    print(f"a tap to all {PHONES} phones, {len(times)} taps:", end=" ")
    print(f"median {statistics.median(times):.0f} ms, p99 {p99:.0f} ms")
    print(f"the host's CPU time for a tap: {1000 * figures.cpu_for_a_tap:.0f} ms")
    print(f"first load, in mid-hand: {figures.first_load / 1000:.1f} KB")
    print(f"the host's memory, at most: {figures.megabytes:.0f} MB")
    print(f"the host while waiting: {figures.idle_share:.1%} of a core")


if __name__ == "__main__":
    main()
