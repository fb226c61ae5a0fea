"""Pairs and partners, in every front end."""

from collections.abc import Sequence

from pear_uno.fsm.rules import Rules
from pear_uno.ui.words.language import _
from pear_uno.ui.words.sentence import one_of


def players_needed(rules: Rules, players: int) -> str:
    counts = one_of(map(str, rules.player_counts))
    return _("Teams need {counts} players, not {players}").format(counts=counts, players=players)


def pair_of(one: str, other: str) -> str:
    return _("{one} with {other}").format(one=one, other=other)


def pairs(named: Sequence[tuple[str, str]]) -> str:
    return _("The pairs are: {pairs}.").format(pairs="; ".join(pair_of(*pair) for pair in named))
