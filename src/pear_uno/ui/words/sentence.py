"""Building sentences: lists, and parts that each front end can draw in its own way."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from string import Formatter
from typing import Any, Literal, TypeAlias

from pear_uno.errors import Reason
from pear_uno.fsm.cards import Card, Colour
from pear_uno.text import clean_name
from pear_uno.ui.words.cards import card_name, colour_name
from pear_uno.ui.words.language import _


@dataclass(frozen=True)
class CardPart:
    card: Card

    def __str__(self) -> str:
        return card_name(self.card)


@dataclass(frozen=True)
class ColourPart:
    colour: Colour

    def __str__(self) -> str:
        return colour_name(self.colour)


@dataclass(frozen=True)
class NamePart:
    name: str

    def __str__(self) -> str:
        return self.name


Part: TypeAlias = str | CardPart | ColourPart | NamePart
# A template is filled in with the reason's fields. A function is for what a template cannot say.
Sentences: TypeAlias = dict[type[Reason], str | Callable[[Any], str]]
Weight: TypeAlias = Literal["ordinary", "notable", "penalty"]


@dataclass(frozen=True)
class Sentence:
    parts: tuple[Part, ...]
    weight: Weight = "ordinary"

    def __str__(self) -> str:
        return "".join(map(str, self.parts))


def fill(template: str, weight: Weight = "ordinary", **values: Part | int) -> Sentence:
    """Like `template.format(**values)`, but each value stays a part of its own."""
    parts: list[Part] = []
    for text, field, *_format in Formatter().parse(template):
        value = values[field] if field else ""
        parts += [text, str(value) if isinstance(value, int) else value]
    return Sentence(tuple(part for part in parts if part), weight)


def with_stop(text: str) -> str:
    """The screen leaves a sentence's full stop out, but a screen reader pauses at it."""
    return text if text.endswith((".", "!", "?")) else f"{text}."


def all_of(items: Iterable[str]) -> str:
    return _listed(list(items), _("{others} and {last}"))


def one_of(items: Iterable[str]) -> str:
    return _listed(list(items), _("{others} or {last}"))


def totals_of(totals: Iterable[tuple[str, int]]) -> str:
    return "; ".join(f"{name}, {score}" for name, score in totals)


def _listed(items: list[str], template: str) -> str:
    if len(items) < 2:
        return "".join(items)
    return template.format(others=", ".join(items[:-1]), last=items[-1])


def or_numbers(names: Iterable[str]) -> tuple[str, ...]:
    """A player who gave no name is called by their number."""
    return tuple(
        name if clean_name(name) else _("player {number}").format(number=number)
        for number, name in enumerate(names, 1)
    )
