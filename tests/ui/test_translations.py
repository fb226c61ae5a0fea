"""Every sentence that a player can read has its translation. `make translations` lists the gaps."""

from collections import defaultdict
from functools import cache
from string import Formatter

import pytest

from pear_uno.ui.words.language import CATALOGUES, LANGUAGES
from scripts.translations import (
    CLICK,
    PLURAL_FORMS,
    is_translated,
    messages_in_source,
    translations_in,
)

pytestmark = pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {"en"}))


@cache
def catalogues_of(language):
    return {path.stem: translations_in(path) for path in (CATALOGUES / language).glob("*.po")}


def entries_of(language):
    return [entry for catalogue in catalogues_of(language).values() for entry in catalogue.items()]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {field for _, field, *_ in Formatter().parse(text) if field is not None}


def test_each_message_is_translated_and_each_translation_is_used(language):
    wanted = {(name, key) for name, keys in messages_in_source().items() for key in keys}
    translated = {
        (name, key)
        for name, catalogue in catalogues_of(language).items()
        for key, text in catalogue.items()
        if key[1] and is_translated(text)
    }
    assert {"screen.table", "plain.game", "help"} <= {name for name, _ in wanted}
    assert wanted - translated == set(), "missing"
    assert translated - wanted == set(), "unused"


def test_a_translation_has_its_messages_placeholders(language):
    for (_, message), text in entries_of(language):
        if message and is_translated(text):
            english = [placeholders(form) for form in forms(message)]
            if message in CLICK:  # Click fills these two with English words, such as "File".
                english.append(english[0] - {"name", "number_type"})
            assert all(placeholders(form) in english for form in forms(text)), message


def test_a_plural_has_all_its_forms(language):
    for (_, message), text in entries_of(language):
        if not isinstance(message, str):
            assert PLURAL_FORMS[language].startswith(f"nplurals={len(text)};"), message


def test_one_message_has_one_translation_in_all_catalogues(language):
    """They are merged when they are loaded, so one of two translations would win by chance."""
    texts = defaultdict(set)
    for key, text in entries_of(language):
        if key[1]:
            texts[key].add(text)
    assert {key: found for key, found in texts.items() if len(found) > 1} == {}
