"""What lies over a page: a question that a move asks, or a sheet that the player has opened."""

from collections.abc import Iterator

import htpy
from htpy import Element, Node, b, button, dd, div, dl, dt, form, h2, h3, li, p, small, span, ul

from pear_uno.fsm.cards import COLOUR, Colour
from pear_uno.fsm.hand import Evidence
from pear_uno.fsm.view import View
from pear_uno.table.commands import REACTIONS
from pear_uno.table.updates import Scene
from pear_uno.text import CHAT_LIMIT
from pear_uno.ui.model.offers import WhichColour, WhichPlayer
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.phone.draw import cards
from pear_uno.ui.phone.draw.parts import EMOJI, avatar, name_of, news_items, tappable
from pear_uno.ui.phone.draw.table import standing
from pear_uno.ui.phone.phone import Phone
from pear_uno.ui.phone.tokens import OWN_TAG
from pear_uno.ui.words.cards import colour_name
from pear_uno.ui.words.hand import card_count, point_counts
from pear_uno.ui.words.language import _, ngettext
from pear_uno.ui.words.lobby import whereabouts
from pear_uno.ui.words.manual import uno_rules
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.sentence import all_of
from pear_uno.ui.words.talk import reaction_words
from pear_uno.ui.words.visits import leaving

FEED_SHOWN = 30


def sheet(phone: Phone, seat: Seat, scene: Scene) -> Node:
    view = seat.view
    if seat.failed_audit:
        return _dialog("audit", _("AUDIT FAILED"), p[explain(seat.failed_audit)], "question")
    if isinstance(seat.choice, WhichColour):
        return _dialog("colours", _("Name a colour"), _colours(seat, seat.choice), "question")
    if isinstance(seat.choice, WhichPlayer) and view:
        return _dialog("swap", _("Swap hands with"), _targets(scene, view, seat.choice), "question")
    if view and view.shown and view.shown != phone.evidence_seen and not view.outcome:
        title = _("A bluff!") if view.shown.guilty else _("No bluff")
        return _dialog("evidence", title, _evidence(scene, view, view.shown), "question")
    if phone.sheet is None:
        return None
    title, body = {
        "menu": (_("Menu"), _menu(phone, seat)),
        "chat": (_("Moves and chat"), _chat(seat)),
        "rules": (_("Rules"), _rules(scene)),
        "players": (_("Players"), _players(scene)),
        "scores": (_("Score sheet"), _score_sheet(scene)),
        "leave": (_("Leave this room?"), _leave(seat)),
    }[phone.sheet]
    return _dialog(phone.sheet, title, body)


def _dialog(name: str, title: str, body: Node, kind: str = "") -> Node:
    close = button(".round", value="close", aria_label=_("Close"), data_escape=True)
    return [
        button(
            class_=["veil", kind], value="close", tabindex=-1, aria_hidden="true", data_move=True
        ),
        div(
            id=f"sheet-{name}",
            class_=["sheet", kind],
            role="dialog",
            aria_modal="true",
            aria_label=title,
        )[
            div(".title")[h2[title], close[cards.icon("close")]],
            div(".body", tabindex=0, autofocus=True)[body],
        ],
    ]


def _colours(seat: Seat, choice: WhichColour) -> Element:
    def way(colour: Colour) -> Element:
        held = sum(COLOUR[card] == colour for card in seat.cards)
        note = ngettext("{count} in hand", "{count} in hand", held).format(count=held)
        label = cards.shape(colour), colour_name(colour), small[note]
        return tappable(f"colour {colour}", label, f"colour {colour}", is_move=True)

    return div(".choices")[map(way, choice.moves)]


def _targets(scene: Scene, view: View, choice: WhichPlayer) -> Element:
    def way(number: int) -> Element:
        player = scene.players[number]
        about = span[name_of(player.name), small[card_count(view.counts[number])]]
        return tappable(f"target {number}", (avatar(player, number), about), "target", is_move=True)

    return div(".choices")[map(way, choice.moves)]


