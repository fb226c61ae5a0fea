"""What is remembered from one run to the next."""

import logging
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from pear_uno.bots.levels import Level
from pear_uno.errors import Refusal
from pear_uno.fsm.rules import House, RulesName
from pear_uno.home import home, write_private
from pear_uno.table.state import MAX_TARGET
from pear_uno.text import clean, clean_name

log = logging.getLogger(__name__)

FORMAT = 1


class Settings(Struct, frozen=True):
    format: int = FORMAT
    name: str = ""
    rules: RulesName | None = None  # None: classic in hot-seat, pear elsewhere.
    house: tuple[House, ...] = ()
    target: Annotated[int, Meta(ge=1, le=MAX_TARGET)] | None = None
    level: Level = "normal"
    bell: bool = True
    codes: bool = False  # Show cards as `R10`.


class _Version(Struct):
    format: int = FORMAT


def load_settings() -> tuple[Settings, str | None]:
    """The defaults stand in for a file that cannot be used, with a warning to show."""
    try:
        return _read(), None
    except Refusal as problem:
        return Settings(), str(problem)


def remember(**changes: object) -> str | None:
    """Store only these values, so as not to undo another copy's. Gives a warning if it cannot."""
    try:
        stored = _read()
        if (wanted := replace(stored, **changes)) != stored:
            write_private(_path(), msgspec.json.format(msgspec.json.encode(wanted)) + b"\n")
    except Refusal as problem:
        return str(problem)
    except OSError as error:
        log.warning("cannot write settings: %s", error)
        return f"Can't save the settings ({error.strerror})"
    return None


def _path() -> Path:
    return home() / "settings.json"


def _read() -> Settings:
    where = clean(str(_path()))
    try:
        text = _path().read_text("utf-8-sig")
        if msgspec.json.decode(text, type=_Version).format > FORMAT:
            raise Refusal(f"{where} is from a newer pear-uno; it is neither used nor changed")
        settings = msgspec.json.decode(text, type=Settings)
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except (OSError, ValueError, RecursionError) as error:
        why = clean(str(error), 80)
        raise Refusal(f"{where} is damaged ({why}); it is neither used nor changed") from None
    return replace(settings, name=clean_name(settings.name))
