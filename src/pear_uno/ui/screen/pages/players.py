"""A room's players: their links and the deal's audit, what can be done about them, their totals."""

from collections.abc import Callable
from functools import partial

from pear_uno.fsm.rules import SeatNumber
from pear_uno.swarm.status import LinkStatus, fingerprint
from pear_uno.table import commands
from pear_uno.table.updates import Ended, Scene
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.model.stats import finishers
from pear_uno.ui.screen.draw.roster import roles
from pear_uno.ui.screen.pages.forms import Form, FormContent, Reader
from pear_uno.ui.screen.pages.options import timer_row
from pear_uno.ui.screen.paint.chrome import is_compact
from pear_uno.ui.screen.paint.grid import Grid
from pear_uno.ui.screen.paint.spans import Span, shorten, width
from pear_uno.ui.screen.paint.tones import GOLD, MUTED, PEAR, TEXT
from pear_uno.ui.screen.widgets import Paragraph, Row
from pear_uno.ui.screen.window import Window
from pear_uno.ui.words.language import _, ngettext
from pear_uno.ui.words.network import describe_path
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.sentence import all_of


class PlayersPage(Form):
    def __init__(self, window: Window, seat: Seat) -> None:
        super().__init__(window, self._content, floats=True)
        self._seat = seat

    def _content(self) -> FormContent:
        seat, scene = self._seat, self._seat.scene
        assert scene
        rows = [self._player_row(scene, number) for number in range(len(scene.players))]
        rows += [Row(name, self._manage(name), "", _("watching")) for name in scene.watchers]
        note = _("The host changes once most of the people have asked")
        if "manage_players" in seat.offers:
            rows.append(timer_row(seat, scene))
        elif "replace_host" in seat.offers:
            rows.append(Row(_("Ask for another host"), partial(seat.do, "replace_host"), note))
        elif seat.status and seat.name in seat.status.objectors:
            rows.append(Row(_("You have asked for another host"), None, note))
        intro = "\n".join(filter(None, [self._intro(scene), self._audit(scene)]))
        return FormContent(_("Players"), [*rows, self.done_row()], intro)

    def _intro(self, scene: Scene) -> str:
        if objectors := self._seat.status.objectors if self._seat.status else ():
            return ngettext(
                "{names} has asked for another host.",
                "{names} have asked for another host.",
                len(objectors),
            ).format(names=", ".join(objectors))
        if not scene.in_charge:
            return _("Compare fingerprints aloud to be sure who is who.")
        if scene.phase == "lobby":
            return _("Pick a player to remove.")
        return _("Pick a player to remove, or to cover with a bot.")

    def _audit(self, scene: Scene) -> str:
        result = self._seat.result
        if not result:
            return _("Checking the deal…") if scene.phase == "scoring" else ""
        if result.audit == "verified":
            return "✓ " + _("Deal verified")
        if result.audit == "failed":
            return _("A deal failed its audit")
        if result.reason:
            return _("Deal unaudited: {reason}").format(reason=explain(result.reason))
        return _("Deal unaudited")

    def _player_row(self, scene: Scene, number: SeatNumber) -> Row:
        player, facts = scene.players[number], []
        if player.key:
            facts.append(_("Fingerprint: {words}").format(words=fingerprint(player.key)))
        if link := self._seat.link_to(player.name):
            facts.append(f"{_round_trip(link)}, {describe_path(link)}")
        manage = None if number == scene.seat else self._manage(player.name)
        return Row(player.name, manage, "\n".join(facts), ", ".join(roles(scene, number)))

    def _manage(self, name: str) -> Callable[[], None] | None:
        may = "manage_players" in self._seat.offers
        return partial(open_player, self.window, self._seat, name) if may else None


def open_player(window: Window, seat: Seat, name: str) -> None:
    """What the host can do about one player, bot or watcher."""

    def do(command: commands.Command) -> None:
        form.close()
        seat.send(command)

    assert seat.scene
    player = next((player for player in seat.scene.players if player.name == name), None)
    rows = [Row(_("Leave them be"), lambda: form.close())]
    if player and not player.bot and seat.scene.phase != "lobby":
        note = _("They can take it back at any time")
        rows.append(Row(_("Give the seat to a bot"), partial(do, commands.Cover(name)), note))
    note = "" if player and player.level else _("They cannot come back")
    rows.append(Row(_("Remove"), partial(do, commands.Remove(name)), note))
    form: Form = Form(window, lambda: FormContent(name, rows), floats=True)
    window.open(form)


def _round_trip(link: LinkStatus) -> str:
    if link.rtt is None:
        return _("direct") if link.path == "direct" else _("relayed")
    timed = _("direct {ms} ms") if link.path == "direct" else _("relayed {ms} ms")
    return timed.format(ms=max(round(link.rtt * 1000), 1))


class Standings(Reader):
    """All that is left of a room once its host has ended the evening."""

    def __init__(self, window: Window, ended: Ended, scene: Scene) -> None:
        super().__init__(window, _("The evening is over"), self._standings, floats=False)
        self._ended, self._scene = ended, scene

    @property
    def reading_time(self) -> float:
        return 1.0  # A key that is on its way down was meant for the game.

    def decides(self, key: str) -> bool:
        return True

    def close(self) -> None:
        self.window.end_game()

    def _standings(self, grid: Grid) -> list[Paragraph]:
        state, sides = self._scene.state, finishers(self._scene.state)
        names = [shorten(all_of(state.names[one] for one in side.seats), 18) for side in sides]
        column, most = max(map(width, names)), max(side.total for side in sides)
        text = [Paragraph([Span(_("{name} has ended the evening.").format(name=self._ended.host))])]
        gap = [] if is_compact(grid) else [Paragraph([])]
        text += gap
        for side, name in zip(sides, names, strict=True):
            ink = GOLD if most and side.place == 1 else TEXT
            row = f"{side.place:>2}  {name}{' ' * (column - width(name))} {side.total:>5} "
            bar = "━" * ((min(grid.box.w, 56) - width(row) - 6) * side.total // (most or 1))
            text.append(Paragraph([Span(row, ink), Span(bar, ink if side.place == 1 else PEAR)]))
        kept = _("The table is kept: any of you can Resume it.")
        if self._ended.in_hand:
            kept = _("The table and this hand are kept: any of you can Resume them.")
        return [*text, *gap, Paragraph([Span(kept, MUTED)])]
