"""Against nostr-sdk, an independent implementation, on loopback."""

import asyncio
import datetime
import ssl
import subprocess
import sys
from pathlib import Path

import nostr_sdk as nostr
import pytest
import trio
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from pear_uno.swarm.relay import client
from pear_uno.swarm.relay.client import MINUTE_BURST
from pear_uno.swarm.relay.events import KIND, PAYLOAD_LIMIT, Author, frame
from pear_uno.swarm.relay.server import RelayServer, serve_relay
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
    payloads = [bytes(PAYLOAD_LIMIT)] + [b"%d" % number for number in range(MINUTE_BURST - 1)]
    for payload in payloads:
        ann.relay.publish(payload)
    assert [await bob.heard.receive() for _ in payloads] == payloads
    assert not ann.relay.is_seed
    bob.relay.publish(b"not an echo")
    assert await ann.heard.receive() == b"not an echo"


async def test_their_rate_limit_makes_us_wait(urls, nursery):
    relay = (await Member(nursery, urls["stingy"]).until()).relay
    began = trio.current_time()
    for number in range(10):
        relay.publish(b"%d" % number)
    await relay.flush()
    assert relay.up
    assert relay.ready_at() > began + 5


@pytest.mark.parametrize(
    ("kind", "word"), [("refusing", "blocked"), ("pow", "pow"), ("auth", "auth-required")]
)
async def test_their_refusals_are_final(kind, word, urls, nursery):
    member = await Member(nursery, urls[kind]).until(lambda relay: relay.up or relay.refused)
    member.relay.publish(b"hello")
    await member.until(lambda relay: relay.refused)
    assert member.relay.problem.startswith(f'says "{word}:')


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


def localhost_certificate():
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=localhost")
    dates = datetime.datetime(2020, 1, 1), datetime.datetime(2120, 1, 1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, *dates)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    plain = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    return certificate.public_bytes(pem) + key.private_bytes(pem, *plain)


async def test_wss_works_only_with_a_trusted_certificate(nursery, tmp_path, monkeypatch):
    pem = tmp_path / "localhost.pem"
    pem.write_bytes(localhost_certificate())
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(pem)
    listeners = await trio.open_ssl_over_tcp_listeners(0, context, host="127.0.0.1")
    nursery.start_soon(trio.serve_listeners, RelayServer().serve, listeners)
    url = f"wss://localhost:{listeners[0].transport_listener.socket.getsockname()[1]}"

    member = await Member(nursery, url).until(lambda relay: relay.up or "trusted" in relay.problem)
    assert not member.relay.up
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))  # As if the system had come to trust it.
    monkeypatch.setattr(client, "_tls_context", client._tls_context.__wrapped__)
    assert (await Member(nursery, url).until()).relay.is_seed
