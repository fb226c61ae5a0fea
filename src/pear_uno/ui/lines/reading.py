"""From a line of input to a command."""

import re

from msgspec.structs import replace

from pear_uno.bots.levels import LEVELS
from pear_uno.errors import Refusal
from pear_uno.fsm.cards import RANK
from pear_uno.fsm.moves import VERBS, Move, Play, parse_move
from pear_uno.fsm.rules import SeatNumber, make_rules, parse_house
from pear_uno.fsm.view import View
from pear_uno.room.reasons import NoSeatYet, Watching
from pear_uno.table import commands
from pear_uno.table.commands import Command
from pear_uno.table.log.state import TIMER_RANGE
from pear_uno.table.updates import HostChoice, Scene
from pear_uno.text import clean, find_name, same_name
from pear_uno.ui import reasons

_JOINING_WORD = re.compile("^(and|with) ", re.IGNORECASE)
_PHRASES: dict[str, Command | None] = {
    "deal": commands.Deal(),
    "quit": commands.Quit(),
    "lobby": commands.Regroup(),
    "back": commands.Back(),
    "carry on": commands.CarryOn(),
    "replace host": commands.ReplaceHost(),
    "ready": commands.Ready(),
    "not ready": commands.Ready(on=False),
    "nudge": commands.Nudge(),
    **{f"react {reaction}": commands.React(reaction) for reaction in commands.REACTIONS},
    "list on": commands.ListRoom(on=True),
    "list off": commands.ListRoom(on=False),
    "wait": None,  # Is what happens anyway.
    "bot": commands.AddBot(),
    **{f"bot {level}": commands.AddBot(level) for level in LEVELS},
    "timer off": commands.SetTimer(None),
}


def parse_command(line: str, scene: Scene | None, hosts: tuple[HostChoice, ...]) -> Command | None:
    """None for a line that asks for nothing."""
    if not line.strip():
        return None
    if line.strip().lower() == "quit":
        return commands.Quit()
    seat, text = split_speaker(line, scene)
    if scene and seat is None and scene.mine:
        raise Refusal(reasons.SpeakerNeeded(tuple(scene.state.names[own] for own in scene.mine)))
    return command_for(seat, text, scene, hosts)


def command_for(
    seat: SeatNumber | None, text: str, scene: Scene | None, hosts: tuple[HostChoice, ...]
) -> Command | None:
    verb, _, rest = " ".join(text.split()).partition(" ")
    if (phrase := f"{verb} {rest}".strip().lower()) in _PHRASES:
        return _PHRASES[phrase]
    match verb.lower():
        case "say":
            return commands.Say(rest, seat)
        case "remove":
            return commands.Remove(rest)
        case "admit":
            return commands.Admit(rest)
        case "seat":
            return commands.MakeRoom(rest)
        case "react":
            raise Refusal(reasons.NotAReaction())
        case "list":
            raise Refusal(reasons.ListOnOrOff())
        case "cover":
            return commands.Cover(rest)
        case "pair" if scene:
            return _pair(rest, scene.state.names)
        case "timer":
            return _timer(rest)
        case "choose":
            return _choice(rest, hosts)
        case "rules" if scene:
            return _rules(rest, scene)
        case "hint" if seat is not None:
            return commands.Hint(seat)
        case known if known in VERBS:
            return _act(seat, text, scene)
    raise Refusal(reasons.NotACommand(clean(text, 40)))


def split_speaker(line: str, scene: Scene | None) -> tuple[SeatNumber | None, str]:
    """A line may begin with `NAME: `. Names may hold colons, so the longest that matches wins."""
    if scene is None or not scene.mine:
        return None, line
    for colon in [place for place, char in enumerate(line[:200]) if char == ":"][::-1]:
        for seat in scene.mine:
            if same_name(line[:colon], scene.players[seat].name):
                return seat, line[colon + 1 :]
    if len(scene.mine) == 1:
        return scene.mine[0], line
    name, colon_found, text = line.partition(":")
    if colon_found and (found := find_name(name, scene.state.names)) in scene.mine:
        return found, text
    return None, line


def _act(seat: SeatNumber | None, text: str, scene: Scene | None) -> Command:
    if scene is None or seat is None:
        raise Refusal(Watching() if scene else NoSeatYet())
    move = parse_move(text, scene.state.names)
    if scene.views:
        move = _as_meant(move, seat, scene.views[0], scene.state.names)
    # Offline the lines are taken strictly in order, so each answers the table as it then is.
    return commands.Act(seat, move, scene.stamp if scene.in_room else None)


def _as_meant(move: Move, seat: SeatNumber, view: View, names: tuple[str, ...]) -> Move:
    """A 7 needs no name where there is no choice; and "uno" is a name only where one is needed."""
    if not (isinstance(move, Play) and RANK[move.card] == 7):
        return move
    if not view.rules.seven_zero:
        called = move.target is not None and same_name(names[move.target], "uno")
        return replace(move, target=None, uno=True) if called else move
    if view.counts[seat] == 1:
        return replace(move, target=None)
    if move.target is None and len(view.counts) == 2:
        return replace(move, target=1 - seat)
    return move


def _pair(text: str, names: tuple[str, ...]) -> Command:
    """Names may hold spaces, so the words are split wherever that gives two players."""
    words = text.split()
    for split in range(1, len(words)):
        one, other = " ".join(words[:split]), " ".join(words[split:])
        for pair in ((one, other), (one.removesuffix(","), _JOINING_WORD.sub("", other))):
            if all(find_name(name, names) is not None for name in pair):
                return commands.Pair(*pair)
    if len(words) == 2:
        return commands.Pair(*words)  # The table says which of them it does not know.
    raise Refusal(reasons.PairTakesTwoNames())


def _timer(text: str) -> Command:
    shortest, longest = TIMER_RANGE
    if not (text.isdecimal() and shortest <= int(text) <= longest):
        raise Refusal(reasons.BadTimer(shortest, longest))
    return commands.SetTimer(int(text))


def _choice(text: str, hosts: tuple[HostChoice, ...]) -> Command:
    if text.isdecimal() and 1 <= int(text) <= len(hosts):
        return commands.Choose(hosts[int(text) - 1].key)
    raise Refusal(reasons.BadHostNumber(len(hosts)) if hosts else reasons.NothingToChoose())


def _rules(text: str, scene: Scene) -> Command:
    name, _, house = text.lower().partition(" ")
    if name not in ("pear", "classic"):
        raise Refusal(reasons.BadRulesName())
    old = scene.state.options.rules
    cards = old.cards if name == old.name else None
    rules = make_rules("pear" if name == "pear" else "classic", parse_house(house), cards)
    return commands.SetRules(rules, scene.state.options.target)
