import pytest
import trio
from trio.testing import memory_stream_pair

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


async def test_messages_go_both_ways_and_a_goodbye_follows_them(autojump_clock):
    async with trio.open_nursery() as nursery:
        client, server = await pair(nursery)
        await server.send("text")
        assert await client.receive() == "text"
        await client.send(b"last")
        await client.aclose()
        assert await server.receive() == b"last"
        for use in (server.receive, client.receive, lambda: client.send(b"")):
            with pytest.raises(SocketClosed):
                await use()
    assert trio.current_time() == 0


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
