"""The lobby: how friends get in, who is here, and what will be played."""

import shlex

from pear_uno.swarm.network import DEFAULT_RELAYS
from pear_uno.swarm.status import fingerprint
from pear_uno.table.plans import RoomPlan
from pear_uno.table.standing import Player
from pear_uno.table.updates import Scene
from pear_uno.ui.screen.draw import words
from pear_uno.ui.screen.draw.manual import RULES_IN_BRIEF
from pear_uno.ui.screen.draw.room import HINT_AFTER, draw_bars, search_summary
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.chrome import Tip, is_compact, paint_button, paint_panel
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Line, Span, shorten, width, wrap
from pear_uno.ui.screen.paint.tones import BRIGHT, FAINT, GOLD, MUTED, PEAR, RAISED, TEXT, Tone
from pear_uno.ui.screen.state.sitting import Sitting

_HINT = "Friends need this exact name (letter case matters) and the same password."


def join_line(room: RoomPlan) -> str:
    command = ["pear-uno", "join"]
    if room.network.relays and room.network.relays != DEFAULT_RELAYS:
        command += ["--peer", ",".join(room.network.relays)]
    command += ["--password", "PASSWORD"] * bool(room.password)
    return shlex.join([*command, *["--"] * room.room.startswith("-"), room.room])


def draw_lobby(grid: Grid, sitting: Sitting) -> None:
    scene, room = sitting.scene, sitting.room
    assert scene and room
    tips = [Tip("enter", "deal", 5), Tip("b", "add bot", 4), Tip("r", "rules", 4)]
    tips = [*tips, Tip("x", "remove")] if scene.in_charge else [Tip("r", "rules", 4)]
    body = draw_bars(grid, sitting, tips)
    (_draw_small if is_compact(grid) else _draw_large)(grid, body, sitting, scene, room)


def role(sitting: Sitting, scene: Scene, seat: int) -> str:
    player = scene.players[seat]
    roles = ["host"] * (seat == scene.host) + ["you"] * (seat in scene.mine)
    roles += [f"{player.level} bot"] if player.level else [words.whereabouts(player)]
    if link := sitting.link_to(player.name):
        roles.append(words.trip(link))
    return ", ".join(filter(None, roles))


def _draw_large(grid: Grid, body: Box, sitting: Sitting, scene: Scene, room: RoomPlan) -> None:
    body = body.centred(min(body.w - 4, 100), 32)
    options, most = scene.standing.options, scene.standing.options.rules.max_players
    invite = wrap([Span(join_line(room), PEAR)], body.w - 4)
    body = body.split_rows(body.h - len(scene.players) > 16)[1]
    box, body = body.split_rows(len(invite) + 2)
    grid.lines(paint_panel(grid, box, "Friends join with"), invite, "centre")

    seats = max(len(scene.players), min(most, len(scene.players) + 1), 4)
    box, body = body.split_rows(min(seats, body.h - 6) + 2)
    inside = paint_panel(grid, box, f"Players: {len(scene.players)} of {most}")
    names = max(max(map(width, scene.standing.names)), 8)
    for seat in range(inside.h):
        if seat < len(scene.players):
            _draw_player(grid, inside.row(seat), sitting, scene, seat, min(names, 20))
        else:
            grid.write(inside.row(seat), Span("· free seat", FAINT))
            grid.spot(inside.row(seat), "b")
    if scene.watchers:
        grid.write(box.row(-1).inset(2), Span(f" watching: {', '.join(scene.watchers)} ", MUTED))

    rules = wrap([Span(words.rules_line(options))], body.w - 4)
    if body.h - len(rules) > 8:
        rules.append([Span(RULES_IN_BRIEF[options.rules.name], MUTED)])
    box, body = body.split_rows(len(rules) + 2)
    grid.lines(paint_panel(grid, box, "Rules"), rules)
    grid.spot(box, "r")

    body = body.split_rows(body.h > 5)[1]
    if _can_deal(scene):
        paint_button(grid, body.row(0), "Enter: deal", "enter")
        body = body.split_rows(1)[1]
    else:
        lines = [part for line in _waiting(grid, sitting, scene) for part in wrap(line, body.w)]
        body = grid.lines(body, lines, "centre")
    body = body.split_rows(body.h > 2)[1].inset(2)
    grid.lines(body, words.last_lines(sitting.feed, grid.look, body.w, body.h))


def _draw_player(grid: Grid, row: Box, sitting: Sitting, scene: Scene, seat: int, w: int) -> None:
    player = scene.players[seat]
    grid.spot(row, ("seat", seat))
    name, rest = row.split_columns(w + 4)
    grid.write(name, [Span("• ", _presence(player)), Span(shorten(player.name, w), BRIGHT)])
    rest = rest.split_columns(grid.write(rest, Span(role(sitting, scene, seat))).w + 2)[1]
    if player.key:
        grid.write(rest, Span(fingerprint(player.key), MUTED), "right")


def _draw_small(grid: Grid, body: Box, sitting: Sitting, scene: Scene, room: RoomPlan) -> None:
    body = body.centred(60, body.h)
    body = grid.paragraph(body, Span(join_line(room), PEAR), "centre")
    tags: list[Span] = []
    for seat, player in enumerate(scene.players):
        name = shorten(player.name, 10 if len(scene.players) > 4 else 16)
        mark = "★" if seat == scene.host else "•"
        tags += [Span(f"{mark} {name} ", BRIGHT if player.key else TEXT, RAISED), Span(" ")]
    names = wrap(tags, body.w)
    rules = wrap([Span(words.rules_line(scene.standing.options), MUTED)], body.w)
    waiting = [part for line in _waiting(grid, sitting, scene) for part in wrap(line, body.w)]
    gap: list[Line] = [[]] * (body.h - len(names) - len(rules) - len(waiting) >= 4)
    body = grid.lines(body, [*gap, *names, *rules, *gap], "centre")
    if _can_deal(scene) and body.h:
        paint_button(grid, body.row(0), "Enter: deal", "enter")
        body = body.split_rows(1)[1]
    body = grid.lines(body, waiting, "centre")
    grid.lines(body, words.last_lines(sitting.feed, grid.look, body.w, body.h))


def _can_deal(scene: Scene) -> bool:
    return scene.in_charge and len(scene.players) > 1 and scene.phase == "lobby"


def _waiting(grid: Grid, sitting: Sitting, scene: Scene) -> list[Line]:
    if scene.phase == "deal":
        return [[Span("Shuffling…", PEAR)]]
    if not scene.in_charge:
        host = "the host" if scene.host is None else scene.players[scene.host].name
        return [[Span(f"Waiting for {host} to deal")]]
    if len(scene.players) > 1:
        return []
    waited = grid.seconds_since(sitting.began_at)
    tried = search_summary(sitting.status.search if sitting.status else None)
    lines = [
        Span(f"looking for players… {words.clock(waited)}", BRIGHT),
        Span(f"on {tried}", MUTED),
    ]
    return [[span] for span in lines + [Span(_HINT, GOLD)] * (waited >= HINT_AFTER)]


def _presence(player: Player) -> Tone:
    return MUTED if player.level else PEAR if player.presence == "here" else GOLD
