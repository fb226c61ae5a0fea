"""The table during a hand: where each part goes at each size of screen."""

import math

from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.view import View
from pear_uno.ui.model.keyboard import Keyboard
from pear_uno.ui.screen.draw import feed, seats, talk
from pear_uno.ui.screen.draw.hand import draw_face_down, draw_hand
from pear_uno.ui.screen.draw.piles import Landing, cloth_of, draw_piles, draw_small_piles
from pear_uno.ui.screen.draw.prompt import (
    draw_lesson_panel,
    draw_lesson_rows,
    draw_prompt,
    what_it_does,
)
from pear_uno.ui.screen.draw.seats import Viewpoint
from pear_uno.ui.screen.draw.teams import draw_partner_panel, draw_partner_row
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.cards import HUGE, LARGE, MEDIUM, SMALL
from pear_uno.ui.screen.paint.chrome import is_compact, paint_button, paint_felt, paint_panel
from pear_uno.ui.screen.paint.figures import LETTER_HEIGHT, paint_lettering
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import (
    Span,
    TextLine,
    first_that_fits,
    fit,
    shorten,
    styled,
    width,
    wrap,
)
from pear_uno.ui.screen.paint.tones import (
    BRIGHT,
    FAINT,
    GOLD,
    GREEN_CLOTH,
    MUTED,
    NIGHT_CLOTH,
    PEAR,
    TEXT,
    WARNING,
)
from pear_uno.ui.words.language import _, pgettext
from pear_uno.ui.words.lessons import lesson_text

LANDING_SECONDS = 0.3
_SIDE_PANEL_FROM, _PUBLIC_SIDE_PANEL_FROM = 78, 120  # Columns.
_NAME_ROOM = 6  # What a badge on a small seat leaves of the name.


def draw_table(grid: Grid, body: Box, keyboard: Keyboard, cursor: int) -> None:
    table = Viewpoint.of(keyboard)
    grid.wild_colours = table.view.colours
    above, prompt, hand = _divide(grid, body, table, keyboard.holder.number is None)
    no_room_for_partner = table.partner is not None and above.w < _SIDE_PANEL_FROM and above.h < 12
    in_rows = is_compact(grid) or no_room_for_partner
    places = (_draw_in_rows if in_rows else _draw_round)(grid, above, table)

    grid.message_row, lesson = prompt, table.me.lesson
    if lesson and (is_compact(grid) or body.w < _SIDE_PANEL_FROM):
        hand = hand.split_rows(1)[1]
        draw_prompt(grid, prompt, keyboard)
        draw_lesson_rows(grid, prompt._replace(h=2), lesson)
    elif lesson:
        draw_prompt(grid, prompt, keyboard, [] if lesson.done else [lesson_text(lesson).press])
    else:
        is_picking = table.me.wait.kind == "play" and not table.view.multiple
        draw_prompt(
            grid, prompt, keyboard, what_it_does(table.me.cards[cursor]) if is_picking else []
        )

    new_cards = []
    if keyboard.holder.number is None:
        watching = [
            _("You are watching, and get a free seat at the next deal"),
            _("You are watching"),
        ]
        note = first_that_fits(watching, hand.w)
        grid.write(hand.in_line_with(grid.table_top, width(note)), Span(note, MUTED))
    elif awaited := keyboard.awaited:
        box = Box(hand.x, prompt.y, hand.w, hand.h + 1)
        _draw_hand_over(grid, box, awaited.name or "", keyboard.hidden_until)
    elif table.me.cards:
        box, turned = (
            hand if is_compact(grid) else hand.inset(1),
            feed.flip_progress(grid, table.me.moments),
        )
        new_cards = draw_hand(grid, box, table.me, cursor, turned)
    elif table.me.number is not None:
        _draw_without_cards(grid, hand, table)
    else:
        draw_face_down(grid, hand.inset(1), table.view.counts[table.near])
    if not table.is_public:
        in_hand = {table.near: hand.in_line_with(grid.table_top, SMALL.w)}
        places = places._replace(seats={**places.seats, **in_hand})
    feed.draw_flights(grid, table.me.moments, places, table.near, new_cards)


