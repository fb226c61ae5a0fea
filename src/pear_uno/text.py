"""Players' text, made safe where it enters: it can never steer a terminal."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import PurePath

from pear_uno.errors import Reason, Refusal

NAME_LIMIT = 20
CHAT_LIMIT = 200
ROOM_LIMIT = 64

_STEM = NAME_LIMIT - 4  # What a long name keeps when it is given a number.
_JOINERS = "\u200c\u200d"  # Invisible, but Persian, Indic scripts and emoji need them.
_STROKES = str.maketrans("øłđħı", "oldhi")  # Unicode does not take these apart.
_UNPRINTABLE = {"Cc", "Cf", "Cs"}  # Escapes, direction overrides, undecodable bytes.


class RoomNeedsName(Reason): ...


class RoomNameTooLong(Reason):
    most: int


class RoomNameUnprintable(Reason): ...


class ChatTooLong(Reason):
    most: int


class NothingToSay(Reason): ...


def clean(text: str, limit: int = CHAT_LIMIT) -> str:
    """One line of at most `limit` printable characters, with single spaces."""
    spaced = " ".join(text[: limit * 8].split())
    kept = "".join(
        char
        for char in spaced
        if char in _JOINERS or unicodedata.category(char) not in _UNPRINTABLE
    )
    return " ".join(unicodedata.normalize("NFC", kept)[:limit].split())


def clean_name(text: str) -> str:
    """A long name is shortened. One with nothing to see comes back empty."""
    name = clean(text, NAME_LIMIT)
    return name if any(unicodedata.category(char)[0] in "LNPS" for char in name) else ""


def same_name(one: str, other: str) -> bool:
    return clean(one).casefold() == clean(other).casefold()


def fold(text: str) -> str:
    """Without letter case or accents."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_STROKES)
    return "".join(char for char in letters if not unicodedata.combining(char))


def _bare_words(name: str) -> list[str]:
    """Folded, and without punctuation or emoji."""
    letters = fold(name).replace("\N{VARIATION SELECTOR-16}", "")
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters).split()


def find_name(typed: str, names: Sequence[str]) -> int | None:
    """The place of the one name that `typed` can mean: "jose" finds José, and "tia" Tía Rosa."""
    exact = [place for place, name in enumerate(names) if same_name(typed, name)]
    if exact:
        return exact[0]
    if letters := "".join(_bare_words(clean(typed))):
        words = [_bare_words(name) for name in names]
        whole = [place for place, own in enumerate(words) if "".join(own) == letters]
        # "ann 2" is another person than "ann", who may just have left.
        first = [p for p, own in enumerate(words) if own[:1] == [letters] and not own[-1].isdigit()]
        if found := whole or first:
            return found[0] if len(found) == 1 else None
    # A name that was shortened still answers to its full form, unless that could be another's.
    short = clean_name(typed).casefold()
    alike = [place for place, name in enumerate(names) if name.casefold()[:_STEM] == short[:_STEM]]
    return alike[0] if len(alike) == 1 and same_name(short, names[alike[0]]) else None


def unique_name(wanted: str, taken: Iterable[str], blank: str = "player") -> str:
    """A second "ann" becomes "ann 2"."""
    name = base = clean_name(wanted) or blank
    used = {other.casefold() for other in taken}
    numbers = count(2)
    while name.casefold() in used:
        suffix = f" {next(numbers)}"
        name = base[: NAME_LIMIT - len(suffix)].rstrip() + suffix
    return name


def room_name(text: str) -> str:
    """Changing a room's name would lead to another room, so a bad one is refused, not mended."""
    name = unicodedata.normalize("NFC", text.strip())
    if not name:
        raise Refusal(RoomNeedsName())
    if len(name) > ROOM_LIMIT:
        raise Refusal(RoomNameTooLong(ROOM_LIMIT))
    if any(clean(word) != word for word in name.split(" ")):
        raise Refusal(RoomNameUnprintable())
    return name


def shown_path(path: PurePath) -> str:
    return clean(str(path), 1000)


def chat_line(text: str) -> str:
    if len(text.strip()) > CHAT_LIMIT:
        raise Refusal(ChatTooLong(CHAT_LIMIT))
    if not (line := clean(text)):
        raise Refusal(NothingToSay())
    return line
