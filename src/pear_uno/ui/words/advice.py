"""Sentences for why `hard` makes a move, spoken to the player on turn, and for tournaments."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import asdict

from pear_uno.bots.advice import why
from pear_uno.bots.sim import reasons
from pear_uno.fsm import moves
from pear_uno.fsm.rules import SeatNumber
from pear_uno.ui.words.cards import card_name, colour_name
from pear_uno.ui.words.language import N_, _, pgettext
from pear_uno.ui.words.sentence import Sentences

if TYPE_CHECKING:
    from pear_uno.bots.advice.hints import Advice


_REASONS: dict[type[why.Why], str] = {
    why.GoesOut: N_("It is your last card"),
    why.RunsOut: N_("It starts a run that plays out your whole hand"),
    why.CallsUno: N_("Call UNO as you play down to one card"),
    why.NamesLongestColour: N_("No colour in your hand outnumbers {colour}"),
    why.NamesLikeliestColour: N_("Of the unseen cards, {colour} is the likeliest to come"),
    why.NothingFits: N_("No card in your hand fits"),
    why.CannotAnswer: N_("No card in your hand answers the penalty"),
    why.LikelyBluff: N_("{name} may well have held the colour"),
    why.LikelyHonest: N_("{name} probably played the wild honestly"),
    why.OnlyCardThatFits: N_("It is the only card that you can play"),
    why.PassesOnPenalty: N_("It passes the penalty on"),
    why.TakesSmallerHand: N_("It gets you {name}'s smaller hand"),
    why.AvoidsLargerHand: N_("The other play would leave you a larger hand"),
    why.PilesAreDry: N_("The piles are low, so a draw card or a wild would soon come back"),
    why.ShedsCard: N_("It gets rid of a card"),
    why.ShedsSeveral: N_("It gets rid of {count} cards at once"),
    why.FlipHurts: N_("It leaves {name} fewer wilds"),
    why.SavesCard: N_("It saves your {card} for later"),
    why.AvoidsBluff: N_("Your wild would be a bluff, and could be challenged"),
    why.KeepsTurn: N_("It gives you another turn"),
    why.HoldsBack: N_("It holds {name} back"),
    why.TurnsAway: N_("It turns play away from {name}, who has fewer cards"),
    why.PartnerCanFollow: N_("Your partner {name} can follow it"),
    why.RivalMayLack: N_("{name} probably holds no {colour}"),
    why.HoldsMoreOfColour: N_("You have more {colour} to follow it with"),
    why.LeavesFewerColours: N_("It leaves you fewer colours to get rid of"),
    why.KeepsMoreMatches: N_("It leaves you more ways to match the next card"),
    why.HarderToFollow: N_("Fewer of the unseen cards fit on it"),
    why.BestOnBalance: N_("It is the better move on balance, for no one reason"),
}


def hint(move: moves.Move, reason: why.Why, names: Sequence[str]) -> str:
    return _("Hint: {move}. {reason}.").format(
        move=_suggestion(move, names), reason=explain_advice(reason, names)
    )


def would_have(advice: "Advice", seat: SeatNumber, names: Sequence[str]) -> str:
    """For a replay: what `hard` would have told the player in this seat, and why."""
    return _("Hard's advice to {name}: {move}. {reason}.").format(
        name=names[seat],
        move=_suggestion(advice.move, names),
        reason=explain_advice(advice.reason, names),
    )


def explain_advice(reason: why.Why, names: Sequence[str]) -> str:
    """`names` are the players' names, by seat."""
    values = asdict(reason)
    if "seat" in values:
        values["name"] = names[values["seat"]]
    if "colour" in values:
        values["colour"] = colour_name(values["colour"])
    if "card" in values:
        values["card"] = card_name(values["card"])
    return _(_REASONS[type(reason)]).format_map(values)


def _suggestion(move: moves.Move, names: Sequence[str]) -> str:
    match move:
        case moves.Play(card, None, None):
            # Translators: this and the like follow "Hint:", and tell the player what to do.
            return pgettext("advice", "play {card}").format(card=card_name(card))
        case moves.Play(card, None, int(target)):
            text = pgettext("advice", "play {card} and swap with {name}")
            return text.format(card=card_name(card), name=names[target])
        case moves.Play(card, str(colour)):
            text = pgettext("advice", "play {card} and name {colour}")
            return text.format(card=card_name(card), colour=colour_name(colour))
        case moves.NameColour(colour):
            return pgettext("advice", "name {colour}").format(colour=colour_name(colour))
        case moves.Pass():
            return pgettext("advice", "keep the card")
        case moves.Challenge():
            return pgettext("advice", "challenge")
    return pgettext("advice", "draw")


SENTENCES: Sentences = {
    reasons.NoSuchBot: lambda reason: _("'{typed}' is no bot; choose from {known}").format(
        typed=reason.typed, known=", ".join(reason.known)
    ),
    reasons.TooFewBots: N_("Name two bots or more, as in: pear-uno sim hard normal"),
    reasons.TooManyBots: N_("{named} bots are named, but --players seats only {players}"),
}
