"""The rules of each game, for the help of the screen and of the plain mode."""

from collections.abc import Iterable
from typing import NamedTuple

from pear_uno.fsm.rules import HOUSE_RULES, House, Rules, RulesName
from pear_uno.ui.words.language import _


class Section(NamedTuple):
    title: str
    entries: dict[str, str]  # A term, and the sentences that explain it.


def uno_rules(rules: Rules | None) -> list[Section]:
    """The rules in play. Without `rules`, only what every game of UNO shares."""
    if rules is None:
        return [_uno()]
    house = [_house(rules.house)] if rules.house else []
    return [_uno(), _classic() if rules.classic else _pear(), *house]


def all_rules() -> list[Section]:
    return [_uno(), _pear(), _classic(), _house(HOUSE_RULES), war_rules()]


def rules_in_brief(name: RulesName) -> str:
    if name == "pear":
        return _("Quick: +2s and +4s stack, for 2 to 4 players")
    return _("Every action card, for 2 to 10 players")


def house_rule_text(rule: House) -> str:
    return {
        "stacking": _("Answer a +2 with a +2, or a +4 with a +4."),
        "mixed-stacking": _("A +4 also answers a +2, and a +2 of the named colour a +4."),
        "seven-zero": _("A 7 swaps hands; a 0 passes all hands along."),
        "jump-in": _("Play the top card's twin out of turn."),
        "draw-to-match": _("Draw until a card fits."),
        "forced-play": _("A card that fits must be played."),
        "no-challenge": _("A +4 cannot be challenged."),
        "no-call": _("Nobody has to call UNO."),
        "teams": _("Partners sit opposite, see each other's cards and score together."),
    }[rule]


def war_rules() -> Section:
    entries = {
        _("A round"): _("Both turn their top card, and the higher takes both. Aces are high."),
        _("War!"): _("On a tie both turn another, until one wins all the cards turned."),
        _("The end"): _("Whoever holds all 52 wins. Running out during a war loses."),
    }
    return Section(_("War"), entries)


def _uno() -> Section:
    entries = {
        _("The aim"): _(
            "Be the first with no cards. You score what the others still hold:"
            " numbers at face value, Skip, Reverse and +2 at 20, wilds at 50."
        ),
        _("A turn"): _(
            "Play a card of the same colour or rank as the top one, or a wild."
            " Or draw one card: if it fits, play it or keep it."
        ),
        _("UNO!"): _(
            "Call it whenever you play down to one card. Until the next move,"
            " anyone may catch a player who forgot, who then draws two."
        ),
    }
    return Section("UNO", entries)


def _pear() -> Section:
    entries = {
        _("The deck"): _(
            "88 cards, with no Skip, Reverse or plain Wild. Five each, for 2 to 4 players."
        ),
        _("Stacks"): _(
            "Answer a +2 with a +2, or a +4 with a +4, and the count grows."
            " Whoever does not answer takes the lot and misses their turn."
        ),
    }
    return Section(_("The pear rules"), entries)


def _classic() -> Section:
    entries = {
        _("The deck"): _("108 cards. Seven each, for 2 to 10 players."),
        _("Actions"): _(
            "Skip costs the next player their turn, Reverse turns play round,"
            " and +2 makes the next player draw two and miss their turn."
        ),
        "+4": _(
            "Honest only from a hand with no card of the current colour. Take four, or"
            " challenge: a bluffer draws the four, but a wrong challenger draws six."
        ),
    }
    return Section(_("The classic rules"), entries)


def _house(rules: Iterable[House]) -> Section:
    return Section(_("House rules"), {rule: house_rule_text(rule) for rule in rules})
