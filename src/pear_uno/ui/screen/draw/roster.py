"""Who is in the lobby, as a card each or else in a list, and who is ready for the next deal."""

import math

from pear_uno.fsm.editions.classic import COLOURS
from pear_uno.fsm.rules import SeatNumber
from pear_uno.table.log.state import Player
from pear_uno.table.updates import Scene
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.screen.draw.talk import draw_bubble_under
from pear_uno.ui.screen.draw.teams import marked_name, pair_mark, partner_note
from pear_uno.ui.screen.paint.box import Box, visible_range
from pear_uno.ui.screen.paint.cards import Size
from pear_uno.ui.screen.paint.chrome import paint_button, paint_felt, paint_panel
from pear_uno.ui.screen.paint.figures import paint_figure
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, TextLine, first_that_fits, shorten, width, wrap
from pear_uno.ui.screen.paint.tones import (
    BRIGHT,
    CHALK,
    FAINT,
    GOLD,
    MUTED,
    PEAR,
    SUITS,
    Style,
    Suit,
)
from pear_uno.ui.words.hand import point_counts
from pear_uno.ui.words.language import _, ngettext, pgettext
from pear_uno.ui.words.lobby import bot_role, whereabouts
from pear_uno.ui.words.sentence import all_of

_TILE = Size(17, 9)
_RIM = 2


def roles(scene: Scene, number: SeatNumber) -> list[str]:
    player = scene.players[number]
    if player.level:
        return [bot_role(player.level)]
    if number in scene.absent:
        return [_("not here yet")]
    if player.served_by:
        role = _("on a phone")
    elif number == scene.host:
        role = _("host, you") if number == scene.seat else _("host")
    else:
        role = _("guest, you") if number == scene.seat else _("guest")
    if where := whereabouts(player):
        return [role, where]
    if number in scene.ready:
        return [role, "✓ " + pgettext("said of a player", "ready")]
    return [role]


def ready_mark(scene: Scene, number: SeatNumber) -> str:
    return "✓ " if number in scene.ready else ""


def roster_height(w: int, room: int, scene: Scene) -> int:
    """Cards for every seat if they fit, or else for those that are taken, or else a list."""
    for seats in (scene.state.options.rules.max_players, len(scene.players)):
        height = math.ceil(seats / _across(w)) * _TILE.h + 2 * _RIM
        if height <= room and _across(w) >= 4:
            return height
    return min(len(scene.players) + 3, room + 2, _TILE.h + 2 * _RIM - 1)


def draw_roster(grid: Grid, box: Box, seat: Seat, scene: Scene) -> None:
    most = scene.state.options.rules.max_players
    title = _("Players: {count} of {most}").format(count=len(scene.players), most=most)
    watching = ""
    if scene.watchers:
        watching = _("watching: {names}").format(names=", ".join(scene.watchers))
        watching = shorten(f" {watching} ", box.w - 16)
    rows = (box.h - 2 * _RIM) // _TILE.h
    if rows < 1:
        _draw_list(grid, paint_panel(grid, box.inset(2), title), seat, scene)
        grid.write(box.row(-1).inset(4), Span(watching, MUTED))
        return
    across = min(_across(box.w), most)
    paint_felt(grid, box.centred(across * (_TILE.w + 1) + 8 * rows + 4, box.h))
    grid.spot(grid.write(box.row(1), Span(title, CHALK), "centre"), "p")
    grid.write(box.row(-2).inset(8), Span(watching, CHALK), "centre")
    cards = box.centred(across * (_TILE.w + 1) - 1, rows * _TILE.h)
    for number in range(min(most, rows * across)):
        row, column = divmod(number, across)
        place = _TILE.at(cards.x + column * (_TILE.w + 1), cards.y + row * _TILE.h)
        if number < len(scene.players):
            _draw_tile(grid, place, seat, scene, number)
        else:
            _draw_free_seat(grid, place, seat)


def name_tags(grid: Grid, scene: Scene, room: int) -> list[TextLine]:
    """The roster of a small screen."""
    tags: list[Span] = []
    for number, player in enumerate(scene.players):
        name = shorten(player.name, 10 if len(scene.players) > 4 else 16)
        if number == scene.seat:
            name = _("{name} (you)").format(name=name)
        if number in scene.absent:
            name = f"({name})"
        if _has_totals(scene):
            name += f" {player.score}"
        star = "★ " if number == scene.host else ""
        name = ready_mark(scene, number) + star + pair_mark(scene.state, number, grid.look) + name
        text = f" {name} " if grid.look.colours > 1 else f"[{name}]"
        tags += [Span(text, *_style(scene, number)), Span(" ")]
    return [*wrap(tags, room)]


