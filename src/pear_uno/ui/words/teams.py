"""Pairs and partners, on the screen and in the plain mode."""

from collections.abc import Sequence

from pear_uno.fsm.rules import Rules
from pear_uno.ui.words.language import _, ngettext, pgettext
from pear_uno.ui.words.lists import one_of


class TeamWords:
    def __init__(self) -> None:
        self.key = pgettext("footer", "pairs")
        self.title = _("Pairs")
        self.intro = _("Partners sit opposite. Choose each one's partner, from the top down.")
        self.partner = _("Partner: {name}")
        self.hidden = _("Cards hidden")
        self.with_partner = _("with {name}")

    def your_pair_won(self, partner: str, points: int, match_won: bool) -> list[str]:
        """From the longest wording to the shortest, as in `pair_won`."""
        if match_won:
            return [_("You and {name} win the match!").format(name=partner)]
        wordings = [
            ngettext(
                "You and {name} win the hand and {count} point",
                "You and {name} win the hand and {count} points",
                points,
            ),
            _("You and {name} win  +{count}"),
        ]
        return [wording.format(name=partner, count=points) for wording in wordings]

    def pair_won(self, names: str, points: int, match_won: bool) -> list[str]:
        if match_won:
            wordings = [_("{names} win the match!"), _("{names} win!")]
        else:
            wordings = [
                ngettext(
                    "{names} win the hand and {count} point",
                    "{names} win the hand and {count} points",
                    points,
                ),
                _("{names} win  +{count}"),
            ]
        return [wording.format(names=names, count=points) for wording in wordings]


def players_needed(rules: Rules, players: int) -> str:
    counts = one_of(map(str, rules.player_counts))
    return _("Teams need {counts} players, not {players}").format(counts=counts, players=players)


def pair_of(one: str, other: str) -> str:
    return _("{one} with {other}").format(one=one, other=other)


def pairs(named: Sequence[tuple[str, str]]) -> str:
    return _("The pairs are: {pairs}.").format(pairs="; ".join(pair_of(*pair) for pair in named))


def how_to_pair() -> str:
    return _("To change them, type pair and two names.")


def how_to_fill_seats() -> str:
    return _("Wait for a friend, type bot to add a bot, or type remove and a name.")
