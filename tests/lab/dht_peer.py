"""Our DHT client on a socket of its own. It announces its public address until stdin closes.

python dht_peer.py HOST:PORT TOPIC     prints one line of JSON for each record that it finds
"""

import json
import sys

import trio

from pear_uno.swarm.discovery.dht.client import Dht


async def main(bootstrap, topic):
    host, port = bootstrap.split(":")
    with trio.socket.socket(type=trio.socket.SOCK_DGRAM) as udp:
        outbox, waiting = trio.open_memory_channel(1000)
        dht = Dht(lambda *datagram: outbox.send_nowait(datagram), [(host, int(port))])
        await udp.bind(("0.0.0.0", 0))

        async def write():
            async for data, address in waiting:
                await udp.sendto(data, address)

        async def read():
            while True:
                dht.receive(*await udp.recvfrom(2048))

        def found(key, addresses):
            news = {"key": key.hex(), "addresses": addresses, "me": dht.public_address()}
            print(json.dumps({**news, "after": trio.current_time() - began}), flush=True)

        began = trio.current_time()
        async with trio.open_nursery() as socket_tasks:
            socket_tasks.start_soon(write)
            socket_tasks.start_soon(read)
            async with trio.open_nursery() as meeting:
                ours = lambda: [dht.public_address()]  # noqa: E731
                meeting.start_soon(dht.meet, bytes.fromhex(topic), ours, found, lambda: True)
                await trio.to_thread.run_sync(sys.stdin.read)
                meeting.cancel_scope.cancel()
            socket_tasks.cancel_scope.cancel()


if __name__ == "__main__":
    trio.run(main, *sys.argv[1:])
