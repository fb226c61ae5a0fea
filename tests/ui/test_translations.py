"""The catalogues fit the source, and work as translators' tools expect. See `make translations`."""

import shutil
from functools import cache

import polib
import pytest
import trio

from pear_uno.ui import locale
from pear_uno.ui.words import language
from pear_uno.ui.words.language import CATALOGUES, _, find_language, languages, ngettext, speaking
from scripts import translations
from scripts.translations import CLICK, TEMPLATE, placeholders

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
PAUSED, WATCHING = "The game is paused", "You are watching"

template = cache(translations.template)


def keys(entries):
    return {entry.msgid_with_context for entry in entries}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for module in (language, locale, translations):
        monkeypatch.setattr(module, "CATALOGUES", tmp_path)
    yield tmp_path
    language._catalogue.cache_clear()


def test_the_template_is_that_of_the_source():
    assert keys(polib.pofile(TEMPLATE)) == keys(template())
    assert all(entry.occurrences for entry in template())


def test_spanish_is_complete_and_has_nothing_unused():
    assert keys(polib.pofile(CATALOGUES / "es.po").translated_entries()) == keys(template())


@pytest.mark.parametrize("code", languages()[1:])
def test_a_translation_has_its_messages_placeholders_and_all_plural_forms(code):
    catalogue = polib.pofile(CATALOGUES / f"{code}.po")
    for entry in catalogue.translated_entries():
        english = [placeholders(entry.msgid), placeholders(entry.msgid_plural or entry.msgid)]
        if entry.msgid in CLICK:  # Click fills these two with English words, such as "File".
            english.append(english[0] - {"name", "number_type"})
        forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
        assert all(placeholders(form) in english for form in forms), entry.msgid
        if entry.msgid_plural:
            assert catalogue.metadata["Plural-Forms"].startswith(f"nplurals={len(forms)};")


def test_a_new_language_is_one_file_that_may_be_partial_and_have_a_region(folder):
    (folder / "pt.po").write_text(f'{HEADER}msgid "{WATCHING}"\nmsgstr "A ver"\n')
    (folder / "pt_BR.po").write_text(f'{HEADER}msgid "{PAUSED}"\nmsgstr "Pausado"\n')
    typed = ["pt_BR.UTF-8", " PT-br", "pt_PT", "de"]
    assert [find_language(text) for text in typed] == ["pt_BR", "pt_BR", "pt", None]
    with speaking("pt_BR"):
        assert [_(PAUSED), _(WATCHING), ngettext("one", "many", 2)] == ["Pausado", "A ver", "many"]


def test_an_update_keeps_fuzzy_flags_and_comments_and_a_fuzzy_message_is_not_shown(folder):
    path = folder / "fr.po"
    path.write_text(f'{HEADER}# Pas certain.\n#, fuzzy\nmsgid "{PAUSED}"\nmsgstr "En pause"\n')
    translations.update("fr", template())
    entry = polib.pofile(path).find(PAUSED)
    assert (entry.fuzzy, entry.tcomment, entry.msgstr) == (True, "Pas certain.", "En pause")
    with speaking("fr"):
        assert _(PAUSED) == PAUSED


async def test_each_task_speaks_its_own_language(folder):
    shutil.copy(CATALOGUES / "es.po", folder)
    said = {}

    async def say(code):
        with speaking(code):
            await trio.lowlevel.checkpoint()
            said[code] = _(PAUSED)

    async with trio.open_nursery() as nursery:
        for code in ("en", "es"):
            nursery.start_soon(say, code)
    assert said["en"] == PAUSED != said["es"]
