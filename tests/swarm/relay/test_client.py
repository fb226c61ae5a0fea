import json
import time
from itertools import pairwise

import pytest
import trio
from trio_websocket import wrap_server_stream

from pear_uno.swarm.relay.events import Author, frame
from pear_uno.swarm.relay.server import RelayServer
from tests.swarm.relay.peers import TOPIC, Member, ScriptedRelay, dialer


@pytest.fixture
def public():
    return ScriptedRelay()


async def join(nursery, server):
    return await Member(nursery, open_stream=dialer(nursery, server.serve)).until()


async def talk(relay, seconds):
    with trio.move_on_after(seconds):
        while True:
            await trio.sleep_until(relay.ready_at())
            relay.publish(b"move")
            if relay.ready_at() > trio.current_time():
                relay.publish(b"over the budget")


async def test_an_hour_of_talk_keeps_to_the_limits_and_never_stalls(
    public, nursery, autojump_clock
):
    await talk((await join(nursery, public)).relay, 3700)
    times = public.events
    assert len(times) > 720
    assert min(later - first for first, later in zip(times, times[60:], strict=False)) > 60
    assert min(later - first for first, later in zip(times, times[720:], strict=False)) > 3600
    assert max(later - first for first, later in pairwise(times)) < 8


async def test_rate_limiting_slows_us_until_it_stops(public, nursery, autojump_clock):
    relay = (await join(nursery, public)).relay
    public.answer = (False, "rate-limited: slow down")
    relay.publish(b"move")
    await relay.flush()
    await talk(relay, 300)
    assert relay.up
    assert len(public.events) < 20
    public.answer, public.events = (True, ""), []
    await talk(relay, 300)
    assert len(public.events) > 40


@pytest.mark.parametrize("word", ["blocked", "restricted", "auth-required", "pow"])
async def test_a_refusal_is_final_and_its_words_are_cleaned(word, public, nursery, autojump_clock):
    public.answer = (False, f"{word}: \x1b[2Jgo\naway")
    relay = (await join(nursery, public)).relay
    relay.publish(b"hello")
    await trio.sleep(600)
    assert (relay.up, relay.refused, len(public.connections)) == (False, True, 1)
    assert relay.problem == f'says "{word}: [2Jgo away"'


async def test_stored_events_and_junk_are_not_heard(public, nursery, autojump_clock):
    public.stored = [frame("EVENT", "room", Author().event(TOPIC, b"old", 1))]
    member = await join(nursery, public)
    for junk in (b"\xff", "[", "[]", '["OK"]', '["OK",1,true,{}]', '["EVENT",1,2]', '["AUTH","x"]'):
        await public.socket.send(junk)
    await public.socket.send(frame("EVENT", "room", Author().event(TOPIC, b"new", 1)))
    assert await member.heard.receive() == b"new"
    assert len(public.connections) == 1


@pytest.mark.parametrize(("talking", "limit"), [(False, 34), (True, 12)])
async def test_a_silent_connection_is_replaced(talking, limit, public, nursery, autojump_clock):
    member = await join(nursery, public)
    await trio.sleep(100)
    public.stream.send_stream.send_all_hook = None  # What the relay writes now goes nowhere.
    if talking:
        member.relay.publish(b"move")
    await member.until(lambda relay: not relay.up)
    assert trio.current_time() < 100 + limit
    await member.until()
    assert len(public.connections) == 2


@pytest.mark.parametrize(("fault", "longest"), [("refuses", 10), ("hangs", 25), ("babbles", 60)])
async def test_a_broken_relay_is_retried_less_and_less(fault, longest, nursery, autojump_clock):
    attempts = []

    async def open_stream(url):
        attempts.append(trio.current_time())
        if fault == "refuses":
            raise ConnectionRefusedError
        if fault == "hangs":
            await trio.sleep_forever()
        return await dialer(nursery, lambda far: far.send_all(b"\xff junk\r\n\r\n"))(url)

    relay = Member(nursery, open_stream=open_stream).relay
    await trio.sleep(600)
    relay.publish(b"dropped")
    gaps = [later - first for first, later in pairwise(attempts)]
    assert gaps == sorted(gaps)
    assert gaps[0] <= 16 and gaps[-1] == pytest.approx(longest, abs=0.1)
    assert not relay.up


async def test_a_seed_is_recognised_and_takes_all_that_we_may_send(nursery, autojump_clock):
    seed = RelayServer()
    ann, bob = await join(nursery, seed), await join(nursery, seed)
    for number in range(300):
        await trio.sleep_until(ann.relay.ready_at())
        ann.relay.publish(b"%d" % number)
    assert [int(await bob.heard.receive()) for _ in range(300)] == list(range(300))
    assert trio.current_time() < 3
    bob.relay.publish(b"not an echo")
    assert await ann.heard.receive() == b"not an echo"


@pytest.mark.parametrize(
    ("date", "stamp"),
    [
        (b"Sun, 09 Sep 2001 01:46:40 GMT", 10**9),
        (b"\xff soon", 5000),
        (b"Sun, 09 Sep 99999999999999999999 01:46:40 GMT", 5000),
    ],
)
async def test_a_web_front_is_told_our_name_and_sets_our_clock(date, stamp, nursery, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 5000.0)
    near, far = trio.testing.memory_stream_pair()

    async def open_stream(url):
        return near

    member = Member(nursery, open_stream=open_stream)
    request = await wrap_server_stream(nursery, far)
    socket = await request.accept(extra_headers=[(b"Date", date)])
    await socket.get_message()
    await socket.send_message(frame("EOSE", "room"))
    (await member.until()).relay.publish(b"move")
    assert json.loads(await socket.get_message())[1]["created_at"] == stamp
    assert (b"user-agent", b"pear-uno") in request.headers


async def test_a_name_that_the_resolver_rejects_is_only_unreachable(nursery):
    member = Member(nursery, "ws://\N{SNOWMAN}.invalid:1")  # Refused before any look-up.
    await member.until(lambda relay: relay.problem == "cannot be reached")
    assert not member.relay.up
