"""Who is in the lobby: a card for each on the table, or a list where the cards would not fit."""

import math

from pear_uno.fsm.cards import COLOURS
from pear_uno.fsm.rules import SeatNumber
from pear_uno.swarm.status import LinkStatus
from pear_uno.table.log.state import Player
from pear_uno.table.updates import Scene
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.screen.draw.talk import draw_bubble_under
from pear_uno.ui.screen.draw.teams import marked_name, pair_mark, partner_note
from pear_uno.ui.screen.paint.box import Box, visible_range
from pear_uno.ui.screen.paint.cards import Size
from pear_uno.ui.screen.paint.chrome import paint_panel
from pear_uno.ui.screen.paint.felt import paint_felt
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.pixels import paint_figure
from pear_uno.ui.screen.paint.spans import Span, shorten, width
from pear_uno.ui.screen.paint.tones import BRIGHT, CHALK, FAINT, MUTED, PEAR, SUITS, Suit
from pear_uno.ui.words.screen.room import (
    LobbyWords,
    ReadyWords,
    bot_role,
    role,
    round_trip,
    whereabouts,
)

_TILE = Size(17, 9)
_RIM = 2


def roles(scene: Scene, seat: SeatNumber, link: LinkStatus | None = None) -> list[str]:
    player = scene.players[seat]
    if player.level:
        return [bot_role(player.level)]
    part = role(seat == scene.host, seat in scene.mine)
    ready = f"✓ {ReadyWords().ready}" * (seat in scene.ready)
    reach = whereabouts(player) or ready or (round_trip(link) if link else "")
    return [part, reach] if reach else [part]


def suit_of(seat: SeatNumber, player: Player) -> Suit:
    return SUITS[None if player.level else COLOURS[seat % len(COLOURS)]]


def roster_height(w: int, room: int, scene: Scene) -> int:
    """Cards for every seat if they fit, or else for those that are taken, or else a list."""
    for seats in (scene.state.options.rules.max_players, len(scene.players)):
        height = math.ceil(seats / _across(w)) * _TILE.h + 2 * _RIM
        if height <= room and _across(w) >= 4:
            return height
    return min(len(scene.players) + 3, room + 2, _TILE.h + 2 * _RIM - 1)


def draw_roster(grid: Grid, box: Box, model: GameModel, scene: Scene) -> None:
    most = scene.state.options.rules.max_players
    title = LobbyWords().players.format(count=len(scene.players), most=most)
    watching = LobbyWords().watchers.format(names=", ".join(scene.watchers))
    watching = shorten(f" {watching} ", box.w - 16) * bool(scene.watchers)
    rows = (box.h - 2 * _RIM) // _TILE.h
    if rows < 1:
        _draw_list(grid, paint_panel(grid, box.inset(2), title), model, scene)
        grid.write(box.row(-1).inset(4), Span(watching, MUTED))
        return
    across = min(_across(box.w), most)
    paint_felt(grid, box.centred(across * (_TILE.w + 1) + 8 * rows + 4, box.h))
    grid.write(box.row(1), Span(title, CHALK), "centre")
    grid.write(box.row(-2).inset(8), Span(watching, CHALK), "centre")
    cards = box.centred(across * (_TILE.w + 1) - 1, rows * _TILE.h)
    for seat in range(min(most, rows * across)):
        row, column = divmod(seat, across)
        place = _TILE.at(cards.x + column * (_TILE.w + 1), cards.y + row * _TILE.h)
        if seat < len(scene.players):
            _draw_tile(grid, place, model, scene, seat)
        else:
            _draw_free_seat(grid, place, scene)


def _across(w: int) -> int:
    return min((w - 6) // (_TILE.w + 1), 5)


def _draw_tile(grid: Grid, box: Box, model: GameModel, scene: Scene, seat: SeatNumber) -> None:
    player = scene.players[seat]
    suit = suit_of(seat, player)
    grid.fill(box, suit.paper)
    grid.frame(box, suit.ink, heavy=seat in scene.mine)
    grid.spot(box, ("seat", seat))
    inside = box.inset(1, 1)
    name = marked_name(scene.state, seat, grid.look)
    grid.write(inside, Span(shorten(name, inside.w), suit.ink), "centre")
    for note in partner_note(scene.state, seat):
        grid.write(box.row(-1), Span(f" {shorten(note, inside.w - 2)} ", suit.ink), "centre")
    facts = [
        [Span(fact, suit.small_print)] for fact in roles(scene, seat, model.link_to(player.name))
    ]
    grid.lines(inside.split_rows(-len(facts))[1], facts, "centre")
    middle = inside.split_rows(1)[1].split_rows(4)[0]
    if not draw_bubble_under(grid, model, seat, middle) and grid.look.unicode:
        figure, ink = ("pear", PEAR) if player.level else ("person", suit.ink)
        paint_figure(grid, middle, (figure,), ink)


def _draw_free_seat(grid: Grid, box: Box, scene: Scene) -> None:
    grid.frame(box, CHALK)
    lines = [LobbyWords().free_seat, *["", LobbyWords().add_bot] * scene.in_charge]
    grid.lines(box.centred(box.w, len(lines)), [[Span(line, CHALK)] for line in lines], "centre")
    if scene.in_charge:
        grid.spot(box, "b")


def _draw_list(grid: Grid, box: Box, model: GameModel, scene: Scene) -> None:
    names = min(max(*map(width, scene.state.names), 8), 20)
    shown = visible_range(len(scene.players), box.h, scene.mine[0] if scene.mine else 0)
    for y, seat in enumerate(shown):
        player, row = scene.players[seat], box.row(y)
        grid.spot(row, ("seat", seat))
        name, rest = row.split_columns(names + 4)
        mark = pair_mark(scene.state, seat, grid.look) or "•"
        bullet = Span(f"{mark} ", MUTED if player.level else suit_of(seat, player).word)
        grid.write(name, [bullet, Span(shorten(player.name, names), BRIGHT)])
        facts = [*roles(scene, seat, model.link_to(player.name)), *partner_note(scene.state, seat)]
        grid.write(rest, Span(shorten(", ".join(facts), rest.w)))
    if len(shown) < min(box.h, scene.state.options.rules.max_players):
        grid.write(box.row(-1), Span(f"· {LobbyWords().free_seat}", FAINT))
