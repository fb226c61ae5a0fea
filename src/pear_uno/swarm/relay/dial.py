"""A byte stream to a relay, by way of the system's proxy and certificate authorities."""

import ssl
import sys
from base64 import b64encode
from urllib import request
from urllib.parse import SplitResult, unquote, urlsplit

import h11
import trio
import truststore

from pear_uno.swarm.addresses import realm

_PROXY_SECONDS = 10.0
_HANDSHAKE_SECONDS = 15.0
# The forms that curl takes, and GNOME's `socks://`.
_SOCKS = {"socks": "socks5", "socks5": "socks5", "socks5h": "socks5", "socks4": "socks4"}


class ProxyFailed(OSError):
    """The proxy is wrongly named, cannot be reached, or would not connect us."""

    def __init__(self, url: str) -> None:
        self.proxy = url.rpartition("://")[2].rpartition("@")[2].strip(" /")  # With no password.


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
    proxies = request.getproxies()
    if proxies.keys() == {"no"}:  # Even NO_PROXY alone keeps urllib from asking the system.
        proxies = _proxies_of_system()
    proxy = proxies.get("https") or proxies.get("all") or proxies.get("http")
    return proxy if proxy and not _is_nearby(host) and not request.proxy_bypass(host) else None


def _proxies_of_system() -> dict[str, str]:
    name = {"darwin": "getproxies_macosx_sysconf", "win32": "getproxies_registry"}.get(sys.platform)
    return getattr(request, name)() if name else {}


def _is_nearby(host: str) -> bool:
    """A seed on this machine or LAN is out of a proxy's reach, and `no_proxy` seldom lists it."""
    return (
        realm(host) in ("loopback", "private", "link_local", "carrier")
        or host == "localhost"
        or host.endswith(".local")
    )


async def _tunnel(url: str, host: str, port: int) -> trio.abc.Stream:
    try:
        proxy = urlsplit(url.strip() if "://" in url else f"http://{url.strip()}")
        with trio.fail_after(_PROXY_SECONDS):
            if proxy.scheme in ("http", "https"):
                return await _http_tunnel(proxy, host, port)
            return await _socks_tunnel(proxy, host, port)
    except (
        OSError,
        ValueError,
        h11.ProtocolError,
        trio.BrokenResourceError,
        trio.TooSlowError,
    ) as error:
        raise ProxyFailed(url) from error


async def _http_tunnel(proxy: SplitResult, host: str, port: int) -> trio.abc.Stream:
    """python-socks could do this too, but it fails on a reply that arrives in pieces."""
    target = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    headers = [("Host", target)]
    if proxy.username:
        login = f"{unquote(proxy.username)}:{unquote(proxy.password or '')}"
        headers.append(("Proxy-Authorization", f"Basic {b64encode(login.encode()).decode()}"))
    address, secure = proxy.hostname or "", proxy.scheme == "https"
    stream: trio.abc.Stream
    stream = await trio.open_tcp_stream(address, proxy.port or (443 if secure else 80))
    try:
        if secure:
            stream = await _start_tls(stream, address)
        http = h11.Connection(h11.CLIENT)
        asked = h11.Request(method="CONNECT", target=target, headers=headers)
        await stream.send_all(http.send(asked))
        while (reply := http.next_event()) is h11.NEED_DATA:
            http.receive_data(bytes(await stream.receive_some()))
        if not (isinstance(reply, h11.Response) and reply.status_code == 200):
            raise ConnectionRefusedError
    except BaseException:
        await trio.aclose_forcefully(stream)
        raise
    return stream


async def _socks_tunnel(proxy: SplitResult, host: str, port: int) -> trio.abc.Stream:
    # Few players have such a proxy, and importing this would slow every start.
    from python_socks import ProxyError
    from python_socks.async_.trio.v2 import Proxy

    address = proxy.netloc if proxy.port else f"{proxy.netloc}:1080"
    socks = Proxy.from_url(f"{_SOCKS.get(proxy.scheme, proxy.scheme)}://{address}")
    try:
        return (await socks.connect(host, port)).trio_stream
    except ProxyError as error:
        raise ConnectionRefusedError from error


async def _start_tls(stream: trio.abc.Stream, host: str) -> trio.abc.Stream:
    """The handshake loads the system's certificates and asks its verifier, which on macOS and
    Windows may use the network. That would stop every task, so it runs in a thread's own trio.
    """

    async def shake_hands() -> trio.abc.Stream:
        # It trusts what the system trusts, which may include an office's or a school's authority.
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        secured = trio.SSLStream(stream, context, server_hostname=host, https_compatible=True)
        with trio.fail_after(_HANDSHAKE_SECONDS):
            await secured.do_handshake()
        return secured

    try:
        return await trio.to_thread.run_sync(trio.run, shake_hands, abandon_on_cancel=True)
    except BaseException as error:
        await trio.aclose_forcefully(stream)
        if isinstance(error, trio.BrokenResourceError):
            raise error.__cause__ if isinstance(error.__cause__, OSError) else OSError() from None
        raise
