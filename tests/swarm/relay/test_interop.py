"""Against nostr-sdk, an independent implementation, on loopback."""

import asyncio
import datetime
import subprocess
import sys
from pathlib import Path

import nostr_sdk as nostr
import pytest
import trio

from pear_uno.swarm.relay.allowance import PUBLIC_BURST
from pear_uno.swarm.relay.events import KIND, PAYLOAD_LIMIT, Author, frame
from pear_uno.swarm.relay.server import serve_relay
from tests.swarm.relay.peers import TOPIC, Member

RELAYS = Path(__file__).parents[2] / "lab" / "relays.py"
KINDS = ("open", "stingy", "refusing", "pow", "auth")


@pytest.fixture(scope="module")
def urls():
    argv = [sys.executable, RELAYS, "127.0.0.1", *KINDS]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as relays:
        yield dict(zip(KINDS, relays.stdout.readline().split(), strict=True))
        relays.kill()


def test_our_signatures_verify():
    for size in range(32):  # Enough keys and nonces to meet both parities of each.
        event = frame(Author().event(TOPIC, b"\xff" * size, 1_800_000_000))[1:-1]
        assert nostr.Event.from_json(event).verify()
    assert not nostr.Event.from_json(event.replace("1800000000", "1800000001")).verify()


async def test_their_relay_carries_our_whole_burst(urls, nursery):
    ann, bob = [await Member(nursery, urls["open"]).until() for _ in range(2)]
    payloads = [bytes(PAYLOAD_LIMIT)] + [b"%d" % number for number in range(PUBLIC_BURST - 1)]
    for payload in payloads:
        await ann.say(payload)
    assert [await bob.heard.receive() for _ in payloads] == payloads
    assert not ann.relay.is_seed
    assert ann.relay.status.state == "delivering"
    bob.relay.publish(b"not an echo")
    assert await ann.heard.receive() == b"not an echo"


async def test_their_rate_limit_makes_us_wait(urls, nursery):
    member = await Member(nursery, urls["stingy"]).until()
    began = trio.current_time()
    for number in range(10):
        member.relay.publish(b"%d" % number)
    await member.until(lambda relay: relay.status.state == "rate_limited")
    assert member.relay.up
    assert member.relay.ready_at() > began + 5


@pytest.mark.parametrize(
    ("kind", "word"), [("refusing", "blocked"), ("pow", "pow"), ("auth", "auth-required")]
)
async def test_their_refusals_are_final(kind, word, urls, nursery):
    member = await Member(nursery, urls[kind]).until(lambda relay: relay.up or relay.status.reason)
    if member.relay.up:
        await member.say(b"hello")
    await member.until(lambda relay: not relay.up)
    assert member.relay.status.reason.startswith(f"{word}:")


async def test_their_client_talks_through_our_server(nursery):
    url = "ws://{}:{}".format(*await nursery.start(serve_relay, "127.0.0.1", 0))
    ours = await Member(nursery, url).until()

    async def converse():
        theirs = nostr.Client()
        await theirs.add_relay(nostr.RelayUrl.parse(url))
        await theirs.try_connect(datetime.timedelta(seconds=30))
        news = theirs.notifications()
        wanted = nostr.Filter().kind(nostr.Kind(KIND)).hashtag(TOPIC.hex())
        await theirs.subscribe(nostr.ReqTarget.auto([wanted]))
        builder = nostr.EventBuilder(nostr.Kind(KIND), "cGluZw==")
        event = builder.tags([nostr.Tag.parse(["t", TOPIC.hex()])]).finalize(nostr.Keys.generate())
        assert (await theirs.send_event(event)).success
        while not isinstance(item := await news.next(), nostr.ClientNotification.NEW_EVENT):
            pass
        await theirs.shutdown()
        return item.event.content()

    async def answer():
        ours.relay.publish(await ours.heard.receive() + b" pong")

    nursery.start_soon(answer)
    content = await trio.to_thread.run_sync(lambda: asyncio.run(asyncio.wait_for(converse(), 60)))
    assert content == "cGluZyBwb25n"
