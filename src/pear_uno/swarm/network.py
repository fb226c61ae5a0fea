"""How far this program may reach, and whom it asks for help in meeting."""

from dataclasses import dataclass
from typing import Literal, get_args
from urllib.parse import urlsplit

from pear_uno.errors import Failure
from pear_uno.swarm.reasons import BadDhtNode, BadRelayUrl, TooManyRelays, UnknownScope

Address = tuple[str, int]
Scope = Literal["local", "lan", "internet"]

DEFAULT_DHT = tuple((f"node{number}.hyperdht.org", 49737) for number in (1, 2, 3))
# Each has another operator. Keep the first two: they are how
# version 0.1.0 finds an update where the DHT is out of reach.
DEFAULT_RELAYS = (
    "wss://relay.primal.net",
    "wss://nos.lol",
    "wss://relay.snort.social",
    "wss://nostr.oxtr.dev",
    "wss://bucket.coracle.social",
    "wss://nostr.data.haus",
    "wss://nostr.sathoarder.com",
    "wss://purplerelay.com",
)
RELAY_LIMIT = 16


@dataclass(frozen=True)
class Network:
    scope: Scope
    dht: tuple[Address, ...] = ()
    relays: tuple[str, ...] = ()


PUBLIC = Network("internet", DEFAULT_DHT, DEFAULT_RELAYS)


def parse_network(scope: str, dht: str | None, peers: str | None) -> Network:
    """A list left as None is the default one, which only `internet` has. "" means none."""
    chosen = _scope(scope)
    public = chosen == "internet"
    nodes = tuple(map(_node, _items(dht or "")))
    relays = tuple(dict.fromkeys(map(_relay, _items(peers or ""))))
    if len(relays) > RELAY_LIMIT:
        raise Failure(TooManyRelays(len(relays), RELAY_LIMIT))
    return Network(
        chosen,
        DEFAULT_DHT if public and dht is None else nodes,
        DEFAULT_RELAYS if public and peers is None else relays,
    )


def _scope(text: str) -> Scope:
    scopes: tuple[Scope, ...] = get_args(Scope)
    for scope in scopes:
        if scope == text.strip().lower():
            return scope
    raise Failure(UnknownScope(text))


def _items(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _node(text: str) -> Address:
    host, port = _host_and_port(f"//{text}")
    if not host or not port or "/" in text:
        raise Failure(BadDhtNode(text))
    return host, port


def _relay(text: str) -> str:
    """`seed --listen` takes HOST:PORT, so the same words are understood here."""
    scheme, _, rest = text.partition("://") if "://" in text else ("", "", text)
    host, port = _host_and_port(f"//{rest}")
    scheme = scheme.lower() or ("ws" if port else "")
    if not host or port == 0 or scheme not in ("ws", "wss") or not text.isprintable():
        raise Failure(BadRelayUrl(text))
    return f"{scheme}://{rest.rstrip('/')}"


def _host_and_port(url: str) -> tuple[str | None, int | None]:
    try:
        parts = urlsplit(url)
        (parts.hostname or "").encode("idna")  # The resolver would raise this much later.
        return parts.hostname, parts.port
    except ValueError:
        return None, None
