"""The lobby: how friends get in, who is here, and what will be played."""

from pear_uno.table.plans import RoomPlan
from pear_uno.table.updates import Scene
from pear_uno.ui.invitation import join_line
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.screen.draw.all_time import (
    all_time_fits,
    all_time_height,
    draw_all_time,
    draw_all_time_line,
)
from pear_uno.ui.screen.draw.bars import HINT_AFTER, draw_bars
from pear_uno.ui.screen.draw.feed import last_lines
from pear_uno.ui.screen.draw.menu import draw_banner
from pear_uno.ui.screen.draw.ready import draw_readiness, ready_mark
from pear_uno.ui.screen.draw.roster import draw_roster, roster_height, suit_of
from pear_uno.ui.screen.draw.teams import PAIRS_KEY, pair_mark
from pear_uno.ui.screen.paint import lettering
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.chrome import Tip, is_compact
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, TextLine, shorten, wrap
from pear_uno.ui.screen.paint.tones import BRIGHT, GOLD, MUTED, PEAR, WARNING
from pear_uno.ui.words.manual import rules_in_brief
from pear_uno.ui.words.network import firewall_hint, relay_hint
from pear_uno.ui.words.screen.keys import RoomKeyWords
from pear_uno.ui.words.screen.room import LobbyWords, SearchWords, clock, rules_line
from pear_uno.ui.words.screen.table import SeatWords
from pear_uno.ui.words.teams import TeamWords, players_needed

_FOOT = 3  # Rows for the search, or for the button and the chat.


def draw_lobby(grid: Grid, model: GameModel) -> None:
    scene, room = model.scene, model.room
    assert scene and room
    words, seated = RoomKeyWords(), len(scene.players)
    hosting = scene.in_charge and scene.phase == "lobby"
    listed = bool(model.status and model.status.listed)
    offered = {
        Tip("enter", words.deal, 5): hosting and scene.state.can_deal,
        Tip(PAIRS_KEY, TeamWords().key, 4): scene.state.options.rules.teams,
        Tip("b", words.add_bot, 4): hosting and seated < scene.state.options.rules.max_players,
        Tip("r", words.rules, 4): scene.phase == "lobby",
        Tip("i", words.copy, int(is_compact(grid))): True,  # A large lobby names the key itself.
        Tip("f", words.list_it): hosting and not listed,
        Tip("f", words.unlist, 3): listed,
        Tip("x", words.remove, 0): hosting and seated + len(scene.watchers) > 1,
    }
    body = draw_bars(grid, model, [tip for tip, works in offered.items() if works])
    (_draw_small if is_compact(grid) else _draw_large)(grid, body, model, scene, room)


def _draw_large(grid: Grid, body: Box, model: GameModel, scene: Scene, room: RoomPlan) -> None:
    body = body.centred(min(body.w, 110), 44)
    options = scene.state.options
    invite = wrap([Span(join_line(room), PEAR)], body.w - 4)
    rules = [*wrap([Span(rules_line(options))], body.w - 4)]
    spare = body.h - 1 - len(invite) - len(rules) - _FOOT
    height = roster_height(body.w, spare, scene)
    spare -= height + all_time_height(model.all_time)
    if spare >= lettering.HEIGHT + 7:
        banner, body = body.split_rows(1)[1].split_rows(lettering.HEIGHT)
        draw_banner(grid, banner)
    airy = spare >= 4
    body = body.split_rows(spare >= 1)[1]
    lead = LobbyWords().join_with_password if room.password else LobbyWords().join_with
    grid.spot(body.split_rows(1 + len(invite))[0], ("invitation", 0))
    body = grid.lines(body, [[Span(lead, MUTED)], *invite], "centre")
    box, body = body.split_rows(airy)[1].split_rows(height)
    draw_roster(grid, box, model, scene)

    body = body.split_rows(airy)[1].inset(2)
    rules += [[Span(rules_in_brief(options.rules.name), MUTED)]] * airy
    grid.spot(body.split_rows(len(rules))[0], "r")
    body = grid.lines(body, rules, "centre").split_rows(spare >= 2)[1]
    body = body.centred(76, body.h)
    if all_time_fits(body, model.all_time):
        body = _draw_next_step(grid, draw_all_time(grid, body, model.all_time), model, scene)
    else:
        body = draw_all_time_line(grid, _draw_next_step(grid, body, model, scene), model.all_time)
    body = body.split_rows(body.h > 3)[1]
    grid.lines(body, last_lines(model.feed, grid.look, body.w, body.h))


