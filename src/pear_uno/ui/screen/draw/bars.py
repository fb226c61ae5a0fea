"""The bars above and below every stage of a game."""

from collections.abc import Sequence

from pear_uno.table.updates import Scene
from pear_uno.ui.model.keyboard import Keyboard
from pear_uno.ui.model.offers import seatless
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.model.start import plan_to_correct
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.chrome import Tip, dotted, help_and_quit, paint_bars
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, first_that_fits, line_width, shorten
from pear_uno.ui.words.language import _, ngettext, pgettext
from pear_uno.ui.words.manual import game_name, house_rule_name


def draw_bars(grid: Grid, keyboard: Keyboard, tips: Sequence[Tip], steady: bool = False) -> Box:
    """Adds the keys that a room has at every stage. Gives the room between the bars."""
    seat = keyboard.seat
    if seat.room and seat.scene:
        tips = [*tips, *_room_tips(grid, seat, seat.scene)]
        if keyboard.hand_is_on_phone and seat.scene.phase != "scoring":
            tips.insert(0, Tip("h", pgettext("footer", "take hand back"), 4))
        tips.sort(key=lambda tip: tip.key != "enter")
    aside = [_aside(seat)]
    title = _title(seat, grid.box.w - line_width(aside) - len(" pear-uno    "))
    return paint_bars(grid, title, [*tips, *help_and_quit()], aside, steady)


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def _title(seat: Seat, room: int) -> str:
    """It loses whole parts to fit: the room's name first, which the lobby has shown."""
    if not (scene := seat.scene):
        return ""
    options = scene.state.options
    parts = [game_name(options.rules.name)]
    if options.target:
        parts.append(_("to {points}").format(points=options.target))
    if scene.phase != "lobby":
        parts.append(_("hand {number}").format(number=scene.state.hand))
        parts += map(house_rule_name, options.rules.house)
    titles = [[seat.room.room, *parts]] if seat.room else []
    titles += [parts[:count] for count in range(len(parts), -1, -1)]
    return first_that_fits([dotted(*title).text for title in titles], room)


def _aside(seat: Seat) -> Span:
    parts = []
    if seat.preferences.muted:
        parts.append(_("muted"))
    if seat.status and seat.status.listed:
        parts.append(_("listed"))
    if count := len(seat.scene.watchers if seat.scene else ()):
        parts.append(ngettext("{count} watching", "{count} watching", count).format(count=count))
    return dotted(*parts)


def _room_tips(grid: Grid, seat: Seat, scene: Scene) -> list[Tip]:
    offers, tips = seat.offers, []
    if grid.now < seat.talk.next_nudge_at:
        grid.redraw_at(seat.talk.next_nudge_at)
    if "make_room" in offers and not scene.knocking:
        name = shorten(seatless(scene) or "", 10)
        tips.append(Tip("+", pgettext("footer", "seat {name}").format(name=name), 4))
    if "talk" not in offers or plan_to_correct(seat):
        return tips
    if "ready" in offers and not scene.in_charge:
        tips.append(Tip("enter", pgettext("footer", "ready"), 5))
    elif "ready" in offers and scene.ready:
        tips.append(Tip("y", pgettext("footer", "ready"), 2))
    elif "not_ready" in offers:
        tips.append(Tip("y", pgettext("footer", "not ready"), 2))
    if "nudge" in offers:
        tips.append(Tip("z", pgettext("footer", "nudge"), 4))
    tips.append(Tip("t", pgettext("footer", "talk")))
    if scene.phase != "lobby":
        tips.append(Tip("e", pgettext("footer", "react")))
        tips.append(Tip("p", pgettext("footer", "players"), 0))
    return tips
