"""From what a person types to the JSON mode's commands: "play red skip" is `play R10`."""

from contextlib import suppress
from typing import NamedTuple

from pear_uno.errors import Refusal
from pear_uno.fsm.cards import COLOUR, Card, parse_card
from pear_uno.text import clean
from pear_uno.ui.reasons import NotUnderstood
from pear_uno.ui.words.plain import vocabulary
from pear_uno.ui.words.plain.vocabulary import Topic, fold, spellings

LONGEST_PHRASE = 3  # In words.


class Phrase(NamedTuple):
    verb: str  # One of `vocabulary.commands`.
    words: list[str]

    def __str__(self) -> str:
        return " ".join([self.verb, *self.words])


def read_phrase(line: str) -> Phrase:
    words = line.split()
    if not words or words == ["?"]:
        return Phrase("help" if words else "go", [])
    verb, rest = take(words, vocabulary.commands)
    # `play` may be left out. But "draw 4" takes a penalty, and must not play a +4.
    if verb != "draw" and (card := _card(words)):
        return Phrase("play", card)
    match verb:
        case None if colour := colour_in(words):
            return Phrase("colour", [colour])
        case None if (reaction := take(words, vocabulary.reactions))[0] and not reaction[1]:
            return Phrase("react", _translated(words, vocabulary.reactions))
        case "react":
            return Phrase(verb, _translated(rest, vocabulary.reactions))
        case None:
            raise Refusal(NotUnderstood(clean(line, 40)))
        case "play":
            return Phrase(verb, _card(rest) or rest)
        case "colour":
            return Phrase(verb, _translated(rest, vocabulary.colours))
        case "pair" if len(rest) == 3:
            return Phrase(verb, [rest[0], *_translated(rest[1:], vocabulary.joining_words)])
        case "bot" | "timer" | "rules" | "plain" | "remind" | "list":
            return Phrase(verb, _translated(rest, vocabulary.values))
    return Phrase(verb, rest)


def take(words: list[str], topic: Topic) -> tuple[str | None, list[str]]:
    """What the longest known phrase at the start of `words` means, and the words after it."""
    known = spellings(topic)
    for length in range(min(len(words), LONGEST_PHRASE), 0, -1):
        if meaning := known.get(" ".join(map(fold, words[:length]))):
            return meaning, words[length:]
    return None, words


def colour_in(words: list[str]) -> str | None:
    """The colour's letter, if the words are a colour and nothing else."""
    colour, rest = take(words, vocabulary.colours)
    return None if rest else colour


def _translated(words: list[str], topic: Topic) -> list[str]:
    meaning, rest = take(words, topic)
    return [meaning, *rest] if meaning else rest


def _card(words: list[str]) -> list[str] | None:
    """The card's code, then any colour, name or call. None if the words begin with no card."""
    if not (found := _leading_card(words)):
        return None
    card, rest = found
    if rest and fold(rest[-1]) == "uno":
        rest = [*rest[:-1], "uno"]
    return [card, *(rest if COLOUR[card] else _translated(rest, vocabulary.colours))]


def _leading_card(words: list[str]) -> tuple[Card, list[str]] | None:
    """Colour and rank may come in either order."""
    colour, rest = take(words, vocabulary.colours)
    wild, after_wild = take(rest, vocabulary.wilds)
    if wild:
        return wild, [colour, *after_wild] if colour else after_wild
    rank, rest = take(rest, vocabulary.ranks)
    if rank and not colour:
        colour, rest = take(rest, vocabulary.colours)
    if rank and colour:
        return colour + rank, rest
    with suppress(Refusal):
        return parse_card(fold(words[0]) if words else ""), words[1:]
    return None
