"""One `pear-uno seed --listen` process carries 500 rooms, at a move every 4 s.

Each room has four players on the real relay client, over loopback. A move is the guest's event,
the host's event with a view for each guest, and an acknowledgement from each guest. Linux only.
"""

import gc
import multiprocessing
import os
import re
import secrets
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import trio

from bench.sizes import sized
from pear_uno.swarm.open_files import allow_open_files
from pear_uno.swarm.relay.client import Relay

ROOMS, GUESTS = sized(500, 2), 3
MOVES, PACE = sized(5, 1), sized(4.0, 1.0)
WORKERS = 2  # The players, who sign every event, need more processor time than the seed.
SIZES = {b"move": 150, b"view": GUESTS * 820, b"ack!": 100}


class Room:
    def __init__(self, url):
        topic = secrets.token_bytes(32)
        self.host = Relay(url, topic, self._host_hears, lambda: None)
        self.guests = [
            Relay(url, topic, lambda payload, n=n: self._guest_hears(n, payload), lambda: None)
            for n in range(GUESTS)
        ]
        self._acks = trio.Semaphore(0)

    async def connect(self, nursery):
        relays = [self.host, *self.guests]
        for relay in relays:
            nursery.start_soon(relay.run)
        while not all(relay.up for relay in relays):
            await trio.sleep(0.002)

    async def play(self, start, times):
        """A move counts only if all of it is through before the next is due."""
        for move in range(MOVES):
            due = start + move * PACE
            await trio.sleep_until(due)
            with trio.move_on_at(due + PACE):
                say(self.guests[move % GUESTS], b"move")
                for _ in self.guests:
                    await self._acks.acquire()
                times.append(trio.current_time() - due)

    def _host_hears(self, payload):
        if payload.startswith(b"move"):
            say(self.host, b"view")
        else:
            self._acks.release()

    def _guest_hears(self, number, payload):
        if payload.startswith(b"view"):
            say(self.guests[number], b"ack!")


def say(relay, what):
    relay.publish(what + secrets.token_bytes(SIZES[what]))


async def load(port, everyone_in):
    rooms, times = [Room(f"ws://127.0.0.1:{port}") for _ in range(ROOMS // WORKERS)], []
    async with trio.open_nursery() as connections:
        with trio.fail_after(120):
            for room in rooms:
                await room.connect(connections)
        gc.freeze()  # A collection over so many clients would stall them, and blame the seed.
        await trio.to_thread.run_sync(everyone_in.wait, 120)
        began = trio.current_time()
        async with trio.open_nursery() as games:
            for number, room in enumerate(rooms):
                games.start_soon(room.play, began + PACE * number / len(rooms), times)
        connections.cancel_scope.cancel()
    return times


def measure(port, seed):
    """The time of each move, and the share of a core that the seed used meanwhile."""
    deadline = time.monotonic() + 30
    while not listening(port):
        if seed.poll() is not None or time.monotonic() > deadline:
            sys.exit("The seed did not start")
        time.sleep(0.05)
    with multiprocessing.Manager() as shared, ProcessPoolExecutor(WORKERS) as pool:
        everyone_in = shared.Barrier(WORKERS + 1)
        jobs = [pool.submit(trio.run, load, port, everyone_in) for _ in range(WORKERS)]
        everyone_in.wait(120)
        began, cpu = time.monotonic(), cpu_seconds(seed)
        times = [seconds for job in jobs for seconds in job.result()]
        return times, (cpu_seconds(seed) - cpu) / (time.monotonic() - began)


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1024 / 1e6


def main():
    allow_open_files(ROOMS * (GUESTS + 1) + 256)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    argv = [sys.executable, "-m", "pear_uno", "seed", "--listen", f"127.0.0.1:{port}"]
    with tempfile.TemporaryDirectory() as home:
        env = {**os.environ, "PEAR_UNO_NETWORK": "local", "PEAR_UNO_HOME": home}
        with subprocess.Popen(argv, env=env, stdout=subprocess.DEVNULL) as seed:
            try:
                times, busy = measure(port, seed)
                peak = peak_megabytes(seed)
            finally:
                seed.kill()
    print(f"{ROOMS} rooms of {GUESTS + 1}: {len(times)} of {ROOMS * MOVES} moves carried in time")
    if times:
        print(f"a move took {statistics.median(times):.3f} s (median), {max(times):.3f} s (worst)")
    print(f"the seed used {busy:.0%} of one core")
    print(f"peak memory {peak:.0f} MB")


if __name__ == "__main__":
    main()
