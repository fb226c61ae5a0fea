"""War and replays in lines, for pipes and for the plain mode."""

from collections.abc import Callable, Sequence

from pear_uno.fsm.war import PlayingCard, Round
from pear_uno.text import clean_name
from pear_uno.ui.words.language import _, ngettext, pgettext


def playing_card_name(card: PlayingCard) -> str:
    faces = {
        "J": pgettext("playing card", "Jack"),
        "Q": pgettext("playing card", "Queen"),
        "K": pgettext("playing card", "King"),
        "A": pgettext("playing card", "Ace"),
    }
    suits = {
        "C": _("{rank} of Clubs"),
        "D": _("{rank} of Diamonds"),
        "H": _("{rank} of Hearts"),
        "S": _("{rank} of Spades"),
    }
    return suits[card.suit].format(rank=faces.get(card.rank, card.rank))


def war_round(round_: Round, names: tuple[str, str], name_of: Callable[[PlayingCard], str]) -> str:
    first, second = names
    said = [_("Round {number}:").format(number=round_.number)]
    for one, two in round_.flips:
        flip = _("{first} turns {one}, {second} turns {two}.")
        said.append(flip.format(first=first, second=second, one=name_of(one), two=name_of(two)))
        said += [_("War!")] * (one.strength == two.strength)
    said += [_("No cards left to turn.")] * (one.strength == two.strength)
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


def ask_username(number: int) -> str:
    return _("Player {number}'s username: ").format(number=number)


def or_numbers(names: Sequence[str]) -> tuple[str, ...]:
    """A player who gave no name is called by their number."""
    return tuple(
        name if clean_name(name) else _("player {number}").format(number=number)
        for number, name in enumerate(names, 1)
    )


def war_help() -> str:
    return _("Press Enter for the next round. Type end for the result, or quit.")


def replay_help() -> str:
    return _(
        "Press Enter for the next move. You can also type back, hands, top, end, quit,"
        " mark for the next move that hard would have played otherwise,"
        " and earlier or later for another hand."
    )


def replay_title(number: int, hands: int) -> str:
    return _("Replay of hand {number} of {hands}.").format(number=number, hands=hands)


def replay_step(number: int, name: str | None, move: str | None, top: str, hands: str) -> str:
    """With no `move`, it is the deal."""
    if move is None:
        text = _("{number}. dealt | top {top} | {hands}")
    else:
        text = _("{number}. {name}: {move} | top {top} | {hands}")
    return text.format(number=number, name=name, move=move, top=top, hands=hands)


def move_number(number: int) -> str:
    return _("Move {number}.").format(number=number)


def no_marks() -> str:
    return _("Hard would have made the same moves.")


def replay_over() -> str:
    return _("That was the last move.")


def points_won(name: str, points: int) -> str:
    return ngettext("{name} wins {count} point.", "{name} wins {count} points.", points).format(
        name=name, count=points
    )
