"""A hand in play: the rivals round the felt, the piles, and our own cards and buttons."""

import math
from collections.abc import Iterator
from itertools import starmap

import trio
from htpy import Element, Node, b, button, div, main, p, section, small, span

from pear_uno.fsm.cards import Card, Cards, Side
from pear_uno.fsm.events import Called
from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.view import View
from pear_uno.table.log.state import Player
from pear_uno.table.updates import Scene
from pear_uno.ui.model.moments import FLIGHT_GAP, Hit
from pear_uno.ui.model.news import Happened
from pear_uno.ui.model.offers import WaitKind
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.phone.draw import cards
from pear_uno.ui.phone.draw.parts import (
    avatar,
    bubble,
    drawn_once,
    name_of,
    news_line,
    numbered_news,
    tappable,
)
from pear_uno.ui.words.cards import card_name, colour_name
from pear_uno.ui.words.hand import card_count, hit_word, point_counts
from pear_uno.ui.words.language import N_, _, ngettext, pgettext
from pear_uno.ui.words.lobby import whereabouts

MOMENT = 2.2  # Seconds for which a frame still holds what has just happened.
FEW_RIVALS = 3  # With more there is no room for their cards' backs, which the players' sheet has.
MOST_SHOWN = 12
DEALING_GAP = 50  # Milliseconds between one card and the next.
HEAVY_STACK, HUGE_STACK = 8, 16

_PROMPTS: dict[WaitKind, str] = {
    "reconnection": N_("Out of touch with the host…"),
    "pause": N_("Nobody moves for now"),
    "covered": N_("A bot is playing for you"),
    "sent": N_("One moment…"),
    "colour": N_("Name a colour"),
    "penalty": N_("Take the cards"),
    "drawn_card": N_("Play the card, or keep it"),
    "draw": N_("Nothing fits: draw"),
    "jump_in": N_("You can jump in!"),
    "covering_bot": N_("A bot is playing for {name}"),
    "absent_player": N_("{name} is away"),
}


def table(seat: Seat, scene: Scene, view: View) -> Element:
    has_turned = trio.current_time() < seat.moments.flipped_at + MOMENT
    return main(".playing")[
        section("#table", aria_label=_("The table"))[
            div(id=f"felt-{view.side}", class_=["felt", {"turning": has_turned}]),
            _rivals(seat, scene, view),
            div("#middle")[_direction(view), _piles(seat, view)],
            p("#last")[_latest(seat)],
        ],
        section("#mine", aria_label=_("Your cards"))[
            _prompt(seat, scene, view),
            _hand(seat, view),
            div("#actions")[_actions(seat, view)],
        ],
        div("#moments", aria_hidden="true")[_flights(seat), _splash(seat, scene)],
    ]


def _latest(seat: Seat) -> Node:
    """Of the events that one move brings, the one that matters most."""
    news, announcement = next(reversed(seat.feed), None), seat.moments.announcement
    if isinstance(news, Happened) and announcement and announcement.start == seat.scene_at:
        news = announcement.news
    return None if news is None else news_line(news, seat.name)


# The rivals


