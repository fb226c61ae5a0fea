"""The language of a run. It is chosen before click reads the command line, for click to use too."""

import gettext
import inspect
import sys
from itertools import pairwise

import click

from pear_uno.errors import Failure
from pear_uno.ui.settings import load_settings
from pear_uno.ui.words.language import _, ngettext, use_language


def wants_json() -> bool:
    return "--json" in _words_typed()


def choose_language() -> None:
    asked = [value for flag, value in pairwise(_words_typed()) if flag == "--lang"]
    if wants_json():
        use_language("en")
    else:
        use_language(asked[-1] if asked else _language_setting())
    # Click's own messages go through these two, which would look for compiled catalogues.
    gettext.dgettext = lambda domain, message: _(message)
    gettext.dngettext = lambda domain, msgid1, msgid2, n: ngettext(msgid1, msgid2, n)


def help_holders(command: click.Command) -> list[click.Command | click.Option]:
    return [command, *(option for option in command.params if isinstance(option, click.Option))]


def translate_help(command: click.Command) -> None:
    for holder in help_holders(command):
        holder.help = holder.help and _(inspect.cleandoc(holder.help))


def _language_setting() -> str | None:
    try:
        return load_settings()[0].language
    except Failure:  # There is no home folder. `main` says so, once it has a language.
        return None


def _words_typed() -> list[str]:
    return [word.strip().lower() for argument in sys.argv[1:] for word in argument.split("=", 1)]
