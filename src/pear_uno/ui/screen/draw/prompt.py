"""What the table is waiting for, in the line above the hand, and the guided hand's lessons.

The line never mentions a call, unless the player has asked to be reminded.
"""

from collections.abc import Sequence
from typing import NamedTuple

from pear_uno.fsm.cards import FACE, Card
from pear_uno.fsm.editions.classic import CLASSIC
from pear_uno.fsm.moves import Play
from pear_uno.table.guided import GuideStep
from pear_uno.ui.model.keyboard import Keyboard
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.chrome import paint_meter, paint_panel
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import (
    Span,
    first_that_fits,
    line_width,
    shorten,
    tag,
    width,
    wrap,
)
from pear_uno.ui.screen.paint.tones import ALARM, BACKDROP, BRIGHT, DARK, GOLD, MUTED, PEAR, TEXT
from pear_uno.ui.words.cards import card_name, colour_name, face_name, look_of, rank_name
from pear_uno.ui.words.language import _, ngettext
from pear_uno.ui.words.lessons import lesson_text, step_title

_TALLEST_LESSON = 12


class _Prompt(NamedTuple):
    wordings: list[str]  # From the fullest to the shortest.
    tag: Span | None = None
    key: str = ""  # What a click on it presses.


def draw_prompt(grid: Grid, row: Box, keyboard: Keyboard, asks: Sequence[str] = ()) -> None:
    """`asks` has the wordings of a picker's question, a lesson, or what the chosen card does."""
    me = keyboard.seat
    view, wait = me.view, me.wait
    assert view
    seconds = None if wait.deadline is None else grid.seconds_until(wait.deadline)
    prompt = _prompt(keyboard, seconds)
    tags = []
    if me.armed:
        tags += [tag(_("UNO!"), DARK, GOLD), Span(" ")]
    elif me.needs_reminder:
        tags += [tag(_("u calls UNO"), DARK, GOLD), Span(" ")]
    if prompt.tag:
        tags += [prompt.tag, Span(" ")]
    card = me.sent.card if isinstance(me.sent, Play) else min(me.playable, default=view.top)
    values = {
        "name": shorten(wait.name, 20),
        "card": card_name(card),
        "rank": rank_name(view.top),
        "seconds": seconds,
        "pending": view.pending,
        "count": view.pending,
        "colour": colour_name(view.colour) if view.colour else "",
    }
    wordings = asks or [wording.format_map(values) for wording in prompt.wordings]
    text = first_that_fits(wordings, row.w - line_width(tags))
    if prompt.tag and width(text) > row.w - line_width(tags):
        text = ""  # The footer has the same keys.
    line = [*tags, Span(text, TEXT if prompt.tag or asks else MUTED)]
    grid.fill(row, BACKDROP)
    taken = grid.write(row.in_line_with(grid.table_top, line_width(line)), line)
    if prompt.key:
        grid.spot(taken, prompt.key)


def what_it_does(card: Card) -> list[str]:
    """Nothing for the classic cards, which everyone knows."""
    if FACE[card] in CLASSIC.faces or not look_of(card).does:
        return []
    name, does = face_name(FACE[card]), _(look_of(card).does)
    return [f"{name}. {does}", does, name]


def _prompt(keyboard: Keyboard, seconds: int | None) -> _Prompt:
    me, kind = keyboard.seat, keyboard.seat.wait.kind
    assert me.scene and me.view and me.view.turn is not None
    if kind == "reconnection":
        return _Prompt([_("Out of touch with the host…")])
    if kind == "pause":
        return _Prompt([_("Nobody moves for now"), ""], tag(_("PAUSED"), DARK, GOLD))
    if kind == "covered":
        wordings = [
            _("A bot is playing for you: press b to take your seat back"),
            _("b takes your seat back"),
        ]
        return _Prompt(wordings, tag(_("BOT"), DARK, GOLD), "b")
    if keyboard.awaited:
        return _Prompt([""])
    if keyboard.lingering:
        wordings = [
            _("Press Enter to hide your cards and pass the keyboard"),
            _("Enter hides your cards"),
        ]
        return _Prompt(wordings, tag(_("TURN OVER"), DARK, GOLD), "enter")
    if kind == "jump_in":
        wordings = [_("Enter plays your {card}"), _("Enter plays it")]
        return _Prompt(wordings, tag(_("JUMP IN"), DARK, GOLD))
    named = _("{name}'s turn").format(name=shorten(me.wait.name, 12))
    colours = (BRIGHT, ALARM) if me.view.pending else (DARK, PEAR)
    if me.my_turn:
        whose = named if keyboard.shared else _("YOUR TURN")
        if seconds:
            whose += " " + _("{seconds} s").format(seconds=seconds)
        return _Prompt(_own_turn(me), tag(whose, *colours))
    if keyboard.hand_is_on_phone and kind == "other_player":
        return _Prompt([""], tag(named, *colours))
    is_away = me.scene.players[me.view.turn].presence == "away"
    return _Prompt(_others_turn(me, is_away))


