"""The games and the house rules by name, and their rules for the help of every front end."""

from collections.abc import Iterable
from typing import NamedTuple

from pear_uno.fsm.rules import HOUSE_RULES, RULES_NAMES, House, Rules, RulesName, Switch, make_rules
from pear_uno.ui.words.cards import FACES, face_name
from pear_uno.ui.words.language import N_, _, ngettext
from pear_uno.ui.words.sentence import all_of


class Section(NamedTuple):
    title: str
    entries: dict[str, str]  # A term, and the sentences that explain it.


class _Game(NamedTuple):
    name: str
    brief: str
    entries: dict[str, str]  # Its rules, apart from what each card does.


_GAMES: dict[RulesName, _Game] = {
    "pear": _Game(
        # Translators: the name of this program's own quick game.
        N_("Pear"),
        N_("Quick: +2s and +4s stack, for 2 to 4 players"),
        {
            N_("The deck"): N_(
                "88 cards, with no Skip, Reverse or plain Wild. Five each, for 2 to 4 players."
            ),
            N_("Stacks"): N_(
                "Answer a +2 with a +2, or a +4 with a +4, and the count grows."
                " Whoever does not answer takes the lot and misses their turn."
            ),
        },
    ),
    "classic": _Game(
        N_("Classic"),
        N_("Every action card, for 2 to 10 players"),
        {
            N_("The deck"): N_("108 cards. Seven each, for 2 to 10 players."),
            N_("Challenges"): N_(
                "A +4 is honest only from a hand with no card of the current colour. Take four, or"
                " challenge: a bluffer draws the four, but a wrong challenger draws six."
            ),
        },
    ),
    "flip": _Game(
        N_("Flip"),
        N_("Cards with a harsher dark side, for 2 to 10 players"),
        {
            N_("The deck"): N_(
                "112 cards, each with a light side and a dark one. Seven each, for 2 to 10"
                " players. You see the backs of the others' cards, but not of your own."
            ),
            N_("Challenges"): N_(
                "Wild +2 and Wild Draw Colour are honest only from a hand with no card of the"
                " current colour. A bluffer takes the penalty, and a wrong challenger two more."
            ),
        },
    ),
    "no-mercy": _Game(
        N_("No Mercy"),
        N_("Huge stacks, and 25 cards put you out, for 2 to 6 players"),
        {
            N_("The deck"): N_("168 cards. Seven each, for 2 to 6 players."),
            N_("Drawing"): N_("Only when nothing fits. Draw until a card does, and play it."),
            N_("Stacks"): N_(
                "Answer a draw card with one as large or larger, in any colour."
                " Whoever does not answer takes the lot and misses their turn."
            ),
            N_("Mercy"): N_(
                "Whoever holds 25 cards is out, and is worth 250 points. The last one in wins."
            ),
            N_("7 and 0"): N_("A 7 swaps hands; a 0 passes all hands along."),
        },
    ),
}

# Each house rule's name, and what it changes.
_HOUSE: dict[House, tuple[str, str]] = {
    "stacking": (N_("Stacking"), N_("Answer a draw card with another of its kind.")),
    "mixed-stacking": (N_("Mixed stacking"), N_("Answer a draw card with any other that fits.")),
    "seven-zero": (N_("Seven-zero"), N_("A 7 swaps hands; a 0 passes all hands along.")),
    "jump-in": (N_("Jump in"), N_("Play the top card's twin out of turn.")),
    "draw-to-match": (N_("Draw to match"), N_("Draw until a card fits.")),
    "forced-play": (N_("Forced play"), N_("A card that fits must be played.")),
    "multiples": (N_("Multiples"), N_("Play several cards of one number in a turn.")),
    "no-challenge": (N_("No challenge"), N_("No wild can be challenged.")),
    "no-call": (N_("No UNO call"), N_("Nobody has to call UNO.")),
    "places": (N_("Play for places"), N_("The rest play on for second place, third and so on.")),
    "teams": (N_("Teams"), N_("Partners sit opposite, see each other's cards and score together.")),
}


def game_name(name: RulesName) -> str:
    return _(_GAMES[name].name)


def rules_in_brief(name: RulesName) -> str:
    return _(_GAMES[name].brief)


def house_rule_name(rule: House) -> str:
    return _(_HOUSE[rule][0])


def house_rule_text(rule: House) -> str:
    return _(_HOUSE[rule][1])


def what_changes(switch: Switch) -> list[str]:
    """A sentence for each way in which the new rules differ, apart from the game itself."""
    sentences = []
    if switch.gained:
        names = all_of(map(house_rule_name, switch.gained))
        sentences.append(_("Now on: {rules}.").format(rules=names))
    if switch.lost:
        names = all_of(map(house_rule_name, switch.lost))
        sentences.append(_("Now off: {rules}.").format(rules=names))
    if (count := switch.rules.cards) != switch.before.cards:
        text = ngettext("Each player gets {count} card.", "Each player gets {count} cards.", count)
        sentences.append(text.format(count=count))
    return sentences


def uno_rules(rules: Rules | None) -> list[Section]:
    """The rules in play. Without `rules`, only what every game of UNO shares."""
    if rules is None:
        return [_uno()]
    house = [_house(rules.house)] if rules.house else []
    return [_uno(), _game(rules), *house]


def all_rules() -> list[Section]:
    games = [_game(make_rules(name)) for name in RULES_NAMES]
    return [_uno(), *games, _house(HOUSE_RULES), war_rules()]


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
            "Be the first with no cards. You score what the others still hold,"
            " with numbers at face value."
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


def _game(rules: Rules) -> Section:
    entries = {_(term): _(text) for term, text in _GAMES[rules.name].entries.items()}
    for face in rules.edition.faces:
        if not face.is_number:
            # Translators: what a card does, and then its worth.
            entries[face_name(face)] = _("{does} {points} points.").format(
                does=_(FACES[face].does), points=rules.edition.points[face]
            )
    return Section(_("The {name} rules").format(name=game_name(rules.name)), entries)


def _house(rules: Iterable[House]) -> Section:
    entries = {house_rule_name(rule): house_rule_text(rule) for rule in rules}
    return Section(_("House rules"), entries)
