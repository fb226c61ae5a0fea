"""From a mode to a game: asks for whatever the command line left out."""

from collections.abc import Callable
from functools import partial

from pear_uno.table.log.state import Options
from pear_uno.table.plans import GuidedPlan, OfflinePlan
from pear_uno.text import clean_name
from pear_uno.ui.launch import Mode
from pear_uno.ui.screen.pages import past_games
from pear_uno.ui.screen.pages.forms import Form, FormContent
from pear_uno.ui.screen.pages.game import play
from pear_uno.ui.screen.pages.names import with_name, with_names
from pear_uno.ui.screen.pages.options import option_rows
from pear_uno.ui.screen.pages.room_forms import host, join
from pear_uno.ui.screen.pages.war import WarPage
from pear_uno.ui.screen.widgets import NumberField, Row, choice
from pear_uno.ui.screen.window import Window
from pear_uno.ui.words.screen.menus import MenuWords, StartWords


def begin(window: Window, mode: Mode) -> None:
    match mode:
        case "host":
            host(window)
        case "join":
            join(window)
        case "solo":
            with_name(window, partial(_solo, window))
        case "hotseat":
            _hotseat(window)
        case "learn":
            with_name(window, lambda name: play(window, GuidedPlan(name, window.launch.fast)))
        case "war":
            with_names(
                window, MenuWords().war[0], 2, lambda names: window.open(WarPage(window, names))
            )
        case "resume":
            past_games.resume(window)
        case "replay":
            past_games.replay(window)
        case "stats":
            past_games.stats(window)


def _solo(window: Window, name: str) -> None:
    bots, current = window.launch.bots_for("solo"), _options(window, "solo")
    if window.launch.mode == "solo":
        _offline(window, "solo", (name,), bots)
        return

    def set_bots(count: int) -> None:
        nonlocal bots
        bots = count

    def content() -> FormContent:
        words, counts = StartWords(), [seats - 1 for seats in current().rules.player_counts]
        seated = min(counts, key=lambda count: abs(count - bots))
        rows = [
            Row(words.deal, partial(_offline, window, "solo", (name,), seated), words.deal_note),
            choice(words.bots, counts, seated, set_bots, words.rivals_note),
            *option_rows(window, current, window.change_settings),
        ]
        return FormContent(MenuWords().solo[0], rows)

    window.open(Form(window, content))


def _hotseat(window: Window) -> None:
    bots, current = window.launch.bots_for("hotseat"), _options(window, "hotseat")

    def set_bots(count: int) -> None:
        nonlocal bots
        bots = count

    def done() -> None:
        text = people.text.strip()
        people.select_all()  # Whoever comes back to it means to type another.
        if not text.isdecimal() or not int(text):
            window.say(words.no_number, warning=True)
            return
        current().rules.check_players(int(text) + bots)
        with_names(window, words.names_title, int(text), start, window.settings.players)

    def start(names: tuple[str, ...]) -> None:
        _offline(window, "hotseat", names, bots)
        window.change_settings(players=tuple(map(clean_name, names)))

    def content() -> FormContent:
        most = current().rules.max_players
        rows = [
            Row(words.people, done, words.people_note.format(most=most), entry=people),
            choice(words.bots, range(most - 1), bots, set_bots, words.fillers_note),
            *option_rows(window, current, window.change_settings, hotseat=True),
            Row(words.go_on, done, words.go_on_note),
        ]
        return FormContent(MenuWords().hotseat[0], rows)

    words = StartWords()
    people = NumberField(str(len(window.settings.players) or 2), limit=4)
    if window.launch.names:
        start(window.launch.names)
    else:
        window.open(Form(window, content))


def _offline(window: Window, mode: Mode, people: tuple[str, ...], bots: int) -> None:
    launch = window.launch
    play(window, OfflinePlan(people, bots, _options(window, mode)(), launch.seed, launch.deck))


def _options(window: Window, mode: Mode) -> Callable[[], Options]:
    return lambda: window.launch.options(mode, window.settings)
