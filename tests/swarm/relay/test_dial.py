"""Reaching a relay from an office: its proxy and its certificate authority. All on loopback."""

import datetime
import os
import socket
import ssl
import sys
import threading

import pytest
import trio
import truststore
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from pear_uno.swarm.relay import dial
from pear_uno.swarm.relay.server import RelayServer, serve_relay
from tests.lab.proxy import LOGIN, Proxy
from tests.posix import needs_posix
from tests.swarm.relay.peers import Member

NAME = "relay.invalid"
PEM = serialization.Encoding.PEM


class LoopbackOnly(trio.abc.HostnameResolver):
    """As in an office, where only the proxy can look up the world's names."""

    async def getaddrinfo(self, host, port, family=0, type=0, proto=0, flags=0):
        if host != b"localhost":
            raise socket.gaierror
        return [(socket.AF_INET, type, proto, "", ("127.0.0.1", port))]

    async def getnameinfo(self, sockaddr, flags):
        raise socket.gaierror


@pytest.fixture(autouse=True)
def no_proxy_of_this_machine(monkeypatch):
    for variable in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(variable)


@pytest.fixture
async def proxy(nursery):
    proxy = Proxy({NAME: "127.0.0.1"})
    proxy.url = await nursery.start(proxy.serve, "127.0.0.1")
    return proxy


@pytest.fixture
async def seed_port(nursery):
    return (await nursery.start(serve_relay, "127.0.0.1", 0))[1]


@pytest.fixture
async def tls_port(nursery, tmp_path):
    """The authority has no key usage or key identifier. Strict checking refuses many like it."""
    authority_key, key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    office, relay = map(x509.Name.from_rfc4514_string, ("CN=office", "CN=relay"))
    dates = datetime.datetime(2020, 1, 1), datetime.datetime(2120, 1, 1)

    def certify(name, key, extension):
        builder = x509.CertificateBuilder(office, name, key.public_key(), 1, *dates)
        builder = builder.add_extension(extension, critical=False)
        return builder.sign(authority_key, hashes.SHA256()).public_bytes(PEM)

    names = x509.SubjectAlternativeName([x509.DNSName("localhost"), x509.DNSName(NAME)])
    secret = key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    authority = certify(office, authority_key, x509.BasicConstraints(True, None))
    (tmp_path / "office.pem").write_bytes(authority)
    # The authority is sent too. Wine refuses an untrusted one, but lets a missing one pass.
    (tmp_path / "relay.pem").write_bytes(certify(relay, key, names) + authority + secret)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tmp_path / "relay.pem")
    listeners = await trio.open_ssl_over_tcp_listeners(0, context, host="127.0.0.1")
    nursery.start_soon(trio.serve_listeners, RelayServer().serve, listeners)
    return listeners[0].transport_listener.socket.getsockname()[1]


async def outcome(nursery, url):
    trio.socket.set_custom_hostname_resolver(LoopbackOnly())
    member = await Member(nursery, url).until(lambda relay: relay.status.state != "connecting")
    return "up" if member.relay.up else member.relay.status.state


@pytest.fixture
def trust_the_office(tmp_path, monkeypatch):
    needs_posix("naming the system's authorities in SSL_CERT_FILE")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "office.pem"))


async def test_an_unknown_authority_is_refused(nursery, tls_port):
    assert await outcome(nursery, f"wss://localhost:{tls_port}") == "bad_certificate"


async def test_an_offices_authority_counts_once_the_system_trusts_it(
    nursery, tls_port, trust_the_office
):
    assert await outcome(nursery, f"wss://localhost:{tls_port}") == "up"
    assert await outcome(nursery, f"wss://127.0.0.1:{tls_port}") == "bad_certificate"


async def test_tls_runs_through_the_proxy(nursery, proxy, tls_port, trust_the_office, monkeypatch):
    assert await outcome(nursery, f"wss://{NAME}:{tls_port}") == "unreachable"
    monkeypatch.setenv("HTTPS_PROXY", proxy.url)
    assert await outcome(nursery, f"wss://{NAME}:{tls_port}") == "up"


@pytest.mark.parametrize("variable", ["https_proxy", "HTTP_PROXY", "ALL_PROXY"])
@pytest.mark.parametrize("form", ["http://{}", "{}", " HTTP://{}/ "])
async def test_a_proxy_is_named_in_any_usual_way(
    variable, form, nursery, proxy, seed_port, monkeypatch
):
    monkeypatch.setenv(variable, form.format(proxy.url.removeprefix("http://")))
    assert await outcome(nursery, f"ws://{NAME}:{seed_port}") == "up"


async def test_this_machine_and_no_proxy_go_round_it(nursery, proxy, seed_port, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", proxy.url)
    monkeypatch.setenv("NO_PROXY", "example.org,.invalid")
    assert await outcome(nursery, f"ws://127.0.0.1:{seed_port}") == "up"
    assert await outcome(nursery, f"ws://localhost:{seed_port}") == "up"
    assert await outcome(nursery, f"ws://{NAME}:{seed_port}") == "unreachable"
    assert proxy.tunnels == []


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (LOGIN, "ann:guess"),
        ("http", "gopher"),
        ("http", "https"),
        ("127.0.0.1", "[x"),
        ("127.0.0.1", NAME),
    ],
)
async def test_a_proxy_that_fails_is_named_as_the_cause(
    right, wrong, nursery, proxy, seed_port, monkeypatch
):
    monkeypatch.setenv("HTTPS_PROXY", proxy.url.replace(right, wrong))
    assert await outcome(nursery, f"ws://{NAME}:{seed_port}") == "proxy_failed"


async def test_the_failed_proxy_is_named_without_its_password(nursery, seed_port, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "http://ann:secret@127.0.0.1:1/")
    member = Member(nursery, f"ws://{NAME}:{seed_port}")
    await member.until(lambda relay: relay.status.state == "proxy_failed")
    assert member.relay.status.reason == "127.0.0.1:1"


async def test_gnomes_socks_proxy_is_spoken_to_in_socks_5(nursery, monkeypatch):
    [listener] = await trio.open_tcp_listeners(0, host="127.0.0.1")
    monkeypatch.setenv("ALL_PROXY", "socks://{}:{}/".format(*listener.socket.getsockname()))
    Member(nursery, f"ws://{NAME}:1")
    with trio.fail_after(10):
        async with listener, await listener.accept() as stream:
            assert await stream.receive_some(1) == b"\x05"


async def test_no_proxy_alone_does_not_hide_the_systems_proxy(
    nursery, proxy, seed_port, monkeypatch
):
    monkeypatch.setenv("NO_PROXY", "example.org")
    monkeypatch.setattr(dial, "_proxies_of_system", lambda: {"https": proxy.url})
    assert await outcome(nursery, f"ws://{NAME}:{seed_port}") == "up"


async def test_the_systems_verifier_does_not_run_on_the_event_loop(nursery, tls_port, monkeypatch):
    threads = []

    def verify(*args, **kwargs):
        threads.append(threading.current_thread())

    monkeypatch.setattr(sys.modules["truststore._api"], "_verify_peercerts", verify)
    monkeypatch.setattr(truststore.SSLContext, "wrap_bio", _without_openssls_own_check)
    assert await outcome(nursery, f"wss://localhost:{tls_port}") == "up"
    assert threads and threading.current_thread() not in threads


def _without_openssls_own_check(context, *args, **kwargs):
    """As on macOS and Windows, where only the system's verifier is asked."""
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context._ctx.wrap_bio(*args, **kwargs)
