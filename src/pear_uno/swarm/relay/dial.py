"""A byte stream to a relay, by way of the system's proxy and certificate authorities."""

import ssl
from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import trio
import truststore

from pear_uno.swarm.addresses import realm

if TYPE_CHECKING:  # Few players have a proxy, and importing this would slow every start.
    from python_socks.async_.trio.v2 import Proxy

_PROXY_SECONDS = 10.0


class ProxyFailed(OSError):
    """The proxy is wrongly named, cannot be reached, or would not connect us."""


async def dial(url: str) -> trio.abc.Stream:
    """Raises OSError: for a bad certificate, its subclass `ssl.SSLCertVerificationError`."""
    parts = urlsplit(url)
    host, secure = parts.hostname or "", parts.scheme == "wss"
    port = parts.port or (443 if secure else 80)
    # On macOS and Windows this asks the system, which may block.
    proxy = await trio.to_thread.run_sync(_proxy_for, host, abandon_on_cancel=True)
    stream = await _tunnel(proxy, host, port) if proxy else await trio.open_tcp_stream(host, port)
    return await _start_tls(stream, host) if secure else stream


def _proxy_for(host: str) -> str | None:
    """A WebSocket needs a tunnel, so even for `ws://` the proxy for HTTPS comes first."""
    proxies = getproxies()
    proxy = proxies.get("https") or proxies.get("all") or proxies.get("http")
    return proxy if proxy and not _is_nearby(host) and not proxy_bypass(host) else None


def _is_nearby(host: str) -> bool:
    """A seed on this machine or LAN is out of a proxy's reach, and `no_proxy` seldom lists it."""
    return (
        realm(host) in ("loopback", "private", "link_local", "carrier")
        or host == "localhost"
        or host.endswith(".local")
    )


async def _tunnel(proxy_url: str, host: str, port: int) -> trio.abc.Stream:
    from python_socks import ProxyConnectionError, ProxyError

    try:
        proxy = _parse_proxy(proxy_url)
        tunnel = await proxy.connect(host, port, timeout=_PROXY_SECONDS)
    except (
        ProxyError,
        ProxyConnectionError,
        TimeoutError,
        trio.BrokenResourceError,
        ValueError,
    ) as error:
        raise ProxyFailed from error
    return tunnel.trio_stream


def _parse_proxy(url: str) -> "Proxy":
    """Takes the forms that curl takes. python-socks insists on a port, and knows fewer schemes."""
    from python_socks.async_.trio.v2 import Proxy

    parts = urlsplit(url.strip() if "://" in url else f"http://{url.strip()}")
    scheme = {"https": "http", "socks5h": "socks5"}.get(parts.scheme, parts.scheme)
    usual_port = {"http": 80, "https": 443}.get(parts.scheme, 1080)
    address = parts.netloc if parts.port else f"{parts.netloc}:{usual_port}"
    tls = _tls_context() if parts.scheme == "https" else None
    return Proxy.from_url(f"{scheme}://{address}", proxy_ssl=tls)


async def _start_tls(stream: trio.abc.Stream, host: str) -> trio.abc.Stream:
    wrap = partial(trio.SSLStream, server_hostname=host, https_compatible=True)
    try:
        # Wrapping loads the system's certificates, which would hold up the screen.
        secured = await trio.to_thread.run_sync(wrap, stream, _tls_context())
        await secured.do_handshake()
    except BaseException as error:
        await trio.aclose_forcefully(stream)
        if isinstance(error, trio.BrokenResourceError):
            raise error.__cause__ if isinstance(error.__cause__, OSError) else OSError() from None
        raise
    return secured


def _tls_context() -> ssl.SSLContext:
    """Trusts what the system trusts, which may include an office's or a school's authority."""
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
