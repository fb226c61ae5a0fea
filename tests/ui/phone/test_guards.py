"""What the server gives to whom, and its limits."""

from types import SimpleNamespace

import pytest
import trio
import trio.testing

from pear_uno.errors import Refusal
from pear_uno.fsm.rules import make_rules
from pear_uno.room.wire import MAX_PHONES
from pear_uno.table.updates import Said
from pear_uno.ui.phone import address
from pear_uno.ui.phone.connections import CONNECTION_BURST, MAX_CONNECTIONS, MAX_HEAD, PATIENCE
from pear_uno.ui.phone.phone import REQUEST_BURST
from pear_uno.ui.phone.server import MAX_BODY, POLL_TIME
from pear_uno.ui.reasons import NoPhoneYet
from tests.ui.phone.browser import Page


async def rest_of(stream):
    """All that comes until the server closes the connection."""
    return b"".join([chunk async for chunk in stream])


def head(browser, path, *lines, method="GET"):
    lines = f"{method} {path} HTTP/1.1", f"host: {browser.headers['host']}", *lines, "", ""
    return "\r\n".join(lines).encode()


async def still_plays(ann, ben):
    await ben.tap("say still here")
    await ann.until(lambda: Said("ben", "still here") in ann.shown, within=1)
    await ben.sees("still here", within=1)


async def test_a_wrong_token_host_or_origin_gets_nothing(house, autojump_clock):
    ann = await house.laptop()
    ben = await house.phone(ann, "ben")
    invitation = house.browser(ann).path
    for path in "/", "/phone.css", ben.path[:-1], f"{ben.path}a/frame", "/%ff%00", "/../phone.js":
        assert (await ben.request(path))[::2] == (404, "Scan the code again.")
    for path in f"{invitation}/frame", f"{ben.path}/art.svg", f"{ben.path}/..%2fserver.py":
        assert (await ben.request(path)).status == 404
    assert (await ben.request(f"{invitation}/tap", {"tap": "say hi"})).status == 404
    assert (await ben.request(ben.path, {"name": "eve"})).status == 404
    for host in "rebound.example", "192.168.1.2", "192.168.1.2:1":
        assert (await ben.request(ben.path, host=host))[::2] == (403, "")
    for origin in None, "null", "http://other.example", f"{ben.origin}0":
        for path, fields in (f"{ben.path}/tap", {"tap": "say hi"}), (invitation, {"name": "eve"}):
            assert (await ben.request(path, fields, origin=origin))[::2] == (403, "")
    await still_plays(ann, ben)
    assert ann.scene.state.names == ("ann", "ben") and Said("ben", "hi") not in ann.shown


async def test_the_first_load_is_small_and_comes_only_from_us(house, autojump_clock):
    ben = await house.phone(await house.laptop(), "ben")
    answers = [await ben.open()]
    links = [
        at.get("src") or at.get("href") for tag, at in ben.page.tags if tag in ("link", "script")
    ]
    answers += [await ben.request(link) for link in links]
    types = [answer.headers["content-type"].partition(";")[0] for answer in answers]
    assert types == ["text/html", "image/svg+xml", "text/css", "text/javascript"]
    assert sum(int(answer.headers["content-length"]) for answer in answers) < 60_000
    for answer in answers:
        assert "default-src 'none'" in answer.headers["content-security-policy"]
        assert "frame-ancestors 'none'" in answer.headers["content-security-policy"]
        assert answer.headers["cache-control"] == "no-store"


