"""What happened at the table. The sentences are short, since the screen's log is narrow."""

from pear_uno.fsm import events
from pear_uno.fsm.cards import COLOUR, FACE, Card, Colour
from pear_uno.ui.model.news import Happened
from pear_uno.ui.words.language import _, ngettext
from pear_uno.ui.words.sentence import CardPart, ColourPart, NamePart, Sentence, fill


def describe(news: Happened) -> Sentence:
    you, names = news.you, [NamePart(name) for name in news.names]
    match news.event:
        case events.Opened(card):
            return fill(_("The first card is {card}"), card=CardPart(card))
        case events.Played(seat, card, colour) as played:
            text, named = _played(played, seat == you), ColourPart(colour) if colour else ""
            return fill(text, name=names[seat], card=CardPart(card), colour=named)
        case events.Named(seat, colour):
            text = _("You named {colour}") if seat == you else _("{name} named {colour}")
            return fill(text, name=names[seat], colour=ColourPart(colour))
        case events.Drew(seat, 0):
            text = _("You had nothing to draw") if seat == you else _("{name} had nothing to draw")
            return fill(text, name=names[seat])
        case events.Drew(seat, count, "turn"):
            return fill(_drew(count, seat == you), name=names[seat], count=count)
        case events.Drew(seat, count, "roulette"):
            return fill(_drew(count, seat == you), "penalty", name=names[seat], count=count)
        case events.Drew() as drew:
            return _penalty(drew, news)
        case events.Passed(seat):
            text = _("You kept the card") if seat == you else _("{name} kept the card")
            return fill(text, name=names[seat])
        case events.Skipped(seat):
            text = _("You missed a turn") if seat == you else _("{name} missed a turn")
            return fill(text, name=names[seat])
        case events.SkippedEveryone(seat):
            text = _("You play again") if seat == you else _("{name} plays again")
            return fill(text, name=names[seat])
        case events.Stopped(seat):
            text = _("You ended your turn") if seat == you else _("{name} ended their turn")
            return fill(text, name=names[seat])
        case events.Reversed():
            return fill(_("Play turned round"))
        case events.Swapped(seat, other):
            texts = {
                seat: _("You swapped hands with {other}"),
                other: _("{name} swapped hands with you"),
            }
            text = _to_reader(texts, you, _("{name} swapped hands with {other}"))
            return fill(text, "notable", name=names[seat], other=names[other])
        case events.Rotated():
            return fill(_("Every hand moved on"), "notable")
        case events.Challenged(seat, other):
            texts = {seat: _("You challenged {other}"), other: _("{name} challenged you")}
            text = _to_reader(texts, you, _("{name} challenged {other}"))
            return fill(text, "notable", name=names[seat], other=names[other])
        case events.Called(seat):
            text = _("You called UNO!") if seat == you else _("{name} called UNO!")
            return fill(text, "notable", name=names[seat])
        case events.Caught(other, seat):
            texts = {seat: _("You caught {other}!"), other: _("{name} caught you!")}
            text = _to_reader(texts, you, _("{name} caught {other}!"))
            return fill(text, "penalty", name=names[seat], other=names[other])
        case events.Reshuffled():
            return fill(_("The pile was reshuffled"))
        case events.Flipped(side, card):
            if side == "dark":
                text = _("Over to the dark side, with {card} on top")
            else:
                text = _("Back to the light side, with {card} on top")
            return fill(text, "notable", card=CardPart(card))
        case events.Discarded(seat, cards):
            text = (
                _("You also discarded {cards}")
                if seat == you
                else _("{name} also discarded {cards}")
            )
            return _with_cards(text, names[seat], cards)
        case events.TurnedUp(seat, cards):
            text = _("You turned up {cards}") if seat == you else _("{name} turned up {cards}")
            return _with_cards(text, names[seat], cards)
        case events.KnockedOut(seat, count):
            if seat == you:
                text = _("You hold {count} cards, so you are out")
            else:
                text = _("{name} holds {count} cards, and is out")
            return fill(text, "penalty", name=names[seat], count=count)
        case events.Finished(seat, place):
            if seat == you:
                text = _("You finished in place {place}")
            else:
                text = _("{name} finished in place {place}")
            return fill(text, "notable", name=names[seat], place=place)


