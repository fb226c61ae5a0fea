import errno
import socket

from pear_uno.cli.findings import network_findings
from pear_uno.swarm import doctor
from pear_uno.swarm.network import Network
from pear_uno.swarm.relay.server import serve_relay
from pear_uno.swarm.transport.udp import UdpSocket


async def examine(network):
    return network_findings(await doctor.examine(network))


async def test_a_local_network_is_well_with_everything_off():
    findings = await examine(Network("local"))
    assert [(finding.subject, finding.ok) for finding in findings] == [
        ("LAN", None),
        ("DHT", None),
        ("NAT", None),
        ("Relays", None),
        ("Verdict", True),
    ]
    assert "rooms on this machine will work" in findings[-1].verdict


async def test_each_relay_is_tried(nursery):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        addresses = await nursery.start(serve_relay, "127.0.0.1", 0), closed.getsockname()
        urls = tuple(f"ws://{host}:{port}" for host, port in addresses)
        *_, good, bad, verdict = await examine(Network("local", relays=urls))
    assert good.ok
    assert good.verdict.startswith(f"{urls[0][5:]} carried a message in")
    assert (bad.ok, bad.verdict) == (False, f"{urls[1][5:]} cannot be reached.")
    assert verdict.ok
    assert "must name the same" in verdict.verdict


async def test_silence_everywhere_ends_in_a_verdict(monkeypatch):
    monkeypatch.setattr(doctor, "SECONDS", 0.3)
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
    ):
        udp.bind(("127.0.0.1", 0))
        url = "ws://{}:{}".format(*tcp.getsockname())
        _, dht, nat, relay, verdict = await examine(Network("local", (udp.getsockname(),), (url,)))
    assert (dht.ok, nat.ok, relay.ok, verdict.ok) == (False, None, False, False)
    assert relay.verdict.endswith("does not answer.")
    assert verdict.advice


async def test_a_system_that_bars_the_local_network_is_named(monkeypatch):
    monkeypatch.setattr(UdpSocket, "multicast", lambda *_: errno.EHOSTUNREACH)
    monkeypatch.setattr(doctor, "_LAN_TRIES", 1)
    lan, *_ = await examine(Network("local"))
    assert lan.ok is False and "does not let this program" in lan.verdict
