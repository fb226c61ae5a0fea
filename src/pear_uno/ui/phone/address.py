"""Where phones can reach this computer, and the QR code that tells them."""

import re
import socket
from contextlib import suppress
from functools import lru_cache
from typing import TypeAlias
from urllib.parse import urlsplit

import ifaddr
import trio

from pear_uno.errors import Refusal
from pear_uno.swarm.addresses import realm
from pear_uno.swarm.network import Scope
from pear_uno.text import clean
from pear_uno.ui.reasons import BadPhoneUrl, CannotServePhones

# Rows of terminal cells. Each cell is (its top half is dark, its bottom half is dark).
QrRows: TypeAlias = tuple[tuple[tuple[bool, bool], ...], ...]

LOOPBACK = "127.0.0.1"
USUAL_PORT = 7327

# Adapters of VPNs, containers and virtual machines, which a phone on the Wi-Fi cannot reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|lx[cd]|podman|cni|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|tailscale|zerotier|wireguard|vpn|hyper-v|virtualbox|vmware|wsl",
    re.IGNORECASE,
)
_REALMS = ("private", "carrier", "link_local", "public")  # From the likeliest to be a home's.


def own_addresses(scope: Scope) -> list[str]:
    """The one that a phone most likely reaches comes first."""
    if scope == "local":
        return [LOOPBACK]
    adapters = []
    with suppress(OSError):  # A sandbox may forbid it.
        adapters = list(ifaddr.get_adapters())
    ranked = [
        (bool(_VIRTUAL.search(adapter.nice_name)), _REALMS.index(kind), ip.ip)
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str) and (kind := realm(ip.ip)) and kind != "loopback"
    ]
    return [*dict.fromkeys(address for *_, address in sorted(ranked))] or [LOOPBACK]


def parse_phone_url(text: str) -> str:
    """A tunnel's address, written as a browser will send it in `Origin`."""
    url = text.strip().lower()
    with suppress(ValueError):
        parts = urlsplit(url if "://" in url else f"https://{url}")
        host = (parts.hostname or "").encode("idna").decode()
        usual_port = {"http": 80, "https": 443}.get(parts.scheme)
        has_more = parts.path.strip("/") or parts.query or parts.username
        if usual_port and re.fullmatch(r"[\w.:-]+", host) and not has_more:
            port = "" if parts.port in (None, usual_port) else f":{parts.port}"
            return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{port}"
    raise Refusal(BadPhoneUrl(clean(text, 60)))


def listen(address: str, port: int) -> trio.SocketListener:
    """On `port` if it is free, since open tabs keep asking there, and otherwise on any."""
    with suppress(OSError):
        return _listener(address, port)
    try:
        return _listener(address, 0)
    except OSError as error:
        raise Refusal(CannotServePhones(address, str(error.strerror))) from None


def _listener(address: str, port: int) -> trio.SocketListener:
    listening = socket.create_server((address, port))
    return trio.SocketListener(trio.socket.from_stdlib_socket(listening))


@lru_cache(1)
def qr_rows(url: str) -> QrRows:
    """With the white margin that a scanner needs."""
    from qrcode.constants import ERROR_CORRECT_L
    from qrcode.main import QRCode

    code = QRCode(error_correction=ERROR_CORRECT_L)
    code.add_data(url)
    modules = code.get_matrix()
    modules.append(modules[-1])  # A code's height is odd, and a cell holds two modules.
    return tuple(
        tuple(zip(top, bottom, strict=True))
        for top, bottom in zip(modules[::2], modules[1::2], strict=True)
    )
