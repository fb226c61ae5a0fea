import errno
import json
from contextlib import suppress

import msgspec
import pytest
import trio
from trio.testing import lockstep_stream_pair

from pear_uno.errors import Failure
from pear_uno.swarm.relay.events import FRAME_LIMIT, Author, frame
from pear_uno.swarm.relay.server import Limits, RelayServer, serve_relay
from pear_uno.swarm.websocket import SocketClosed, ws_client
from tests.swarm.relay.peers import TOPIC, Member

ROOM = {"#t": [TOPIC.hex()]}
EVENT = msgspec.structs.replace(Author().event(TOPIC, bytes(1000), 1), kind=20_000)


async def connect(nursery, server, host="127.0.0.1"):
    near, far = lockstep_stream_pair()  # No buffer: whoever does not read blocks the writer.
    nursery.start_soon(server.serve, far, host)
    socket = await ws_client(nursery, near, "seed", "/", limit=FRAME_LIMIT)
    await socket.receive()
    return socket


async def ask(socket, *items):
    await socket.send(frame(*items))
    return json.loads(await socket.receive())


async def everything(socket):
    frames = []
    with trio.move_on_after(1), suppress(SocketClosed):
        while True:
            frames.append(json.loads(await socket.receive()))
    return frames


@pytest.mark.parametrize(
    ("wanted", "copies"),
    [
        ([ROOM, ROOM], 1),
        ([{**ROOM, "kinds": [EVENT.kind], "authors": [EVENT.pubkey]}], 1),
        ([{"#t": ["another room"]}], 0),
        ([{"#d": [TOPIC.hex()]}], 0),
        ([{**ROOM, "kinds": [20_001]}], 0),
        ([{**ROOM, "authors": ["0" * 64]}], 0),
    ],
)
async def test_an_event_reaches_those_who_asked(wanted, copies, nursery, autojump_clock):
    server = RelayServer()
    ann, bob = await connect(nursery, server), await connect(nursery, server)
    assert await ask(bob, "REQ", "s", *wanted) == ["EOSE", "s"]
    assert await ask(ann, "EVENT", EVENT) == ["OK", EVENT.id, True, ""]
    assert await everything(bob) == [["EVENT", "s", msgspec.to_builtins(EVENT)]] * copies


async def test_subscriptions_are_few_and_name_their_room(nursery, autojump_clock):
    socket = await connect(nursery, RelayServer(Limits(subscriptions=2)))
    for wanted in ([], [{}], [{"kinds": [EVENT.kind]}], [{"#t": []}], [ROOM, {}], [ROOM] * 5):
        assert (await ask(socket, "REQ", "all", *wanted))[0] == "CLOSED"
    answers = [(await ask(socket, "REQ", name, ROOM))[0] for name in "abbc"]
    assert answers == ["EOSE", "EOSE", "EOSE", "CLOSED"]
    await socket.send(frame("CLOSE", "a"))
    await ask(socket, "EVENT", EVENT)
    assert [name for _, name, _ in await everything(socket)] == ["b"]


async def test_junk_lasting_kinds_and_long_messages_are_refused(nursery, autojump_clock):
    socket = await connect(nursery, RelayServer())
    assert (await ask(socket, "EVENT", {"id": 1}))[1].startswith("invalid:")
    assert (await ask(socket, "EVENT", msgspec.structs.replace(EVENT, kind=1)))[2] is False
    with pytest.raises(SocketClosed):
        await ask(socket, "x" * FRAME_LIMIT)


async def test_a_flood_is_refused_and_then_dropped(nursery, autojump_clock):
    socket = await connect(nursery, RelayServer(Limits(burst=5, refusals=3)))
    answers = [(await ask(socket, "EVENT", EVENT))[3] for _ in range(8)]
    assert answers == [""] * 5 + ["rate-limited: slow down"] * 3
    with pytest.raises(SocketClosed):
        await ask(socket, "EVENT", EVENT)


async def test_connections_are_limited_by_address_and_in_all(nursery, autojump_clock):
    server = RelayServer(Limits(connections=6, connections_per_address=1))

    async def admitted(host):
        with suppress(SocketClosed):
            return await connect(nursery, server, host)

    first = await admitted("203.0.113.1")
    for host in ("2001:db8::1", "2001:db8:1::1", "127.0.0.1", "127.0.0.1"):
        assert await admitted(host)
    for host in ("203.0.113.1", "::ffff:203.0.113.1", "2001:db8::2"):
        assert not await admitted(host)
    assert await admitted("203.0.113.2")
    assert not await admitted("203.0.113.3")
    first.abort()
    await trio.sleep(1)
    assert await admitted("203.0.113.1")


@pytest.mark.parametrize("limits", [Limits(backlog=10_000), Limits(total_backlog=10_000)])
async def test_a_slow_reader_is_dropped_and_nobody_else(limits, nursery, autojump_clock):
    server = RelayServer(limits)
    talker, slow = await connect(nursery, server), await connect(nursery, server)
    for socket in (talker, slow):
        await ask(socket, "REQ", "s", ROOM)
    for _ in range(30):
        assert (await ask(talker, "EVENT", EVENT))[2] is True
        await talker.receive()
    assert len(await everything(slow)) < 10
    with pytest.raises(SocketClosed):
        await ask(slow, "REQ", "s", ROOM)


async def test_the_silent_are_dropped_and_the_merely_quiet_kept(nursery, autojump_clock):
    server = RelayServer(Limits(connections=3))
    quiet, stuck = await connect(nursery, server), await connect(nursery, server)
    for _ in range(2):
        await stuck.send("junk")  # With two answers unread, it answers no ping.
    nursery.start_soon(server.serve, lockstep_stream_pair()[0])
    await trio.sleep(1)
    with pytest.raises(SocketClosed):
        await connect(nursery, server)
    await trio.sleep(300)
    for _ in range(2):
        await connect(nursery, server)
    assert await ask(quiet, "REQ", "s", ROOM) == ["EOSE", "s"]


async def test_over_tcp_it_outlives_junk_and_says_when_its_port_is_taken(nursery):
    host, port = await nursery.start(serve_relay, "127.0.0.1", 0)
    async with await trio.open_tcp_stream(host, port) as stream:
        await stream.send_all(b"GET / HTTP/1.1\r\nHost: \xff\r\n\r\n")
        await stream.receive_some()
    ann, bob = [await Member(nursery, f"ws://{host}:{port}").until() for _ in range(2)]
    ann.relay.publish(b"hello")
    assert await bob.heard.receive() == b"hello"
    with pytest.raises(Failure, match=f"CannotListen.*{host}.*{port}") as failure:
        await serve_relay(host, port)
    assert failure.value.__cause__.errno == errno.EADDRINUSE
