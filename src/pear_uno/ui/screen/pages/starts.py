"""From a mode to a game: asks for whatever the command line left out."""

import re
import secrets
from collections.abc import Callable
from functools import partial

from pear_uno.errors import Refusal
from pear_uno.fsm.shuffle import seed_from
from pear_uno.swarm.room_names import make_room_name
from pear_uno.table import saves
from pear_uno.table.plans import OfflinePlan, ResumePlan, RoomPlan
from pear_uno.table.state import Options
from pear_uno.text import NAME_LIMIT, clean, clean_name, room_name, unique_name
from pear_uno.ui.launch import Mode
from pear_uno.ui.screen.pages.forms import Form
from pear_uno.ui.screen.pages.game import play
from pear_uno.ui.screen.pages.options import option_rows
from pear_uno.ui.screen.pages.pastimes import ReplayPage, WarPage
from pear_uno.ui.screen.pages.shell import Shell
from pear_uno.ui.screen.state.rows import Field, Row, choice

TYPING_LIMIT = 200


def begin(shell: Shell, mode: Mode) -> None:
    match mode:
        case "host":
            _host(shell)
        case "join":
            _with_name(shell, partial(_room, shell, "join"))
        case "solo":
            _with_name(shell, partial(_solo, shell))
        case "hotseat":
            _hotseat(shell)
        case "war":
            _with_names(shell, "War", 2, partial(_war, shell))
        case "resume":
            play(shell, ResumePlan(fast=shell.launch.fast))
        case "replay":
            shell.open(ReplayPage(shell, saves.finished_hands(shell.launch.file)))


def _with_name(shell: Shell, then: Callable[[str], None]) -> None:
    if known := shell.launch.name or shell.settings.name:
        then(known)
        return

    def done() -> None:
        if not (name := clean_name(field.text)):
            raise Refusal("Type a name first")
        shell.choose(name=name)
        form.close()
        then(name)

    field = Field(limit=NAME_LIMIT)
    rows = [Row("Name", done, "Other players see it. Settings can change it.", field=field)]
    shell.open(form := Form(shell, "What is your name?", lambda: rows))


def _with_names(
    shell: Shell, title: str, count: int, then: Callable[[tuple[str, ...]], None]
) -> None:
    """One after another. A blank name becomes "player 2", and a second "ann" becomes "ann 2"."""
    given = shell.launch.names
    fields = [
        Field(given[n] if n < len(given) else "", limit=NAME_LIMIT, blank=f"player {n + 1}")
        for n in range(count)
    ]

    def done() -> None:
        names: list[str] = []
        for field in fields:
            names.append(unique_name(field.text, names, field.blank))
        then(tuple(names))

    if len(given) == count:
        done()
        return
    rows = [
        Row(f"Player {n}", done if n == count else lambda: form.press("down"), field=field)
        for n, field in enumerate(fields, 1)
    ]
    form: Form = Form(shell, title, lambda: [*rows, Row("Play", done)], "Type each player's name.")
    shell.open(form)


def _offline(shell: Shell, mode: Mode, people: tuple[str, ...], bots: int) -> None:
    launch = shell.launch
    options = launch.options(mode, shell.settings)
    play(shell, OfflinePlan(people, bots, options, launch.seed, launch.deck))


def _solo(shell: Shell, name: str) -> None:
    bots = shell.launch.bots_for("solo")
    if shell.launch.mode == "solo":
        _offline(shell, "solo", (name,), bots)
        return

    def set_bots(count: int) -> None:
        nonlocal bots
        bots = count

    def rows() -> list[Row]:
        most = _options(shell, "solo")().rules.max_players - 1
        seated = min(bots, most)
        return [
            Row("Deal", partial(_offline, shell, "solo", (name,), seated), "Enter starts the game"),
            choice("Bots", range(1, most + 1), seated, set_bots, "How many you play against"),
            *option_rows(shell, _options(shell, "solo"), shell.choose),
        ]

    shell.open(Form(shell, "Play the bots", rows))


