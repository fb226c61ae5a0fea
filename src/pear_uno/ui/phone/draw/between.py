"""The pages between hands: the lobby, the scores, and the end of the evening."""

from collections.abc import Iterator

from htpy import Element, Node, b, div, h2, i, li, main, ol, p, progress, small, span, ul

from pear_uno.fsm.hand import Outcome
from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.view import View
from pear_uno.table.log.state import Options
from pear_uno.table.updates import Ended, Scene
from pear_uno.ui.model.news import Happened
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.model.stats import Finisher, finishers
from pear_uno.ui.phone.draw import cards
from pear_uno.ui.phone.draw.parts import avatar, bubble, name_of, news_line, tappable, two_halves
from pear_uno.ui.words.hand import headlines, point_counts, result_notes
from pear_uno.ui.words.language import _, pgettext
from pear_uno.ui.words.lobby import going_on, pair_of, players_needed, rules_line, whereabouts
from pear_uno.ui.words.sentence import all_of
from pear_uno.ui.words.talk import deal_waits_for

CONFETTI = 44
PODIUM = 3


def lobby(seat: Seat, scene: Scene) -> Element:
    options, host = scene.state.options, scene.host
    title = _("{name}'s table").format(name=scene.players[host].name) if host is not None else ""
    watchers = _("watching: {names}").format(names=all_of(scene.watchers))
    return main[
        two_halves(
            [
                cards.fan(options.rules, waiting=seat.wait.kind == "shuffle"),
                h2[title or _("Players")],
                _rules(options),
            ],
            [
                ul(".company")[
                    (_company(seat, scene, number) for number in range(len(scene.players)))
                ],
                _pairs(scene),
                p[note] if (note := going_on(scene)) else None,
                p[watchers] if scene.watchers else None,
            ],
        ),
        _foot(seat, scene),
    ]


def scores(seat: Seat, scene: Scene, view: View, outcome: Outcome) -> Element:
    state, is_match = scene.state, bool(scene.state.champions)
    is_ours = seat.number in outcome.winners
    others = all_of(state.names[number] for number in outcome.winners if number != seat.number)
    headline, is_void = headlines(outcome, others, is_ours, is_match)[0], state.deal.void
    placed = finishers(state)
    on_stage = _on_podium(placed) if is_match else [Finisher(1, outcome.winners, ())]
    return main[
        two_halves(
            div(".hero")[
                None if is_void else _podium(scene, on_stage, with_steps=is_match),
                None if is_match or is_void else _last_card(view, outcome),
                _headline(_("This hand scores nothing") if is_void else headline),
                (p[line] for line in _remarks_on(scene, outcome)),
            ],
            ol(".standings")[(_standing(seat, scene, side, view) for side in placed)],
        ),
        _foot(seat, scene),
        _confetti() if (is_ours or is_match) and not is_void else None,
    ]


def evening_over(seat: Seat, scene: Scene, ended: Ended) -> Element:
    placed = finishers(scene.state)
    return main[
        two_halves(
            div(".hero")[
                _podium(scene, _on_podium(placed), with_steps=True),
                _headline(_("Thanks for playing!")),
                p(role="status")[
                    _("{name} has ended the evening. The table is kept.").format(name=ended.host)
                ],
            ],
            ol(".standings")[(_standing(seat, scene, side, None) for side in placed)],
        )
    ]


def _headline(text: str) -> Element:
    """It takes the focus, so that a screen reader says it."""
    return h2("#headline", tabindex=-1, autofocus=True)[text]


def _last_card(view: View, outcome: Outcome) -> Node:
    if outcome.leftovers[outcome.winner] or outcome.places:
        return None
    return span("#last-card", aria_hidden="true")[cards.card(view.top, view.side)]


def _rules(options: Options) -> Element:
    return ul(".chips")[(li[part] for part in rules_line(options).split(" · "))]


def _company(seat: Seat, scene: Scene, number: SeatNumber) -> Element:
    player = scene.players[number]
    note = whereabouts(player) or (point_counts(player.score)[1] if scene.state.hand else "")
    return li(id=f"seat-{number}", class_=["seat", {"absent": player.presence != "here"}])[
        avatar(player, number, _ready(scene, number)),
        span(class_=["plate", {"you": number == seat.number}])[name_of(player.name), small[note]],
        bubble(seat, player.name),
    ]


