"""The move that a hint suggests, and why."""

from pear_uno.bots.advice.why import Why
from pear_uno.fsm import moves
from pear_uno.ui.words.advice import explain_advice
from pear_uno.ui.words.cards import card_name, colour_name
from pear_uno.ui.words.language import _


def hint(move: moves.Move, why: Why, names: tuple[str, ...]) -> str:
    return f"{_suggestion(move, names)}. {explain_advice(why, names)}."


def _suggestion(move: moves.Move, names: tuple[str, ...]) -> str:
    match move:
        case moves.Play(card, None, None):
            return _("Hint: play {card}").format(card=card_name(card))
        case moves.Play(card, None, int(target)):
            return _("Hint: play {card} and swap with {name}").format(
                card=card_name(card), name=names[target]
            )
        case moves.Play(card, str(colour)):
            return _("Hint: play {card} and name {colour}").format(
                card=card_name(card), colour=colour_name(colour)
            )
        case moves.NameColour(colour):
            return _("Hint: name {colour}").format(colour=colour_name(colour))
        case moves.Pass():
            return _("Hint: keep the card")
        case moves.Challenge():
            return _("Hint: challenge")
    return _("Hint: draw")
