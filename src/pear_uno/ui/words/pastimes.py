"""War in lines, for pipes and for the plain mode."""

from collections.abc import Callable, Sequence

from pear_uno.fsm.war import PlayingCard, Round
from pear_uno.text import clean_name
from pear_uno.ui.words.language import _, ngettext


def war_round(round_: Round, names: tuple[str, str], name_of: Callable[[PlayingCard], str]) -> str:
    first, second = names
    said = [_("Round {number}:").format(number=round_.number)]
    for one, two in round_.flips:
        flip = _("{first} turns {one}, {second} turns {two}.")
        said.append(flip.format(first=first, second=second, one=name_of(one), two=name_of(two)))
        if one.strength == two.strength:
            said.append(_("War!"))
    if one.strength == two.strength:
        said.append(_("No cards left to turn."))
    won = _("{name} wins the round.") if round_.winner else _("Nobody wins the round.")
    left = _("Cards: {first} {one}, {second} {two}.").format(
        first=first, second=second, one=round_.cards[0], two=round_.cards[1]
    )
    return " ".join([*said, won.format(name=round_.winner), left])


def war_result(last: Round) -> str:
    if last.winner:
        text = ngettext(
            "{name} wins the game after {count} round.",
            "{name} wins the game after {count} rounds.",
            last.number,
        )
    else:
        text = ngettext(
            "The game is a draw after {count} round.",
            "The game is a draw after {count} rounds.",
            last.number,
        )
    return text.format(name=last.winner, count=last.number)


def or_numbers(names: Sequence[str]) -> tuple[str, ...]:
    """A player who gave no name is called by their number."""
    return tuple(
        name if clean_name(name) else _("player {number}").format(number=number)
        for number, name in enumerate(names, 1)
    )
