from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pear_uno.errors import Refusal
from pear_uno.fsm.cards import COLOUR
from pear_uno.ui.plain.phrases import read_phrase
from pear_uno.ui.words import language
from pear_uno.ui.words.cards import card_name
from pear_uno.ui.words.plain import vocabulary

TOPICS = ["commands", "values", "colours", "ranks", "wilds", "menu", "steps"]


@pytest.mark.parametrize(
    ("code", "typed", "meant"),
    [
        ("en", "play red skip uno", "play R10 uno"),
        ("en", "  P  Blue  Draw Two, UNO! ", "play B12 uno"),
        ("en", "seven green Ann Lee", "play G7 Ann Lee"),
        ("en", "red wild", "play W13 R"),
        ("en", "play wild +4 y", "play W14 Y"),
        ("en", "r+2", "play R12"),
        ("en", "blue", "colour B"),
        ("en", "say Red 5, please", "say Red 5, please"),
        ("en", "Replace  Host", "replace host"),
        ("es", "juega uno rojo uno", "play R1 uno"),
        ("es", "COMODIN más cuatro azul", "play W14 B"),
        ("es", "¡uno!", "uno"),
        ("es", "atrapar a Ana", "catch Ana"),
        ("es", "bot difícil", "bot hard"),
        ("es", "¿mano?", "hand"),
        ("es", "play red 5", "play R5"),
    ],
)
def test_words_mean_what_they_say(speak, code, typed, meant):
    speak(code)
    assert str(read_phrase(typed)) == meant


@pytest.mark.parametrize("code", language.LANGUAGES)
def test_a_card_can_be_typed_as_it_is_read_out(speak, code):
    speak(code)
    assert [read_phrase(card_name(card)).words for card in COLOUR] == [[card] for card in COLOUR]


@pytest.mark.parametrize("code", language.LANGUAGES)
@pytest.mark.parametrize("topic", TOPICS)
def test_no_spelling_has_two_meanings(speak, code, topic):
    speak(code)
    listed = getattr(vocabulary, topic)
    known = vocabulary.spellings(listed)
    for translate in (language.pgettext, lambda context, english: english):
        for meaning, spellings in listed(translate).items():
            assert {known[vocabulary.fold(word.strip())] for word in spellings.split(",")} == {
                meaning
            }


@given(
    st.text() | st.lists(st.sampled_from(["play", "red", "wild", "4", "uno", "?"])).map(" ".join)
)
def test_any_line_is_a_phrase_or_a_refusal(line):
    with suppress(Refusal):
        assert read_phrase(line).verb in vocabulary.commands(language.pgettext)
