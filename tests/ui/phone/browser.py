"""A phone's browser without the looks: it speaks HTTP as our script does, and reads the page."""

import gzip
import re
import sys
from functools import cached_property
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import h11
import trio

from pear_uno.waiting import Broadcast

LOST = (OSError, trio.BrokenResourceError, trio.ClosedResourceError, h11.ProtocolError)


class Answer(NamedTuple):
    status: int
    headers: dict
    body: str


class _Reader(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


class Page:
    def __init__(self, html=""):
        self.html = html
        self.stamp = "".join(re.findall(r'data-stamp="(.*?)"', html))

    @cached_property
    def _read(self):
        return _Reader(self.html)

    @property
    def tags(self):
        return self._read.tags

    @property
    def text(self):
        return self._read.text

    @property
    def buttons(self):
        return [found for tag, found in self.tags if tag == "button" and "value" in found]

    @property
    def taps(self):
        """Those of the buttons with words on them."""
        return [one["value"] for one in self.buttons if "button" in one.get("class", "").split()]

    def cards(self, kind=""):
        held = (one for one in self.buttons if one["value"].startswith("play "))
        return [one["value"][5:] for one in held if kind in one.get("class", "")]

    def simple_tap(self):
        """The first way to go on that the page shows, as `simple_move` is for a terminal."""
        if "my-turn" not in self.html or "One moment" in self.html:
            return None
        choices = [tap for tap in self.taps if tap.startswith(("colour ", "target "))]
        plays = [f"play {card}" for card in self.cards("fits")]
        others = [tap for tap in self.taps if tap in ("name_colour", "draw", "keep")]
        return next(iter(choices + plays + others), None)


class Browser:
    def __init__(self, url, connect=None, language="en"):
        parts = urlsplit(url)
        self.origin, self.path = f"{parts.scheme}://{parts.netloc}", parts.path
        self.headers = {
            "host": parts.netloc,
            "accept-language": language,
            "accept-encoding": "gzip",
        }
        self.page = Page()
        self.received = []  # The body of every answer.
        self.is_gone = False
        self.autoplays = False
        self.changed = Broadcast()
        self._connect = connect or (lambda: trio.open_tcp_stream(parts.hostname, parts.port))
        self._idle = []
        self._polling = trio.CancelScope()

    async def request(self, path, fields=None, **headers):
        """With `fields` it is a POST. A header given as None is left out."""
        body = b"" if fields is None else urlencode(fields).encode()
        posted = {} if fields is None else {"origin": self.origin, "content-length": str(len(body))}
        sent = [(name, value) for name, value in (self.headers | posted | headers).items() if value]
        head = h11.Request(method="POST" if posted else "GET", target=path, headers=sent)
        while self._idle:
            try:
                return await self._exchange(self._idle.pop(), head, body)
            except LOST:  # The server closed it while it was idle.
                continue
        return await self._exchange(await self._connect(), head, body)

    async def open(self, fields=None):
        answer = await self.request(self.path, fields)
        if "set-cookie" in answer.headers:
            self.headers["cookie"] = answer.headers["set-cookie"].partition(";")[0]
        if answer.status == 303:
            self.path = answer.headers["location"]
            return await self.open()
        self.page = Page(answer.body)
        return answer

    async def join(self, nursery, name):
        await self.open({"name": name})
        self.unlock(nursery)
        return self

    def unlock(self, nursery):
        self._polling = trio.CancelScope()
        nursery.start_soon(self._poll, self._polling)

    def lock(self):
        self._polling.cancel()
        while self._idle:
            self._close(self._idle.pop())

    async def tap(self, value, stamp=None):
        return await self.request(
            f"{self.path}/tap", {"tap": value, "stamp": stamp or self.page.stamp}
        )

    async def until(self, condition, within=600):
        with trio.move_on_after(within):
            await self.changed.until(lambda: condition(self.page))
        assert condition(self.page), self.page.text

    async def sees(self, words, within=600):
        await self.until(lambda page: words in page.text, within)

    async def _poll(self, scope):
        seen = ""
        with scope:
            while not self.is_gone:
                try:
                    answer = await self.request(f"{self.path}/frame?seen={seen}")
                    self.is_gone = answer.status == 404
                    if answer.status == 200:
                        seen, self.page = answer.headers["frame-id"], Page(answer.body)
                    self.changed.notify()
                    if self.autoplays:
                        await self.move()
                except LOST:
                    await trio.sleep(1)

    async def move(self):
        if tap := self.page.simple_tap():
            if len(self.page.cards()) == 2 and tap.startswith("play") and "call" in self.page.taps:
                await self.tap("call")
            await self.tap(tap)

    async def _exchange(self, stream, head, body):
        http, chunks = h11.Connection(h11.CLIENT), []
        try:
            await stream.send_all(http.send(head) + body)
            while not isinstance(event := http.next_event(), h11.EndOfMessage):
                if event is h11.NEED_DATA:
                    http.receive_data(await stream.receive_some())
                elif isinstance(event, h11.Response):
                    response = event
                else:
                    chunks.append(event.data)
        except BaseException:
            self._close(stream)
            raise
        headers = {name.decode(): value.decode() for name, value in response.headers}
        if headers.get("connection") == "close":
            self._close(stream)
        else:
            self._idle.append(stream)
        unzip = gzip.decompress if "content-encoding" in headers else bytes
        self.received.append(unzip(b"".join(chunks)).decode())
        return Answer(response.status_code, headers, self.received[-1])

    def _close(self, stream):
        stream.socket.close()


async def play_a_hand(url, name):
    """Gives the words on the scores' page."""
    async with trio.open_nursery() as nursery:
        browser = Browser(url)
        browser.autoplays = True
        await browser.join(nursery, name)
        await browser.until(lambda page: "ready" in page.taps)
        await browser.tap("ready")
        await browser.until(lambda page: 'class="standings"' in page.html)
        browser.lock()
    return browser.page.text


if __name__ == "__main__":  # In the lab, a phone is a process of its own.
    print(trio.run(play_a_hand, *sys.argv[1:]))
