"""From what a person types to the JSON mode's commands: "play red skip" is `play R10`."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple, TypeVar

from pear_uno.errors import Refusal
from pear_uno.fsm.cards import FACE, Card, parse_card
from pear_uno.fsm.rules import Rules
from pear_uno.text import clean
from pear_uno.ui.plain import vocabulary
from pear_uno.ui.plain.vocabulary import bare
from pear_uno.ui.reasons import NoCardNamed, NotUnderstood

LONGEST_PHRASE = 4  # In words.

Meaning = TypeVar("Meaning")


class Phrase(NamedTuple):
    verb: str  # One of `vocabulary.COMMANDS`, or "colour alone".
    words: list[str]

    def __str__(self) -> str:
        return " ".join([self.verb, *self.words])


def read_phrase(line: str, rules: Rules | None = None) -> Phrase:
    """What some words mean depends on the `rules`: "+4" is not a wild in every game."""
    words = line.split()
    if not words or words == ["?"]:
        return Phrase("help" if words else "go", [])
    verb, rest = take(words, vocabulary.ways(vocabulary.COMMANDS))
    # `play` may be left out. But "draw 4" takes a penalty, and must not play a +4.
    if not (verb == "draw" and len(rest) < 2) and (card := _card(words, rules)):
        return Phrase("play", card)
    match verb:
        case None if colour := whole(words, vocabulary.colours()):
            return Phrase("colour alone", [colour])
        case None if reaction := whole(words, vocabulary.ways(vocabulary.REACTIONS)):
            return Phrase("react", [reaction])
        case None if whole(words, vocabulary.faces(rules)):
            raise Refusal(NoCardNamed())
        case None:
            raise Refusal(NotUnderstood(clean(line, 40)))
        case "play":
            return Phrase(verb, _card(rest, rules) or rest)
        case "colour":
            return Phrase(verb, _translated(rest, vocabulary.colours()))
        case "react":
            return Phrase(verb, _translated(rest, vocabulary.ways(vocabulary.REACTIONS)))
        case "pair" if len(rest) == 3:
            joined = _translated(rest[1:], vocabulary.ways(vocabulary.JOINING_WORDS))
            return Phrase(verb, [rest[0], *joined])
        case "hand" if rest and rest[0].isdecimal():  # "cards" asks, and "cards 3" sets.
            return Phrase("cards", rest)
        case "phones":
            known = vocabulary.ways(vocabulary.SWITCHES | vocabulary.PHONES)
            return Phrase(verb, _translated(rest, known))
        case _ if verb in vocabulary.WITH_OPTIONS:
            return Phrase(verb, option_words(rest))
    return Phrase(verb, rest)


def option_words(words: list[str]) -> list[str]:
    """Games, house rules, levels and switches, each as the JSON mode writes it."""
    known, translated = vocabulary.options(), []
    while words:
        meaning, rest = take(words, known)
        translated.append(meaning or bare(words[0]))
        words = rest if meaning else words[1:]
    return [word for word in translated if word != "and"]


def password_start(line: str) -> int:
    """Where the password begins in `password TEXT`. In any other line, that is its end."""
    verb, space, _ = line.lstrip().partition(" ")
    if space and whole([verb], vocabulary.ways(vocabulary.COMMANDS)) == "password":
        return line.index(verb) + len(verb) + 1
    return len(line)


def take(words: list[str], known: Mapping[str, Meaning]) -> tuple[Meaning | None, list[str]]:
    """What the longest known phrase at the start of `words` means, and the words after it."""
    for length in range(min(len(words), LONGEST_PHRASE), 0, -1):
        if meaning := known.get(" ".join(map(bare, words[:length]))):
            return meaning, words[length:]
    return None, words


def whole(words: list[str], known: Mapping[str, Meaning]) -> Meaning | None:
    meaning, rest = take(words, known)
    return None if rest else meaning


def _translated(words: list[str], known: Mapping[str, str]) -> list[str]:
    meaning, rest = take(words, known)
    return [meaning, *rest] if meaning else rest


def _card(words: list[str], rules: Rules | None) -> list[str] | None:
    """The card's code, then any colour, name or call. None if the words begin with no card."""
    if not (found := _leading_card(words, rules)):
        return None
    card, rest = found
    if rest and bare(rest[-1]) == "uno":
        rest = [*rest[:-1], "uno"]
    is_wild = card in FACE and FACE[card].wild
    return [card, *(_translated(rest, vocabulary.colours()) if is_wild else rest)]


def _leading_card(words: list[str], rules: Rules | None) -> tuple[Card, list[str]] | None:
    """Colour and face may come in either order."""
    colour, rest = take(words, vocabulary.colours())
    face, rest = take(rest, vocabulary.faces(rules))
    if face and face.wild:
        return face.card(None), [colour, *rest] if colour else rest
    if face and not colour:
        colour, rest = take(rest, vocabulary.colours())
    if face and colour:
        return face.card(colour), rest
    with suppress(Refusal):
        return parse_card(bare(words[0]) if words else ""), words[1:]
    return None
