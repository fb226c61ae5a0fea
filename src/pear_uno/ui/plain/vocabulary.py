"""The words that a player may type, in the language in use. English is always understood too.

Each table gives a meaning, and the ways to write it with commas between them.
"""

from pear_uno.fsm.cards import Colour, Face
from pear_uno.fsm.rules import HOUSE_RULES, RULES_NAMES, Rules
from pear_uno.text import fold
from pear_uno.ui.words.cards import typed_colours, typed_faces
from pear_uno.ui.words.language import NP_, pgettext, speaking
from pear_uno.ui.words.manual import game_name, house_rule_name

_OPTIONS = {
    "rules": NP_("typed", "rules"),
    "house": NP_("typed", "house, house rules"),
    "match": NP_("typed", "match, match to"),
    "level": NP_("typed", "level"),
    "bots": NP_("typed", "bots"),
    "timer": NP_("typed", "timer"),
}
COMMANDS = {
    "play": NP_("typed", "play, p"),
    "draw": NP_("typed", "draw, take, d"),
    "pass": NP_("typed", "pass, keep, k"),
    "challenge": NP_("typed", "challenge, x"),
    "colour": NP_("typed", "colour, color"),
    "uno": NP_("typed", "uno, call uno, u"),
    "catch": NP_("typed", "catch, c"),
    "go": NP_("typed", "go, go on"),
    "deal": NP_("typed", "deal"),
    "say": NP_("typed", "say, talk"),
    "react": NP_("typed", "react"),
    "nudge": NP_("typed", "nudge"),
    "ready": NP_("typed", "ready"),
    "not ready": NP_("typed", "not ready"),
    "copy": NP_("typed", "copy, invite"),
    "password": NP_("typed", "password"),
    "yes": NP_("typed", "yes"),
    "list": NP_("typed", "list"),
    "seat": NP_("typed", "seat"),
    "hint": NP_("typed", "hint"),
    "quit": NP_("typed", "quit, exit, q"),
    "hand": NP_("typed", "hand, cards, h"),
    "top": NP_("typed", "top, t"),
    "turn": NP_("typed", "turn, again"),
    "repeat": NP_("typed", "repeat"),
    "backs": NP_("typed", "backs"),
    "fingerprints": NP_("typed", "fingerprints"),
    "players": NP_("typed", "players, who"),
    "scores": NP_("typed", "scores, score, s"),
    "stats": NP_("typed", "stats, statistics"),
    "room": NP_("typed", "room"),
    "help": NP_("typed", "help"),
    "language": NP_("typed", "language"),
    "plain": NP_("typed", "plain"),
    "remind": NP_("typed", "remind"),
    "bell": NP_("typed", "bell"),
    "mute": NP_("typed", "mute"),
    "unmute": NP_("typed", "unmute"),
    "name": NP_("typed", "name"),
    "phones": NP_("typed", "phones, phone"),
    "end": NP_("typed", "end, end the evening"),
    "back": NP_("typed", "back"),
    "choose": NP_("typed", "choose"),
    "wait": NP_("typed", "wait"),
    "carry on": NP_("typed", "carry on, continue"),
    "new": NP_("typed", "new"),
    "replace host": NP_("typed", "replace host"),
    "bot": NP_("typed", "bot"),
    "pair": NP_("typed", "pair"),
    "lobby": NP_("typed", "lobby"),
    "admit": NP_("typed", "admit"),
    "remove": NP_("typed", "remove"),
    "cover": NP_("typed", "cover"),
    **_OPTIONS,
}
WITH_OPTIONS = (*_OPTIONS, "bot", "plain", "remind", "bell", "mute", "list")
SWITCHES = {"on": NP_("typed", "on, yes, y"), "off": NP_("typed", "off, no, n")}
_VALUES = {
    "easy": NP_("typed", "easy"),
    "normal": NP_("typed", "normal"),
    "hard": NP_("typed", "hard"),
    "classic": NP_("typed", "classic"),
    "cards": NP_("typed", "cards"),
    "none": NP_("typed", "none"),
}
PHONES = {
    "code": NP_("typed", "code, qr"),
    "next": NP_("typed", "next"),
    "allow": NP_("typed", "allow"),
    "deny": NP_("typed", "deny"),
    "back": NP_("typed", "back"),
}
JOINING_WORDS = {"and": NP_("typed", "and, with")}
REACTIONS = {
    "nice": NP_("typed", "nice"),
    "ouch": NP_("typed", "ouch"),
    "haha": NP_("typed", "haha, ha ha"),
    "wow": NP_("typed", "wow"),
    "sorry": NP_("typed", "sorry"),
    "gg": NP_("typed", "gg, good game"),
}
MENU = {
    "solo": NP_("typed", "solo, play"),
    "hotseat": NP_("typed", "hotseat, hot-seat, hot seat"),
    "host": NP_("typed", "host, create"),
    "join": NP_("typed", "join"),
    "war": NP_("typed", "war"),
    "resume": NP_("typed", "resume"),
    "replay": NP_("typed", "replay"),
    "learn": NP_("typed", "learn"),
    "stats": NP_("typed", "stats, statistics"),
    "rejoin": NP_("typed", "rejoin"),
}
SAVED_GAMES = {
    "delete": NP_("typed", "delete"),
    "more": NP_("typed", "more"),
    "back": NP_("typed", "back, b"),
}
STEPS = {
    "next": NP_("typed", "next, n"),
    "back": NP_("typed", "back, b"),
    "end": NP_("typed", "end, all, e"),
    "hands": NP_("typed", "hands, hand, h"),
    "mark": NP_("typed", "mark"),
    "earlier": NP_("typed", "earlier"),
    "later": NP_("typed", "later"),
}


def bare(text: str) -> str:
    """Without letter case, accents, or the punctuation of a sentence around it."""
    return fold(text).strip("¿?¡!., ")


def ways(table: dict[str, str]) -> dict[str, str]:
    """Each bare way to write something, and what it means."""
    english = {bare(way): meaning for meaning, typed in table.items() for way in typed.split(",")}
    return english | {
        bare(way): meaning
        for meaning, typed in table.items()
        for way in pgettext("typed", typed).split(",")
    }


def colours() -> dict[str, Colour]:
    return {bare(way): colour for way, colour in typed_colours().items()}


def faces(rules: Rules | None) -> dict[str, Face]:
    return {bare(way): face for way, face in typed_faces(rules).items()}


def options() -> dict[str, str]:
    """Games and house rules can be typed as they are read out."""
    with speaking("en"):
        english = _names_of_rules()
    return english | _names_of_rules() | ways(JOINING_WORDS | _OPTIONS | _VALUES | SWITCHES)


def _names_of_rules() -> dict[str, str]:
    games: dict[str, str] = {bare(game_name(name)): name for name in RULES_NAMES}
    house = {bare(house_rule_name(rule)): rule for rule in HOUSE_RULES}
    return games | house | {rule.replace("-", " "): rule for rule in HOUSE_RULES}
