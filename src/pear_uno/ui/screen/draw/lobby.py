"""The lobby: how friends get in, who is here, what will be played, and the all-time table."""

from collections.abc import Sequence

from pear_uno.table.plans import RoomPlan
from pear_uno.table.saves.archive.stats import PlayerStats
from pear_uno.table.updates import Scene
from pear_uno.ui.invitation import join_line
from pear_uno.ui.model.keyboard import Keyboard
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.model.start import plan_to_correct
from pear_uno.ui.screen.draw.bars import clock, draw_bars
from pear_uno.ui.screen.draw.feed import last_lines
from pear_uno.ui.screen.draw.menu import draw_banner
from pear_uno.ui.screen.draw.roster import draw_readiness, draw_roster, name_tags, roster_height
from pear_uno.ui.screen.draw.search import HINT_AFTER, ways_in_brief
from pear_uno.ui.screen.draw.teams import PAIRS_KEY
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.chrome import Tip, is_compact
from pear_uno.ui.screen.paint.figures import LETTER_HEIGHT
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, first_that_fits, shorten, width, wrap
from pear_uno.ui.screen.paint.tones import BRIGHT, GOLD, MUTED, PEAR, TEXT, WARNING
from pear_uno.ui.stats_table import table_rows
from pear_uno.ui.words.language import _, pgettext
from pear_uno.ui.words.lobby import going_on, players_needed, rules_line
from pear_uno.ui.words.manual import rules_in_brief
from pear_uno.ui.words.network import firewall_hint, relay_hint

_FOOT = 3  # Rows for the search, or for the button and the chat.
_ALL_TIME_WIDTH = 35


def draw_lobby(grid: Grid, keyboard: Keyboard) -> None:
    seat = keyboard.seat
    scene, room = seat.scene, seat.room
    assert scene and room
    body = draw_bars(grid, keyboard, _tips(grid, seat, scene))
    (_draw_small if is_compact(grid) else _draw_large)(grid, body, seat, scene, room)


def _tips(grid: Grid, seat: Seat, scene: Scene) -> list[Tip]:
    """A large lobby names the keys for the invitation and for a bot where they belong."""
    offers, rules = seat.offers, scene.state.options.rules
    keeps_cards = scene.unfinished_hand == "same_cards"
    deal = pgettext("footer", "go on") if keeps_cards else pgettext("footer", "deal")
    offered = {
        Tip("enter", deal, 5): "deal" in offers,
        Tip("l", pgettext("footer", "new deal"), 2): "deal" in offers and keeps_cards,
        Tip(PAIRS_KEY, pgettext("footer", "pairs"), 4): rules.teams,
        Tip("b", pgettext("footer", "add bot"), 2): (
            "add_bot" in offers and (is_compact(grid) or len(scene.players) == 1)
        ),
        Tip("r", pgettext("footer", "rules"), 2): scene.phase == "lobby",
        Tip("j", pgettext("footer", "phones"), 2): True,
        Tip("i", pgettext("footer", "copy")): is_compact(grid),
        Tip("e", pgettext("footer", "edit room")): plan_to_correct(seat),
    }
    return [tip for tip, works in offered.items() if works]


def _draw_large(grid: Grid, body: Box, seat: Seat, scene: Scene, room: RoomPlan) -> None:
    body = body.centred(min(body.w, 110), 44)
    options = scene.state.options
    invite = wrap([Span(join_line(room), PEAR)], body.w - 4)
    rules = [*wrap([Span(rules_line(options))], body.w - 4)]
    spare = body.h - 1 - len(invite) - len(rules) - _FOOT
    if text := going_on(scene):
        spare -= len(wrap([Span(text)], min(body.w - 4, 76)))
    height = roster_height(body.w, spare, scene)
    spare -= height
    if not text:
        spare -= max(len(seat.all_time) + 1 - _FOOT, 0)
    if spare >= LETTER_HEIGHT + 7:
        banner, body = body.split_rows(1)[1].split_rows(LETTER_HEIGHT)
        draw_banner(grid, banner)

    def after_gap(box: Box, needs: int) -> Box:
        return box.split_rows(1)[1] if spare >= needs else box

    body = after_gap(body, 1)
    lead = _("Friends join with this (press i to copy it)")
    if room.password:
        lead = _("Friends join with this, and the real password (press i to copy)")
    grid.spot(body.split_rows(1 + len(invite))[0], "i")
    body = grid.lines(body, [[Span(lead, MUTED)], *invite], "centre")
    box, body = after_gap(body, 4).split_rows(height)
    draw_roster(grid, box, seat, scene)

    body = after_gap(body, 4).inset(2)
    if spare >= 4:
        rules.append([Span(rules_in_brief(options.rules.name), MUTED)])
    grid.spot(body.split_rows(len(rules))[0], "r")
    body = after_gap(grid.lines(body, rules, "centre"), 2)
    body = body.centred(76, body.h)
    if text:
        body = grid.paragraph(body, Span(text, GOLD), "centre")
    if 0 < len(seat.all_time) < body.h and body.w >= 2 * _ALL_TIME_WIDTH + 4:
        body = _draw_next_step(grid, _draw_all_time(grid, body, seat.all_time), seat, scene)
    else:
        body = _draw_all_time_line(grid, _draw_next_step(grid, body, seat, scene), seat.all_time)
    if body.h > 3:
        body = body.split_rows(1)[1]
    grid.lines(body, last_lines(seat.feed, grid.look, body.w, body.h))