def _hotseat(shell: Shell) -> None:
    bots, current = shell.launch.bots_for("hotseat"), _options(shell, "hotseat")
    if shell.launch.names:
        _offline(shell, "hotseat", shell.launch.names, bots)
        return

    def set_bots(count: int) -> None:
        nonlocal bots
        bots = count

    def done() -> None:
        text = count.text.strip()
        if not text.isdecimal() or not int(text):
            raise Refusal("Type the number of players, such as 3")
        current().rules.check_players(int(text) + bots)
        start = partial(_offline, shell, "hotseat", bots=bots)
        _with_names(shell, "Who is playing?", int(text), start)

    def rows() -> list[Row]:
        most = current().rules.max_players
        return [
            Row("Number of players", done, f"People at this keyboard: 2 to {most}", field=count),
            choice("Bots", range(most - 1), bots, set_bots, "To fill more seats"),
            *option_rows(shell, current, shell.choose, one_keyboard=True),
            Row("Go on", done, "Next: everyone's name"),
        ]

    count = Field("2", limit=4)
    shell.open(Form(shell, "Create a Session", rows))


def _war(shell: Shell, names: tuple[str, ...]) -> None:
    seed = shell.launch.seed
    chance = secrets.token_bytes(32) if seed is None else seed_from(seed)
    shell.open(WarPage(shell, (names[0], names[1]), chance))


def _host(shell: Shell) -> None:
    afresh = partial(_with_name, shell, partial(_room, shell, "host"))
    saved = None if shell.launch.room else saves.unfinished_room()
    if saved is None:
        afresh()
        return
    room, name = clean(saved.began.room), clean_name(saved.began.name)
    if saved.began.password and not shell.launch.password:
        reopen = partial(_ask_room, shell, "host", name, room, "Type the room's password again.")
    else:
        reopen = partial(_enter, shell, "host", name, room, shell.launch.password)
    rows = [
        Row(f"Reopen {room}", reopen, "The game goes on from its last move"),
        Row("Create a new room", afresh, "The old game stays saved"),
    ]
    shell.open(Form(shell, "Create room", lambda: rows, "You left a game unfinished."))


def _room(shell: Shell, mode: Mode, name: str) -> None:
    launch = shell.launch
    room = launch.room or (make_room_name() if mode == "host" else "")
    if launch.mode == mode and room:
        _enter(shell, mode, name, room, launch.password)
    else:
        _ask_room(shell, mode, name, room)


def _ask_room(shell: Shell, mode: Mode, name: str, room: str, intro: str = "") -> None:
    def done() -> None:
        _enter(shell, mode, name, _room_in(where.text), password.text)

    where = Field(room, limit=TYPING_LIMIT)
    password = Field(shell.launch.password, limit=TYPING_LIMIT, blank="none", secret=True)
    title, note = ("Join room", "Exactly as the host wrote it: letter case matters")
    if mode == "host":
        title, note = ("Create room", "Keep this name, or type your own")
    rows = [
        Row("Room", done, note, field=where),
        Row("Password", done, "Optional. Everyone types the same one.", field=password),
        Row(title, done),
    ]
    shell.open(form := Form(shell, title, lambda: rows, intro))
    if intro:
        form.press("down")


def _room_in(typed: str) -> str:
    """A friend sends the lobby's whole line, and that is what gets pasted."""
    if line := re.fullmatch(r"pear-uno +join +(?:'([^']+)'|(\S+))( .*)?", typed.strip()):
        if line[3]:
            raise Refusal("That line has options: run it in a shell, or type just the room's name")
        typed = line[1] or line[2]
    return room_name(typed)


def _enter(shell: Shell, mode: Mode, name: str, room: str, password: str) -> None:
    launch = shell.launch
    hosting = launch.options(mode, shell.settings) if mode == "host" else None
    play(shell, RoomPlan(room, name, launch.network, password, hosting, launch.bots_for(mode)))


def _options(shell: Shell, mode: Mode) -> Callable[[], Options]:
    return lambda: shell.launch.options(mode, shell.settings)
