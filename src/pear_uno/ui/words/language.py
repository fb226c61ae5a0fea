"""The language that sentences are made in. Each task can have its own, as each phone does.

A language is one file in `ui/locale/`, named by its code: `es.po`, or `pt_BR.po` with a region.
The files are read as they are, so no compiled copy can be missing or out of date. A message that
a file lacks, or marks as fuzzy, comes from the language without its region, or else is English.
"""

import gettext
import io
import locale
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from pear_uno.ui.locale import CATALOGUES as CATALOGUES
from pear_uno.ui.locale import find_language as find_language
from pear_uno.ui.locale import languages as languages

_language_of_run = "en"
_language_of_task: ContextVar[str | None] = ContextVar("language", default=None)


def _(message: str) -> str:
    return _catalogue(current_language()).gettext(message)


def N_(message: str) -> str:
    """Marks a message in a table for the catalogues. `_` translates it when it is shown."""
    return message


def NP_(context: str, message: str) -> str:
    """As `N_`, for `pgettext`."""
    return message


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(current_language()).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For a short message that is translated differently in different places."""
    return _catalogue(current_language()).pgettext(context, message)


def current_language() -> str:
    return _language_of_task.get() or _language_of_run


def use_language(wanted: str | None) -> None:
    """Sets the language of the run. None, or one that we do not have, follows the locale."""
    global _language_of_run
    _language_of_run = first_language([wanted or "", *_languages_of_locale()])


@contextmanager
def speaking(code: str | None) -> Iterator[None]:
    """Within it, this task makes its sentences in another language. None is that of the run."""
    token = _language_of_task.set(code)
    try:
        yield
    finally:
        _language_of_task.reset(token)


def language_name(code: str) -> str:
    with speaking(code):
        # Translators: the name of your language, in your language.
        name = pgettext("language", "English")
    return code if name == "English" and code != "en" else name


def first_language(wanted: Iterable[str]) -> str:
    """For a list in order of preference."""
    return next(filter(None, map(find_language, wanted)), "en")


def _languages_of_locale() -> list[str]:
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    wanted = next(filter(None, map(os.environ.get, variables)), "")
    if sys.platform == "win32" and not wanted:
        import ctypes

        wanted = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin" and not wanted:  # Terminal.app may set only LC_CTYPE=UTF-8.
        import subprocess

        asked = ["/usr/bin/defaults", "read", "-g", "AppleLocale"]
        wanted = subprocess.run(asked, capture_output=True, text=True).stdout
    return wanted.split(":")


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    import polib

    compiled = polib.pofile(CATALOGUES / f"{code}.po", encoding="utf-8").to_binary()
    catalogue = gettext.GNUTranslations(io.BytesIO(compiled))
    base = code.partition("_")[0]
    if base != code and base in languages():
        catalogue.add_fallback(_catalogue(base))
    return catalogue