def _pairs(scene: Scene) -> Node:
    sides = [side.seats for side in finishers(scene.state) if len(side.seats) == 2]
    names = scene.state.names
    return ul(".chips")[(li[pair_of(names[a], names[z])] for a, z in sides)] if sides else None


def _ready(scene: Scene, number: SeatNumber) -> Node:
    label = pgettext("said of a player", "ready")
    tick = span(".ready", role="img", aria_label=label)[cards.icon("tick")]
    return tick if number in scene.ready else None


def _foot(seat: Seat, scene: Scene) -> Element:
    latest = (news for news in seat.feed[-1:] if not isinstance(news, Happened))
    return div(".foot")[
        small(".name")[(news_line(news, seat.name) for news in latest)],
        p(role="status")[_waiting_for(seat, scene)],
        div(".row")[_buttons(seat, scene)],
    ]


def _waiting_for(seat: Seat, scene: Scene) -> str:
    state, kind = scene.state, seat.wait.kind
    if kind == "shuffle":
        return _("Shuffling…")
    if kind == "reconnection":
        return _("Out of touch with the host…")
    if kind == "pause":
        return _("Nobody moves for now")
    if seat.number is None:
        return _("You are watching, and get a free seat at the next deal")
    if state.options.rules.teams and not state.can_deal:
        return players_needed(state.options.rules, len(state.players))
    others = [state.names[number] for number in scene.awaited if number != seat.number]
    if kind == "our_deal":
        waiting = _("Waiting for {names}").format(names=all_of(others))
        return waiting if others else _("The others are ready")
    if kind == "our_ready" or not others:
        return ""
    return deal_waits_for(others)


def _buttons(seat: Seat, scene: Scene) -> Iterator[Element]:
    offers = seat.offers
    if "deal" in offers:
        yield tappable(
            "deal", _("New match") if scene.state.champions else _("Deal"), "main", is_move=True
        )
    elif "ready" in offers:
        yield tappable("ready", _("I'm ready"), "main", is_move=True)
    elif "not_ready" in offers:
        yield tappable("not_ready", _("Not ready yet"), is_move=True)
    if "nudge" in offers:
        yield tappable("nudge", _("Nudge"))


def _remarks_on(scene: Scene, outcome: Outcome) -> Iterator[str]:
    yield from result_notes(scene, outcome)
    if outcome.places:
        names = ", ".join(scene.state.names[number] for number in outcome.places)
        yield _("From first to last: {names}.").format(names=names)


def _on_podium(placed: list[Finisher]) -> list[Finisher]:
    return [side for side in placed[:PODIUM] if side.total]


def _podium(scene: Scene, sides: list[Finisher], with_steps: bool) -> Element:
    def stand(side: Finisher) -> Element:
        crown = cards.icon("crown", "crown") if side.place == 1 else None
        people = (avatar(scene.players[number], number, crown) for number in side.seats)
        step = (name_of(_names(scene, side)), b(".step")[side.place])
        return li(class_=f"place-{side.place}")[span(".pair")[people], step if with_steps else None]

    return ol(".podium", aria_hidden="true")[map(stand, sides)]


def _standing(seat: Seat, scene: Scene, side: Finisher, view: View | None) -> Element:
    outcome, target = view.outcome if view else None, scene.state.options.target
    name, held, gain = _names(scene, side), None, None
    if view and outcome:
        left = [card for number in side.seats for card in outcome.leftovers[number]]
        is_out = all(number in view.out for number in side.seats)
        held = (
            small[pgettext("said of a player", "out")] if is_out else cards.strip(left, view.side)
        )
        if side.seats[0] in outcome.winners and not scene.state.deal.void:
            gain = small(".gain")[f"+{outcome.points}"]
    people = (
        avatar(scene.players[one], one, _ready(scene, one) if view else None) for one in side.seats
    )
    return li(class_={"you": seat.number in side.seats})[
        span(".pair")[people],
        span(".about")[
            name_of(name),
            held,
            progress(value=side.total, max=target, aria_hidden="true") if target else None,
        ],
        b(".total")[side.total, gain],
        (bubble(seat, scene.players[number].name) for number in side.seats if view),
    ]


def _names(scene: Scene, side: Finisher) -> str:
    return all_of(scene.state.names[number] for number in side.seats)


def _confetti() -> Element:
    return div("#confetti", aria_hidden="true")[[i] * CONFETTI]