def draw_readiness(grid: Grid, row: Box, scene: Scene, deal: str) -> None:
    """The button that Enter presses, if there is one, and beside it whom the deal waits for."""
    if scene.in_charge:
        button = deal
    elif scene.seat not in scene.ready:
        button = _("Enter: I'm ready")
    else:
        grid.write(row, _awaited(scene, row.w), "centre")
        return
    size = width(button) + 4
    told = _awaited(scene, row.w - size - 2)
    row = row.centred(size + 2 + width(told.text) if told.text else size, 1)
    place, row = row.split_columns(size)
    paint_button(grid, place, button, "enter")
    grid.write(row, told, "right")


def _awaited(scene: Scene, room: int) -> Span:
    others = [shorten(scene.state.names[one], 12) for one in scene.awaited if one != scene.seat]
    if not scene.ready:
        return Span("")
    if not others:
        return Span(first_that_fits([_("The others are ready"), ""], room), GOLD)
    by_name = _("Waiting for {names}").format(names=all_of(others))
    by_count = ngettext("Waiting for {count} more", "Waiting for {count} more", len(others))
    return Span(first_that_fits([by_name, by_count.format(count=len(others)), ""], room), MUTED)


def _suit_of(number: SeatNumber, player: Player) -> Suit:
    return SUITS[None if player.level else COLOURS[number % len(COLOURS)]]


def _style(scene: Scene, number: SeatNumber) -> Style:
    suit = _suit_of(number, scene.players[number])
    return (suit.dull_ink, suit.dull_paper) if number in scene.absent else (suit.ink, suit.paper)


def _has_totals(scene: Scene) -> bool:
    return any(player.score for player in scene.players)


def _across(w: int) -> int:
    return min((w - 6) // (_TILE.w + 1), 5)


def _draw_tile(grid: Grid, box: Box, seat: Seat, scene: Scene, number: SeatNumber) -> None:
    player = scene.players[number]
    ink, paper = _style(scene, number)
    grid.fill(box, paper)
    grid.frame(box, ink, heavy=number == scene.seat)
    if _has_totals(scene):
        points = first_that_fits(point_counts(player.score), box.w - 4)
        grid.write(box, Span(f" {points} ", ink), "centre")
    grid.spot(box, ("seat", number))
    inside = box.inset(1, 1)
    name = marked_name(scene.state, number, grid.look)
    grid.write(inside, Span(shorten(name, inside.w), ink), "centre")
    for note in partner_note(scene.state, number):
        grid.write(box.row(-1), Span(f" {shorten(note, inside.w - 2)} ", ink), "centre")
    small_print = ink if number in scene.absent else _suit_of(number, player).small_print
    facts = [[Span(fact, small_print)] for fact in roles(scene, number)]
    grid.lines(inside.split_rows(-len(facts))[1], facts, "centre")
    middle = inside.split_rows(1)[1].split_rows(4)[0]
    if not draw_bubble_under(grid, seat, number, middle) and grid.look.unicode:
        figure = "pear" if player.level else "person"
        paint_figure(grid, middle, (figure,), PEAR if player.level else ink)


def _draw_free_seat(grid: Grid, box: Box, seat: Seat) -> None:
    grid.frame(box, CHALK)
    lines = [_("free seat")]
    if "add_bot" in seat.offers:
        lines += ["", _("b adds a bot")]
        grid.spot(box, "b")
    grid.lines(box.centred(box.w, len(lines)), [[Span(line, CHALK)] for line in lines], "centre")


def _draw_list(grid: Grid, box: Box, seat: Seat, scene: Scene) -> None:
    names = min(max(*map(width, scene.state.names), 8), 20)
    shown = visible_range(len(scene.players), box.h, scene.seat or 0)
    for y, number in enumerate(shown):
        player, row = scene.players[number], box.row(y)
        grid.spot(row, ("seat", number))
        name, rest = row.split_columns(names + 4)
        mark = pair_mark(scene.state, number, grid.look) or "•"
        bullet = Span(f"{mark} ", MUTED if player.level else _suit_of(number, player).word)
        ink = MUTED if number in scene.absent else BRIGHT
        grid.write(name, [bullet, Span(shorten(player.name, names), ink)])
        facts = [*roles(scene, number), *partner_note(scene.state, number)]
        if _has_totals(scene):
            points, rest = rest.split_columns(14)
            grid.write(points, Span(first_that_fits(point_counts(player.score), 13), GOLD))
        grid.write(rest, Span(shorten(", ".join(facts), rest.w)))
    if len(shown) < min(box.h, scene.state.options.rules.max_players):
        free = [Span("· " + _("free seat"), FAINT)]
        if "add_bot" in seat.offers:
            free.append(Span(": " + _("b adds a bot"), MUTED))
            grid.spot(box.row(-1), "b")
        grid.write(box.row(-1), free)
