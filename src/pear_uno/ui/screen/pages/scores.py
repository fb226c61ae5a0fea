"""The end of a hand: who won and what everyone was left with. Also the score sheet."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from pear_uno.fsm.events import Played
from pear_uno.fsm.hand import Outcome
from pear_uno.fsm.rules import SeatNumber
from pear_uno.room.reasons import HandIsVoid, Objected
from pear_uno.table.log.state import TableState
from pear_uno.table.updates import Notice, Scene
from pear_uno.ui.model.keyboard import Keyboard
from pear_uno.ui.model.news import Happened
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.model.stats import finishers
from pear_uno.ui.screen.draw import talk
from pear_uno.ui.screen.draw.bars import draw_bars
from pear_uno.ui.screen.draw.hand import OpenHand, draw_open_hands, row_height
from pear_uno.ui.screen.draw.podium import TALLEST, draw_confetti, draw_match_result
from pear_uno.ui.screen.draw.roster import draw_readiness, ready_mark
from pear_uno.ui.screen.draw.teams import marked_name
from pear_uno.ui.screen.pages.forms import Reader
from pear_uno.ui.screen.paint.box import Box
from pear_uno.ui.screen.paint.cards import chip
from pear_uno.ui.screen.paint.chrome import Tip, is_compact, key_name
from pear_uno.ui.screen.paint.figures import LETTER_HEIGHT, lettering_width, paint_lettering
from pear_uno.ui.screen.paint.grid import Grid, Press
from pear_uno.ui.screen.paint.spans import (
    Span,
    TextLine,
    first_that_fits,
    shorten,
    styled,
    tag,
    width,
    wrap,
)
from pear_uno.ui.screen.paint.tones import ALARM, BRIGHT, DARK, GOLD, MUTED, PEAR, TEXT, WARNING
from pear_uno.ui.screen.widgets import Paragraph
from pear_uno.ui.screen.window import Page, Window
from pear_uno.ui.words.hand import headlines, result_notes
from pear_uno.ui.words.language import _, pgettext
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.sentence import all_of

_TOTAL_WIDTH = 8
_PODIUM_ROWS = 10


class Scores:
    """A won match gets a podium in place of the cards, until the player asks for them."""

    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self._focus = 0  # The player to keep in sight, when the list needs scrolling.
        self._shows_last_hand = False

    def press(self, key: Press) -> None:
        me = self._keyboard.seat
        assert me.scene
        match key:
            case "enter" | "r":
                me.do("deal")
            case "l" if me.room:
                me.do("open_lobby")
            case "h":
                self._shows_last_hand = not self._shows_last_hand
            case "up" | "down":
                self._focus = 0 if key == "up" else len(me.scene.players)

    def draw(self, grid: Grid) -> None:
        me = self._keyboard.seat
        scene, outcome = me.scene, me.view.outcome if me.view else None
        assert scene and me.view and outcome
        grid.wild_colours = me.view.colours
        if scene.state.deal.void:
            outcome = replace(outcome, points=0)
        podium, small = bool(scene.state.champion) and not self._shows_last_hand, is_compact(grid)
        page = draw_bars(grid, self._keyboard, _tips(me, scene, podium))
        if podium:
            draw_confetti(grid, page, me.scored_at)
        page = page.centred(min(page.w if small else page.w - 4, 110), page.h)
        notes = [part for line in _notes(me, scene, outcome) for part in wrap(line, page.w)]
        notes = notes[: max(page.h - 1 - min(len(scene.players), 4), 1)]
        said = talk.remarks(grid, me)
        banner, headline, hands, rest = _divide(
            grid, page, None if podium else len(scene.players), len(notes), bool(said)
        )

        if banner.h:
            _draw_banner(grid, banner, me, scene, outcome)
        grid.write(headline, _headline(me, scene, outcome, headline.w), "centre")
        if podium:
            draw_match_result(grid, hands, scene.state, me.scored_at)
        else:
            if not small:
                total = pgettext("column", "total").rjust(_TOTAL_WIDTH)
                header = Span(pgettext("column", "worth") + total, MUTED)
                grid.write(hands.moved(0, -1), header, "right")
            rows = _hands(grid, scene, outcome)
            free = draw_open_hands(grid, hands, list(rows.values()), self._focus)
            beside = {seat: free[row] for row, seat in enumerate(rows) if row in free}
            said = talk.draw_bubbles_beside(grid, me, beside)
        grid.spot(hands, "s")
        if banner.h and said:
            talk.draw_banner_talk(grid, banner, said)
        foot = grid.lines(rest, notes, "centre").split_rows(-1)[1]
        if me.shuffling:
            grid.write(foot, Span(_("Shuffling…"), PEAR), "centre")
        elif said and not banner.h:
            talk.draw_foot_talk(grid, page.split_rows(foot.bottom - page.y)[0], said)
        elif me.number is None:
            grid.write(foot, Span(_("Waiting for the host to deal again"), MUTED), "centre")
        elif foot.h and (me.room or not small):
            draw_readiness(grid, foot, scene, f"{key_name('enter', True)}: {_again(me, scene)}")


def _divide(
    grid: Grid, page: Box, players: int | None, notes: int, has_talk: bool
) -> tuple[Box, Box, Box, Box]:
    """The big letters, the headline, the hands, and the notes with the foot.

    `players` is None for a podium. The big letters have no rows if the hands need them.
    """
    small = is_compact(grid)
    top, header, foot = (0, 0, 1 if has_talk else 0) if small else (1, 1, 1)
    room = page.h - top - 1 - header - notes - foot
    needed = players * min(row_height(players, room), 3) if players else _PODIUM_ROWS
    letters = LETTER_HEIGHT if not small and room - LETTER_HEIGHT >= needed else 0
    room -= letters
    rows = min(players * row_height(players, room) if players else TALLEST, room)
    gap = 1 if room - rows >= 2 else 0
    spare = room - rows - 2 * gap
    if small and room > rows:
        spare -= 1  # For the foot.
    body = page.centred(page.w, page.h - spare).split_rows(top)[1]
    banner, body = body.split_rows(letters)
    hands, rest = body.split_rows(1 + gap + header)[1].split_rows(rows)
    return banner, body.row(0), hands, rest.split_rows(gap)[1]


def _again(me: Seat, scene: Scene) -> str:
    if me.guided:
        return pgettext("footer", "finish")
    if scene.state.champion:
        return pgettext("footer", "new match")
    if scene.state.options.target:
        return pgettext("footer", "next hand")
    return pgettext("footer", "rematch")


def _tips(me: Seat, scene: Scene, podium: bool) -> list[Tip]:
    tips = [Tip("enter", _again(me, scene), 5)] if "deal" in me.offers else []
    tips.append(Tip("s", pgettext("footer", "score sheet")))
    if podium:
        tips.append(Tip("h", pgettext("footer", "last hand"), 2))
    elif scene.state.champion:
        tips.append(Tip("h", pgettext("footer", "podium"), 2))
    if "open_lobby" in me.offers:
        tips.append(Tip("l", pgettext("footer", "lobby")))
    return tips


def _draw_banner(grid: Grid, box: Box, me: Seat, scene: Scene, outcome: Outcome) -> None:
    """Names that the big letters cannot spell, or have no room for, go on a plaque among them."""
    names = [scene.players[seat].name for seat in outcome.winners]
    if me.you in outcome.winners:
        shouts = [pgettext("big letters", "You win!"), pgettext("big letters", "Won!")]
        sentence = "{name}"
    elif outcome.partner is None:
        # Translators: {name} is first or last.
        sentence = pgettext("big letters", "{name} wins")
        shouts = [sentence.format(name=names[0]), names[0]]
    else:
        # Translators: {name} is a pair of players, and is first or last.
        sentence, shouts = pgettext("big letters", "{name} win"), []
    if not any(paint_lettering(grid, box, [(shout, GOLD)]) for shout in shouts):
        verb = sentence.format(name="").strip()
        _draw_plaque(grid, box, names, verb, names_first=sentence.startswith("{"))


def _draw_plaque(grid: Grid, box: Box, names: Sequence[str], verb: str, names_first: bool) -> None:
    names = [shorten(name, 20) for name in names]
    w = max(*map(width, names), 8) + 6
    letters = int(min(lettering_width(verb, grid.look) + 3, box.w - w))
    box = box.centred(w + letters, box.h)
    if names_first:
        plaque, beside = box.split_columns(w)
    else:
        beside, plaque = box.split_columns(letters)
    paint_lettering(grid, beside, [(verb, GOLD)])
    plaque = plaque.split_rows(len(names) + 4)[0]
    grid.fill(plaque, GOLD)
    grid.frame(plaque, DARK, heavy=True)
    grid.lines(plaque.inset(1, 2), [[Span(name, DARK)] for name in names], "centre")


def _headline(me: Seat, scene: Scene, outcome: Outcome, room: int) -> Span:
    others = [scene.players[seat].name for seat in outcome.winners if seat != me.you]
    longest = 20 if room >= 58 else 12 if len(others) < 2 else 8
    names = all_of(shorten(name, longest) for name in others) if others else ""
    told = headlines(outcome, names, me.you in outcome.winners, bool(scene.state.champion))
    return Span(first_that_fits([f"★ {told[0]} ★", f"★ {told[-1]}"], room), GOLD)


def _hands(grid: Grid, scene: Scene, outcome: Outcome) -> dict[SeatNumber, OpenHand]:
    """In seat order, or in the order of finishing if the players played on for places."""
    hands = {}
    for place, seat in enumerate(outcome.places or range(len(scene.players)), 1):
        won = seat in outcome.winners
        name = ready_mark(scene, seat) + marked_name(scene.state, seat, grid.look)
        worth = Span(f"+{outcome.points}", GOLD) if won else Span(str(outcome.worth[seat]), MUTED)
        total = str(scene.players[seat].score).rjust(5 if is_compact(grid) else _TOTAL_WIDTH)
        hands[seat] = OpenHand(
            Span(f"#{place} {name}" if outcome.places else name, GOLD if won else TEXT),
            outcome.leftovers[seat],
            _without_cards(grid, scene, seat),
            [worth, Span(total, BRIGHT)],
        )
    return hands


def _without_cards(grid: Grid, scene: Scene, seat: SeatNumber) -> list[TextLine]:
    """From the fullest wording to the shortest."""
    assert scene.view
    if seat in scene.view.out:
        why = _("put out at {count} cards").format(count=scene.view.rules.edition.out_at)
        return [[Span(why, WARNING)], [Span(pgettext("on a seat", "OUT"), WARNING)]]
    plays = [event for event in scene.events if isinstance(event, Played) and event.seat == seat]
    if not plays:
        return [[Span(_("no cards left"), MUTED)]]
    wordings = _("went out with {card}"), _("out with {card}"), "{card}"
    return [styled(wording, MUTED, card=chip(plays[-1].card, grid.look)) for wording in wordings]


def _notes(me: Seat, scene: Scene, outcome: Outcome) -> list[TextLine]:
    """The audit is mentioned only if it has failed."""
    notes: list[TextLine] = []
    if me.result and me.result.audit == "failed":
        why = explain(me.result.reason) if me.result.reason else ""
        notes.append([tag("✗ " + _("AUDIT FAILED"), BRIGHT, ALARM), Span(f" {why}", WARNING)])
    if scene.state.deal.void:
        notes.append([Span(explain(HandIsVoid()), WARNING)])
    for news in takewhile(lambda news: not isinstance(news, Happened), reversed(me.feed)):
        if isinstance(news, Notice) and isinstance(news.reason, Objected):
            notes.append([Span(explain(news.reason), WARNING)])
    notes += ([Span(note, WARNING)] for note in result_notes(scene, outcome))
    if me.guided:
        notes.append([Span(_("Now you know the game. Try the bots!"), PEAR)])
    return notes


def score_sheet(window: Window, keyboard: Keyboard) -> Page:
    def text(_grid: Grid) -> list[Paragraph]:
        assert keyboard.seat.scene
        return _sheet(keyboard.seat.scene.state)

    return Reader(window, _("Score sheet"), text)


def _sheet(state: TableState) -> list[Paragraph]:
    """Totals first, since they matter most, then each hand from the latest."""
    target = state.options.target
    heading = _("First to {points}").format(points=target) if target else _("Totals")
    text = [Paragraph([Span(heading, GOLD)])]
    for side in finishers(state):
        names = all_of(state.names[seat] for seat in side.seats)
        text.append(Paragraph([Span(names)], [Span(f"{side.total:>6}  ", BRIGHT)]))
    if state.sheet:
        text += [Paragraph([]), Paragraph([Span(_("Hands"), GOLD)])]
    for row in reversed(state.sheet):
        winners = Span(all_of(row.winners))
        won = styled(_("hand {number}, {name}"), MUTED, number=row.hand, name=winners)
        text.append(Paragraph(won, [Span(f"{row.points:>+6}  ", PEAR)]))
    return text
