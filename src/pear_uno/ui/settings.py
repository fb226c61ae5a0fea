"""What is remembered from one run to the next, in a file that people also edit by hand."""

import difflib
import json
import logging
import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias, get_type_hints

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from pear_uno.bots.levels import Level
from pear_uno.errors import Reason, Refusal
from pear_uno.fsm.rules import House, RulesName, parse_house, parse_rules_name
from pear_uno.home import home, read_json, write_private
from pear_uno.table.log.state import MAX_TARGET
from pear_uno.text import clean, clean_name, shown_path
from pear_uno.ui.locale import find_language
from pear_uno.ui.reasons import (
    BadSetting,
    CannotSaveSettings,
    SettingsDamaged,
    SettingsIgnored,
    SettingsNewer,
)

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
    language: str | None = None  # None follows the locale.
    plain: bool = False  # Sentences in place of the screen.
    pace: PaceName = "normal"  # Of the bots, offline.
    motion: bool = True  # Cards fly.
    remind: bool = False  # To call UNO.
    guide_offered: bool = False  # The menu has pointed to the guided hand.
    players: tuple[str, ...] = ()  # Of the last hot-seat game.


_TYPES = get_type_hints(Settings, include_extras=True)
_SWITCH_WORDS = {"on": True, "yes": True, "off": False, "no": False}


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
    """The defaults stand in for whatever cannot be used, and the warning names it."""
    try:
        stored = _read()
    except Refusal as refusal:
        return Settings(), refusal.reason
    values: dict[str, Any] = {}
    ignored: list[BadSetting] = []
    for key, value in stored.items():
        name, shown = _name_of(key), clean(key, 30)
        if name not in _TYPES:
            alike = difflib.get_close_matches(name, _TYPES, n=1)
            ignored.append(BadSetting(shown, alike=alike[0] if alike else None))
        elif value not in (None, ""):
            values[name], bad = _understood(name, value)
            ignored += [
                BadSetting(shown, clean(json.dumps(one, ensure_ascii=False), 30)) for one in bad
            ]
    problem = SettingsIgnored(shown_path(_path()), tuple(ignored[:5])) if ignored else None
    return Settings(**values), problem


def prefers_plain() -> bool:
    return os.environ.get("TERM") == "dumb" or load_settings()[0].plain


def remember(**changes: object) -> Reason | None:
    """Store only these values. The rest of the file stays as another copy or a person wrote it.

    Gives a warning if it cannot.
    """
    try:
        stored, (settings, problem) = _read(), load_settings()
        if replace(settings, **changes) == settings and not problem:
            return None
        kept = {key: value for key, value in stored.items() if _name_of(key) not in changes}
        written = set(map(_name_of, kept))
        usual = {name: value for name, value in asdict(Settings()).items() if name not in written}
        text = json.dumps(usual | kept | changes, indent=2, ensure_ascii=False)
        write_private(_path(), text.encode(errors="backslashreplace") + b"\n")
    except Refusal as refusal:
        return refusal.reason
    except OSError as error:
        log.warning("cannot write settings: %s", error)
        return CannotSaveSettings(str(error.strerror))
    return None


def _path() -> Path:
    return home() / "settings.json"


def _read() -> dict[str, Any]:
    where = shown_path(_path())
    try:
        stored = read_json(_path(), dict[str, Any]) if _path().stat().st_size else {}
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError) as error:
        raise Refusal(SettingsDamaged(where, clean(str(error), 80))) from None
    for key, value in stored.items():
        if _name_of(key) == "format" and _understood("format", value)[0] > FORMAT:
            raise Refusal(SettingsNewer(where))
    return stored


def _name_of(key: str) -> str:
    return "_".join(key.lower().replace("-", " ").split())


def _understood(name: str, value: object) -> tuple[Any, list[object]]:
    """The setting's value, and the parts of what was written that make no sense."""
    if name not in ("house", "players"):
        with suppress(Refusal, ValueError):
            return _parsed(name, value), []
        return getattr(Settings(), name), [value]
    items = value.split(",") if isinstance(value, str) else value
    good: list[str] = []
    bad: list[object] = []
    for item in items if isinstance(items, list) else [items]:
        try:
            text = msgspec.convert(item, str)
            good += parse_house(text) if name == "house" else [clean_name(text)]
        except (Refusal, ValueError):
            bad.append(item)
    return tuple(good), bad


def _parsed(name: str, value: object) -> object:
    if isinstance(value, str):
        if name == "name":
            return clean_name(value)
        if name == "rules":
            return parse_rules_name(value)
        if name == "language":
            return msgspec.convert(find_language(value), str)
        word = value.strip().lower()
        value = _SWITCH_WORDS.get(word, word)
    return msgspec.convert(value, _TYPES[name], strict=False)
