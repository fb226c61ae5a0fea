"""`pear-uno seed`: a seeder for each link, a bootstrap peer, or both."""

from collections.abc import Callable
from dataclasses import replace
from urllib.parse import urlsplit

import trio

from pear_uno.errors import Reason, Refusal
from pear_uno.release import reasons
from pear_uno.release.link import Publisher, format_link
from pear_uno.release.publish import own_publisher
from pear_uno.release.seed import TICK, seed
from pear_uno.swarm.network import Address, Network
from pear_uno.swarm.relay.server import serve_relay

_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def parse_listen(text: str) -> Address:
    """Without a host, every IPv4 address of this machine."""
    address = text.strip().lower().removeprefix("ws://").rstrip("/")
    try:
        parts = urlsplit(f"//:{address}" if address.isdigit() else f"//{address}")
        if parts.port is not None and not parts.path:
            return parts.hostname or "0.0.0.0", parts.port
    except ValueError:
        pass
    raise Refusal(reasons.BadListenAddress(text))


async def serve(
    publishers: set[Publisher],
    listen: Address | None,
    network: Network,
    say: Callable[[Reason], None],
) -> None:
    """Runs until cancelled. With no publishers, seeds for this home's own, once there is one."""
    if not (publishers or listen or own_publisher()):
        raise Refusal(reasons.NothingToSeed())
    async with trio.open_nursery() as nursery:
        if listen:
            host, port = await nursery.start(serve_relay, *listen)
            say(_directions(host, port))
            # Those who come with --peer must find this seeder there.
            own = _url(_LOOPBACK_FOR.get(host, host), port)
            network = replace(network, relays=tuple(dict.fromkeys((own, *network.relays))))
        for publisher in publishers or {await _first_staging()}:
            say(reasons.FollowingLink(format_link(publisher)))
            nursery.start_soon(seed, publisher, network, say)


async def _first_staging() -> Publisher:
    while True:
        if publisher := own_publisher():
            return publisher
        await trio.sleep(TICK)


def _directions(host: str, port: int) -> Reason:
    if host in _LOOPBACK_FOR:
        return reasons.ListeningEverywhere(_url(host, port), port)
    return reasons.Listening(_url(host, port))


def _url(host: str, port: int) -> str:
    return f"ws://[{host}]:{port}" if ":" in host else f"ws://{host}:{port}"