def _draw_small(grid: Grid, body: Box, seat: Seat, scene: Scene, room: RoomPlan) -> None:
    body = body.centred(60, body.h)
    invite = wrap([Span(join_line(room), PEAR)], body.w)
    grid.spot(body.split_rows(len(invite))[0], "i")
    body = grid.lines(body, invite, "centre")
    lines = name_tags(grid, scene, body.w)
    rules = wrap([Span(rules_line(scene.state.options), MUTED)], body.w)
    if len(lines) + len(rules) >= body.h:  # `r` shows the house rules.
        rules = [[Span(rules_line(scene.state.options, brief=True), MUTED)]]
    if text := going_on(scene):  # It matters more than the rules, which are last time's.
        rules = wrap([Span(text, GOLD)], body.w)[: max(body.h - len(lines) - 1, 0)]
    lines += rules
    if body.h - len(lines) >= (6 if seat.all_time else 5) and len(scene.players) > 1:
        lines = [[], *lines, []]
    grid.spot(body.split_rows(len(lines))[0], "p")
    body = grid.lines(body, lines, "centre")
    body = _draw_all_time_line(grid, _draw_next_step(grid, body, seat, scene), seat.all_time)
    grid.lines(body, last_lines(seat.feed, grid.look, body.w, body.h))


def _draw_next_step(grid: Grid, box: Box, seat: Seat, scene: Scene) -> Box:
    """Gives the part of the box that is left."""
    is_asked = scene.ready and seat.offers & {"ready", "not_ready"} and scene.state.can_deal
    if scene.phase == "lobby" and ("deal" in seat.offers or is_asked):
        row, box = box.split_rows(1)
        keeps_cards = scene.unfinished_hand == "same_cards"
        draw_readiness(grid, row, scene, _("Enter: go on") if keeps_cards else _("Enter: deal"))
        return box
    first, *extras = _waiting(grid, seat, scene)
    box = grid.paragraph(box, first, "centre")
    for extra in extras:
        if extra.text and len(wrap([extra], box.w)) <= box.h:
            box = grid.paragraph(box, extra, "centre")
    return box


def _waiting(grid: Grid, seat: Seat, scene: Scene) -> list[Span]:
    """What is being waited for, and then whatever else is worth the room."""
    if seat.wait.kind == "shuffle":
        return [Span(_("Shuffling…"), PEAR)]
    if scene.host is None:
        return [Span(_("Waiting for the host to deal"))]
    present = len(scene.players) - len(scene.absent)
    if present > 1 and not scene.state.can_deal:
        return [Span(players_needed(scene.state.options.rules, present), GOLD)]
    if not scene.in_charge:
        host = shorten(scene.players[scene.host].name, 14)
        return [Span(_("Waiting for {name} to deal").format(name=host))]
    waited = grid.seconds_since(seat.began_at)
    is_late = waited >= HINT_AFTER
    return [
        Span(_("looking for players… {clock}").format(clock=clock(waited)), BRIGHT),
        Span(relay_hint(seat.search) if seat.search else "", WARNING),
        Span(firewall_hint(seat.search) if is_late else "", GOLD),
        Span(_("on {ways}").format(ways=ways_in_brief(seat.search)), MUTED),
        Span(_("Friends need this exact name, and the same password.") if is_late else "", GOLD),
    ]


def _draw_all_time(grid: Grid, box: Box, players: Sequence[PlayerStats]) -> Box:
    """At the right of the box. Gives the part that is left."""
    rows = table_rows(players, _ALL_TIME_WIDTH, _("All time"))
    rest, table = box.split_columns(-width(rows[0]))
    inks = [GOLD, *(MUTED if player.bot else TEXT for player in players)]
    grid.lines(table, [[Span(row, ink)] for row, ink in zip(rows, inks, strict=True)])
    return rest.split_columns(-2)[0]


def _draw_all_time_line(grid: Grid, box: Box, players: Sequence[PlayerStats]) -> Box:
    """The hands won, for when a table of everyone does not fit. Gives the part that is left."""
    if not (players and box.h):
        return box
    won = [f"{shorten(player.name, 12)}\N{NO-BREAK SPACE}{player.hands_won}" for player in players]
    lead = _("All time") + ": "
    lines = wrap([Span(lead + ", ".join(won), GOLD)], box.w)
    if len(lines) < box.h:  # The chat keeps a row.
        return grid.lines(box, lines, "centre")
    cut = [lead + ", ".join([*won[:end], "…"]) for end in range(len(won) - 1, 0, -1)]
    grid.write(box, Span(first_that_fits([lead + ", ".join(won), *cut], box.w), GOLD), "centre")
    return box.split_rows(1)[1]
