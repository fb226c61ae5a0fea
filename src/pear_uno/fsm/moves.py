"""What a seat can do, and how it is written as a command."""

from collections.abc import Sequence
from typing import TypeAlias

from msgspec import Struct

from pear_uno.errors import Refusal
from pear_uno.fsm.cards import FACE, Card, Colour, parse_card, parse_colour
from pear_uno.fsm.reasons import NobodyCalled, NotAMove, WordsAfterCard
from pear_uno.fsm.rules import SeatNumber
from pear_uno.text import clean, find_name, same_name


class _Move(Struct, frozen=True, array_like=True, tag=str.lower, gc=False):
    pass


class Play(_Move, frozen=True):
    card: Card
    colour: Colour | None = None  # Named with a wild.
    target: SeatNumber | None = None  # Whose hand a 7 takes, under seven-zero.
    uno: bool = False


class Draw(_Move, frozen=True):
    pass


class Pass(_Move, frozen=True):
    pass


class Challenge(_Move, frozen=True):
    pass


class NameColour(_Move, frozen=True):
    """For a wild on top that has no colour yet. A wild that is played carries its own."""

    colour: Colour


class Uno(_Move, frozen=True):
    pass


class Catch(_Move, frozen=True):
    target: SeatNumber


Move: TypeAlias = Play | Draw | Pass | Challenge | NameColour | Uno | Catch

_ONE_WORD: dict[str, Move] = {
    "draw": Draw(),
    "pass": Pass(),
    "challenge": Challenge(),
    "uno": Uno(),
}
VERBS = ("play", *_ONE_WORD, "colour", "color", "catch")


def is_turn_action(move: Move) -> bool:
    return not isinstance(move, Uno | Catch)


def format_move(move: Move, names: Sequence[str]) -> str:
    match move:
        case Play(card, colour, target, uno):
            words = ("play", card, colour, target is not None and names[target], uno and "uno")
            return " ".join(word for word in words if word)
        case NameColour(colour):
            return f"colour {colour}"
        case Catch(target):
            return f"catch {names[target]}"
        case _:
            return type(move).__name__.lower()


def parse_move(text: str, names: Sequence[str]) -> Move:
    verb, *words = text.split() or [""]
    match verb.lower(), words:
        case "play", [card, *rest]:
            return _parse_play(parse_card(card), rest, names)
        case "colour" | "color", [colour]:
            return NameColour(parse_colour(colour))
        case "catch", [_, *_]:
            return Catch(find_seat(" ".join(words), names))
        case known, [] if known in _ONE_WORD:
            return _ONE_WORD[known]
    raise Refusal(NotAMove(clean(text, 40)))


def find_seat(name: str, names: Sequence[str]) -> SeatNumber:
    if (seat := find_name(name, names)) is None:
        raise Refusal(NobodyCalled(clean(name, 40)))
    return seat


def _parse_play(card: Card, words: list[str], names: Sequence[str]) -> Play:
    # A player may be called "uno": then `play R7 uno` names them, as the legal list writes it.
    is_seven = FACE[card].rank == 7
    names_target = is_seven and any(same_name(" ".join(words), name) for name in names)
    uno = bool(words) and words[-1].lower() == "uno" and not names_target
    rest = " ".join(words[:-1] if uno else words)
    if not rest:
        return Play(card, uno=uno)
    if FACE[card].wild:
        return Play(card, parse_colour(rest), uno=uno)
    if is_seven:
        return Play(card, target=find_seat(rest, names), uno=uno)
    raise Refusal(WordsAfterCard(card, clean(rest, 40)))
