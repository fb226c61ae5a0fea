"""QUIC as a trio stream, between two ends that are wired straight to each other."""

import math

import pytest
import trio
import trio.testing

from pear_uno.swarm.transport import quic
from pear_uno.swarm.transport.quic import QuicStream
from pear_uno.swarm.transport.routes import UDP
from tests.swarm.rooms import identity


class Wire:
    """Gives `client` and `server`. As a multiplexer does, it ends each when the other ends."""

    def __init__(self, nursery, delay=0.001, bulk=False):
        self.delay, self.is_cut = delay, False
        self._nursery = nursery
        self.client = self._end("client", identity("server").id, "server", bulk)
        self.server = self._end("server", None, "client", bulk)

    def _end(self, name, server, other, bulk):
        sending, travelling = trio.open_memory_channel(math.inf)

        def transmit(datagram):
            if not self.is_cut:
                sending.send_nowait((trio.current_time() + self.delay, datagram))

        async def carry():
            async for arrival, datagram in travelling:
                await trio.sleep_until(arrival)
                getattr(self, other).feed(datagram)
            getattr(self, other).abort()

        stream = QuicStream(
            identity(name),
            server,
            bulk=bulk,
            transmit=transmit,
            pace=lambda: UDP,
            on_end=sending.close,
        )
        self._nursery.start_soon(stream.run)
        self._nursery.start_soon(carry)
        return stream

    async def open(self):
        await self.client.send_all(b"!")
        assert await self.server.receive_some() == b"!"
        return self.client, self.server


async def fill(stream):
    """Until it has been blocked for a second."""
    while True:
        with trio.move_on_after(1) as blocked:
            await stream.send_all(bytes(5000))
        if blocked.cancelled_caught:
            return


async def test_it_keeps_the_promises_of_a_trio_stream(nursery, autojump_clock, monkeypatch):
    monkeypatch.setattr(quic, "BUFFER_LIMIT", 40_000)

    async def fresh():
        return await Wire(nursery).open()

    async def clogged():
        ends = await fresh()
        for stream in ends:
            await fill(stream)
        return ends

    await trio.testing.check_two_way_stream(fresh, clogged)


# Each of these fails if what aioquic_private.py reaches for has moved or changed its meaning.


async def test_a_sender_waits_while_too_much_is_unacknowledged(nursery, autojump_clock):
    wire = Wire(nursery)
    client, _ = await wire.open()
    wire.is_cut = True
    await client.send_all(bytes(quic.BUFFER_LIMIT))
    with pytest.raises(trio.TooSlowError), trio.fail_after(5):
        await client.send_all(b"more")
    wire.is_cut = False
    with trio.fail_after(10):
        await client.send_all(b"more")


async def test_resending_never_slows_past_the_pace(nursery, autojump_clock):
    wire = Wire(nursery)
    client, server = await wire.open()
    await trio.sleep(1)
    wire.is_cut = True
    await client.send_all(b"move")
    await trio.sleep(300)
    wire.is_cut = False
    with trio.fail_after(UDP.slowest + 0.1):
        assert await server.receive_some() == b"move"


async def test_a_handshake_may_take_longer_than_ten_seconds(nursery, autojump_clock):
    with trio.fail_after(60):
        await Wire(nursery, delay=8).open()
