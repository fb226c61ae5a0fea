"""The players: round the table, or in a strip above it on a small screen."""

import math

from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.view import View
from pear_uno.table.updates import Scene
from pear_uno.ui.screen.draw.teams import marked_name, pair_mark
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.cards import SMALL, paint_backs
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, first_that_fits, fit, head, shorten, width
from pear_uno.ui.screen.paint.tones import ALARM, BRIGHT, DARK, GOLD, MUTED, PEAR, RAISED, TEXT
from pear_uno.ui.words.screen.room import whereabouts
from pear_uno.ui.words.screen.table import SeatWords, card_count, point_counts

PLATE_WIDTH = 13

# How many sit on each side, by the number of rivals. The rest sit along the top.
_ON_A_SIDE = (0, 0, 1, 1, 1, 1, 2, 2, 3, 3)


def rivals_of(view: View, near: SeatNumber) -> list[SeatNumber]:
    """Clockwise from the seat at the bottom."""
    return [(near + step) % len(view.counts) for step in range(1, len(view.counts))]


def places(box: Box, view: View, near: SeatNumber) -> dict[SeatNumber, Box]:
    """Where everyone sits."""
    rivals = rivals_of(view, near)
    side = _ON_A_SIDE[len(rivals)]
    top = rivals[side : len(rivals) - side]
    h = 5 if box.h >= 28 else 2
    w = max(PLATE_WIDTH, min((box.w - 40) // 4, 26))
    found = {near: box.row(-1)}
    for x, seats in ((box.x, rivals[:side][::-1]), (box.right - w, rivals[len(rivals) - side :])):
        for place, seat in enumerate(seats):
            found[seat] = Box(x, box.y + h + _spread(place, side, box.h - h) - h // 2, w, h)
    across = box.inset(box.w // 10)
    for place, seat in enumerate(top):
        wide = min(across.w // len(top) - 1, w + 4)
        found[seat] = Box(across.x + _spread(place, len(top), across.w) - wide // 2, box.y, wide, h)
    return found


def _spread(place: int, count: int, length: int) -> int:
    """The middle of one of `count` equal parts."""
    return (2 * place + 1) * length // (2 * count)


def draw_ring(
    grid: Grid, box: Box, scene: Scene, view: View, near: SeatNumber
) -> dict[SeatNumber, Box]:
    """Gives the cells that each seat took."""
    taken = places(box, view, near)
    taken[near] = _draw_near(grid, taken[near], scene, view, near)
    for seat in rivals_of(view, near):
        _draw_plate(grid, taken[seat], scene, view, seat)
    return taken


def strip_height(box: Box, view: View) -> int:
    rows = math.ceil((len(view.counts) - 1) / (box.w // PLATE_WIDTH))
    return min(rows + 1, 3) if view.partner else rows  # The partner has a row to themselves.


def draw_strip(
    grid: Grid, box: Box, scene: Scene, view: View, seats: list[SeatNumber]
) -> dict[SeatNumber, Box]:
    """Gives the cells that each seat took."""
    tags = {}
    across = math.ceil(len(seats) / box.h)
    w = min(box.w // across, 26)
    start = box.centred(w * across - 1, 1).x
    for place, seat in enumerate(seats):
        tag = tags[seat] = Box(start + place % across * w, box.y + place // across, w - 1)
        on_turn = seat == view.turn
        grid.fill(tag, PEAR if on_turn else RAISED)
        count = _alarm(view, seat, "1!") or Span(
            f" {view.counts[seat]} ", DARK if on_turn else TEXT
        )
        squeezed = w < PLATE_WIDTH  # Every letter of the name counts then.
        taken = grid.write(
            tag, count._replace(text=count.text.strip()) if squeezed else count, "right"
        )
        player = scene.players[seat]
        name = f"({player.name})" if whereabouts(player) else player.name
        mark = pair_mark(scene.state, seat, grid.look)
        shown = _name(mark + name, on_turn, "▶", " " * (not mark))
        if squeezed:
            shown = shown._replace(text=head(shown.text, tag.w - taken.w - 1))
        grid.write(tag, fit([shown], tag.w - taken.w))
        grid.spot(tag, ("seat", seat))
    return tags


def _draw_plate(grid: Grid, box: Box, scene: Scene, view: View, seat: SeatNumber) -> None:
    player, count, on_turn = scene.players[seat], view.counts[seat], seat == view.turn
    grid.fill(box, RAISED)
    if on_turn:
        grid.fill(box.row(0), PEAR)
    grid.spot(box, ("seat", seat))
    name = marked_name(scene.state, seat, grid.look)
    grid.write(box, fit([_name(name, on_turn, "▶ ", " ")], box.w))
    if box.h > SMALL.h:
        paint_backs(grid, box.inset(1, 1), count)
    foot = box.row(-1)
    if alarm := _alarm(view, seat, SeatWords().one_card):
        grid.fill(foot, ALARM)
        grid.write(foot, alarm, "centre")
        return
    # The count goes under the name. Without colour, one at the edge would seem the neighbour's.
    held = card_count(count) if box.h > SMALL.h else str(count)
    taken = grid.write(foot.inset(1), Span(held, BRIGHT))
    foot = foot.split_columns(taken.w + 2)[1]
    if absent := whereabouts(player):
        grid.write(foot, Span(first_that_fits([whereabouts(player, True), absent], foot.w), GOLD))
    elif box.h > SMALL.h:
        score = first_that_fits([*point_counts(player.score), ""], foot.w - 2)
        grid.write(foot.inset(1), Span(score, MUTED), "right")
    else:
        grid.write(foot, Span(("▮" if grid.look.unicode else "]") * min(count, foot.w - 1), MUTED))


def _draw_near(grid: Grid, row: Box, scene: Scene, view: View, seat: SeatNumber) -> Box:
    you = scene.mine == (seat,)
    on_turn, player = seat == view.turn, scene.players[seat]
    name = shorten(marked_name(scene.state, seat, grid.look), 18)
    name = SeatWords().you.format(name=name) if you and width(name) < 13 else name
    absent = whereabouts(player)
    count = card_count(view.counts[seat]) + f", {absent}" * bool(absent)
    tag = Span(f" {'▶ ' * on_turn}{name} ", PEAR if on_turn else BRIGHT, RAISED)
    rest = _alarm(view, seat, SeatWords().one_card) or Span(f"· {count} ", TEXT, RAISED)
    taken = grid.write(row, [tag, rest], "centre")
    if not you:
        grid.spot(taken, ("seat", seat))
    return taken


def _name(name: str, on_turn: bool, marker: str, margin: str) -> Span:
    return Span(marker + name, DARK) if on_turn else Span(margin + name, BRIGHT)


def _alarm(view: View, seat: SeatNumber, words: str) -> Span | None:
    """One card is plain to see and a call is plain to hear. Silence is not pointed out.

    An alarm under a player's own nose would remind them to call, so they get none.
    """
    if view.counts[seat] != 1 or (seat == view.seat and seat not in view.called):
        return None
    return Span(f" {SeatWords().called if seat in view.called else words} ", BRIGHT, ALARM)
