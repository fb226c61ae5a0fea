import random
from contextlib import suppress

import pytest
import trio
from trio.testing import memory_stream_pair
from wsproto import ConnectionType, WSConnection
from wsproto.events import AcceptConnection

from pear_uno.swarm.websocket import SocketClosed, ws_client, ws_server

REQUEST = (
    b"GET / HTTP/1.1\r\nHost: here\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


async def pair(nursery, limit=1000):
    near, far = memory_stream_pair()
    servers = []

    async def accept():
        servers.append(await ws_server(nursery, far, limit=limit))

    async with trio.open_nursery() as both:
        both.start_soon(accept)
        client = await ws_client(nursery, near, "here", "/", limit=limit)
    return client, servers[0]


async def test_messages_go_both_ways_until_one_side_ends(autojump_clock):
    async with trio.open_nursery() as nursery:
        client, server = await pair(nursery)
        await server.send("text")
        assert await client.receive() == "text"
        await client.send(b"last")
        client.abort()
        assert await server.receive() == b"last"
        for use in (server.receive, client.receive, lambda: client.send(b"")):
            with pytest.raises(SocketClosed):
                await use()
    assert trio.current_time() == 0


async def test_a_bug_in_our_own_stream_is_not_taken_for_the_peers_fault():
    async def bug():
        raise AttributeError

    near, far = memory_stream_pair()
    await near.send_all(REQUEST)
    with pytest.raises(ExceptionGroup) as caught:
        async with trio.open_nursery() as nursery:
            await ws_server(nursery, far, limit=1000)
            far.receive_stream.receive_some_hook = bug
            await near.send_all(b"\x82\x80mask")
    assert caught.group_contains(AttributeError)


@pytest.mark.parametrize("side", ["server", "client"])
async def test_no_damage_to_what_a_peer_sends_raises_anything_else(side, autojump_clock):
    chance = random.Random(0)
    pieces = [b"\xff", b"\r\n", b",", b";", b"=", b"\0", b"xn--", b"\x88\x00", b""]
    pieces += [b"\r\nSec-WebSocket-%b: \xe9;a=" % name for name in (b"Extensions", b"Protocol")]
    pieces += [b"\r\nContent-Length: 1", b"\r\nTransfer-Encoding: chunked", b"\r\n\r\n"]
    for _ in range(300):
        near, far = memory_stream_pair()
        async with trio.open_nursery() as nursery:

            async def speak(near=near):
                if side == "server":
                    talk = REQUEST + b"\x89\x80mask\x81\x81maska\x88\x80mask"
                else:
                    talk = accept(await near.receive_some()) + b"\x89\x00\x81\x01a\x88\x00"
                for _ in range(chance.randint(1, 3)):
                    at = chance.randrange(len(talk))
                    piece = chance.choice([*pieces, chance.randbytes(1)])
                    talk = talk[:at] + piece + talk[at + chance.randrange(2) :]
                with suppress(trio.BrokenResourceError):
                    cut = chance.choice([len(talk), talk.find(b"\r\n\r\n") + 4])
                    await near.send_all(talk[:cut])
                    await trio.sleep(1)
                    await near.send_all(talk[cut:])
                await near.aclose()

            nursery.start_soon(speak)
            with trio.fail_after(5), pytest.raises(SocketClosed):
                if side == "server":
                    socket = await ws_server(nursery, far, limit=1000)
                else:
                    socket = await ws_client(nursery, far, "here", "/", limit=1000)
                while True:
                    await socket.send(await socket.receive())


def accept(request):
    server = WSConnection(ConnectionType.SERVER)
    server.receive_data(request)
    next(server.events())
    return server.send(AcceptConnection())


async def test_a_message_over_the_limit_ends_the_socket(nursery):
    client, server = await pair(nursery)
    for _ in range(300):
        await client.send(bytes(1000))
        assert len(await server.receive()) == 1000
    await client.send(bytes(1001))
    with pytest.raises(SocketClosed):
        await server.receive()


@pytest.mark.parametrize("junk", [b"", b"\xff\x00\r\n\r\n", REQUEST.replace(b"here", b"h\xe9re")])
async def test_a_bad_request_fails_at_once(junk, nursery, autojump_clock):
    near, far = memory_stream_pair()
    await near.send_all(junk)
    await near.send_eof()
    with pytest.raises(SocketClosed):
        await ws_server(nursery, far, limit=1000)
    assert trio.current_time() == 0


@pytest.mark.parametrize("junk", [b"", b"\xff\r\n\r\n", b"HTTP/1.1 403 No\r\n\r\n"])
async def test_a_bad_reply_fails_at_once(junk, nursery, autojump_clock):
    near, far = memory_stream_pair()
    await far.send_all(junk)
    await far.send_eof()
    with pytest.raises(SocketClosed):
        await ws_client(nursery, near, "here", "/", limit=1000)
    assert trio.current_time() == 0


async def test_a_silent_peer_is_given_up(autojump_clock):
    near, far = memory_stream_pair()
    async with trio.open_nursery() as nursery:
        with pytest.raises(SocketClosed):
            await ws_server(nursery, far, limit=1000, timeout=5)
    assert trio.current_time() == 5
    assert await near.receive_some() == b""


async def test_endless_empty_fragments_end_the_socket(nursery, autojump_clock):
    near, far = memory_stream_pair()
    await near.send_all(REQUEST)
    server = await ws_server(nursery, far, limit=1000)
    await near.send_all(b"\x02\x80mask" + b"\x00\x80mask" * 50_000)
    with trio.fail_after(1), pytest.raises(SocketClosed):
        await server.receive()
