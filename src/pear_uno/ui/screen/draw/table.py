"""The table during a hand: where each part goes at each size of screen."""

from pear_uno.fsm.moves import Challenge, Draw, NameColour, Pass
from pear_uno.ui.model.controls import Controls
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.screen.draw import guide, moments, seats
from pear_uno.ui.screen.draw.bars import draw_bars
from pear_uno.ui.screen.draw.hand import draw_face_down, draw_hand
from pear_uno.ui.screen.draw.prompt import draw_prompt
from pear_uno.ui.screen.draw.table_top import SIDE_PANEL_FROM, draw_table_top
from pear_uno.ui.screen.draw.teams import PAIRS_KEY
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.cards import HUGE, LARGE, MEDIUM, SMALL
from pear_uno.ui.screen.paint.chrome import Tip, is_compact, paint_button, paint_panel
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, shorten, styled, width
from pear_uno.ui.screen.paint.tones import BRIGHT, FAINT, GOLD, MUTED, TEXT
from pear_uno.ui.words.screen.keys import TableKeyWords
from pear_uno.ui.words.screen.table import TableWords
from pear_uno.ui.words.teams import TeamWords


def draw_table(grid: Grid, model: GameModel, controls: Controls) -> None:
    body = draw_bars(grid, model, _tips(model, controls, grid.now), steady=True)
    lesson = model.lesson
    in_rows = lesson is not None and (is_compact(grid) or body.w < SIDE_PANEL_FROM)
    above, prompt, hand = divide(grid, body, controls)
    if in_rows:  # The lesson takes the prompt's row and the hand's first.
        hand = hand.split_rows(1)[1]
    places = draw_table_top(grid, above, model, controls)
    grid.message_row = prompt
    asks = guide.instruction(controls.scene, lesson) if lesson else ""
    draw_prompt(grid, prompt, model, controls, "" if in_rows else asks)
    if lesson and in_rows:
        guide.draw_lesson_rows(grid, prompt._replace(h=2), controls.scene, lesson)
    new_cards = []
    if controls.face_up:
        new_cards = draw_hand(grid, hand.inset(not is_compact(grid)), controls)
    elif controls.awaited is not None:
        _draw_hand_over(grid, Box(hand.x, prompt.y, hand.w, hand.h + 1), controls)
    elif controls.seat is None:
        watching = TableWords().watching
        note = hand.centred(hand.w, 2).in_line_with(grid.table_top, width(watching))
        grid.paragraph(note, Span(watching, MUTED), "centre")
    else:
        draw_face_down(grid, hand.inset(1), controls.view.counts[controls.seat])
    if controls.seat is not None:
        in_hand = {controls.seat: hand.in_line_with(grid.table_top, SMALL.w)}
        places = places._replace(seats={**places.seats, **in_hand})
    moments.draw_flights(grid, model.moments, places, controls.seat, new_cards)


def divide(grid: Grid, body: Box, controls: Controls) -> tuple[Box, Box, Box]:
    """The table top, the prompt and the hand."""
    if is_compact(grid):
        least = seats.strip_height(body, controls.view) + SMALL.h
        hand = min(body.h - least - 1, max(SMALL.h + 2, (body.h - 4) // 2))
    else:
        body = body.centred(190, 52)
        roomy = body.h >= 42 and body.w >= 130
        hand = (HUGE if roomy else LARGE if body.h >= 22 else MEDIUM).h + 2
    above, below = body.split_rows(-hand - 1)
    return above, *below.split_rows(1)


def _draw_hand_over(grid: Grid, box: Box, controls: Controls) -> None:
    assert controls.awaited is not None
    words, name = TableWords(), controls.scene.players[controls.awaited].name
    grid.spot(box, "enter")
    box = box.in_line_with(grid.table_top, 52)
    inside = paint_panel(grid, box.centred(52, 7), "", GOLD) if box.h >= 7 else box
    inside = inside.centred(inside.w, 3)
    name = shorten(name, inside.w - width(words.pass_keyboard.format(name="")))
    grid.write(inside, styled(words.pass_keyboard, TEXT, name=Span(name, BRIGHT)), "centre")
    if grid.now < controls.hidden_until:
        grid.write(inside.row(-1), Span(words.show_cards, FAINT), "centre")
        grid.redraw_at(controls.hidden_until)
    else:
        paint_button(grid, inside.row(-1), words.show_cards, "enter", GOLD)


def _tips(model: GameModel, controls: Controls, now: float) -> list[Tip]:
    """Only keys that work now. `u` is always shown, or its appearing would be a reminder."""
    if controls.seat is None:
        return []
    words, moves = TableKeyWords(), () if controls.scene.paused else controls.moves
    offered = {
        Tip("enter", words.show_cards): controls.awaited is not None
        and now >= controls.hidden_until,
        Tip("enter", words.hide_cards): controls.lingering,
        Tip("enter", words.name_colour): any(isinstance(move, NameColour) for move in moves),
        Tip("enter", words.play): bool(moves and controls.playable),
        Tip("k", words.keep, 5): Pass() in moves,
        Tip("d", words.draw, 5): Draw() in moves,
        Tip("x", words.challenge, 4): Challenge() in moves,
        Tip("h", words.hint, 0): controls.my_turn and not model.room,
        Tip("c", words.catch, 5): controls.someone_is_silent,
        Tip("u", "UNO", 5): controls.view.rules.calls,
        Tip(PAIRS_KEY, TeamWords().key, 0): controls.view.rules.teams,
        Tip("p", words.pause, 0): not model.room,
    }
    tips = [tip for tip, works in offered.items() if works]
    if lesson := model.lesson:
        return [tip for tip in tips if tip.key == guide.lesson_key(lesson)]
    return tips
