"""What several pages show: buttons, people, what they say, and the news."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, ParamSpec

import trio
from htpy import Element, Node, b, button, div, fragment, li, span
from markupsafe import Markup

from pear_uno.fsm.cards import COLOUR
from pear_uno.fsm.rules import SeatNumber
from pear_uno.table.commands import Reaction
from pear_uno.table.log.state import Player
from pear_uno.table.updates import Notice, Nudged, Reacted
from pear_uno.ui.model.news import Happened, News
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.phone.draw.cards import icon
from pear_uno.ui.words import talk
from pear_uno.ui.words.events import describe
from pear_uno.ui.words.language import _, current_language
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.sentence import CardPart, ColourPart, Part

EMOJI: dict[Reaction, str] = {
    "nice": "👏",
    "ouch": "😖",
    "haha": "😂",
    "wow": "😮",
    "sorry": "🙏",
    "gg": "🤝",
}

P = ParamSpec("P")


def drawn_once(draw: Callable[P, Node]) -> Callable[P, Markup]:
    """For a part that most frames repeat. Every move draws a frame for each phone."""

    @lru_cache(512)
    def drawn(language: str, *args: Any, **named: Any) -> Markup:
        return Markup(fragment[draw(*args, **named)])

    return lambda *args, **named: drawn(current_language(), *args, **named)


def tappable(tap: str, label: Node, kind: str = "", is_move: bool = False) -> Element:
    """The script takes a second tap on a move, straight after the first, for a slip."""
    return button(class_=["button", kind], value=tap, data_move=is_move)[label]


def two_halves(first: Node, second: Node) -> Element:
    """Side by side on a wide screen. It scrolls, so the keyboard must be able to reach it."""
    return div(".page", tabindex=0)[div(".half")[first], div(".half")[second]]


def name_of(name: str) -> Element:
    return b(".name", dir="auto")[name]


def avatar(player: Player, number: SeatNumber, *badges: Node) -> Element:
    face = icon("bot") if player.bot else player.name[:1].upper()
    return span(".who")[span(class_=f"avatar tint-{number}", aria_hidden="true")[face], badges]


def bubble(seat: Seat, name: str) -> Node:
    """The news reads it aloud, so this is only to be seen."""
    remarks = [] if seat.preferences.muted else seat.talk.remarks(trio.current_time())
    for said, until in remarks:
        if said.name == name:
            emoji = f"{EMOJI[said.reaction]} " if isinstance(said, Reacted) else ""
            box = span(".bubble", id=f"said-{until:.3f}", dir="auto", aria_hidden="true")
            return box[emoji, talk.spoken(said)]
    return None


def numbered_news(seat: Seat, most: int) -> list[tuple[int, News]]:
    """The latest. Each keeps its number from frame to frame, and so is announced only once."""
    latest = seat.feed[-most:]
    return list(enumerate(latest, seat.news_told - len(latest)))


def news_items(seat: Seat, most: int, prefix: str) -> list[Element]:
    return [
        li(id=f"{prefix}-{number}")[news_line(news, seat.name)]
        for number, news in numbered_news(seat, most)
    ]


def news_line(news: News, you: str | None) -> Node:
    match news:
        case Happened():
            return _sentence(describe(news).parts)
        case Notice(reason):
            return explain(reason)
        case Nudged():
            return talk.nudged(news, you)
        case _:
            line = _("{name} says: {text}").format(name=news.name, text=talk.spoken(news))
            return span(".talk")[line]


@drawn_once
def _sentence(parts: tuple[Part, ...]) -> Node:
    return map(_part, parts)


def _part(part: Part) -> Node:
    match part:
        case CardPart(card):
            return b(class_=["said", COLOUR[card]])[str(part)]
        case ColourPart(colour):
            return b(class_=["said", colour])[str(part)]
        case _:
            return str(part)
