"""The keys and the rules, in words."""

from pear_uno.fsm.rules import HOUSE_RULES, Rules, RulesName
from pear_uno.ui.screen.paint.spans import Line, Span
from pear_uno.ui.screen.paint.tones import GOLD, PEAR

RULES_IN_BRIEF: dict[RulesName | None, str] = {
    "pear": "Quick: +2s and +4s stack, for 2 to 4 players",
    "classic": "Every action card, for 2 to 10 players",
    None: "Classic in hot-seat, and pear everywhere else",
}

_PLAYING = {
    "Arrows": "Choose a card. Raised cards fit, and Up and Down jump to them.",
    "Enter": "Play it. So does a click.",
    "d": "Draw a card, or take a stack.",
    "k": "Keep the card that you drew, and end your turn.",
    "u": "Call UNO, just before or after you play down to one card.",
    "c": "Catch someone who forgot to call.",
    "x": "Challenge a +4.",
    "s": "Show the score sheet.",
    "v": "View the recent moves.",
}
_OFFLINE = {"h": "Get a hint.", "p": "Pause."}
_ROOM = {
    "t": "Talk.",
    "m": "Mute the chat.",
    "p": "List the players, with their paths and fingerprints.",
    "b": "Take your seat back from a bot.",
}
_HOST = {
    "Enter": "Deal.",
    "b": "Add a bot, in the lobby.",
    "r": "Change the rules, in the lobby.",
    "p": "Remove a player, give an idle seat to a bot, or set a turn timer.",
    "a  n": "Admit someone who knocks, or say no.",
    "l": "Go from the scores back to the lobby.",
}
_UNO = {
    "The aim": "Be the first with no cards. You score what the others still hold:"
    " numbers at face value, Skip, Reverse and +2 at 20, wilds at 50.",
    "Cards": "R, Y, G and B are the colours, and W is wild. » or sk is Skip, ⇄ or rv Reverse.",
    "A turn": "Play a card of the same colour or rank as the top one, or a wild."
    " Or draw one card: if it fits, play it or keep it.",
    "UNO!": "Call it whenever you play down to one card. Until the next move,"
    " anyone may catch a player who forgot, who then draws two.",
}
_PEAR = {
    "The deck": "88 cards, with no Skip, Reverse or plain Wild. Five each, for 2 to 4 players.",
    "Stacks": "Answer a +2 with a +2, or a +4 with a +4, and the count grows."
    " Whoever does not answer takes the lot and misses their turn.",
}
_CLASSIC = {
    "The deck": "108 cards. Seven each, for 2 to 10 players.",
    "Actions": "Skip costs the next player their turn, Reverse turns play round,"
    " and +2 makes the next player draw two and miss their turn.",
    "+4": "Honest only from a hand with no card of the current colour. Take four, or"
    " challenge: a bluffer draws the four, but a wrong challenger draws six.",
}
_WAR = {
    "A round": "Both turn their top card, and the higher takes both. Aces are high.",
    "War!": "On a tie both turn another, until one wins all the cards turned.",
    "The end": "Whoever holds all 52 wins. Running out during a war loses.",
}
_WAR_KEYS = {
    "Enter": "Turn the next cards.",
    "a": "Start or stop auto-play.",
    "+  -": "Change its speed.",
    "e": "Skip to the end.",
}
_REPLAY_KEYS = {
    "Arrows": "Go one move back or forward. A click on the bar goes anywhere.",
    "Home  End": "Go to the deal, or to the finish.",
    "n  p": "Go to the next or the previous hand.",
}


def table_help(rules: Rules | None, in_room: bool) -> list[Line]:
    keys = _PLAYING | (_ROOM if in_room else _OFFLINE) | {"q": "Leave the game."}
    hosts = _section("The host's keys", _HOST) if in_room else []
    return [*_section("Keys", keys), *hosts, *rules_in_play(rules)]


def rules_in_play(rules: Rules | None) -> list[Line]:
    lines = _section("UNO", _UNO)
    if rules:
        lines += _section(f"The {rules.name} rules", _CLASSIC if rules.classic else _PEAR)
    if rules and rules.house:
        lines += _section("House rules", {name: HOUSE_RULES[name] + "." for name in rules.house})
    return lines[:-1]


def war_help() -> list[Line]:
    return [*_section("Keys", _WAR_KEYS), *_section("War", _WAR)][:-1]


def replay_help(rules: Rules) -> list[Line]:
    return [*_section("Keys", _REPLAY_KEYS), *rules_in_play(rules)]


def all_rules() -> list[Line]:
    return [
        *_section("UNO", _UNO),
        *_section("The pear rules", _PEAR),
        *_section("The classic rules", _CLASSIC),
        *_section("House rules", {name: text + "." for name, text in HOUSE_RULES.items()}),
        *_section("War", _WAR),
        *_section("Keys at the table", _PLAYING),
    ][:-1]


def _section(title: str, terms: dict[str, str]) -> list[Line]:
    column = max(9, *map(len, terms)) + 2
    entries = [[Span(term.ljust(column), PEAR), Span(text)] for term, text in terms.items()]
    return [[Span(title, GOLD)], *entries, []]
