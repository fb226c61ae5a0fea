"""The log of moves, chat and notices, as lines with cards in them."""

from pear_uno.table.updates import Notice, Nudged, Reacted, Said
from pear_uno.ui.model.news import News
from pear_uno.ui.screen.paint.cards import chip
from pear_uno.ui.screen.paint.grid import Look
from pear_uno.ui.screen.paint.spans import Span, TextLine, wrap
from pear_uno.ui.screen.paint.tones import GOLD, MUTED, SUITS, TALK, WARNING, Tone
from pear_uno.ui.words.events import describe
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.sentence import CardPart, ColourPart, NamePart, Part
from pear_uno.ui.words.talk import nudged, spoken

_INKS = {"ordinary": MUTED, "notable": GOLD, "penalty": WARNING}


def tell(news: News, look: Look) -> TextLine:
    match news:
        case Said() | Reacted():
            return [Span(f"{news.name}: {spoken(news)}", TALK)]
        case Nudged():
            return [Span(nudged(news), TALK)]
        case Notice(reason, warning):
            return [Span(explain(reason), WARNING if warning else MUTED)]
        case _:
            sentence = describe(news)
            return [_span(part, _INKS[sentence.weight], look) for part in sentence.parts]


def last_lines(feed: list[News], look: Look, width: int, room: int) -> list[TextLine]:
    """The end of the feed, wrapped. It begins with a whole entry, unless even one is too long."""
    lines: list[TextLine] = []
    for news in reversed(feed):
        entry = wrap(tell(news, look), width, indent=1)
        if len(lines) + len(entry) > room:
            return lines or list(entry[:room])
        lines[:0] = entry
    return lines


def _span(part: Part, ink: Tone, look: Look) -> Span:
    match part:
        case CardPart(card):
            return chip(card, look)
        case ColourPart(colour):
            return Span(str(part), SUITS[colour].word)
        case NamePart(name):
            return Span(name)
        case _:
            return Span(part, ink)
