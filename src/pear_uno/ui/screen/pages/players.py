"""The list of a room's players, and what the host and the guests can do about them."""

from collections.abc import Callable
from functools import partial

from pear_uno.swarm.status import fingerprint
from pear_uno.table import commands
from pear_uno.table.commands import Command
from pear_uno.table.updates import Scene
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.screen.draw.roster import roles
from pear_uno.ui.screen.pages.forms import Form, FormContent
from pear_uno.ui.screen.widgets import Row, choice
from pear_uno.ui.screen.window import Window
from pear_uno.ui.words.paths import describe_path
from pear_uno.ui.words.screen.menus import FormWords, OptionWords
from pear_uno.ui.words.screen.room import PlayersWords, round_trip

_TIMERS = (None, 10, 15, 30, 60, 120)


class PlayersPage(Form):
    def __init__(self, window: Window, model: GameModel, send: Callable[[Command], None]) -> None:
        super().__init__(window, self._content, floats=True)
        self._model = model
        self._send = send

    def _content(self) -> FormContent:
        scene, status, words = self._model.scene, self._model.status, PlayersWords()
        assert scene
        objectors = status.objectors if status else ()
        rows = [self._player_row(scene, seat) for seat in range(len(scene.players))]
        rows += [
            Row(name, self._manage(scene, name), "", words.watching) for name in scene.watchers
        ]
        intro = words.fingerprints
        if scene.in_charge:
            rows.append(timer_row(scene, self._send))
            intro = words.manage if scene.phase == "lobby" else words.manage_in_play
        elif scene.mine and scene.host is not None:
            asked = scene.players[scene.mine[0]].name in objectors
            ask = None if asked else partial(self._send, commands.ReplaceHost())
            rows.append(Row(words.asked if asked else words.replace_host, ask, words.replace_note))
        rows.append(Row(FormWords().done, self.close))
        return FormContent(words.title, rows, words.objectors(objectors) if objectors else intro)

    def _player_row(self, scene: Scene, seat: int) -> Row:
        player = scene.players[seat]
        link = self._model.link_to(player.name)
        facts = [PlayersWords().fingerprint(fingerprint(player.key))] if player.key else []
        facts += [f"{round_trip(link)}, {describe_path(link)}"] if link else []
        manage = None if seat in scene.mine else self._manage(scene, player.name)
        part = ", ".join(roles(scene, seat))
        return Row(player.name, manage, "\n".join(facts), part)

    def _manage(self, scene: Scene, name: str) -> Callable[[], None] | None:
        return (
            partial(open_player, self.window, scene, name, self._send) if scene.in_charge else None
        )


def open_player(window: Window, scene: Scene, name: str, send: Callable[[Command], None]) -> None:
    """What the host can do about one player, bot or watcher."""

    def do(command: Command) -> None:
        form.close()
        send(command)

    words = PlayersWords()
    player = next((player for player in scene.players if player.name == name), None)
    is_bot = bool(player and player.level)
    rows = [Row(words.leave_be, lambda: form.close())]
    if player and not player.bot and scene.phase != "lobby":
        rows.append(Row(words.cover, partial(do, commands.Cover(name)), words.cover_note))
    note = "" if is_bot else words.remove_note
    rows.append(Row(words.remove, partial(do, commands.Remove(name)), note))
    form: Form = Form(window, lambda: FormContent(name, rows), floats=True)
    window.open(form)


def timer_row(scene: Scene, send: Callable[[Command], None]) -> Row:
    words = OptionWords()
    return choice(
        words.timer,
        _TIMERS,
        scene.state.options.turn_timer,
        lambda seconds: send(commands.SetTimer(seconds)),
        words.timer_note,
        words.seconds,
    )