def _own_turn(me: Seat) -> list[str]:
    assert me.view
    match me.wait.kind:
        case "sent" if isinstance(me.sent, Play):
            return [_("Playing {card}…"), _("One moment…")]
        case "sent":
            return [_("One moment…")]
        case "colour" if me.view.naming == "roulette":
            return [_("Enter names a colour: you draw until it comes"), _("Enter names a colour")]
        case "colour":
            return [_("Press Enter to name a colour"), _("Enter names a colour")]
        case "penalty":
            return _answers_to_penalty(me)
        case _ if me.view.multiple:
            return [_("Enter plays another {rank}, k ends your turn"), _("Enter plays another")]
        case "drawn_card" if "keep" not in me.offers:
            return [_("You drew {card}: Enter plays it"), _("Enter plays it")]
        case "drawn_card":
            return [
                _("You drew {card}: Enter plays it, k keeps it"),
                _("Enter plays it, k keeps it"),
                _("Enter plays it"),
            ]
        case "draw":
            return [_("Nothing fits: press d to draw"), _("d draws a card")]
        case _ if "draw" in me.offers:
            return [_("Pick a card: arrows, then Enter · d draws"), _("Enter plays a card")]
        case _:
            return [_("Pick a card: arrows, then Enter"), _("Enter plays a card")]


def _answers_to_penalty(me: Seat) -> list[str]:
    view = me.view
    assert view
    if view.draw_until:
        take = _("d draws until {colour} comes"), _("d draws")
    elif view.rules.edition.is_out(len(view.hand) + view.pending):
        take = _("d takes {count} and puts you out"), _("d takes {count}")
    else:
        takes = ngettext("d takes {count} card", "d takes {count} cards", view.pending)
        take = takes, _("d takes {count}")
    ways = [take]
    if me.playable:
        ways.insert(0, (_("Enter adds to the stack"), _("Enter adds")))
    if "challenge" in me.offers:
        ways.append((_("x challenges it"), _("x challenges")))
    return [*(" · ".join(wordings) for wordings in zip(*ways, strict=True)), take[1]]


def _others_turn(me: Seat, is_away: bool) -> list[str]:
    soon = _("A bot plays in {seconds} s")
    match me.wait.kind:
        case "countdown" if is_away:
            return [_("{name} is away: a bot plays in {seconds} s"), soon]
        case "countdown":
            return [_("{name} to play: a bot plays in {seconds} s"), soon]
        case "covering_bot":
            return [_("A bot is playing for {name}"), _("A bot is playing")]
        case "absent_player":
            return [_("{name} is away")]
        case _ if me.view and me.view.pending and not me.view.draw_until:
            return [_("{name} to play, facing +{pending}…"), _("{name} to play…")]
        case _:
            return [_("{name} to play…")]


def draw_lesson_panel(grid: Grid, box: Box, step: GuideStep) -> None:
    text = lesson_text(step)
    inside = paint_panel(grid, box.centred(box.w, _TALLEST_LESSON), step_title(step), GOLD)
    inside, foot = inside.split_rows(-1)
    paint_meter(grid, foot, (step.number if step.done else step.number - 1) / step.of, GOLD)
    heading = Span(f"✓ {text.title}", PEAR) if step.done else Span(text.title, GOLD)
    inside = grid.paragraph(inside, heading)
    rule = wrap([Span(text.rule, MUTED if step.done else TEXT)], inside.w)
    grid.lines(inside, [[], *rule] if inside.h > len(rule) else rule)


def draw_lesson_rows(grid: Grid, box: Box, step: GuideStep) -> None:
    """For a screen with no room for the panel."""
    if not step.done:
        grid.fill(box, GOLD)
        grid.paragraph(box, Span(lesson_text(step).brief, DARK), "centre")