async def test_a_name_or_a_chat_line_is_never_markup(house, autojump_clock):
    name, line = '"><img src=x>{0}', "</li><script>alert(1)</script>{name}\x1b[2J&amp;"
    ann = await house.laptop()
    odd, ben = await house.phone(ann, name), await house.phone(ann, "ben")
    await odd.tap(f"say {line}")
    await ben.sees("</li><script>alert(1)</script>{name}[2J&amp;")
    await ann.deal(ben)
    for sheet in "players", "scores", "chat":
        await ben.tap(f"open {sheet}")
        await ben.until(
            lambda page, sheet=sheet: any(f"sheet-{sheet}" == at.get("id") for _, at in page.tags)
        )
        assert name in ben.page.text
    claim = house.browser(ann)
    for _ in range(2):  # The second is refused, and gets the name back in its field.
        claim.path = house.browser(ann).path
        await claim.open({"name": name})
    for body in ben.received + odd.received + claim.received:
        assert "<img" not in body and "<script>" not in body and "\x1b" not in body


async def test_junk_is_refused_and_changes_nothing(house, autojump_clock, caplog):
    ann = await house.laptop()
    ben = await house.phone(ann, "ben")
    await ann.deal(ben)
    before = ann.scene
    for tap in ",play,play R99,colour X,target 10,target x,react no,open x,add_bot,\0".split(","):  # noqa: SIM905
        assert (await ben.tap(tap)).status == 400
    await ben.tap("deal")
    await ben.tap("say " + "x" * 201)
    await ben.sees("A chat line has at most 200 characters")
    assert (await ben.tap("say " + "x" * MAX_BODY)).status == 413
    assert (await ben.tap("say " + "🍐" * 200)).status == 204
    for name in "", " \u200b":
        assert "The name is blank" in (await house.browser(ann).open({"name": name})).body
    assert ann.scene == before and not [r for r in caplog.records if r.levelname == "ERROR"]


async def test_what_is_not_a_plain_request_is_dropped(house, autojump_clock):
    ann = await house.laptop()
    ben = await house.phone(ann, "ben")
    websocket = "upgrade: websocket", "connection: upgrade", "sec-websocket-version: 13"
    for junk in (
        b"\x16\x03\x01\x02\x00" + bytes(99),
        b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + b"\xff" * 99,
        head(ben, ben.path, *websocket, "sec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA=="),
        head(ben, ben.path, "upgrade: h2c", "http2-settings: "),
        head(ben, ben.path, "cookie: " + "x" * MAX_HEAD)[:-4],
        b"GET / HTTP/1.1\r\nhost: \xff\r\n\r\n",
    ):
        stream = await house.wifi.connect(ann.place)
        await stream.send_all(junk)
        with trio.fail_after(PATIENCE + 1):
            assert b"ann" not in await rest_of(stream)
    await still_plays(ann, ben)


async def test_slow_clients_are_dropped(house, autojump_clock):
    ann = await house.laptop()
    ben = await house.phone(ann, "ben")
    post = head(
        ben, f"{ben.path}/tap", f"origin: {ben.origin}", "content-length: 99", method="POST"
    )
    for start in head(ben, ben.path)[:-4], post:
        stream = await house.wifi.connect(ann.place)
        await stream.send_all(start)
        with trio.fail_after(PATIENCE + 2), pytest.raises(trio.BrokenResourceError):
            while True:
                await trio.sleep(1)
                await stream.send_all(b"x")
                with trio.move_on_after(0.1):
                    await rest_of(stream)
                    raise trio.BrokenResourceError
    await still_plays(ann, ben)


async def test_a_client_that_never_reads_holds_up_nothing(house, autojump_clock):
    ann = await house.laptop()
    ben = await house.phone(ann, "ben")
    deaf = await house.wifi.connect(ann.place, pair=trio.testing.lockstep_stream_pair)
    await deaf.send_all(head(ben, f"{ben.path}/phone.css"))
    await still_plays(ann, ben)
    with trio.fail_after(5):
        await ann.stop()


