"""What is remembered from one run to the next."""

import logging
import os
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from pear_uno.bots.levels import Level
from pear_uno.errors import Reason, Refusal
from pear_uno.fsm.rules import House, RulesName
from pear_uno.home import home, write_private
from pear_uno.table.log.state import MAX_TARGET
from pear_uno.text import clean, clean_name, shown_path
from pear_uno.ui.reasons import CannotSaveSettings, SettingsDamaged, SettingsNewer

log = logging.getLogger(__name__)

FORMAT = 1

PaceName: TypeAlias = Literal["slow", "normal", "quick"]


class Settings(Struct, frozen=True):
    format: int = FORMAT
    name: str = ""
    rules: RulesName | None = None  # None: classic in hot-seat, pear elsewhere.
    house: tuple[House, ...] = ()
    target: Annotated[int, Meta(ge=1, le=MAX_TARGET)] | None = None
    level: Level = "normal"
    bell: bool = True
    muted: bool = False  # Other players' chat, reactions and nudges are hidden.
    codes: bool = False  # Show cards as `R10`.
    ascii: bool = False  # Draw in ASCII, for terminals that draw some characters double.
    language: str | None = None  # None, or one that we do not have, follows the locale.
    plain: bool = False  # Sentences in place of the screen.
    pace: PaceName = "normal"  # Of the bots, offline.
    motion: bool = True  # Cards fly.
    remind: bool = False  # To call UNO.
    guide_offered: bool = False  # The menu has pointed to the guided hand.
    players: tuple[str, ...] = ()  # Of the last hot-seat game.


class _Version(Struct):
    format: int = FORMAT


class RunSettings:
    """The settings of one run. A change holds for the run even where it cannot be stored."""

    def __init__(self) -> None:
        self.current, self.problem = load_settings()
        self.changed: set[str] = set()

    def change(self, changes: dict[str, object], store: bool) -> Reason | None:
        self.current = replace(self.current, **changes)
        self.changed.update(changes)
        return remember(**changes) if store else None


def load_settings() -> tuple[Settings, Reason | None]:
    """The defaults stand in for a file that cannot be used, with a warning to show."""
    try:
        return _read(), None
    except Refusal as problem:
        return Settings(), problem.reason


def prefers_plain() -> bool:
    return os.environ.get("TERM") == "dumb" or load_settings()[0].plain


def remember(**changes: object) -> Reason | None:
    """Store only these values, so as not to undo another copy's. Gives a warning if it cannot."""
    try:
        stored = _read()
        if (wanted := replace(stored, **changes)) != stored:
            write_private(_path(), msgspec.json.format(msgspec.json.encode(wanted)) + b"\n")
    except Refusal as problem:
        return problem.reason
    except OSError as error:
        log.warning("cannot write settings: %s", error)
        return CannotSaveSettings(str(error.strerror))
    return None


def _path() -> Path:
    return home() / "settings.json"


def _read() -> Settings:
    where = shown_path(_path())
    try:
        text = _path().read_text("utf-8-sig")
        if msgspec.json.decode(text, type=_Version).format > FORMAT:
            raise Refusal(SettingsNewer(where))
        settings = msgspec.json.decode(text, type=Settings)
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except (OSError, ValueError, RecursionError) as error:
        raise Refusal(SettingsDamaged(where, clean(str(error), 80))) from None
    players = tuple(map(clean_name, settings.players))
    return replace(settings, name=clean_name(settings.name), players=players)
