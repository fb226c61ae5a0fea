import json
import ssl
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


async def talk(member, seconds):
    with trio.move_on_after(seconds):
        while True:
            await member.until()
            await member.say(b"move at %f" % trio.current_time())


async def test_even_a_relay_with_no_limit_gets_one_event_a_second(public, nursery, autojump_clock):
    await talk(await join(nursery, public), 200)
    assert 200 < len(public.events) <= 240


@pytest.mark.parametrize("words", ["rate-limited: slow down", "Rate limited"])
async def test_a_rate_limit_slows_us_until_it_stops(words, public, nursery, autojump_clock):
    member = await join(nursery, public)
    public.answer = (False, words)
    await talk(member, 59)
    assert member.relay.status.state == "rate_limited"
    assert len(public.events) == 2
    public.answer, public.events = (True, ""), []
    await talk(member, 300)
    gaps = [later - first for first, later in pairwise(public.events)]
    assert gaps[0] > 15 and gaps[-1] <= 1


@pytest.mark.parametrize("word", ["banned", "blocked", "restricted", "auth-required", "pow"])
async def test_a_relay_that_shuts_us_out_is_left_for_an_hour(word, public, nursery, autojump_clock):
    public.answer = (False, f"{word}: \x1b[2Jrate-limit\nviolations")
    relay = (await join(nursery, public)).relay
    relay.publish(b"hello")
    await trio.sleep(3500)
    assert (relay.up, relay.status.state, len(public.connections)) == (False, "refused", 1)
    assert relay.status.reason == f"{word}: [2Jrate-limit violations"
    await trio.sleep(101)
    assert relay.up


async def test_a_relay_that_serves_only_known_keys_is_asked_once(public, nursery, autojump_clock):
    public.answer = (False, "Policy violated and pubkey is not in our web of trust.")
    (await join(nursery, public)).relay.publish(b"hello")
    await trio.sleep(5 * 3600)
    assert len(public.connections) == 1


async def test_a_hello_that_comes_before_eose_is_heard(public, nursery, autojump_clock):
    public.stored = [frame("EVENT", "room", Author().event(TOPIC, b"hello", int(time.time())))]
    assert (await join(nursery, public)).heard.receive_nowait() == b"hello"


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


@pytest.mark.parametrize(
    ("fault", "longest"),
    [("refuses", 10), ("hangs", 25), ("babbles", 60), ("portal", 10), ("login page", 10)],
)
async def test_a_broken_relay_is_retried_less_and_less(fault, longest, nursery, autojump_clock):
    attempts = []

    async def open_stream(url):
        attempts.append(trio.current_time())
        if fault == "refuses":
            raise ConnectionRefusedError
        if fault == "portal":
            raise ssl.SSLCertVerificationError
        if fault == "hangs":
            await trio.sleep_forever()
        page = b"HTTP/1.1 302 Found\r\nLocation: /login\r\nContent-Length: 0\r\n\r\n"
        answer = page if fault == "login page" else b"\xff junk\r\n\r\n"
        return await dialer(nursery, lambda far: far.send_all(answer))(url)

    url = "ws://relay.invalid" if fault == "login page" else "wss://relay.invalid"
    relay = Member(nursery, url, open_stream=open_stream).relay
    await trio.sleep(600)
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
    await member.until(lambda relay: relay.status.state == "unreachable")
    assert not member.relay.up


async def test_a_subscription_that_strfry_closes_for_want_of_a_login_is_final(
    public, nursery, autojump_clock
):
    await join(nursery, public)
    await public.socket.send(json.dumps(["CLOSED", "room", "ERROR: auth-required: log in"]))
    await trio.sleep(3500)
    assert len(public.connections) == 1