def _evidence(scene: Scene, view: View, shown: Evidence) -> Iterator[Node]:
    yield p[_("{name} shows you:").format(name=scene.players[shown.seat].name)]
    yield cards.strip(shown.cards, view.side)
    yield tappable("close", _("Carry on"), "main")


def _menu(phone: Phone, seat: Seat) -> Iterator[Node]:
    yield div(".choices.three")[
        tappable("open players", _("Players")),
        tappable("open scores", _("Score sheet")),
        tappable("open rules", _("Rules")),
    ]
    switches = (
        ("sound", _("Sound and vibration"), phone.sound),
        ("remind", _("Remind me to call UNO"), seat.preferences.remind),
        ("mute", _("Mute the chat"), seat.preferences.muted),
    )
    for tap, label, is_on in switches:
        yield button(".switch", value=tap, role="switch", aria_checked=str(is_on).lower())[label]
    if phone.tag == OWN_TAG:
        yield tappable("leave", _("Move my hand back to the computer"))
    else:
        yield tappable("open leave", _("Leave"))


def _chat(seat: Seat) -> Iterator[Node]:
    feed = div(".feed", tabindex=0, role="group", aria_label=_("Moves and chat"))
    yield feed[ul[news_items(seat, FEED_SHOWN, "feed")]]
    yield div(".choices.three")[
        (
            tappable(
                f"react {reaction}",
                (span(".emoji", aria_hidden="true")[EMOJI[reaction]], reaction_words(reaction)),
            )
            for reaction in REACTIONS
        )
    ]
    yield form(".row", data_tap="say")[
        htpy.input(
            name="text",
            aria_label=_("Say"),
            maxlength=CHAT_LIMIT,
            required=True,
            autocomplete="off",
            enterkeyhint="send",
        ),
        button(".button.main")[_("Send")],
    ]


def _rules(scene: Scene) -> Iterator[Node]:
    for title, entries in uno_rules(scene.state.options.rules):
        yield h3[title]
        yield dl[((dt[term], dd[text]) for term, text in entries.items())]


def _players(scene: Scene) -> Iterator[Node]:
    view = scene.view

    def row(number: int) -> Element:
        player, notes, shown = scene.players[number], [], []
        if number == scene.host:
            notes.append(_("host"))
        if view:
            notes.append(standing(view, number) or card_count(view.counts[number]))
            if view.partner and view.partner.seat == number:
                shown.append(cards.strip(view.partner.hand, view.side))
            if view.backs:
                shown.append(cards.strip(view.backs[number], cards.other_side(view.side)))
        note = small[" · ".join(filter(None, (*notes, whereabouts(player))))]
        return li(class_={"you": number == scene.seat})[
            avatar(player, number),
            span(".about")[name_of(player.name), note, shown],
            b(".total")[point_counts(player.score)[1]],
        ]

    yield ul(".standings")[map(row, range(len(scene.players)))]
    if scene.watchers:
        yield p[_("watching: {names}").format(names=all_of(scene.watchers))]


def _score_sheet(scene: Scene) -> Iterator[Node]:
    state = scene.state
    if state.options.target:
        yield p[_("First to {points}").format(points=state.options.target)]
    yield h3[_("Totals")]
    yield _figures((player.name, str(player.score)) for player in state.players)
    if state.sheet:
        yield h3[_("Hands")]
        text = _("hand {number}, {name}")
        yield _figures(
            (text.format(number=row.hand, name=all_of(row.winners)), f"+{row.points}")
            for row in reversed(state.sheet)
        )


def _figures(rows: Iterator[tuple[str, str]]) -> Element:
    return htpy.table[
        (htpy.tr[htpy.th(scope="row")[name], htpy.td[figure]] for name, figure in rows)
    ]


def _leave(seat: Seat) -> Iterator[Node]:
    yield p[leaving(seat.status) if seat.status else None]
    yield div(".row")[tappable("close", _("Stay"), "main"), tappable("leave", _("Leave"), "alarm")]
