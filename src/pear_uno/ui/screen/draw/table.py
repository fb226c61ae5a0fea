"""The table during a hand: where each part goes at each size of screen."""

from pear_uno.fsm.moves import Challenge, Draw, NameColour, Pass
from pear_uno.fsm.rules import Seat
from pear_uno.ui.model.controls import Controls
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.screen.draw import guide, moments, seats, talk
from pear_uno.ui.screen.draw.bars import draw_bars
from pear_uno.ui.screen.draw.feed import last_lines, tell
from pear_uno.ui.screen.draw.hand import draw_face_down, draw_hand
from pear_uno.ui.screen.draw.piles import Landing, draw_piles, draw_small_piles
from pear_uno.ui.screen.draw.prompt import draw_prompt
from pear_uno.ui.screen.draw.teams import PAIRS_KEY, draw_partner_panel, draw_partner_row
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.cards import HUGE, LARGE, MEDIUM, SMALL
from pear_uno.ui.screen.paint.chrome import Tip, is_compact, paint_button, paint_panel
from pear_uno.ui.screen.paint.felt import paint_felt
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.motion import progress
from pear_uno.ui.screen.paint.spans import Span, TextLine, fit, shorten, styled, width
from pear_uno.ui.screen.paint.tones import BRIGHT, FAINT, GOLD, MUTED, TEXT
from pear_uno.ui.words.screen.keys import TableKeyWords
from pear_uno.ui.words.screen.table import TableWords
from pear_uno.ui.words.teams import TeamWords

LANDING_SECONDS = 0.3
_SIDE_PANEL_FROM = 78  # Columns.
_NAME_ROOM = 6  # What a badge on a small seat leaves of the name.


def draw_table(grid: Grid, model: GameModel, controls: Controls) -> None:
    body = draw_bars(grid, model, _tips(model, controls, grid.now), steady=True)
    lesson = model.lesson
    in_rows = lesson is not None and (is_compact(grid) or body.w < _SIDE_PANEL_FROM)
    above, prompt, hand = divide(grid, body, controls)
    if in_rows:  # The lesson takes the prompt's row and the hand's first.
        hand = hand.split_rows(1)[1]
    no_room_for_partner = controls.view.partner and above.w < _SIDE_PANEL_FROM and above.h < 12
    small = is_compact(grid) or no_room_for_partner
    places = (_draw_small_top if small else _draw_top)(grid, above, model, controls)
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


def _draw_top(grid: Grid, box: Box, model: GameModel, controls: Controls) -> moments.Places:
    scene, view = controls.scene, controls.view
    if box.w >= _SIDE_PANEL_FROM and model.lesson:
        box, side = box.split_columns(-min(max(box.w // 4, 27), 40))
        guide.draw_lesson_panel(grid, side.split_columns(1)[1], scene, model.lesson)
    elif box.w >= _SIDE_PANEL_FROM:
        box, side = box.split_columns(-min(max(box.w // 4, 24), 40))
        title = TableWords().moves_and_chat if model.room else TableWords().moves
        side = draw_partner_panel(grid, side.split_columns(1)[1], controls)
        inside = paint_panel(grid, side, title).inset(-1)
        inside = inside.inset(inside.w > 24)
        grid.spot(side, "v")
        grid.lines(inside, last_lines(model.feed, grid.look, inside.w, inside.h))
    else:
        if feed := model.feed:
            box, last = box.split_rows(-1)
            grid.write(last, fit(tell(feed[-1], grid.look), last.w), "centre")
        if view.partner:
            box, row = box.split_rows(-1)
            _draw_partner(grid, row, controls)
    box = grid.table_top = box.centred(box.h * 5 + 10, box.h)
    tall = box.h >= 28
    felt = box.inset(box.w // 12).split_rows(2 if tall else 1)[1]
    paint_felt(grid, felt)
    near, landing = controls.seat or 0, None
    plates = seats.draw_ring(grid, box, scene, view, near)
    rivals = {seat: plates[seat] for seat in seats.rivals_of(view, near)}
    moments.draw_hits(grid, model.moments, view, rivals)
    beside = box.row(-1).split_columns(plates[near].right - box.x)[1]
    own_hit = grid.write(beside, moments.badge(grid, model.moments, near, beside.w))
    if model.moments.last_play:
        seat, played_at = model.moments.last_play
        landing = Landing(plates[seat], progress(grid, played_at, LANDING_SECONDS))
    stock = draw_piles(grid, felt.inset(0, 1), view, model.pile, landing)
    piles = Box(stock.x, stock.y, 2 * (felt.x - stock.x) + felt.w, stock.h).inset(-3, -1)
    talk.draw_bubbles_round(grid, model, plates, box, [piles, own_hit])
    moments.draw_penalty(grid, model, box.row(stock.bottom - box.y))
    return moments.Places(stock, plates)


def _draw_small_top(grid: Grid, box: Box, model: GameModel, controls: Controls) -> moments.Places:
    view, feed = controls.view, model.feed
    players = seats.rivals_of(view, controls.seat or 0)
    strip, box = box.split_rows(seats.strip_height(box, view))
    if model.you is None and len(players) < strip.h * (strip.w // seats.PLATE_WIDTH):
        players.insert(0, controls.seat or 0)
    tags = _draw_rivals(grid, strip, controls, players)
    for seat, tag in tags.items():
        grid.write(tag, moments.badge(grid, model.moments, seat, tag.w - _NAME_ROOM), "right")
    piles, rest = box.split_rows(MEDIUM.h if box.h >= MEDIUM.h + 2 else SMALL.h + (box.h > 4))
    last: TextLine = []
    remark = talk.mark_speakers(grid, model, tags)
    if feed and not rest.h:
        last = moments.penalty_line(grid, model) or remark or tell(feed[-1], grid.look)
    own_hit = moments.badge(grid, model.moments, model.you, seats.PLATE_WIDTH)
    stock = draw_small_piles(grid, piles, view, controls.scene.state.names, last, own_hit)
    rest = rest.centred(54, rest.h)
    grid.lines(rest, last_lines(feed, grid.look, rest.w, rest.h))
    return moments.Places(stock, tags)


def _draw_rivals(
    grid: Grid, strip: Box, controls: Controls, players: list[Seat]
) -> dict[Seat, Box]:
    """The partner's row comes last, or where three rows are needed, in its place in the middle."""
    scene, view = controls.scene, controls.view
    if view.partner is None:
        return seats.draw_strip(grid, strip, scene, view, players)
    tags = _draw_partner(grid, strip.row(1), controls)
    if strip.h == 2:
        return tags | seats.draw_strip(grid, strip.row(0), scene, view, players)
    middle = players.index(view.partner.seat)
    tags |= seats.draw_strip(grid, strip.row(0), scene, view, players[:middle])
    return tags | seats.draw_strip(grid, strip.row(2), scene, view, players[middle + 1 :])


def _draw_partner(grid: Grid, row: Box, controls: Controls) -> dict[Seat, Box]:
    assert controls.view.partner
    tag, cards = row.centred(76, 1).split_columns(seats.PLATE_WIDTH)
    draw_partner_row(grid, cards, controls)
    return seats.draw_strip(grid, tag, controls.scene, controls.view, [controls.view.partner.seat])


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
    """Only keys that work now, and the call: if it came and went, it would be a reminder."""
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
