"""Sentences for what the rules refuse."""

from pear_uno.errors import Reason
from pear_uno.fsm import illegal, reasons
from pear_uno.fsm.cards import COLOUR
from pear_uno.fsm.rules import HOUSE_RULES
from pear_uno.ui.words.cards import card_name, colour_name, rank_name
from pear_uno.ui.words.language import _


def explain_illegal_move(reason: Reason) -> str | None:
    match reason:
        case illegal.NotDealt():
            return _("The cards have not been dealt yet")
        case illegal.HandOver():
            return _("The hand is over")
        case illegal.NotYourTurn():
            return _("It isn't your turn")
        case illegal.NoSuchSeat():
            return _("That seat is not in this hand")
        case illegal.CardNotHeld(card):
            return _("You don't hold {card}").format(card=card_name(card))
        case illegal.CardDoesNotMatch(card, top, colour) if COLOUR[top]:
            return _("{card} doesn't match {colour} or {rank}").format(
                card=card_name(card), colour=colour_name(colour), rank=rank_name(top)
            )
        case illegal.CardDoesNotMatch(card, colour=colour):
            return _("{card} doesn't match {colour}").format(
                card=card_name(card), colour=colour_name(colour)
            )
        case illegal.MustTakePenalty(count, str(top), True):
            return _("You must draw {count} or answer with a {rank} or challenge").format(
                count=count, rank=rank_name(top)
            )
        case illegal.MustTakePenalty(count, str(top), False):
            return _("You must draw {count} or answer with a {rank}").format(
                count=count, rank=rank_name(top)
            )
        case illegal.MustTakePenalty(count, None, True):
            return _("You must draw {count} or challenge").format(count=count)
        case illegal.MustTakePenalty(count):
            return _("You must draw {count}").format(count=count)
        case illegal.MustTakeMixedStack(count, None):
            return _("You must draw {count} or answer with a +2 or a +4").format(count=count)
        case illegal.MustTakeMixedStack(count, colour, True) if colour:
            return _(
                "You must draw {count} or answer with a +4 or a {colour} +2, or challenge"
            ).format(count=count, colour=colour_name(colour))
        case illegal.MustTakeMixedStack(count, colour) if colour:
            return _("You must draw {count} or answer with a +4 or a {colour} +2").format(
                count=count, colour=colour_name(colour)
            )
        case illegal.MustPlayDrawnCard(card, True):
            return _("You drew {card}: play it or pass").format(card=card_name(card))
        case illegal.MustPlayDrawnCard(card):
            return _("You drew {card}: play it").format(card=card_name(card))
        case illegal.MustPlay():
            return _("You hold a card that fits: play it")
        case illegal.DrawBeforePassing():
            return _("Draw before you pass")
        case illegal.OpeningColourNeeded():
            return _("Name a colour for the opening Wild first")
        case illegal.ColourNeeded(card):
            return _("Name a colour for {card}: R, Y, G or B").format(card=card_name(card))
        case illegal.ColourNotNeeded(card):
            return _("{card} names no colour").format(card=card_name(card))
        case illegal.ColourOnlyWithWild():
            return _("A colour is named only with a wild")
        case illegal.SwapTargetNeeded(card):
            return _("Name another player to swap hands with on {card}").format(
                card=card_name(card)
            )
        case illegal.NoSwapNow(card):
            return _("{card} swaps no hands now").format(card=card_name(card))
        case illegal.NothingToChallenge():
            return _("There is no +4 to challenge")
        case illegal.NoChallengesHere():
            return _("These rules have no challenge")
        case illegal.NoCallsHere():
            return _("Nobody calls UNO in this game")
        case illegal.TooManyCardsToCall():
            return _("Call UNO when you play down to one card")
        case illegal.AlreadyCalled():
            return _("You have called already")
        case illegal.NoCallNeeded():
            return _("You need no call now")
        case illegal.CannotCatchYourself():
            return _("You can't catch yourself")
        case illegal.CannotCatchPartner():
            return _("You can't catch your partner")
        case illegal.NobodyToCatch():
            return _("Nobody has forgotten to call UNO")
        case illegal.WrongPlayerCaught():
            return _("Not that player")
        case illegal.TooEarlyToCatch():
            return _("Too early to catch")
        case illegal.WaitForCatches():
            return _("Wait until the others have had time to catch")
    return None


def explain_bad_input(reason: Reason) -> str | None:
    match reason:
        case reasons.NotACard(typed):
            return _("'{typed}' is not a card; cards look like R5, G12 or W14").format(typed=typed)
        case reasons.NotAColour(typed):
            return _("'{typed}' is not a colour; name R, Y, G or B").format(typed=typed)
        case reasons.NotAMove(typed):
            return _(
                "'{typed}' is not a move; try play R5, play W14 G, draw, pass, challenge, "
                "colour G, uno or catch NAME"
            ).format(typed=typed)
        case reasons.NotAHouseRule(typed):
            return _("'{typed}' is not a house rule; choose from {known}").format(
                typed=typed, known=", ".join(HOUSE_RULES)
            )
        case reasons.NobodyCalled(typed):
            return _("Nobody here is called '{typed}'").format(typed=typed)
        case reasons.WordsAfterCard(card, typed):
            return _("Only 'uno' may follow {card}, not '{typed}'").format(card=card, typed=typed)
        case reasons.WrongPlayerCount(rules, most, players):
            return _("The {rules} rules seat 2 to {most}, not {players}").format(
                rules=rules, most=most, players=players
            )
        case reasons.WrongCountForTeams(rules, 4, players):
            return _("Teams need 4 players in {rules}, not {players}").format(
                rules=rules, players=players
            )
        case reasons.WrongCountForTeams(players=players):
            return _("Teams need 4, 6, 8 or 10 players, not {players}").format(players=players)
        case reasons.WrongDealSize(rules, players, most, cards):
            return _(
                "{players} players can be dealt 1 to {most} cards each in {rules}, not {cards}"
            ).format(players=players, most=most, rules=rules, cards=cards)
        case reasons.CardNotInDeck(rules, card, 0):
            return _("The {rules} deck has no {card}").format(rules=rules, card=card)
        case reasons.CardNotInDeck(rules, card, copies):
            return _("The {rules} deck has only {copies} {card}").format(
                rules=rules, copies=copies, card=card
            )
    return None
