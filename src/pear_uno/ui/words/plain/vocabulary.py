"""The words that a player may type, in the language in use. English is always understood too.

Each message lists the ways to write one thing, with commas between them.
"""

import unicodedata
from collections.abc import Callable
from typing import TypeAlias

from pear_uno.ui.words import language

Translate: TypeAlias = Callable[[str, str], str]
Topic: TypeAlias = Callable[[Translate], dict[str, str]]


def fold(text: str) -> str:
    """Without letter case, accents, or the punctuation of a sentence around it."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(char for char in letters if not unicodedata.combining(char)).strip("¿?¡!.,")


def spellings(topic: Topic) -> dict[str, str]:
    """Each folded way to write something, and what it means."""
    return {
        fold(spelling.strip()): meaning
        for translate in (lambda context, english: english, language.pgettext)
        for meaning, listed in topic(translate).items()
        for spelling in listed.split(",")
    }


def commands(pgettext: Translate) -> dict[str, str]:
    return {
        "play": pgettext("typed", "play, p"),
        "draw": pgettext("typed", "draw, take, d"),
        "pass": pgettext("typed", "pass, keep, k"),
        "challenge": pgettext("typed", "challenge, x"),
        "colour": pgettext("typed", "colour, color"),
        "uno": pgettext("typed", "uno, call uno, u"),
        "catch": pgettext("typed", "catch, c"),
        "go": pgettext("typed", "go, go on"),
        "deal": pgettext("typed", "deal"),
        "say": pgettext("typed", "say, talk"),
        "react": pgettext("typed", "react"),
        "nudge": pgettext("typed", "nudge"),
        "ready": pgettext("typed", "ready"),
        "not ready": pgettext("typed", "not ready"),
        "copy": pgettext("typed", "copy, invite"),
        "password": pgettext("typed", "password"),
        "yes": pgettext("typed", "yes"),
        "list": pgettext("typed", "list"),
        "seat": pgettext("typed", "seat"),
        "hint": pgettext("typed", "hint"),
        "quit": pgettext("typed", "quit, exit, q"),
        "hand": pgettext("typed", "hand, cards, h"),
        "top": pgettext("typed", "top, t"),
        "turn": pgettext("typed", "turn, again"),
        "players": pgettext("typed", "players, who"),
        "scores": pgettext("typed", "scores, score, s"),
        "stats": pgettext("typed", "stats, statistics"),
        "room": pgettext("typed", "room"),
        "rules": pgettext("typed", "rules"),
        "help": pgettext("typed", "help"),
        "language": pgettext("typed", "language"),
        "plain": pgettext("typed", "plain"),
        "remind": pgettext("typed", "remind"),
        "back": pgettext("typed", "back"),
        "choose": pgettext("typed", "choose"),
        "wait": pgettext("typed", "wait"),
        "carry on": pgettext("typed", "carry on, continue"),
        "new": pgettext("typed", "new"),
        "replace host": pgettext("typed", "replace host"),
        "bot": pgettext("typed", "bot"),
        "pair": pgettext("typed", "pair"),
        "lobby": pgettext("typed", "lobby"),
        "admit": pgettext("typed", "admit"),
        "remove": pgettext("typed", "remove"),
        "cover": pgettext("typed", "cover"),
        "timer": pgettext("typed", "timer"),
    }


def values(pgettext: Translate) -> dict[str, str]:
    """What may follow `bot`, `timer`, `rules`, `list` and `plain`, and the answers to questions."""
    return {
        "on": pgettext("typed", "on, yes, y"),
        "off": pgettext("typed", "off, no, n"),
        "easy": pgettext("typed", "easy"),
        "normal": pgettext("typed", "normal"),
        "hard": pgettext("typed", "hard"),
        "classic": pgettext("typed", "classic"),
    }


def joining_words(pgettext: Translate) -> dict[str, str]:
    """What may stand between the two names after `pair`."""
    return {"and": pgettext("typed", "and, with")}


def reactions(pgettext: Translate) -> dict[str, str]:
    return {
        "nice": pgettext("typed", "nice"),
        "ouch": pgettext("typed", "ouch"),
        "haha": pgettext("typed", "haha, ha ha"),
        "wow": pgettext("typed", "wow"),
        "sorry": pgettext("typed", "sorry"),
        "gg": pgettext("typed", "gg, good game"),
    }


def colours(pgettext: Translate) -> dict[str, str]:
    return {
        "R": pgettext("typed", "red, r"),
        "Y": pgettext("typed", "yellow, y"),
        "G": pgettext("typed", "green, g"),
        "B": pgettext("typed", "blue, b"),
    }


def ranks(pgettext: Translate) -> dict[str, str]:
    """By the number in a card's code."""
    numbers = pgettext("typed", "zero, one, two, three, four, five, six, seven, eight, nine")
    return {
        **{str(rank): f"{rank}, {word}" for rank, word in enumerate(numbers.split(","))},
        "10": pgettext("typed", "skip"),
        "11": pgettext("typed", "reverse"),
        "12": pgettext("typed", "+2, plus 2, plus two, draw 2, draw two"),
    }


def wilds(pgettext: Translate) -> dict[str, str]:
    return {
        "W13": pgettext("typed", "wild"),
        "W14": pgettext(
            "typed",
            "+4, plus 4, plus four, draw 4, draw four, wild +4, wild 4, wild four, wild plus 4,"
            " wild plus four, wild draw 4, wild draw four",
        ),
    }


def menu(pgettext: Translate) -> dict[str, str]:
    return {
        "solo": pgettext("typed", "solo, play"),
        "hotseat": pgettext("typed", "hotseat, hot-seat, hot seat"),
        "host": pgettext("typed", "host, create"),
        "join": pgettext("typed", "join"),
        "war": pgettext("typed", "war"),
        "resume": pgettext("typed", "resume"),
        "replay": pgettext("typed", "replay"),
        "learn": pgettext("typed", "learn"),
        "stats": pgettext("typed", "stats, statistics"),
        "rejoin": pgettext("typed", "rejoin"),
    }


def lists(pgettext: Translate) -> dict[str, str]:
    """For a list of saved games."""
    return {
        "delete": pgettext("typed", "delete"),
        "more": pgettext("typed", "more"),
        "back": pgettext("typed", "back, b"),
        "quit": pgettext("typed", "quit, exit, q"),
    }


def steps(pgettext: Translate) -> dict[str, str]:
    """For War and replays."""
    return {
        "next": pgettext("typed", "next, n"),
        "back": pgettext("typed", "back, b"),
        "end": pgettext("typed", "end, all, e"),
        "hands": pgettext("typed", "hands, hand, h"),
        "mark": pgettext("typed", "mark"),
        "earlier": pgettext("typed", "earlier"),
        "later": pgettext("typed", "later"),
    }
