"""The players: round the table, or in a strip above it on a small screen."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pear_uno.fsm.cards import Card
from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.view import View
from pear_uno.table.updates import Scene
from pear_uno.ui.model.keyboard import Keyboard
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.screen.draw.teams import marked_name, pair_mark
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.cards import SMALL, chip_lines, label, paint_backs, paint_tile
from pear_uno.ui.screen.paint.figures import paint_figure
from pear_uno.ui.screen.paint.grid import Grid, Look
from pear_uno.ui.screen.paint.spans import (
    Span,
    TextLine,
    first_that_fits,
    head,
    line_width,
    shorten,
    tag,
    width,
)
from pear_uno.ui.screen.paint.tones import (
    ALARM,
    BRIGHT,
    DARK,
    GOLD,
    MUTED,
    PANEL,
    PEAR,
    RAISED,
    SILVER,
    TEXT,
    WARNING,
    Tone,
)
from pear_uno.ui.words.hand import card_count, point_counts
from pear_uno.ui.words.language import _, pgettext
from pear_uno.ui.words.lobby import whereabouts

PLATE_WIDTH = 13

_SHORT, _TALL = 2, SMALL.h + 2  # A plate's rows.
# How many sit on each side, by the number of rivals. The rest sit along the top.
_ON_A_SIDE = (0, 0, 1, 1, 1, 1, 2, 2, 3, 3)


class Viewpoint(NamedTuple):
    """A hand in play, as it is seen from the bottom of the screen."""

    me: Seat
    scene: Scene
    view: View
    near: SeatNumber
    is_public: bool  # The screen holds nobody's hand: it is a watcher's, or the whole room's.

    @classmethod
    def of(cls, keyboard: Keyboard) -> "Viewpoint":
        me, near = keyboard.seat, keyboard.holder.number
        assert me.scene and me.view
        return cls(me, me.scene, me.view, near or 0, near is None or keyboard.hand_is_on_phone)

    @property
    def rivals(self) -> list[SeatNumber]:
        """Clockwise from the near seat."""
        seats = len(self.view.counts)
        return [(self.near + step) % seats for step in range(1, seats)]

    @property
    def partner(self) -> SeatNumber | None:
        side = () if self.is_public else self.scene.state.side_of(self.near)
        return side[1] if len(side) > 1 else None

    def backs_of(self, seat: SeatNumber) -> tuple[Card, ...]:
        """The other faces of a rival's cards, in a game that has them."""
        return self.view.backs[seat] if self.view.backs else ()


def points_of(scene: Scene, seat: SeatNumber, room: int) -> Span:
    """Empty until there is something to count. The leader's are gold."""
    state, count = scene.state, scene.players[seat].score
    if not (state.sheet or state.options.target):
        return Span("")
    text = first_that_fits(point_counts(count), room)
    return Span(text, GOLD if 0 < count == max(state.totals) else SILVER)


def draw_ring(grid: Grid, box: Box, table: Viewpoint) -> dict[SeatNumber, Box]:
    """Gives the cells that each seat took."""
    taken = _places(box, table, grid.look)
    for seat, place in taken.items():
        _draw_plate(grid, place, table, seat)
    if not table.is_public:
        taken[table.near] = _draw_near(grid, box.row(-1), table)
    return taken


def plate_height(box: Box) -> int:
    """Of those along the top."""
    return _TALL if box.h >= 28 else _SHORT


