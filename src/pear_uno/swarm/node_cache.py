"""DHT nodes that answered in an earlier run, kept in the pear-uno folder."""

import logging
from collections.abc import Sequence
from pathlib import Path

import msgspec

from pear_uno.home import home, write_private
from pear_uno.swarm.addresses import realm
from pear_uno.swarm.network import Address
from pear_uno.swarm.packets import PortNumber

log = logging.getLogger(__name__)

_NODES_KEPT = 8


class _CachedNodes(msgspec.Struct):
    bootstrap: list[Address]  # Other bootstrap nodes may lead to another DHT.
    nodes: list[tuple[str, PortNumber]]


def load(bootstrap: Sequence[Address]) -> list[Address]:
    try:
        cached = msgspec.json.decode(_path().read_bytes(), type=_CachedNodes)
    except (OSError, ValueError):  # It is only a cache.
        return []
    nodes = cached.nodes[:_NODES_KEPT] if cached.bootstrap == list(bootstrap) else []
    return [node for node in nodes if realm(node[0])]


def save(bootstrap: Sequence[Address], nodes: Sequence[Address]) -> None:
    cached = _CachedNodes(list(bootstrap), list(nodes[:_NODES_KEPT]))
    try:
        write_private(_path(), msgspec.json.encode(cached))
    except OSError as error:
        log.info("Cannot remember DHT nodes: %s", error)


def _path() -> Path:
    return home() / "dht-nodes.json"
