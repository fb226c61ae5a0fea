from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pear_uno.errors import Refusal
from pear_uno.fsm.rules import HOUSE_RULES, RULES_NAMES, make_rules
from pear_uno.ui.plain import vocabulary
from pear_uno.ui.plain.phrases import read_phrase
from pear_uno.ui.words import language
from pear_uno.ui.words.cards import card_name
from pear_uno.ui.words.manual import game_name, house_rule_name

TOPICS = ["COMMANDS", "SWITCHES", "PHONES", "REACTIONS", "MENU", "SAVED_GAMES", "STEPS"]


@pytest.mark.parametrize(
    ("code", "typed", "meant"),
    [
        ("en", "play red skip uno", "play R10 uno"),
        ("en", "  P  Blue  Draw Two, UNO! ", "play B12 uno"),
        ("en", "seven green Ann Lee", "play G7 Ann Lee"),
        ("en", "red wild", "play W13 R"),
        ("en", "play wild +4 y", "play W14 Y"),
        ("en", "r+2", "play R12"),
        ("en", "blue", "colour alone B"),
        ("en", "say Red 5, please", "say Red 5, please"),
        ("en", "Replace  Host", "replace host"),
        ("es", "juega uno rojo uno", "play R1 uno"),
        ("es", "COMODIN más cuatro azul", "play W14 B"),
        ("es", "¡uno!", "uno"),
        ("es", "atrapar a Ana", "catch Ana"),
        ("es", "bot difícil", "bot hard"),
        ("es", "¿mano?", "hand"),
        ("es", "emparejar ann con bob", "pair ann and bob"),
        ("es", "reglas clásicas", "rules classic"),
        ("es", "play red 5", "play R5"),
    ],
)
def test_words_mean_what_they_say(speak, code, typed, meant):
    speak(code)
    assert str(read_phrase(typed)) == meant


@pytest.mark.parametrize("code", language.languages())
@pytest.mark.parametrize("name", RULES_NAMES)
def test_cards_and_rules_can_be_typed_as_they_are_read_out(speak, code, name):
    speak(code)
    rules = make_rules(name)
    for card in {card for side in rules.edition.sides for card in side.cards}:
        assert read_phrase(card_name(card), rules) == ("play", [card])
    typed = ", ".join([game_name(name), *map(house_rule_name, HOUSE_RULES)])
    assert read_phrase(f"rules {typed}").words == [name, *HOUSE_RULES]


@pytest.mark.parametrize("code", language.languages())
def test_no_spelling_has_two_meanings(speak, code):
    speak(code)
    for table in (getattr(vocabulary, topic) for topic in TOPICS):
        known = vocabulary.ways(table)
        for meaning, typed in table.items():
            for way in f"{typed},{language.pgettext('typed', typed)}".split(","):
                assert known[vocabulary.bare(way)] == meaning, way


@given(
    st.text() | st.lists(st.sampled_from(["play", "red", "wild", "4", "uno", "?"])).map(" ".join)
)
def test_any_line_is_a_phrase_or_a_refusal(line):
    with suppress(Refusal):
        assert read_phrase(line).verb in (*vocabulary.COMMANDS, "cards", "colour alone")