def _divide(grid: Grid, body: Box, table: Viewpoint, is_watching: bool) -> tuple[Box, Box, Box]:
    """The table top, the prompt and the hand."""
    if table.is_public:
        hand = 1 if is_watching else 0
    elif is_compact(grid):
        least = seats.strip_height(body, table) + SMALL.h
        hand = min(body.h - least - 1, max(SMALL.h + 2, (body.h - 4) // 2))
    else:
        roomy = body.h >= 42 and body.w >= 130
        hand = (HUGE if roomy else LARGE if body.h >= 22 else MEDIUM).h + 2
    if not is_compact(grid):
        body = body.centred(190, 52)
    above, below = body.split_rows(-hand - 1)
    return above, *below.split_rows(1)


def _draw_round(grid: Grid, box: Box, table: Viewpoint) -> feed.Places:
    me, near = table.me, table.near
    box = _draw_beside_table(grid, box, table)
    box = grid.table_top = box.centred(box.h * 5 + 10, box.h)
    overlap = seats.plate_height(box) // 2
    felt = box.inset(box.w // 12)
    felt = felt.inset(0, overlap) if table.is_public else felt.split_rows(overlap)[1]
    turned = feed.flip_progress(grid, me.moments)
    _draw_felt(grid, felt, table.view, turned)
    plates = seats.draw_ring(grid, box, table)
    hit = {seat: plate for seat, plate in plates.items() if table.is_public or seat != near}
    feed.draw_hits(grid, me.moments, table.view, hit)
    beside = box.row(-1).split_columns(plates[near].right - box.x)[1]
    own_hit = grid.write(
        beside, [] if near in hit else feed.badge(grid, me.moments, near, beside.w)
    )
    if turned < 1:
        return feed.Places(felt.centred(1, 1), plates)
    landing = None
    if me.moments.last_play:
        seat, played_at = me.moments.last_play
        landing = Landing(plates[seat], grid.progress(played_at, LANDING_SECONDS))
    middle = felt.inset(0, 1)
    if table.is_public and middle.h >= 32:  # Whose turn it is can be read from across the room.
        middle, letters = middle.inset(0, 2).split_rows(-LETTER_HEIGHT - 2)
        name = table.scene.players[table.view.turn or 0].name
        paint_lettering(grid, letters.inset(12).split_rows(LETTER_HEIGHT)[0], [(name, PEAR)])
    stock = draw_piles(grid, middle, table.view, me.pile, landing, table.is_public)
    piles = Box(stock.x, stock.y, 2 * (felt.x - stock.x) + felt.w, stock.h).inset(-3, -1)
    talk.draw_bubbles_round(grid, me, plates, box, [piles, own_hit])
    feed.draw_announcement(grid, me, box.row(stock.bottom - box.y), least=piles.w)
    return feed.Places(stock, plates)


def _draw_felt(grid: Grid, felt: Box, view: View, turned: float) -> None:
    """In a flip, the table itself closes to its edge and opens on its other side."""
    cloth = cloth_of(view)
    if turned < 0.5:
        cloth = GREEN_CLOTH if view.side == "dark" else NIGHT_CLOTH
    rows = max(round(felt.h * abs(math.cos(math.pi * turned))), 2)
    paint_felt(grid, felt.centred(felt.w, rows), cloth)


def _draw_beside_table(grid: Grid, box: Box, table: Viewpoint) -> Box:
    """The lesson, or the moves and the partner's cards. Gives the room that is left."""
    me, partner = table.me, table.partner
    if box.w < (_PUBLIC_SIDE_PANEL_FROM if table.is_public else _SIDE_PANEL_FROM):
        box, last = box.split_rows(-1)
        if told := me.feed:
            grid.spot(grid.write(last, fit(feed.tell(told[-1], grid.look), last.w), "centre"), "v")
        if partner is not None:
            box, row = box.split_rows(-1)
            _draw_partner(grid, row, table, partner)
        return box
    box, side = box.split_columns(-min(max(box.w // 4, 27 if me.lesson else 24), 40))
    side = side.split_columns(1)[1]
    if me.lesson:
        draw_lesson_panel(grid, side, me.lesson)
        return box
    if partner is not None:
        side = draw_partner_panel(grid, side, table.view, table.scene.players[partner].name)
    inside = paint_panel(grid, side, _("Moves and chat") if me.room else _("Moves"))
    if inside.w < 23:
        inside = inside.inset(-1)
    grid.spot(side, "v")
    grid.lines(inside, feed.last_lines(me.feed, grid.look, inside.w, inside.h))
    return box


def _draw_in_rows(grid: Grid, box: Box, table: Viewpoint) -> feed.Places:
    me, view, told = table.me, table.view, table.me.feed
    strip, box = box.split_rows(seats.strip_height(box, table))
    tags = _draw_strip(grid, strip, table)
    for seat, place in tags.items():
        grid.write(place, feed.badge(grid, me.moments, seat, place.w - _NAME_ROOM), "right")
    piles, rest = box.split_rows(MEDIUM.h if box.h >= MEDIUM.h + 2 else 4 if box.h > 4 else SMALL.h)
    last: TextLine = []
    remark = talk.mark_speakers(grid, me, tags)
    announced = feed.announcement_line(grid, me)
    if told and (not rest.h or (announced and rest.h < 3)):
        last = announced or remark or feed.tell(told[-1], grid.look)
    # The seats are no ring here, so it says who is next.
    after = table.scene.players[view.after(view.turn or 0)]
    beside = feed.badge(grid, me.moments, me.you, seats.PLATE_WIDTH)
    beside = beside or [Span(_("next: {name}").format(name=after.name), MUTED)]
    stock = draw_small_piles(grid, piles, view, (beside, seats.own_tag(table), last))
    rest = rest.centred(54, rest.h)
    grid.lines(rest, feed.last_lines(told, grid.look, rest.w, rest.h))
    return feed.Places(stock, tags)


def _draw_strip(grid: Grid, strip: Box, table: Viewpoint) -> dict[SeatNumber, Box]:
    """The partner's row comes last, or where three rows are needed, in its place in the middle."""
    players = [table.near, *table.rivals] if table.is_public else table.rivals
    if table.partner is None:
        return seats.draw_strip(grid, strip, table, players)
    tags = _draw_partner(grid, strip.row(1), table, table.partner)
    if strip.h == 2:
        return tags | seats.draw_strip(grid, strip.row(0), table, players)
    middle = players.index(table.partner)
    tags |= seats.draw_strip(grid, strip.row(0), table, players[:middle])
    return tags | seats.draw_strip(grid, strip.row(2), table, players[middle + 1 :])


def _draw_partner(
    grid: Grid, row: Box, table: Viewpoint, seat: SeatNumber
) -> dict[SeatNumber, Box]:
    name, cards = row.centred(76, 1).split_columns(seats.PLATE_WIDTH)
    draw_partner_row(grid, cards, table.view)
    return seats.draw_strip(grid, name, table, [seat])


def _draw_without_cards(grid: Grid, box: Box, table: Viewpoint) -> None:
    """For a player who is out of a hand that goes on."""
    view = table.view
    if table.near in view.out:
        shout, ink = pgettext("big letters", "Out"), WARNING
        why = _("You reached {count} cards, so you are out until the next deal.")
        why = why.format(count=view.rules.edition.out_at)
    else:
        place = view.finished.index(table.near) + 1
        shout, ink = f"#{place}", GOLD
        why = _("You finished in place {place}").format(place=place)
    box = box.in_line_with(grid.table_top, 66)
    lines = wrap([Span(why, ink)], box.w)
    letters, rest = box.centred(box.w, LETTER_HEIGHT + len(lines)).split_rows(-len(lines))
    if not paint_lettering(grid, letters, [(shout, ink)]):
        rest = box.centred(box.w, len(lines))
    grid.lines(rest, lines, "centre")


def _draw_hand_over(grid: Grid, box: Box, name: str, hidden_until: float) -> None:
    grid.spot(box, "enter")
    box = box.in_line_with(grid.table_top, 52)
    inside = paint_panel(grid, box.centred(52, 7), "", GOLD) if box.h >= 7 else box
    inside = inside.centred(inside.w, 3)
    sentence, button = _("Pass the keyboard to {name}"), _("Enter shows your cards")
    name = shorten(name, inside.w - width(sentence.format(name="")))
    grid.write(inside, styled(sentence, TEXT, name=Span(name, BRIGHT)), "centre")
    if grid.lasts(hidden_until, 0):
        grid.write(inside.row(-1), Span(button, FAINT), "centre")
    else:
        paint_button(grid, inside.row(-1), button, "enter", GOLD)