async def test_floods_cost_only_whoever_sends_them(house, autojump_clock):
    ann = await house.laptop()
    ben, eve = await house.phone(ann, "ben"), await house.phone(ann, "eve")
    statuses = [(await eve.tap("sound")).status for _ in range(REQUEST_BURST + 1)]
    assert statuses[0] == 204 and statuses[-1] == 429

    idle = [
        await house.wifi.connect(ann.place, "192.168.1.66") for _ in range(CONNECTION_BURST + 5)
    ]
    await trio.testing.wait_all_tasks_blocked()
    still_open = 0
    for stream in idle:
        with trio.move_on_after(0.001) as waiting:
            await rest_of(stream)
        still_open += waiting.cancelled_caught
    assert MAX_CONNECTIONS - 6 <= still_open < MAX_CONNECTIONS
    await still_plays(ann, ben)
    await house.phone(ann, "cy")


async def test_only_so_many_phones_join(house, autojump_clock):
    ann = await house.laptop(rules=make_rules("classic"))
    for number in range(MAX_PHONES):
        assert (
            await house.browser(ann).request(house.browser(ann).path, {"name": f"p{number}"})
        ).status == 303
    assert (await house.browser(ann).open({"name": "one more"})).status == 409


async def test_a_poll_waits_for_news_and_is_then_answered_with_nothing(house, autojump_clock):
    ben = await house.phone(await house.laptop(), "ben")
    await trio.sleep(1)
    seen = (await ben.request(f"{ben.path}/frame")).headers["frame-id"]
    began = trio.current_time()
    assert (await ben.request(f"{ben.path}/frame?seen={seen}")).status == 204
    assert trio.current_time() - began == pytest.approx(POLL_TIME)


async def test_nothing_listens_until_asked_and_each_switch_makes_a_new_code(house, autojump_clock):
    ann = await house.laptop(phones=False)
    assert ann.phones.url is None
    with pytest.raises(ConnectionRefusedError):
        await house.wifi.connect(("192.168.1.2", address.USUAL_PORT))
    ann.phones.switch(on=True)
    old = house.browser(ann)
    await ann.until(lambda: ann.notices(NoPhoneYet))
    assert "Your name" in Page((await old.open()).body).text and ann.phones.advice is None
    ann.phones.switch(on=False)
    await trio.testing.wait_all_tasks_blocked()
    with pytest.raises(ConnectionRefusedError):
        await old.open()
    ann.phones.switch(on=True)
    assert (await old.open()).status == 404
    ann.phones.next_address()
    assert ann.place[0] == "10.8.0.2" and (await house.browser(ann).open()).status == 200


async def test_a_tunnel_sets_the_address_and_listens_only_on_loopback(house, autojump_clock):
    ann = await house.laptop(phone_url="Games.Example.org/")
    assert ann.phones.url.startswith("https://games.example.org/") and ann.place[0] == "127.0.0.1"
    far = house.browser(ann)
    assert (
        await far.request(far.path, {"name": "x"}, origin=ann.phones.tunnel_target)
    ).status == 403
    assert "Secure" in (await far.request(far.path, {"name": "ben"})).headers["set-cookie"]


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://A.example:443/ ", "https://a.example"),
        ("a.example:8443", "https://a.example:8443"),
        ("http://[2001:db8::1]:80", "http://[2001:db8::1]"),
        ("https://peña.example", "https://xn--pea-8ma.example"),
        *((bad, None) for bad in ("", "ftp://a", "a.example/uno", "a:x", "u@a", "a b", "a\x1b")),
    ],
)
def test_a_tunnel_is_named_as_a_browser_will_name_it(typed, origin):
    if origin:
        assert address.parse_phone_url(typed) == origin
    else:
        with pytest.raises(Refusal):
            address.parse_phone_url(typed)


def test_a_home_address_on_a_real_adapter_comes_first(monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "Hyper-V Virtual Ethernet Adapter": "172.20.0.1",
        "utun3": "100.64.0.7",
        "eth0": "169.254.3.4",
        "wlan0": "192.168.1.20",
        "en1": ("fe80::1", 0, 0),
    }
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in adapters.items()
    ]
    monkeypatch.setattr(address.ifaddr, "get_adapters", lambda: found)
    first, *others = address.own_addresses("lan")
    assert first == "192.168.1.20" and len(others) == 4
    assert address.own_addresses("local") == ["127.0.0.1"]
