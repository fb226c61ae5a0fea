"""Writes the template from the source, merges it into each catalogue, and counts what is left.

    python -m scripts.translations [NEW_LANGUAGE]...

Translations, their fuzzy flags and translators' own comments are kept.
"""

import inspect
import sys
from pathlib import Path
from string import Formatter

import polib
from babel import Locale
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.plurals import get_plural

import pear_uno
from pear_uno.cli.language import help_holders
from pear_uno.cli.main import pear_uno as program
from pear_uno.ui.words.language import CATALOGUES

SOURCE = Path(pear_uno.__file__).parent
TEMPLATE = CATALOGUES / "pear-uno.pot"
KEYWORDS = {**DEFAULT_KEYWORDS, "NP_": ((1, "c"), 2)}
HEADERS = {
    "Project-Id-Version": "pear-uno",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
    # Where Poedit finds the files that the references name.
    "X-Poedit-Basepath": "../..",
}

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


def placeholders(text):
    return {field for _, field, *_ in Formatter().parse(text) if field is not None}


def found_messages():
    """Each as (message, context, file, comments). A plural message is a pair."""
    for path in sorted(SOURCE.rglob("*.py")):
        found = extract_from_file("python", path, KEYWORDS, ["Translators:"])
        for _, message, comments, context in found:
            yield message, context, path.relative_to(SOURCE).as_posix(), comments
    for command in [program, *(program.get_command(None, n) for n in program.list_commands(None))]:
        file = Path(inspect.getfile(inspect.unwrap(command.callback))).relative_to(SOURCE)
        for holder in help_holders(command):
            if holder.help:
                yield inspect.cleandoc(holder.help), None, file.as_posix(), ["Shown by --help."]
    for message in CLICK:
        yield message, None, "cli/language.py", ["From click, which reads the command line."]


def template():
    """References name files and not lines, so that it changes only with its messages."""
    entries = {}
    for message, context, file, comments in found_messages():
        singular, plural = (message, "") if isinstance(message, str) else message
        entry = entries.setdefault((context, singular), polib.POEntry(msgid=singular))
        entry.msgctxt = context
        if plural:
            entry.msgid_plural, entry.msgstr_plural = plural, {0: "", 1: ""}
        # Gettext's checker knows no conversions, such as `!r`.
        if placeholders(singular + plural) and "!r}" not in singular:
            entry.flags = ["python-brace-format"]
        if (file, "") not in entry.occurrences:
            entry.occurrences.append((file, ""))
        entry.comment = entry.comment or " ".join(comments)
    made = polib.POFile(wrapwidth=100)
    made.metadata = dict(HEADERS)
    made.extend(entries.values())
    return made


def update(code, messages):
    path = CATALOGUES / f"{code}.po"
    catalogue = polib.pofile(path, wrapwidth=100) if path.exists() else polib.POFile(wrapwidth=100)
    plural = get_plural(Locale.parse(code))
    usual = {**HEADERS, "Language": code, "Plural-Forms": plural.plural_forms}
    catalogue.metadata = usual | catalogue.metadata
    catalogue.merge(messages)
    order = {entry.msgid_with_context: place for place, entry in enumerate(messages)}
    in_use = [entry for entry in catalogue if not entry.obsolete]
    catalogue[:] = sorted(in_use, key=lambda entry: order[entry.msgid_with_context])
    for entry in catalogue:
        if entry.msgid_plural and not any(entry.msgstr_plural.values()):
            entry.msgstr_plural = dict.fromkeys(range(plural.num_plurals), "")
    catalogue.save(path, newline="\n")
    print(f"{path.name}: {len(catalogue) - len(catalogue.translated_entries())} to translate")


if __name__ == "__main__":
    messages = template()
    messages.save(TEMPLATE, newline="\n")
    for code in sorted({*sys.argv[1:], *(path.stem for path in CATALOGUES.glob("*.po"))}):
        update(code, messages)
