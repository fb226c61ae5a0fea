"""Sentences for why `hard` makes a move, spoken to the player on turn, and for tournaments."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pear_uno.bots.advice import why
from pear_uno.bots.sim import reasons
from pear_uno.fsm import moves
from pear_uno.fsm.rules import SeatNumber
from pear_uno.ui.words.cards import card_name, colour_name
from pear_uno.ui.words.language import N_, _
from pear_uno.ui.words.sentence import Sentences

if TYPE_CHECKING:
    from pear_uno.bots.advice.hints import Advice


def would_have(advice: "Advice", seat: SeatNumber, names: Sequence[str]) -> str:
    """For a replay: what `hard` would have told the player in this seat, and why."""
    values = {"name": names[seat], "reason": explain_advice(advice.reason, names)}
    match advice.move:
        case moves.Play(card, None, None):
            text = _("Hard's advice to {name}: play {card}. {reason}.")
            values |= {"card": card_name(card)}
        case moves.Play(card, None, int(target)):
            text = _("Hard's advice to {name}: play {card} and swap with {other}. {reason}.")
            values |= {"card": card_name(card), "other": names[target]}
        case moves.Play(card, str(colour)):
            text = _("Hard's advice to {name}: play {card} and name {colour}. {reason}.")
            values |= {"card": card_name(card), "colour": colour_name(colour)}
        case moves.NameColour(colour):
            text = _("Hard's advice to {name}: name {colour}. {reason}.")
            values |= {"colour": colour_name(colour)}
        case moves.Pass():
            text = _("Hard's advice to {name}: keep the card. {reason}.")
        case moves.Challenge():
            text = _("Hard's advice to {name}: challenge. {reason}.")
        case _:
            text = _("Hard's advice to {name}: draw. {reason}.")
    return text.format_map(values)


def explain_advice(reason: why.Why, names: Sequence[str]) -> str:
    """`names` are the players' names, by seat."""
    match reason:
        case why.GoesOut():
            return _("It is your last card")
        case why.RunsOut():
            return _("It starts a run that plays out your whole hand")
        case why.CallsUno():
            return _("Call UNO as you play down to one card")
        case why.NamesLongestColour(colour):
            return _("No colour in your hand outnumbers {colour}").format(
                colour=colour_name(colour)
            )
        case why.NamesLikeliestColour(colour):
            return _("Of the unseen cards, {colour} is the likeliest to come").format(
                colour=colour_name(colour)
            )
        case why.NothingFits():
            return _("No card in your hand fits")
        case why.CannotAnswer():
            return _("No card in your hand answers the penalty")
        case why.LikelyBluff(seat):
            return _("{name} may well have held the colour").format(name=names[seat])
        case why.LikelyHonest(seat):
            return _("{name} probably played the wild honestly").format(name=names[seat])
        case why.OnlyCardThatFits():
            return _("It is the only card that you can play")
        case why.PassesOnPenalty():
            return _("It passes the penalty on")
        case why.TakesSmallerHand(seat):
            return _("It gets you {name}'s smaller hand").format(name=names[seat])
        case why.AvoidsLargerHand():
            return _("The other play would leave you a larger hand")
        case why.PilesAreDry():
            return _("The piles are low, so a draw card or a wild would soon come back")
        case why.ShedsCard():
            return _("It gets rid of a card")
        case why.ShedsSeveral(count):
            return _("It gets rid of {count} cards at once").format(count=count)
        case why.FlipHurts(seat):
            return _("It leaves {name} fewer wilds").format(name=names[seat])
        case why.SavesCard(card):
            return _("It saves your {card} for later").format(card=card_name(card))
        case why.AvoidsBluff():
            return _("Your wild would be a bluff, and could be challenged")
        case why.KeepsTurn():
            return _("It gives you another turn")
        case why.HoldsBack(seat):
            return _("It holds {name} back").format(name=names[seat])
        case why.TurnsAway(seat):
            return _("It turns play away from {name}, who has fewer cards").format(name=names[seat])
        case why.PartnerCanFollow(seat):
            return _("Your partner {name} can follow it").format(name=names[seat])
        case why.RivalMayLack(seat, colour):
            return _("{name} probably holds no {colour}").format(
                name=names[seat], colour=colour_name(colour)
            )
        case why.HoldsMoreOfColour(colour):
            return _("You have more {colour} to follow it with").format(colour=colour_name(colour))
        case why.LeavesFewerColours():
            return _("It leaves you fewer colours to get rid of")
        case why.KeepsMoreMatches():
            return _("It leaves you more ways to match the next card")
        case why.HarderToFollow():
            return _("Fewer of the unseen cards fit on it")
        case why.BestOnBalance():
            return _("It is the better move on balance, for no one reason")
    raise TypeError(reason)


SENTENCES: Sentences = {
    reasons.NoSuchBot: lambda reason: _("'{typed}' is no bot; choose from {known}").format(
        typed=reason.typed, known=", ".join(reason.known)
    ),
    reasons.TooFewBots: N_("Name two bots or more, as in: pear-uno sim hard normal"),
    reasons.TooManyBots: N_("{named} bots are named, but --players seats only {players}"),
}
