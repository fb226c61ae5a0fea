"""All that lies above the hand: the seats, the piles and the moves, round a table or in rows."""

from pear_uno.fsm.rules import SeatNumber
from pear_uno.ui.model.controls import Controls
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.screen.draw import guide, moments, seats, talk
from pear_uno.ui.screen.draw.feed import last_lines, tell
from pear_uno.ui.screen.draw.piles import Landing, draw_piles, draw_small_piles
from pear_uno.ui.screen.draw.teams import draw_partner_panel, draw_partner_row
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.cards import MEDIUM, SMALL
from pear_uno.ui.screen.paint.chrome import is_compact, paint_felt, paint_panel
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import TextLine, fit
from pear_uno.ui.words.screen.table import TableWords

LANDING_SECONDS = 0.3
SIDE_PANEL_FROM = 78  # Columns.
_NAME_ROOM = 6  # What a badge on a small seat leaves of the name.


def draw_table_top(grid: Grid, box: Box, model: GameModel, controls: Controls) -> moments.Places:
    no_room_for_partner = controls.view.partner and box.w < SIDE_PANEL_FROM and box.h < 12
    in_rows = is_compact(grid) or no_room_for_partner
    return (_draw_in_rows if in_rows else _draw_round)(grid, box, model, controls)


def _draw_round(grid: Grid, box: Box, model: GameModel, controls: Controls) -> moments.Places:
    scene, view = controls.scene, controls.view
    if box.w >= SIDE_PANEL_FROM and model.lesson:
        box, side = box.split_columns(-min(max(box.w // 4, 27), 40))
        guide.draw_lesson_panel(grid, side.split_columns(1)[1], scene, model.lesson)
    elif box.w >= SIDE_PANEL_FROM:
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
        landing = Landing(plates[seat], grid.progress(played_at, LANDING_SECONDS))
    stock = draw_piles(grid, felt.inset(0, 1), view, model.pile, landing)
    piles = Box(stock.x, stock.y, 2 * (felt.x - stock.x) + felt.w, stock.h).inset(-3, -1)
    talk.draw_bubbles_round(grid, model, plates, box, [piles, own_hit])
    moments.draw_penalty(grid, model, box.row(stock.bottom - box.y), least=piles.w)
    return moments.Places(stock, plates)


def _draw_in_rows(grid: Grid, box: Box, model: GameModel, controls: Controls) -> moments.Places:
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
    grid: Grid, strip: Box, controls: Controls, players: list[SeatNumber]
) -> dict[SeatNumber, Box]:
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


def _draw_partner(grid: Grid, row: Box, controls: Controls) -> dict[SeatNumber, Box]:
    assert controls.view.partner
    tag, cards = row.centred(76, 1).split_columns(seats.PLATE_WIDTH)
    draw_partner_row(grid, cards, controls)
    return seats.draw_strip(grid, tag, controls.scene, controls.view, [controls.view.partner.seat])
