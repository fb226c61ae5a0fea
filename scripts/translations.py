"""Brings the catalogues in line with the source, and lists what is still to be translated.

    python -m scripts.translations [PREFIX]...

With a PREFIX, such as `screen` or `plain.game`, only the catalogues whose names begin with it.
"""

import inspect
import io
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

import pear_uno
from pear_uno.cli.language import help_holders
from pear_uno.cli.main import pear_uno as program
from pear_uno.ui.words.language import CATALOGUES

SOURCE = Path(pear_uno.__file__).parent
PLURAL_FORMS = {"es": "nplurals=2; plural=(n != 1);"}

# Those of click's own messages that our commands can show.
CLICK = [
    "Usage:",
    "Options",
    "Commands",
    "Show this message and exit.",
    "default: {default}",
    "env var: {var}",
    "required",  # Click looks this one up through a variable.
    "Missing argument",
    "Missing option",
    "Choose from:\n\t{choices}",
    "No such command {name!r}.",
    "No such option {name!r}.",
    "Option {name!r} does not take a value.",
    "Invalid value for {param_hint}: {message}",
    "{value!r} is not a valid {number_type}.",
    "{value} is not in the range {range}.",
    "{name} {filename!r} does not exist.",
    "{name} {filename!r} is a directory.",
    "{name} {filename!r} is a file.",
    "{name} {filename!r} is not readable.",
    "Error: invalid input",
    ("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    ("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    ("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    ("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
]


def help_texts():
    commands = [program, *(program.get_command(None, name) for name in program.list_commands(None))]
    holders = [holder for command in commands for holder in help_holders(command)]
    return [inspect.cleandoc(holder.help) for holder in holders if holder.help]


def messages_in(path):
    return {(context, id) for _, id, _, context in extract_from_file("python", path)}


def messages_in_source():
    """Each module's messages as (context, id), under the name of its catalogue."""
    found = {"click": {(None, id) for id in CLICK}, "help": {(None, id) for id in help_texts()}}
    for path in sorted(SOURCE.rglob("*.py")):
        name = ".".join(path.relative_to(SOURCE).with_suffix("").parts).removeprefix("ui.words.")
        if messages := messages_in(path):
            found[name] = messages
    return found


def translations_in(path):
    with path.open("rb") as file:
        return {(message.context, message.id): message.string for message in read_po(file)}


def catalogue_text(language, messages, translations):
    """Sorted, and with no dates or line numbers, so that it changes only with its messages."""
    headers = {
        "Language": language,
        "Content-Type": "text/plain; charset=utf-8",
        "Plural-Forms": PLURAL_FORMS[language],
    }
    catalogue = Catalog()
    catalogue.mime_headers = headers.items()
    for context, id in messages:
        catalogue.add(id, translations.get((context, id)), context=context).flags.clear()
    body = io.BytesIO()
    write_po(body, catalogue, width=None, omit_header=True, sort_output=True)
    header = "".join(f'"{name}: {value}\\n"\n' for name, value in headers.items())
    return f'msgid ""\nmsgstr ""\n{header}\n{body.getvalue().decode().rstrip()}\n'


def is_translated(string):
    return bool(string) if isinstance(string, str) else all(string or [""])


def update(language, prefixes):
    folder = CATALOGUES / language
    folder.mkdir(parents=True, exist_ok=True)
    # A message that has moved to another module takes its translation along.
    known = {
        key: string
        for path in sorted(folder.glob("*.po"))
        for key, string in translations_in(path).items()
        if is_translated(string)
    }
    source = messages_in_source()
    for name in sorted({*source, *(path.stem for path in folder.glob("*.po"))}):
        path = folder / f"{name}.po"
        if not name.startswith(prefixes):
            continue
        if name not in source:
            path.unlink()
            continue
        own = translations_in(path) if path.exists() else {}
        translations = known | {key: text for key, text in own.items() if is_translated(text)}
        path.write_text(catalogue_text(language, source[name], translations), "utf-8", newline="\n")
        if missing := source[name] - translations.keys():
            print(f"{path.relative_to(SOURCE)}: {len(missing)} to translate")


if __name__ == "__main__":
    for language in PLURAL_FORMS:
        update(language, tuple(sys.argv[1:]) or ("",))