def _draw_small(grid: Grid, body: Box, model: GameModel, scene: Scene, room: RoomPlan) -> None:
    body = body.centred(60, body.h)
    invite = wrap([Span(join_line(room), PEAR)], body.w)
    grid.spot(body.split_rows(len(invite))[0], ("invitation", 0))
    body = grid.lines(body, invite, "centre")
    tags: list[Span] = []
    for seat, player in enumerate(scene.players):
        name = shorten(player.name, 10 if len(scene.players) > 4 else 16)
        name = SeatWords().you.format(name=name) if seat in scene.mine else name
        name = (
            ready_mark(scene, seat)
            + "★ " * (seat == scene.host)
            + pair_mark(scene.state, seat, grid.look)
            + name
        )
        suit = suit_of(seat, player)
        edges = " {} " if grid.look.colours > 1 else "[{}]"
        tags += [Span(edges.format(name), suit.ink, suit.paper), Span(" ")]
    lines = [*wrap(tags, body.w)]
    rules = wrap([Span(rules_line(scene.state.options), MUTED)], body.w)
    if len(lines) + len(rules) >= body.h:  # `r` shows the house rules.
        rules = [[Span(rules_line(scene.state.options, brief=True), MUTED)]]
    lines += rules
    spare = body.h - len(lines) - bool(model.all_time)
    gap: list[TextLine] = [[]] * (spare >= 5 and len(scene.players) > 1)
    grid.spot(body.split_rows(len(lines) + len(gap))[0], "p")
    body = grid.lines(body, [*gap, *lines, *gap], "centre")
    body = draw_all_time_line(grid, _draw_next_step(grid, body, model, scene), model.all_time)
    grid.lines(body, last_lines(model.feed, grid.look, body.w, body.h))


def _draw_next_step(grid: Grid, box: Box, model: GameModel, scene: Scene) -> Box:
    """Gives the part of the box that is left."""
    has_part = scene.in_charge or (scene.mine and scene.ready)
    if has_part and scene.state.can_deal and scene.phase == "lobby":
        row, box = box.split_rows(1)
        draw_readiness(grid, row, scene, LobbyWords().deal)
        return box
    first, *extras = _waiting(grid, model, scene)
    box = grid.paragraph(box, first, "centre")
    for extra in extras:
        if len(wrap([extra], box.w)) <= box.h:
            box = grid.paragraph(box, extra, "centre")
    return box


def _waiting(grid: Grid, model: GameModel, scene: Scene) -> list[Span]:
    """What is being waited for, and then whatever else is worth the room."""
    words = LobbyWords()
    if scene.phase == "deal":
        return [Span(words.shuffling, PEAR)]
    if scene.host is None:
        return [Span(words.waiting_for_host)]
    if len(scene.players) > 1 and not scene.state.can_deal:
        return [Span(players_needed(scene.state.options.rules, len(scene.players)), GOLD)]
    if not scene.in_charge:
        return [Span(words.waiting_for.format(name=shorten(scene.players[scene.host].name, 14)))]
    waited = grid.seconds_since(model.began_at)
    trouble = relay_hint(model.search) if model.search else ""
    firewall = firewall_hint(model.search) if waited >= HINT_AFTER else ""
    return [
        Span(words.looking.format(clock=clock(waited)), BRIGHT),
        *[Span(trouble, WARNING)] * bool(trouble),
        *[Span(firewall, GOLD)] * bool(firewall),
        Span(words.looking_on.format(ways=SearchWords().summary(model.search)), MUTED),
        *[Span(words.exact_name, GOLD)] * (waited >= HINT_AFTER),
    ]
