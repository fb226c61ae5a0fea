"""The invitation: the command that joins a room, as we write it and as a chat app hands it back.

Chat apps and phones capitalise it, wrap it in backticks, curl its quotes, turn `--` into a dash
and put in spaces and marks that cannot be seen. None of that is part of a room's name.
"""

import re
import shlex
from contextlib import suppress
from dataclasses import dataclass, field

from pear_uno.errors import Refusal
from pear_uno.swarm.network import Network, parse_network
from pear_uno.swarm.room_names import is_made_up, read_room_name
from pear_uno.table.plans import RoomPlan
from pear_uno.table.saves.format import NetworkChoice

# Stands for the password, which is never shown or copied. It is the same in every language, so
# that the friend's program knows to ask for the real one.
PLACEHOLDER = "PASSWORD"

_INVISIBLE = dict.fromkeys([0xAD, 0x200B, 0x200E, 0x200F, 0x202A, 0x202C, 0x2060, 0xFEFF])
_HYPHENS = dict.fromkeys([0x2010, 0x2011], "-")
_STRAIGHT = str.maketrans("‘’‚“”„«»", 3 * "'" + 5 * '"')
_CLOSERS = dict(zip("`*\"'‘“„«(", "`*\"'’”“»)", strict=True))
_COMMAND = re.compile(r"pear[-–]uno(?:\.exe)? +join(?: +|$)", re.IGNORECASE)
_OPTION = re.compile(r"(?:--|[–—]-?)(network|peer|dht|password)(?:=(.*))?", re.IGNORECASE)


@dataclass(frozen=True)
class Invitation:
    room: str
    network: Network
    password: str = field(default="", repr=False)  # May be `PLACEHOLDER`.


def join_line(room: RoomPlan) -> str:
    return _command_line("join", room)


def host_line(room: RoomPlan) -> str:
    return _command_line("host", room)


def _command_line(verb: str, room: RoomPlan) -> str:
    network = NetworkChoice.of(room.network)
    options = ["--network", "lan"] if network.scope == "lan" else []
    if network.peers:
        options += ["--peer", network.peers]
    if network.dht:
        options += ["--dht", network.dht]
    if room.password:
        options += ["--password", PLACEHOLDER]
    given = [*options, "--", room.room] if room.room.startswith("-") else [room.room, *options]
    return " ".join(["pear-uno", verb, *map(_quoted, given)])


def _quoted(word: str) -> str:
    """For a friend's shell, which may be cmd.exe: that one takes single quotes for letters."""
    if re.fullmatch(r"[\w+:./-]+", word):
        return word
    if re.search(r'["‘’‚“”„«»$`\\!%]', word):  # Double quotes would not protect these.
        return shlex.quote(word)
    return f'"{word}"'


def read_invitation(pasted: str, network: Network) -> Invitation:
    """A whole invitation, what follows its `join`, or just a room's name.

    `network` is the player's own. Raises `Refusal` for a bad name, or `Failure` for a bad address.
    """
    text = _without_typography(pasted)
    if command := _COMMAND.search(text):
        text = _unwrapped(text[: command.start()], text[command.end() :])
    elif not any(map(_OPTION.fullmatch, text.split()[1:])):
        return Invitation(read_room(pasted), network)
    words, options = _sorted_out(_shell_words(text))
    # A name may have spaces in it. But what follows a made-up one is only the friend's message.
    room = words[0] if words and is_made_up(words[0]) else " ".join(words)
    return Invitation(read_room(room), _joined(network, options), options.get("password", ""))


def read_room(typed: str) -> str:
    """Hosts' names pass through here too, so no room has a name that an invitation would lose."""
    name = _without_typography(typed).strip()
    if len(name) > 2 and name[0] in "`‘“„«" and name[-1] == _CLOSERS[name[0]]:
        return read_room(name.strip("`") if name[0] == "`" else " ".join(_shell_words(name)))
    return read_room_name(name)


def plainer_name(room: str) -> str | None:
    """The name without a sentence's capital and full stop. Only offer it: they may be meant."""
    with suppress(Refusal):
        if (plainer := read_room(room.lower().strip(".,!?¡¿'\""))) != room:
            return plainer
    return None


def _without_typography(text: str) -> str:
    """Every kind of space becomes a plain one, but a tab or a line break is still refused."""
    return re.sub(r"[^\S\x00-\x1f]", " ", text.translate(_INVISIBLE | _HYPHENS))


def _unwrapped(before: str, after: str) -> str:
    """What follows the command, up to the end of any quotes or backticks that are around it."""
    closer = "`" if "`" in before else _CLOSERS.get(before[-1:])
    if closer and closer in after:
        after = after[: after.rindex(closer)]
    return after.rstrip().rstrip(closer) if closer in ("`", "*") else after


def _shell_words(text: str) -> list[str]:
    """Curly quotes count as quotes unless straight ones have survived beside them."""
    with suppress(ValueError):
        return shlex.split(text if "'" in text else text.translate(_STRAIGHT))
    # An apostrophe is left over, so only quotes at the ends of words are taken for quotes.
    words = re.findall(r"[‘“„«](.+?)[’”“»](?=\s|$)|(\S+)", text)
    return [quoted or bare.strip("‘“„«") for quoted, bare in words]


def _sorted_out(words: list[str]) -> tuple[list[str], dict[str, str]]:
    """The room's words, and the options."""
    room: list[str] = []
    options: dict[str, str] = {}
    rest = iter(words)
    for word in rest:
        if option := _OPTION.fullmatch(word):
            name, value = option[1].lower(), option[2] or next(rest, "")
            bare = value.rstrip(".,!?")  # It may end a sentence, but a real password stays whole.
            options[name] = value if name == "password" and bare != PLACEHOLDER else bare
        elif room in (["--"], ["–"], ["—"]) and word.startswith("-"):
            room = [word]  # A name that looks like an option comes after `--`.
        elif not (room and options):  # Words after the options are the friend's message.
            room.append(word)
    return room, options


def _joined(own: Network, options: dict[str, str]) -> Network:
    """An invitation can name peers and keep us to the LAN. It never widens the player's scope."""
    named = parse_network("lan", options.get("dht"), options.get("peer"))
    if own.scope == "internet" and options.get("network", "").lower().startswith("lan"):
        chosen = NetworkChoice.of(own)
        own = parse_network("lan", chosen.dht, chosen.peers)
    return Network(own.scope, named.dht or own.dht, named.relays or own.relays)
