"""A whole sentence whose cards, colours and names the screen can draw in its own way."""

from collections.abc import Callable
from dataclasses import dataclass
from string import Formatter
from typing import Any, Literal, TypeAlias

from pear_uno.errors import Reason
from pear_uno.fsm.cards import Card, Colour
from pear_uno.ui.words.cards import card_name, colour_name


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
    for text, field, *_ in Formatter().parse(template):
        value = values[field] if field else ""
        parts += [text, str(value) if isinstance(value, int) else value]
    return Sentence(tuple(part for part in parts if part), weight)


def with_stop(text: str) -> str:
    """The screen leaves a sentence's full stop out, but a screen reader pauses at it."""
    return text if text.endswith((".", "!", "?")) else f"{text}."
