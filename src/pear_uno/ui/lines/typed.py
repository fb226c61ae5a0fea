"""The commands that can be typed. The plain mode translates its own phrases into these."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from pear_uno.bots.levels import LEVELS
from pear_uno.errors import Refusal
from pear_uno.fsm.moves import VERBS, Move, Play, parse_move
from pear_uno.fsm.rules import RulesName, parse_house, parse_rules_name
from pear_uno.room.reasons import NoSeatYet
from pear_uno.table import commands
from pear_uno.table.commands import Command
from pear_uno.table.log.state import MAX_TARGET, TIMER_RANGE
from pear_uno.table.updates import Scene
from pear_uno.text import clean, find_name, same_name
from pear_uno.ui import reasons
from pear_uno.ui.model.offers import ReopenTable, WhichHost
from pear_uno.ui.model.seat import PACES, Seat
from pear_uno.ui.phone.phones import Phones

_JOINING_WORD = re.compile("^(and|with) ", re.IGNORECASE)
_WHOLE_LINES: dict[str, Command] = {
    "deal": commands.Deal(),
    "end": commands.EndEvening(),
    "lobby": commands.Regroup(),
    "back": commands.Back(),
    "new": commands.Reopen(carry_on=False),
    "replace host": commands.ReplaceHost(),
    "ready": commands.Ready(),
    "not ready": commands.Ready(on=False),
    "nudge": commands.Nudge(),
    **{f"react {reaction}": commands.React(reaction) for reaction in commands.REACTIONS},
    "list on": commands.ListRoom(on=True),
    "list off": commands.ListRoom(on=False),
    "bot": commands.AddBot(),
    **{f"bot {level}": commands.AddBot(level) for level in LEVELS},
    "skip ahead": commands.SkipAhead(),
    "pause on": commands.Pause(on=True),
    "pause off": commands.Pause(on=False),
}


def split_speaker(line: str, seats: Sequence[Seat]) -> tuple[Seat | None, str]:
    """A line may begin with `NAME: `. Names may hold colons, so the longest that matches wins."""
    names = [seat.name or "" for seat in seats]
    for colon in [place for place, char in enumerate(line[:200]) if char == ":"][::-1]:
        for seat, name in zip(seats, names, strict=True):
            if name and same_name(line[:colon], name):
                return seat, line[colon + 1 :]
    speaker, colon_found, text = line.partition(":")
    if colon_found and (place := find_name(speaker, names)) is not None and names[place]:
        return seats[place], text
    return None, line


def read_move(text: str, seat: Seat) -> Move | None:
    """None if the line is about something else."""
    if next(iter(text.lower().split()), "") not in VERBS:
        return None
    scene = scene_of(seat)
    move = parse_move(text, scene.state.names)
    # A player may be called "uno", but a card that swaps no hands names nobody.
    if isinstance(move, Play) and move.target is not None:
        swaps = scene.state.options.rules.swaps_hands(move.card)
        if not swaps and same_name(scene.state.names[move.target], "uno"):
            return replace(move, target=None, uno=True)
    return move


def carry_out(text: str, seat: Seat, phones: Phones) -> None:
    """Any command but a move and `quit`."""
    verb, _, rest = " ".join(text.split()).partition(" ")
    if command := _WHOLE_LINES.get(f"{verb} {rest}".strip().lower()):
        seat.send(command)
        return
    match verb.lower(), rest.lower():
        case "wait", "":
            pass  # It is what happens anyway.
        case "carry", "on":
            is_reopening = isinstance(seat.question, ReopenTable)
            seat.send(commands.Reopen(carry_on=True) if is_reopening else commands.CarryOn())
        case "hint", _:
            seat.do("hint")
        case "mute", "" | "on" | "off" as state:
            seat.preferences.muted = state != "off"
        case "say", _:
            seat.send(commands.Say(rest, seat.number))
        case "remove", _:
            seat.send(commands.Remove(rest))
        case "admit", _:
            seat.send(commands.Admit(rest))
        case "seat", _:
            seat.send(commands.MakeRoom(rest))
        case "cover", _:
            seat.send(commands.Cover(rest))
        case "pair", _:
            seat.send(_pair(rest, scene_of(seat).state.names))
        case "choose", _:
            seat.send(_host_chosen(rest, seat))
        case "rules" | "house" | "cards" | "match" | "timer" | "bots" | "level", _:
            _change_options(read_options(text), seat)
        case "pace", pace if pace in PACES:
            seat.set_pace(pace)
        case "pace", _:
            raise Refusal(reasons.BadPace())
        case "phones", _:
            _command_phones(rest, phones)
        case "react", _:
            raise Refusal(reasons.NotAReaction())
        case "list", _:
            raise Refusal(reasons.ListOnOrOff())
        case "mute" | "pause", _:
            raise Refusal(reasons.OnOrOff())
        case _:
            raise Refusal(reasons.NotACommand(clean(text, 40)))


def read_options(text: str) -> dict[str, Any]:
    """How to play, by the names of `Launch`'s fields: "classic jump-in match 500 bots 2 hard"."""
    words = text.lower().replace(",", " ").split()
    chosen: dict[str, Any] = {}
    while words:
        match words:
            case _ if game := _leading_game(words):
                chosen["rules"], words = game
            case ["rules", *words]:
                if not _leading_game(words):
                    raise Refusal(reasons.BadRulesName())
            case ["house", "none" | "off", *words] | ["none", *words]:
                chosen["house"] = ()
            case ["house" | "level", _, *_]:
                words = words[1:]
            case [level, *rest] if level in LEVELS:
                chosen["level"], words = level, rest
            case ["match" | "timer" | "cards" | "bots" as option, *rest]:
                field, number = _read_number(option, "".join(rest[:1]))
                chosen[field], words = number, rest[1:]
            case [count, "bot" | "bots" | "cards" as option, *rest] if count.isdecimal():
                words = ["cards" if option == "cards" else "bots", count, *rest]
            case [rule, *words]:
                chosen["house"] = chosen.get("house", ()) + parse_house(rule)
    return chosen


