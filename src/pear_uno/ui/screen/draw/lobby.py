"""The lobby: how friends get in, who is here, and what will be played."""

import shlex

from pear_uno.swarm.network import DEFAULT_DHT, DEFAULT_RELAYS
from pear_uno.table.plans import RoomPlan
from pear_uno.table.updates import Scene
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.screen.draw import words
from pear_uno.ui.screen.draw.manual import RULES_IN_BRIEF
from pear_uno.ui.screen.draw.menu import draw_banner
from pear_uno.ui.screen.draw.room import HINT_AFTER, draw_bars, search_summary
from pear_uno.ui.screen.draw.roster import draw_roster, roster_height, suit_of
from pear_uno.ui.screen.paint import lettering
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.chrome import Tip, is_compact, paint_button
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Line, Span, shorten, wrap
from pear_uno.ui.screen.paint.tones import BRIGHT, GOLD, MUTED, PEAR

_FOOT = 3  # Rows for the search, or for the button and the chat.
_HINT = "Friends need this exact name (letter case matters) and the same password."


def join_line(room: RoomPlan) -> str:
    options = ["--network", "lan"] * (room.network.scope == "lan")
    if room.network.relays and room.network.relays != DEFAULT_RELAYS:
        options += ["--peer", ",".join(room.network.relays)]
    if room.network.dht and room.network.dht != DEFAULT_DHT:
        options += ["--dht", ",".join(f"{host}:{port}" for host, port in room.network.dht)]
    options += ["--password", "PASSWORD"] * bool(room.password)
    given = [*options, "--", room.room] if room.room.startswith("-") else [room.room, *options]
    return shlex.join(["pear-uno", "join", *given])


def draw_lobby(grid: Grid, model: GameModel) -> None:
    scene, room = model.scene, model.room
    assert scene and room
    tips = [Tip("enter", "deal", 5), Tip("b", "add bot", 4), Tip("r", "rules", 4)]
    tips = [*tips, Tip("x", "remove")] if scene.in_charge else [Tip("r", "rules", 4)]
    body = draw_bars(grid, model, tips)
    (_draw_small if is_compact(grid) else _draw_large)(grid, body, model, scene, room)


def _draw_large(grid: Grid, body: Box, model: GameModel, scene: Scene, room: RoomPlan) -> None:
    body = body.centred(min(body.w, 110), 44)
    options = scene.state.options
    invite = wrap([Span(join_line(room), PEAR)], body.w - 4)
    rules = wrap([Span(words.rules_line(options))], body.w - 4)
    spare = body.h - 1 - len(invite) - len(rules) - _FOOT
    height = roster_height(body.w, spare, scene)
    spare -= height
    if spare >= lettering.HEIGHT + 7:
        banner, body = body.split_rows(1)[1].split_rows(lettering.HEIGHT)
        draw_banner(grid, banner)
    airy = spare >= 4
    body = body.split_rows(spare >= 1)[1]
    lead = "Friends join with" + " this, and the real password" * bool(room.password)
    grid.spot(body.split_rows(1 + len(invite))[0], ("invitation", 0))
    body = grid.lines(body, [[Span(lead, MUTED)], *invite], "centre")
    box, body = body.split_rows(airy)[1].split_rows(height)
    draw_roster(grid, box, model, scene)

    body = body.split_rows(airy)[1].inset(2)
    rules += [[Span(RULES_IN_BRIEF[options.rules.name], MUTED)]] * airy
    grid.spot(body.split_rows(len(rules))[0], "r")
    body = grid.lines(body, rules, "centre").split_rows(spare >= 2)[1]
    body = _draw_next_step(grid, body, model, scene)
    body = body.split_rows(body.h > 3)[1].centred(76, body.h)
    grid.lines(body, words.last_lines(model.feed, grid.look, body.w, body.h))


def _draw_small(grid: Grid, body: Box, model: GameModel, scene: Scene, room: RoomPlan) -> None:
    body = body.centred(60, body.h)
    grid.spot(body.row(0), ("invitation", 0))
    body = grid.paragraph(body, Span(join_line(room), PEAR), "centre")
    tags: list[Span] = []
    for seat, player in enumerate(scene.players):
        name = shorten(player.name, 10 if len(scene.players) > 4 else 16)
        name = "★ " * (seat == scene.host) + name + " (you)" * (seat in scene.mine)
        suit = suit_of(seat, player)
        edges = " {} " if grid.look.colours > 1 else "[{}]"
        tags += [Span(edges.format(name), suit.ink, suit.paper), Span(" ")]
    lines = wrap(tags, body.w)
    lines += wrap([Span(words.rules_line(scene.state.options), MUTED)], body.w)
    gap: list[Line] = [[]] * (body.h - len(lines) >= 5 and len(scene.players) > 1)
    grid.spot(body.split_rows(len(lines) + len(gap))[0], "p")
    body = grid.lines(body, [*gap, *lines, *gap], "centre")
    body = _draw_next_step(grid, body, model, scene)
    grid.lines(body, words.last_lines(model.feed, grid.look, body.w, body.h))


def _draw_next_step(grid: Grid, box: Box, model: GameModel, scene: Scene) -> Box:
    """Gives the part of the box that is left."""
    if scene.in_charge and len(scene.players) > 1 and scene.phase == "lobby":
        row, box = box.split_rows(1)
        paint_button(grid, row, "Enter: deal", "enter")
        return box
    lines = [part for line in _waiting(grid, model, scene) for part in wrap(line, box.w)]
    return grid.lines(box, lines, "centre")


def _waiting(grid: Grid, model: GameModel, scene: Scene) -> list[Line]:
    if scene.phase == "deal":
        return [[Span("Shuffling…", PEAR)]]
    if not scene.in_charge:
        host = "the host" if scene.host is None else scene.players[scene.host].name
        return [[Span(f"Waiting for {host} to deal")]]
    waited = grid.seconds_since(model.began_at)
    tried = search_summary(model.search)
    lines = [
        Span(f"looking for players… {words.clock(waited)}", BRIGHT),
        Span(f"on {tried}", MUTED),
    ]
    return [[span] for span in lines + [Span(_HINT, GOLD)] * (waited >= HINT_AFTER)]
