"""The game in words."""

from pear_uno.fsm import events, moves
from pear_uno.fsm.cards import COLOUR, COLOUR_NAMES, Colour
from pear_uno.fsm.rules import Seat
from pear_uno.swarm.status import LinkStatus
from pear_uno.table.state import Options, Player
from pear_uno.table.updates import Notice, Said
from pear_uno.text import counted
from pear_uno.ui.model.game import Happened, News
from pear_uno.ui.screen.paint.cards import chip
from pear_uno.ui.screen.paint.grid import Look
from pear_uno.ui.screen.paint.spans import Line, Span, wrap
from pear_uno.ui.screen.paint.tones import BRIGHT, GOLD, MUTED, SUITS, TALK, WARNING
from pear_uno.ui.words.cards import card_name
from pear_uno.ui.words.paths import describe_path
from pear_uno.ui.words.reasons import explain


def tell(news: News, look: Look) -> Line:
    match news:
        case Said(name, text):
            return [Span(f"{name}: ", TALK), Span(text, TALK)]
        case Notice(reason, warning):
            return [Span(explain(reason), WARNING if warning else MUTED)]
        case _:
            return _narrate(news, look)


def last_lines(feed: list[News], look: Look, width: int, room: int) -> list[Line]:
    """The end of the feed, wrapped."""
    lines: list[Line] = []
    for news in reversed(feed):
        if len(lines) >= room:
            break
        lines[:0] = wrap(tell(news, look), width, indent=1)
    return lines[max(len(lines) - room, 0) :]


def _narrate(news: Happened, look: Look) -> Line:
    def who(seat: Seat) -> Span:
        return Span("You", BRIGHT) if seat == news.you else Span(news.names[seat])

    def whom(seat: Seat) -> str:
        return "you" if seat == news.you else news.names[seat]

    match news.event:
        case events.Opened(card):
            return [Span("First card ", MUTED), chip(card, look)]
        case events.Played(seat, card, colour, jumped):
            line = [who(seat), Span(" jumped in " if jumped else " played ", MUTED)]
            named = [] if COLOUR[card] else [Span(" "), _colour(colour)]
            return [*line, chip(card, look), *named]
        case events.Named(seat, colour):
            return [who(seat), Span(" named ", MUTED), _colour(colour)]
        case events.Drew(seat, 0, _):
            return [who(seat), Span(" had nothing to draw", MUTED)]
        case events.Drew(seat, count, "turn"):
            return [who(seat), Span(f" drew {counted(count, 'card')}", MUTED)]
        case events.Drew(seat, count, _):
            return [who(seat), Span(f" took {counted(count, 'card')}", WARNING)]
        case events.Passed(seat):
            return [who(seat), Span(" kept it", MUTED)]
        case events.Skipped(seat):
            return [who(seat), Span(" missed a turn", MUTED)]
        case events.Reversed():
            return [Span("Play turned round", MUTED)]
        case events.Swapped(seat, other):
            return [who(seat), Span(f" swapped hands with {whom(other)}", GOLD)]
        case events.Rotated():
            return [Span("Every hand moved on", GOLD)]
        case events.Challenged(seat, accused, guilty):
            verdict = "a bluff!" if guilty else "it was honest"
            return [who(seat), Span(f" challenged {whom(accused)}: {verdict}", GOLD)]
        case events.Called(seat):
            return [who(seat), Span(" called UNO!", GOLD)]
        case events.Caught(seat, by):
            return [who(by), Span(f" caught {whom(seat)}!", WARNING)]
        case events.Reshuffled():
            return [Span("The pile was reshuffled", MUTED)]


def _colour(colour: Colour) -> Span:
    return Span(COLOUR_NAMES[colour], SUITS[colour].word)


def advice(move: moves.Move, names: tuple[str, ...]) -> str:
    match move:
        case moves.Play(card, colour, target):
            named = f" and name {COLOUR_NAMES[colour]}" if colour else ""
            swap = "" if target is None else f" and swap with {names[target]}"
            return f"play {card_name(card)}{named}{swap}"
        case moves.NameColour(colour):
            return f"name {COLOUR_NAMES[colour]}"
        case moves.Pass():
            return "keep the card"
        case _:
            return moves.format_move(move, names)


def rules_line(options: Options) -> str:
    rules = options.rules
    parts = [f"{rules.name} rules", counted(rules.cards, "card"), *rules.house]
    parts += [f"match to {options.target}"] if options.target else []
    parts += [f"{options.turn_timer} s a turn"] if options.turn_timer else []
    return " · ".join(parts)


def whereabouts(player: Player) -> str:
    """Nothing for someone who is here and playing."""
    if player.presence != "here":
        return player.presence
    return "idle" if player.covered else ""


def trip(link: LinkStatus) -> str:
    return link.path + ("" if link.rtt is None else f" {max(round(link.rtt * 1000), 1)} ms")


def path(link: LinkStatus) -> str:
    return f"{trip(link)}, {describe_path(link)}"


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
