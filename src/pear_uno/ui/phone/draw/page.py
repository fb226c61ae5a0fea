"""The document, and the frame in it: all that one phone shows at one moment."""

from collections.abc import Iterator

import htpy
import trio
from htpy import Element, Node, a, button, div, form, h1, header, label, main, meta, p, span, ul
from markupsafe import Markup

from pear_uno.errors import Reason
from pear_uno.fsm.rules import make_rules
from pear_uno.table.log.state import Options
from pear_uno.table.updates import Notice, Nudged, Scene
from pear_uno.text import NAME_LIMIT
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.phone.draw import between, cards
from pear_uno.ui.phone.draw.parts import (
    drawn_once,
    news_items,
    news_line,
    numbered_news,
    tappable,
    two_halves,
)
from pear_uno.ui.phone.draw.sheets import sheet
from pear_uno.ui.phone.draw.table import is_on_turn, table
from pear_uno.ui.phone.phone import Phone, stamp_of
from pear_uno.ui.reasons import ComputerLeft, SeatMovedAway
from pear_uno.ui.words.language import _, current_language
from pear_uno.ui.words.manual import game_name
from pear_uno.ui.words.reasons import explain

TITLE = "pear-uno"
NEWS_KEPT = 8  # More than one move makes, so that a screen reader misses none.
REFUSAL_TIME = 4.0


def document(secret: str, frame: str) -> str:
    page = htpy.html(lang=current_language().replace("_", "-"))[
        htpy.head[
            meta(charset="utf-8"),
            meta(name="viewport", content="width=device-width, initial-scale=1"),
            meta(name="theme-color", content="#0f3540"),
            htpy.title[TITLE],
            htpy.link(rel="icon", href=f"/{secret}/icon.svg"),
            htpy.link(rel="stylesheet", href=f"/{secret}/phone.css"),
            htpy.script(src=f"/{secret}/phone.js", defer=True),
        ],
        htpy.body[
            cards.art(),
            Markup(frame),
            p("#lost.link", role="alert")[_("Reconnecting…")],
            p("#gone.link", role="alert")[_("Scan the code again.")],
        ],
    ]
    return str(page)


def join_form(own_name: str, typed: str = "", problem: Reason | None = None) -> str:
    field = htpy.input(
        "#name",
        name="name",
        value=typed[:NAME_LIMIT],
        maxlength=NAME_LIMIT,
        required=True,
        autofocus=True,
        autocomplete="nickname",
        enterkeyhint="go",
    )
    parts = (
        form(method="post")[
            label(for_="name")[_("Your name")],
            field,
            p(".problem", role="alert")[explain(problem)] if problem else None,
            button(".button.main")[_("Sit down")],
        ],
        form(method="post")[
            button(".quiet", name="name", value=own_name)[
                _("I am {name}: move my hand here").format(name=own_name)
            ]
        ],
    )
    return str(div("#frame")[_notice(_("Play UNO with {name}").format(name=own_name), parts)])


def frame(phone: Phone, invitation: str) -> str:
    seat = phone.seat
    scene = seat.scene if seat else None
    is_over = phone.farewell or (seat and seat.ended)
    is_playing = seat is not None and not is_over and is_on_turn(seat)
    states = {
        "my-turn": is_playing,
        "dark": scene and scene.view and scene.view.side == "dark",
        "in-hand": scene and scene.view and not scene.view.outcome and not is_over,
        "over": is_over,
    }
    title = f"{_('YOUR TURN')} · {TITLE}" if is_playing else TITLE
    box = div("#frame", class_=states, data_stamp=stamp_of(seat), data_title=title)
    if seat and scene and seat.ended:
        return str(box[between.evening_over(seat, scene, seat.ended)])
    is_knocking = seat and seat.status and seat.status.stage == "knocking"
    if seat and scene and not (phone.farewell or is_knocking):
        return str(box[_at_table(phone, seat, scene)])
    return str(box[_without_seat(phone, invitation)])


def _without_seat(phone: Phone, invitation: str) -> Node:
    seat, farewell = phone.seat, phone.farewell
    status = seat.status if seat else None
    other_name = a(".quiet", href=f"/{invitation}?another")[_("Use another name")]
    if farewell and phone.is_turned_away:
        return _notice(explain(farewell), other_name)
    if isinstance(farewell, SeatMovedAway):
        return _notice(explain(farewell))
    if isinstance(farewell, ComputerLeft):
        return _notice(explain(farewell), waiting=True)
    if farewell:
        return _notice(explain(farewell), tappable("sit", _("Sit down again"), "main"), other_name)
    if phone.check:
        title = _("Are you {name}?").format(name=phone.name)
        text = _("Ask for your seat at the computer. It shows this number too:")
        return _notice(title, p[text], p(".check")[phone.check], other_name, waiting=True)
    if status and status.stage == "knocking":
        title = _("Knocking at {name}'s table…").format(name=status.host)
        text = _("The host has been asked to let you in, and sees these words too:")
        return _notice(title, p[text], p(".check")[status.check_words], waiting=True)
    return _notice(_("Looking for the table…"), waiting=True)


def _notice(title: str, *parts: Node, waiting: bool = False) -> Element:
    heading = div(role="status")[h1[title]]
    return main[two_halves([cards.fan(make_rules("classic"), waiting), heading], parts)]


def _at_table(phone: Phone, seat: Seat, scene: Scene) -> Iterator[Node]:
    over_it = sheet(phone, seat, scene)
    view = scene.view
    if view and view.outcome:
        page = between.scores(seat, scene, view, view.outcome)
    elif view:
        page = table(seat, scene, view)
    else:
        page = between.lobby(seat, scene)
    yield div("#under", inert=bool(over_it))[
        _bar(scene.state.options, scene.state.hand if view else 0), page
    ]
    yield over_it
    yield div("#alerts", role="alert")[_refusal(seat)]
    yield div("#news.unseen", role="log")[ul[news_items(seat, NEWS_KEPT, "news")]]
    yield div(aria_hidden="true")[_warning(seat), _ring(phone)]


@drawn_once
def _bar(options: Options, hand: int) -> Node:
    parts = [game_name(options.rules.name)]
    if hand:
        parts.append(_("hand {number}").format(number=hand))
    if options.target:
        parts.append(_("match to {points}").format(points=options.target))
    return header[
        button("#open-menu.round", value="open menu", aria_label=_("Menu"))[cards.icon("menu")],
        h1(".name")[" · ".join(parts)],
        button("#open-chat.round", value="open chat", aria_label=_("Moves and chat"))[
            cards.icon("chat")
        ],
    ]


def _refusal(seat: Seat) -> Node:
    if seat.refusal is None or trio.current_time() > seat.refusal[1] + REFUSAL_TIME:
        return None
    reason, when = seat.refusal
    return p(".toast", id=f"refusal-{when:.3f}")[explain(reason)]


def _warning(seat: Seat) -> Node:
    """The latest news that must not be missed. The style sheet shows it for a few seconds."""
    for number, news in reversed(numbered_news(seat, NEWS_KEPT)):
        is_nudge = isinstance(news, Nudged) and seat.name in news.targets
        if is_nudge or (isinstance(news, Notice) and news.warning):
            return p(".toast", id=f"warning-{number}")[news_line(news, seat.name)]
    return None


def _ring(phone: Phone) -> Node:
    """The script rings whenever one with a new id appears."""
    rang_at = phone.keyboard.rang_at if phone.keyboard else 0
    return span(id=f"ring-{rang_at:.3f}", data_ring=phone.sound and rang_at > 0)