def _with_cards(text: str, name: NamePart, cards: tuple[Card, ...]) -> Sentence:
    before, _field, after = text.partition("{cards}")
    listed = [part for card in cards for part in (", ", CardPart(card))][1:]
    return Sentence((*fill(before, name=name).parts, *listed, *fill(after, name=name).parts))


def _to_reader(texts: dict[int, str], you: int | None, onlooker: str) -> str:
    """The text for the reader's seat, if the event is about that seat."""
    return onlooker if you is None else texts.get(you, onlooker)


def _played(event: events.Played, yours: bool) -> str:
    if event.jumped:
        return _("You jumped in with {card}") if yours else _("{name} jumped in with {card}")
    if not FACE[event.card].names_colour:
        return _("You played {card}") if yours else _("{name} played {card}")
    if yours:
        return _("You played {card} and named {colour}")
    return _("{name} played {card} and named {colour}")


def _drew(count: int, yours: bool) -> str:
    if yours:
        return ngettext("You drew {count} card", "You drew {count} cards", count)
    return ngettext("{name} drew {count} card", "{name} drew {count} cards", count)


def _penalty(drew: events.Drew, news: Happened) -> Sentence:
    """Says why, unless the cause lies further back than the events that we were sent."""
    name, count, yours = NamePart(news.names[drew.seat]), drew.count, drew.seat == news.you
    challenge, colour = news.last(events.Challenged), _covered_colour(news)
    cause = news.last(events.Played) or news.last(events.Opened)
    if drew.reason == "caught":
        text = (
            _("You forgot to call UNO: draw {count}")
            if yours
            else _("{name} forgot to call UNO and draws {count}")
        )
        return fill(text, "penalty", name=name, count=count)
    if drew.reason == "challenge" and challenge and colour:
        accused = NamePart(news.names[challenge.accused])
        text = _verdict(challenge, news.you)
        return fill(
            text, "penalty", name=name, accused=accused, colour=ColourPart(colour), count=count
        )
    if drew.reason == "penalty" and cause and _is_more_than(cause.card, count):
        text = (
            _("You take the stack: draw {count}")
            if yours
            else _("{name} takes the stack and draws {count}")
        )
        return fill(text, "penalty", name=name, count=count)
    if drew.reason == "penalty" and cause:
        text = _("You draw {count} for {card}") if yours else _("{name} draws {count} for {card}")
        return fill(text, "penalty", name=name, count=count, card=CardPart(cause.card))
    return fill(_drew(count, yours), "penalty", name=name, count=count)


def _is_more_than(card: Card, count: int) -> bool:
    face = FACE[card]
    return count > face.penalty and not face.until_colour


def _covered_colour(news: Happened) -> Colour | None:
    """The colour that the top card was played on, which is what a challenge is about."""
    colours = []
    for event in news.earlier:
        if isinstance(event, events.Opened | events.Flipped):
            colours.append(COLOUR[event.card])
        elif isinstance(event, events.Played | events.Named):
            colours.append(event.colour)
    return colours[-2] if len(colours) > 1 else None


def _verdict(challenge: events.Challenged, you: int | None) -> str:
    if challenge.guilty:
        texts = {challenge.accused: _("You still held {colour}: draw {count}")}
        return _to_reader(texts, you, _("{accused} still held {colour} and draws {count}"))
    texts = {
        challenge.seat: _("{accused} held no {colour}: you draw {count}"),
        challenge.accused: _("You held no {colour}: {name} draws {count}"),
    }
    return _to_reader(texts, you, _("{accused} held no {colour}: {name} draws {count}"))