def _leading_game(words: list[str]) -> tuple[RulesName, list[str]] | None:
    for length in 1, 2:
        with suppress(Refusal):
            return parse_rules_name(" ".join(words[:length])), words[length:]
    return None


def _read_number(option: str, typed: str) -> tuple[str, int | None]:
    field, least, most = {
        "match": ("target", 1, MAX_TARGET),
        "timer": ("turn_timer", *TIMER_RANGE),
        "cards": ("cards", 1, 54),
        "bots": ("bots", 0, 9),
    }[option]
    if typed == "off" and option in ("match", "timer"):
        return field, None
    if typed.isdecimal() and least <= int(typed) <= most:
        return field, int(typed)
    if option == "timer":
        raise Refusal(reasons.BadTimer(least, most))
    raise Refusal(reasons.BadNumber(least, most))


def _change_options(chosen: dict[str, Any], seat: Seat) -> None:
    if chosen.keys() & {"bots", "level"}:
        raise Refusal(reasons.BotsOneAtATime())
    if "turn_timer" in chosen:
        seat.send(commands.SetTimer(chosen.pop("turn_timer")))
    if chosen:
        seat.change_rules(chosen.pop("rules", None), **chosen)


def _command_phones(text: str, phones: Phones) -> None:
    verb, _, name = text.partition(" ")
    match verb.lower():
        case "on" | "off" | "" as state:
            phones.switch(on=state != "off")
        case "next":
            phones.next_address()
        case "allow" | "deny" as answer:
            phones.answer(name, allowed=answer == "allow")
        case "back":
            phones.take_hand_back()
        case _:
            raise Refusal(reasons.NotAPhonesCommand())


def scene_of(seat: Seat) -> Scene:
    if seat.scene is None:
        raise Refusal(NoSeatYet())
    return seat.scene


def _pair(text: str, names: tuple[str, ...]) -> Command:
    """Names may hold spaces, so the words are split wherever that gives two players."""
    words = text.split()
    for split in range(1, len(words)):
        one, other = " ".join(words[:split]), " ".join(words[split:])
        for pair in ((one, other), (one, _JOINING_WORD.sub("", other))):
            if all(find_name(name, names) is not None for name in pair):
                return commands.Pair(*pair)
    if len(words) == 2:
        return commands.Pair(*words)  # The table says which of them it does not know.
    raise Refusal(reasons.PairTakesTwoNames())


def _host_chosen(text: str, seat: Seat) -> Command:
    if not isinstance(question := seat.question, WhichHost):
        raise Refusal(reasons.NothingToChoose())
    if not (text.isdecimal() and 1 <= int(text) <= len(question.hosts)):
        raise Refusal(reasons.BadHostNumber(len(question.hosts)))
    return commands.Choose(question.hosts[int(text) - 1].key)
