"""What a terminal sends, as the keys and clicks that the player made."""

import re
import time
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

# A lone Esc is also how an arrow key begins, so it waits this long for the rest.
ESCAPE_WAIT = 0.25
# On a bad link the rest can come later still, and must not be read as typed letters.
_LATE_TAIL_WAIT = 3.0
_ESCAPE = 27
_TAIL = re.compile(rb"\[|O[A-DFH]")
_WHEEL = {4: "up", 5: "down"}

# The letters on the keys q to p, a to l and z to m. A space stands for a key with no letter.
_LATIN_KEYS = "qwertyuiop asdfghjkl zxcvbnm"
_OTHER_LAYOUTS = (
    "йцукенгшщз фывапролд ячсмить",  # Russian
    "йцукенгшщз фівапролд ячсмить",  # Ukrainian
    " ςερτυθιοπ ασδφγηξκλ ζχψωβνμ",  # Greek
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ ㅁㄴㅇㄹㅎㅗㅓㅏㅣ ㅋㅌㅊㅍㅠㅜㅡ",  # Korean
    "  קראטוןםפ שדגכעיחלך זסבהנמצ",  # Hebrew
    "ضصثقفغعهخح شسيبلاتنم ئءؤر ىة",  # Arabic
)
# NFKC makes one letter of the two forms in which Korean ones arrive.
_LATIN_FOR = {
    unicodedata.normalize("NFKC", letter): latin
    for layout in _OTHER_LAYOUTS
    for letter, latin in zip(layout, _LATIN_KEYS, strict=True)
    if letter != " "
}


class Click(NamedTuple):
    x: int
    y: int


class Paste(NamedTuple):
    text: str


Input: TypeAlias = str | Click | Paste  # A key is named as urwid names it.


def shortcut(key: str) -> str:
    """The key as the footer names it, whatever the letter case and the keyboard's layout."""
    return _LATIN_FOR.get(unicodedata.normalize("NFKC", key.lower()), key.lower())


class EscapeMender:
    """Puts escape sequences together that arrived in pieces, and parts Esc from the next key."""

    def __init__(self) -> None:
        self._escape_waits = False  # The last read ended in a lone Esc, which urwid has kept.
        self._head: list[int] = []  # The start of a sequence that urwid has given up on.
        self._head_at = 0.0

    def arrived(self, codes: list[int]) -> list[list[int]]:
        """Gives the bytes in runs that are each decoded by themselves."""
        if not codes:
            return [codes]
        head, self._head = self._head, []
        in_time = time.monotonic() - self._head_at < _LATE_TAIL_WAIT
        if head and in_time and (len(head) > 1 or _TAIL.match(bytes(codes))):
            codes = head + codes
        waited, self._escape_waits = self._escape_waits, codes[-1] == _ESCAPE
        if waited and codes[1:] and codes[1] not in b"[O":  # Alt and a key would come together.
            return [codes[:1], codes[1:]]
        return [codes]

    def timed_out(self, codes: list[int]) -> list[int]:
        """Gives what is to be decoded of a sequence that has no end yet."""
        self._escape_waits = False
        if codes[:2] in ([_ESCAPE, ord("[")], [_ESCAPE, ord("O")]):
            self._head, self._head_at = codes, time.monotonic()
            return []
        if codes[-1:] == [_ESCAPE]:
            self._head, self._head_at = [_ESCAPE], time.monotonic()
        return codes


class InputDecoder:
    """From urwid's events to ours. It remembers a paste that is still arriving."""

    def __init__(self) -> None:
        self._pasted: list[str] | None = None

    def decode(self, events: Sequence[Any]) -> Iterator[Input]:
        for event in events:
            match event:
                case "window resize" | "ctrl l" | "focus in" | "focus out":
                    pass
                case "begin paste":
                    self._pasted = []
                case "end paste":
                    yield Paste("".join(self._pasted or ()).strip())
                    self._pasted = None
                case str() if self._pasted is not None:
                    self._pasted.append(event if len(event) == 1 else " ")
                case str():
                    yield event
                case ("mouse press", 1, x, y):
                    yield Click(x, y)
                case ("mouse press", button, _, _) if button in _WHEEL:
                    yield _WHEEL[button]
