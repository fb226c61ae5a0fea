"""The five relays of `as_reported`, over TCP, until stdin closes.

python reported_relays.py HOST     prints their URLs on one line
"""

import sys
from pathlib import Path

import trio

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tests.swarm.relay.public import as_reported


async def accept(relay, listener):
    while True:
        stream = await listener.accept()
        relay("{}-{}".format(*stream.socket.getpeername()), stream)


async def main(host):
    async with trio.open_nursery() as nursery:
        urls = []
        for relay in as_reported(nursery).values():
            [listener] = await trio.open_tcp_listeners(0, host=host)
            nursery.start_soon(accept, relay, listener)
            urls.append(f"ws://{host}:{listener.socket.getsockname()[1]}")
        print(*urls, flush=True)
        await trio.to_thread.run_sync(sys.stdin.read)
        nursery.cancel_scope.cancel()


if __name__ == "__main__":
    trio.run(main, sys.argv[1])