def _rivals(seat: Seat, scene: Scene, view: View) -> Iterator[Element]:
    """Clockwise from our own place at the bottom."""
    count = len(scene.players)
    first = 0 if seat.number is None else seat.number + 1
    rivals = [(first + step) % count for step in range(count)]
    rivals = [number for number in rivals if number != seat.number]
    side = min(len(rivals) // 3, 2)
    end = len(rivals) - side
    for place, row in ("left", rivals[:side]), ("top", rivals[side:end]), ("right", rivals[end:]):
        yield div(class_=["seats", place])[(_rival(seat, scene, view, number) for number in row)]


def _rival(seat: Seat, scene: Scene, view: View, number: SeatNumber) -> Element:
    player, held = scene.players[number], view.counts[number]
    states = {
        "on-turn": view.turn == number,
        "absent": player.presence != "here" or not held,
        "partner": view.partner is not None and view.partner.seat == number,
    }
    return button(id=f"seat-{number}", class_=["seat", states], value="open players")[
        _person(player, number, held, number in view.called, standing(view, number)),
        _cards_in_sight(view, number),
        _hit(seat, number),
        bubble(seat, player.name),
    ]


@drawn_once
def _person(player: Player, number: SeatNumber, held: int, has_called: bool, note: str) -> Node:
    count = span(class_=["count", {"last": held == 1}], id=f"count-{number}-{held}")[
        span(aria_hidden="true")[held], span(".unseen")[card_count(held)]
    ]
    note = note or whereabouts(player) or point_counts(player.score)[1]
    return [
        avatar(player, number, count if held else None, _called(has_called)),
        span(".plate")[name_of(player.name), small[note]],
    ]


def standing(view: View, number: SeatNumber) -> str:
    """Nothing for someone who is still in the hand."""
    if number in view.out:
        return pgettext("said of a player", "out")
    if number in view.finished:
        return _("place {place}").format(place=view.finished.index(number) + 1)
    return ""


def _cards_in_sight(view: View, number: SeatNumber) -> Node:
    if view.partner and view.partner.seat == number:
        shown, side = view.partner.hand, view.side
    elif view.backs and len(view.counts) <= FEW_RIVALS + 1:
        shown, side = view.backs[number], cards.other_side(view.side)
    else:
        return None
    return [cards.strip(shown[:MOST_SHOWN], side), small["…"] if shown[MOST_SHOWN:] else None]


def _called(has_called: bool) -> Node:
    return b(".called")[_("UNO!")] if has_called else None


def _recent_hit(seat: Seat, number: SeatNumber | None) -> Hit | None:
    hit = None if number is None else seat.moments.hits.get(number)
    return hit if hit and trio.current_time() < hit.start + MOMENT else None


def _hit_label(hit: Hit) -> str:
    return f"{hit_word(hit)} +{hit.cards}" if hit.cards else hit_word(hit)


def _hit(seat: Seat, number: SeatNumber) -> Node:
    hit = _recent_hit(seat, number)
    return (
        hit and b(".hit", id=f"hit-{number}-{hit.start:.3f}", aria_hidden="true")[_hit_label(hit)]
    )


# The middle


def _direction(view: View) -> Element:
    label = _("clockwise") if view.direction == 1 else _("anticlockwise")
    classes = [view.colour, {"backwards": view.direction == -1}]
    return span("#direction", class_=classes, role="img", aria_label=label)[
        cards.icon("arrows", "")
    ]


def _piles(seat: Seat, view: View) -> Element:
    left = ngettext("{count} to draw", "{count} to draw", view.draw_pile).format(
        count=view.draw_pile
    )
    back = view.draw_back
    draw_pile = button(
        "#draw-pile",
        class_={"only": seat.wait.kind == "draw"},
        value="draw",
        data_move=True,
        aria_label=_("{count}, with {card} on top").format(count=left, card=card_name(back))
        if back
        else left,
    )
    colour = view.colour
    return div("#piles")[
        draw_pile[
            cards.card(back, cards.other_side(view.side)) if back else cards.card_back(),
            b(aria_hidden="true")[view.draw_pile],
        ],
        div("#discards", class_=colour, role="img", aria_label=card_name(view.top))[
            _discards(seat, view), _owed(view)
        ],
        b("#colour", class_=colour or "W")[
            (cards.shape(colour), colour_name(colour)) if colour else "?"
        ],
    ]


def _discards(seat: Seat, view: View) -> Iterator[Element]:
    """Each card keeps its id and its angle while others land on it."""
    seen = list(seat.pile) if seat.pile and seat.pile[-1] == view.top else [view.top]
    player, _when = seat.moments.last_play or (None, 0)
    for depth, card in enumerate(seen, view.discard_pile - len(seen)):
        source = _place_of(seat, player) if depth == view.discard_pile - 1 else None
        lying = span(id=f"discard-{depth}-{card}", class_=f"lie-{depth % 4}", data_from=source)
        yield lying[cards.card(card, view.side)]


def _owed(view: View) -> Node:
    if not view.pending:
        return None
    weight = {"heavy": view.pending >= HEAVY_STACK, "huge": view.pending >= HUGE_STACK}
    amount = "+?" if view.draw_until else f"+{view.pending}"
    return b(id=f"owed-{view.pending}", class_=["owed", weight])[amount]


def _place_of(seat: Seat, number: SeatNumber | None) -> str:
    """The id of the element that a card flies from or to."""
    if number is None:
        return "draw-pile"
    return "hand" if number == seat.number else f"seat-{number}"


# Our own side


def _prompt(seat: Seat, scene: Scene, view: View) -> Element:
    wait, number = seat.wait, seat.number
    text: Node
    if wait.kind == "play":
        # Translators: the first tap raises it, and the second plays it. One short line.
        by_touch = span(".by-touch")[_("Tap a card twice")]
        text = by_touch, span(".by-mouse")[_("Choose a card")]
    elif wait.kind == "penalty" and seat.playable:
        text = _("Add to the stack, or take the cards")
    elif wait.kind == "penalty" and "challenge" in seat.offers:
        text = _("Take the cards, or challenge")
    elif wait.kind == "drawn_card" and view.multiple:
        text = _("Play another, or end your turn")
    else:
        text = _(_PROMPTS.get(wait.kind) or N_("{name} to play…")).format(name=wait.name)
    if seat.needs_reminder:
        text = _("Remember to call UNO")
    status = p(role="status")[b[_("YOUR TURN")] if is_on_turn(seat) else None, " ", text]
    seconds = None
    if wait.deadline is not None:
        left = max(math.ceil(wait.deadline - trio.current_time()), 0)
        seconds = b("#seconds", role="timer", aria_label=_("Seconds until a bot plays"))[left]
    if number is None:
        return div("#prompt.watching")[status, seconds]
    player = scene.players[number]
    return div("#prompt")[
        avatar(player, number, _called(seat.armed or number in view.called)),
        status,
        seconds,
        span(".score")[card_count(len(view.hand)), b[point_counts(player.score)[1]]],
        bubble(seat, player.name),
    ]


def is_on_turn(seat: Seat) -> bool:
    return seat.my_turn and seat.wait.kind not in ("covered", "pause", "reconnection")


def _hand(seat: Seat, view: View) -> Node:
    if not view.hand:
        return p("#hand.note")[_why_no_cards(seat, view)]
    return _held(
        view.hand,
        view.side,
        view.fresh,
        playable=frozenset(seat.playable),
        chosen=seat.choice.card if seat.choice else None,
        is_choosing=is_on_turn(seat) or bool(seat.playable),
    )


@drawn_once
def _held(
    hand: Cards,
    side: Side,
    fresh: Cards,
    playable: frozenset[Card],
    chosen: Card | None,
    is_choosing: bool,
) -> Node:
    def tappable_card(place: int, card: Card) -> Element:
        copy = hand[: place + 1].count(card)
        is_fresh = copy > hand.count(card) - fresh.count(card)
        return button(
            id=f"card-{card}-{copy}",
            class_={"fits": card in playable, "fresh": is_fresh, "chosen": card == chosen},
            value=f"play {card}",
            aria_label=card_name(card),
            aria_describedby="fits" if card in playable else None,
            data_move=True,
            data_from="draw-pile",
            data_delay=None if fresh else min(place * DEALING_GAP, 12 * DEALING_GAP),
        )[cards.card(card, side)]

    return div("#hand", class_={"choosing": is_choosing})[
        starmap(tappable_card, enumerate(hand)), span("#fits", hidden=True)[_("can be played")]
    ]


def _why_no_cards(seat: Seat, view: View) -> str:
    if seat.number is None:
        return _("You are watching, and get a free seat at the next deal")
    if seat.number in view.out:
        text = _("You are out: you held {count} cards. You are back in at the next deal")
        return text.format(count=view.rules.edition.out_at)
    return _("You have played your last card, and the others play on")


def _actions(seat: Seat, view: View) -> Iterator[Element]:
    """UNO and Catch look the same all through a hand, since any change would be a reminder."""
    offers, calls = seat.offers, "call" in seat.offers
    if calls:
        yield tappable("call", _("UNO!"), "call")
    if "take_seat_back" in offers:
        yield tappable("take_seat_back", _("Take my seat back"), "main")
    elif "name_colour" in offers:
        yield tappable("name_colour", _("Name a colour"), "main", is_move=True)
    elif "keep" in offers:
        yield tappable("keep", _("End turn") if view.multiple else _("Keep it"), is_move=True)
    elif "draw" in offers and view.pending:
        yield tappable("draw", _take(view), "alarm", is_move=True)
    elif "draw" in offers:
        yield tappable("draw", _("Draw"), "" if seat.playable else "main", is_move=True)
    elif "nudge" in offers:
        yield tappable("nudge", _("Nudge"))
    elif view.hand:
        yield button(".button", disabled=True)[_("Draw")]
    if "challenge" in offers:
        yield tappable("challenge", _("Challenge"), is_move=True)
    if calls:
        yield tappable("catch", _("Catch"), "call")


def _take(view: View) -> str:
    if view.draw_until:
        return _("Draw until {colour}").format(colour=colour_name(view.draw_until))
    return _("Take {count}").format(count=view.pending)


# Moments


def _flights(seat: Seat) -> Iterator[Element]:
    """Our own new cards fly by themselves, face up."""
    flights = seat.moments.flights
    if not flights or trio.current_time() > flights[0].start + MOMENT:
        return
    for source, target, start in flights:
        if source is not None or target != seat.number:
            yield span(
                ".flying",
                id=f"flight-{target}-{start:.3f}",
                data_from=_place_of(seat, source),
                data_to=_place_of(seat, target),
                data_delay=round(1000 * (start - flights[0].start + FLIGHT_GAP)),
            )[cards.card_back()]


def _splash(seat: Seat, scene: Scene) -> Node:
    if hit := _recent_hit(seat, seat.number):
        return b(".splash", id=f"splash-{hit.start:.3f}")[_hit_label(hit)]
    if is_on_turn(seat):
        return b("#your-turn.splash.good")[_("YOUR TURN")]
    for number, news in numbered_news(seat, 1):
        if isinstance(news, Happened) and isinstance(news.event, Called):
            return b(".splash.good", id=f"splash-{number}")[_("UNO!")]
    return None
