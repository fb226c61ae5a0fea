"""How far this program may reach, and whom it asks for help in meeting."""

from dataclasses import dataclass
from typing import Literal, get_args
from urllib.parse import urlsplit

from pear_uno.errors import Failure

Address = tuple[str, int]
Scope = Literal["local", "lan", "internet"]

DEFAULT_DHT = tuple((f"node{number}.hyperdht.org", 49737) for number in (1, 2, 3))
DEFAULT_RELAYS = (
    "wss://relay.damus.io",
    "wss://nos.lol",
    "wss://relay.primal.net",
    "wss://nostr.mom",
    "wss://offchain.pub",
)
RELAY_LIMIT = 16


@dataclass(frozen=True)
class Network:
    scope: Scope
    dht: tuple[Address, ...] = ()
    relays: tuple[str, ...] = ()


def parse_network(scope: str, dht: str | None, peers: str | None) -> Network:
    """A list left as None is the default one, which only `internet` has. "" means none."""
    chosen = _scope(scope)
    public = chosen == "internet"
    nodes = tuple(map(_node, _items(dht or "")))
    relays = tuple(dict.fromkeys(map(_relay, _items(peers or ""))))
    if len(relays) > RELAY_LIMIT:
        raise Failure(f"At most {RELAY_LIMIT} bootstrap peers can be used, not {len(relays)}")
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
    raise Failure(f"The network is local, lan or internet, not {text!r}")


def _items(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _node(text: str) -> Address:
    host, port = _host_and_port(f"//{text}")
    if not host or not port or "/" in text:
        raise Failure(f"A DHT node is written host:port, not {text!r}")
    return host, port


def _relay(text: str) -> str:
    """`seed --listen` takes HOST:PORT, so the same words are understood here."""
    scheme, _, rest = text.partition("://") if "://" in text else ("", "", text)
    host, port = _host_and_port(f"//{rest}")
    scheme = scheme.lower() or ("ws" if port else "")
    if not host or port == 0 or scheme not in ("ws", "wss") or not text.isprintable():
        raise Failure(f"A bootstrap peer is written ws://host:port or wss://host, not {text!r}")
    return f"{scheme}://{rest.rstrip('/')}"


def _host_and_port(url: str) -> tuple[str | None, int | None]:
    try:
        parts = urlsplit(url)
        (parts.hostname or "").encode("idna")  # The resolver would raise this much later.
        return parts.hostname, parts.port
    except ValueError:
        return None, None
