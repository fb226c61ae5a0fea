"""An office's HTTP proxy, which makes tunnels for those who give its password.

python proxy.py HOST     prints its URL, and runs until stdin closes
"""

import sys
from base64 import b64encode
from contextlib import suppress

import trio

LOGIN = "ann:p%40ss"  # As it is written in a URL.


class Proxy:
    """`names` gives the address of each host that only the proxy can look up."""

    def __init__(self, names=None):
        self.tunnels = []
        self._names = names or {}

    async def serve(self, host, task_status):
        listeners = await trio.open_tcp_listeners(0, host=host)
        task_status.started(f"http://{LOGIN}@{host}:{listeners[0].socket.getsockname()[1]}")
        await trio.serve_listeners(self._tunnel, listeners)

    async def _tunnel(self, near):
        with suppress(trio.BrokenResourceError, OSError):
            request = await near.receive_some()
            if b64encode(b"ann:p@ss") not in request:
                await near.send_all(b"HTTP/1.1 407 Proxy Authentication Required\r\n\r\n")
                return
            host, port = request.split()[1].decode().split(":")
            self.tunnels.append(host)
            async with await trio.open_tcp_stream(self._names.get(host, host), int(port)) as far:
                await near.send_all(b"HTTP/1.1 200 Connection established\r\n")
                await trio.sleep(0.02)  # Some proxies send their reply in two pieces.
                await near.send_all(b"Proxy-Agent: office\r\n\r\n")
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(_copy, near, far, nursery.cancel_scope)
                    nursery.start_soon(_copy, far, near, nursery.cancel_scope)


async def _copy(source, sink, tunnel):
    with suppress(trio.BrokenResourceError):
        async for data in source:
            await sink.send_all(data)
    tunnel.cancel()


async def main(host):
    async with trio.open_nursery() as nursery:
        print(await nursery.start(Proxy().serve, host), flush=True)
        await trio.to_thread.run_sync(sys.stdin.read)
        nursery.cancel_scope.cancel()


if __name__ == "__main__":
    trio.run(main, sys.argv[1])