def _places(box: Box, table: Viewpoint, look: Look) -> dict[SeatNumber, Box]:
    rivals, found = table.rivals, {}
    side = _ON_A_SIDE[len(rivals)]
    top = rivals[side : len(rivals) - side]
    w, h = max(PLATE_WIDTH, min((box.w - 40) // 4, 26)), plate_height(box)
    if table.is_public:
        w = max(w, min((box.w - 50) // 2, 18))
        found[table.near] = box.split_rows(-h)[1].centred(w + 4, h)
    sides = box.inset(0, h) if table.is_public else box.split_rows(h)[1]
    side_h = _TALL if box.h >= 18 and sides.h >= side * (_TALL + 1) else h
    for x, seats in ((box.x, rivals[:side][::-1]), (box.right - w, rivals[len(rivals) - side :])):
        for place, seat in enumerate(seats):
            rows, most = side_h, (sides.h - 1) // side - 1
            if (backs := table.backs_of(seat)) and most > rows:  # It grows downwards to hold them.
                rows = max(rows, _SHORT + len(chip_lines(backs, look, w - 1, most - _SHORT)))
            found[seat] = Box(x, sides.y + _spread(place, side, sides.h) - rows // 2, w, rows)
    across = box if len(top) == 1 else box.inset(box.w // 10)
    for place, seat in enumerate(top):
        wide = w + 4
        if backs := table.backs_of(seat):  # It grows sideways.
            wide = max(wide, 5 * len(backs) + 10 if h == _SHORT else 4 * len(backs) + 1)
        wide = min(across.w // len(top) - 1, wide)
        found[seat] = Box(across.x + _spread(place, len(top), across.w) - wide // 2, box.y, wide, h)
    return found


def _spread(place: int, count: int, length: int) -> int:
    """The middle of one of `count` equal parts."""
    return (2 * place + 1) * length // (2 * count)


def _draw_plate(grid: Grid, box: Box, table: Viewpoint, seat: SeatNumber) -> None:
    count, on_turn = table.view.counts[seat], seat == table.view.turn
    grid.fill(box, RAISED if count else PANEL)
    grid.spot(box, ("seat", seat))
    if on_turn:
        grid.fill(box.row(0), PEAR)
    lead = "▶ " if on_turn else " "
    name = _full_name(grid, table.scene, seat, box.w - len(lead))
    grid.write(box, Span(lead + name, DARK if on_turn else BRIGHT if count else MUTED))
    if box.h > _SHORT and count:
        _draw_holding(grid, box.inset(0, 1), table, seat)
    _draw_foot(grid, box.row(-1), table, seat, is_short=box.h == _SHORT)


def _draw_foot(grid: Grid, foot: Box, table: Viewpoint, seat: SeatNumber, is_short: bool) -> None:
    """The count and the points. On a short plate, the cards go between them.

    The count is under the name. Without colour, one at the edge would seem the neighbour's.
    """
    count, status = table.view.counts[seat], _status(table, seat, _("1 CARD"))
    text, ink = _count(table.view, seat, in_words=not is_short and foot.w >= 15)
    held = status or Span(f" {text} ", ink)
    most = 7 if is_short or foot.w < 22 else 10
    points = points_of(table.scene, seat, min(foot.w - width(held.text) - 1, most))
    if points.text:
        foot, place = foot.split_columns(-min(width(points.text) + 1, foot.w - width(held.text)))
        grid.spot(grid.write(place, points), "s")
    backs = table.backs_of(seat) if is_short else ()
    if status and count and not (backs and foot.w > width(status.text) + 4):
        grid.fill(foot, ALARM)
        grid.write(foot, status, "centre")
        return
    rest = foot.split_columns(grid.write(foot, held).w)[1]
    if backs and rest.w > 4:
        grid.lines(rest, chip_lines(backs, grid.look, rest.w - 1, 1))
    elif is_short and not points.text:
        grid.write(rest, Span(("▮" if grid.look.unicode else "]") * min(count, rest.w - 1), MUTED))


def _draw_holding(grid: Grid, box: Box, table: Viewpoint, seat: SeatNumber) -> None:
    """The cards, from behind. For the room to read, their number is in big figures too."""
    count, inside = table.view.counts[seat], box.inset(1)
    if backs := table.backs_of(seat):
        widths = [max(width(label(card, grid.look)), 3) for card in backs]
        if grid.look.rich and box.h == SMALL.h and sum(widths) + count - 1 <= inside.w:
            for card, w in zip(backs, widths, strict=True):
                paint_tile(grid, inside._replace(w=w), card)
                inside = inside.split_columns(w + 1)[1]
        else:
            grid.lines(box.split_columns(1)[1], chip_lines(backs, grid.look, box.w - 1, box.h))
        return
    if table.is_public and grid.look.unicode:
        figures, inside = inside.split_columns(6 * len(str(count)))
        paint_figure(grid, figures, tuple(str(count)), BRIGHT)
    if inside.w >= SMALL.w:
        paint_backs(grid, inside, count)


def _count(view: View, seat: SeatNumber, in_words: bool) -> tuple[str, Tone]:
    """Near a limit that puts a player out, it is shown against that limit."""
    count, edition = view.counts[seat], view.rules.edition
    if edition.is_nearly_out(count):
        return f"{count}/{edition.out_at}", WARNING
    return card_count(count) if in_words else str(count), BRIGHT


def _full_name(grid: Grid, scene: Scene, seat: SeatNumber, room: int) -> str:
    """With the reason, if its owner is not the one playing."""
    name, player = marked_name(scene.state, seat, grid.look), scene.players[seat]
    if not (absent := whereabouts(player)):
        return shorten(name, room)
    bot = pgettext("plays for a person", "bot")
    notes = [f"{absent}, {bot}", bot] if player.covered else [absent]
    note = first_that_fits(notes, room - width(name) - 3)
    return f"{shorten(name, room - width(note) - 3)} ({note})"


def _draw_near(grid: Grid, row: Box, table: Viewpoint) -> Box:
    seat, is_you = table.near, table.me.you is not None
    on_turn = seat == table.view.turn
    name = _full_name(grid, table.scene, seat, 18)
    if is_you and width(name) < 13:
        name = _("{name} (you)").format(name=name)
    line = [tag(f"▶ {name}", PEAR, RAISED) if on_turn else tag(name, BRIGHT, RAISED)]
    text, ink = _count(table.view, seat, in_words=True)
    held = Span(f"· {text} ", TEXT if ink is BRIGHT else ink, RAISED)
    line.append(_status(table, seat, _("1 CARD")) or held)
    if (points := points_of(table.scene, seat, 7)).text:
        line.append(Span(f"· {points.text} ", points.ink, RAISED))
    taken = grid.write(row, line, "centre")
    grid.spot(taken, "s" if is_you else ("seat", seat))
    return taken


def own_tag(table: Viewpoint) -> TextLine:
    """On a small screen, where the near seat has no place in the strip."""
    if table.is_public:
        return []
    points = points_of(table.scene, table.near, 0)
    name = tag(shorten(table.scene.players[table.near].name, 10), BRIGHT, RAISED)
    return [name, Span(f"{points.text} ", points.ink, RAISED)] if points.text else [name]


def strip_height(box: Box, table: Viewpoint) -> int:
    seats = len(table.view.counts) if table.is_public else len(table.rivals)
    rows = math.ceil(seats / (box.w // PLATE_WIDTH))
    return rows if table.partner is None else min(rows + 1, 3)  # A partner has a row of their own.


def draw_strip(
    grid: Grid, box: Box, table: Viewpoint, seats: Sequence[SeatNumber]
) -> dict[SeatNumber, Box]:
    """Gives the cells that each seat took."""
    places = {}
    across = math.ceil(len(seats) / box.h)
    w = min(box.w // across, 26)
    start = box.centred(w * across - 1, 1).x
    for number, seat in enumerate(seats):
        places[seat] = Box(start + number % across * w, box.y + number // across, w - 1)
        _draw_strip_seat(grid, places[seat], table, seat)
    return places


def _draw_strip_seat(grid: Grid, row: Box, table: Viewpoint, seat: SeatNumber) -> None:
    on_turn, player = seat == table.view.turn, table.scene.players[seat]
    grid.fill(row, PEAR if on_turn else RAISED)
    grid.spot(row, ("seat", seat))
    count = Span(f" {table.view.counts[seat]} ", DARK if on_turn else TEXT)
    facts = [_status(table, seat, "1!") or count]
    points = points_of(table.scene, seat, row.w - PLATE_WIDTH)
    squeezed = row.w - width(points.text) < PLATE_WIDTH - 1  # Every letter of the name counts then.
    if squeezed:
        facts = [facts[0]._replace(text=facts[0].text.strip())]
    if points.text:
        facts.insert(
            0, Span(points.text + (" " if squeezed else ""), DARK if on_turn else points.ink)
        )
    grid.spot(grid.write(row, facts, "right")._replace(w=width(points.text)), "s")
    mark = pair_mark(table.scene.state, seat, grid.look)
    lead = "▶" if on_turn else "" if mark or points.text else " "
    name = lead + mark + (f"({player.name})" if whereabouts(player) else player.name)
    room = row.w - line_width(facts)
    name = head(name, room - 1) if squeezed else shorten(name, room)
    grid.write(row, Span(name, DARK if on_turn else BRIGHT))


def _status(table: Viewpoint, seat: SeatNumber, one_card: str) -> Span | None:
    """Stands in for the count: out, finished, or down to one card.

    One card is plain to see and a call is plain to hear. Silence is not pointed out.

    An alarm on a screen that its own player looks at would remind them to call, so there is none.
    """
    if seat in table.view.out:
        return tag(pgettext("on a seat", "OUT"), WARNING, PANEL)
    if seat in table.view.finished:
        return tag(f"#{table.view.finished.index(seat) + 1}", DARK, GOLD)
    if table.view.counts[seat] != 1:
        return None
    if seat in table.view.called:
        return tag(_("UNO!"), BRIGHT, ALARM)
    return None if table.is_public or seat == table.near else tag(one_card, BRIGHT, ALARM)
