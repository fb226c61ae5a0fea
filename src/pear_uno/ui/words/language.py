"""The language that sentences are made in.

Each module that makes sentences has a catalogue of its own in `locale/LANGUAGE/`. The catalogues
are read as they are, so there is no compiled file that could be missing or out of date.
"""

import gettext
import io
import locale
import os
import sys
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "es": "Español"}
CATALOGUES = Path(__file__).with_name("locale")

_translations = gettext.NullTranslations()


def use_language(code: str | None) -> None:
    """Make all sentences from now on in this language. None follows the locale."""
    global _translations
    _translations = _load(code if code in LANGUAGES else _language_of_locale())


def _(message: str) -> str:
    return _translations.gettext(message)


def N_(message: str) -> str:
    """Marks a message in a table for the catalogues. `_` translates it when it is shown."""
    return message


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For a short message that is translated differently in different places."""
    return _translations.pgettext(context, message)


def _language_of_locale() -> str:
    """The first one that we have, of those that the environment or Windows asks for."""
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    wanted = next(filter(None, map(os.environ.get, variables)), "")
    if sys.platform == "win32" and not wanted:
        import ctypes

        wanted = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    codes = (locale.normalize(name).partition("_")[0] for name in wanted.split(":"))
    return next((code for code in codes if code in LANGUAGES), "en")


@cache
def _load(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    import polib

    catalogue = polib.POFile()
    for path in (CATALOGUES / code).glob("*.po"):
        part = polib.pofile(path, encoding="utf-8")
        catalogue.extend(part)
        catalogue.metadata = part.metadata
    return gettext.GNUTranslations(io.BytesIO(catalogue.to_binary()))
