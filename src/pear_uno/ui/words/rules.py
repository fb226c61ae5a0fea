"""Sentences for what the rules refuse."""

from pear_uno.fsm import illegal, reasons
from pear_uno.fsm.cards import COLOUR
from pear_uno.fsm.rules import HOUSE_RULES, RULES_NAMES
from pear_uno.ui.words.cards import card_name, colour_name, rank_name
from pear_uno.ui.words.language import N_, _
from pear_uno.ui.words.manual import game_name, house_rule_name
from pear_uno.ui.words.sentence import Sentences, one_of


def _card_does_not_match(reason: illegal.CardDoesNotMatch) -> str:
    match reason:
        case illegal.CardDoesNotMatch(card, top, colour) if COLOUR[top]:
            return _("{card} doesn't match {colour} or {rank}").format(
                card=card_name(card), colour=colour_name(colour), rank=rank_name(top)
            )
        case illegal.CardDoesNotMatch(card, colour=colour):
            return _("{card} doesn't match {colour}").format(
                card=card_name(card), colour=colour_name(colour)
            )


def _must_take_penalty(reason: illegal.MustTakePenalty) -> str:
    match reason:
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


def _must_take_mixed_stack(reason: illegal.MustTakeMixedStack) -> str:
    if reason.may_challenge:
        text = _("You must draw {count} or answer with a draw card that fits, or challenge")
    else:
        text = _("You must draw {count} or answer with a draw card that fits")
    return text.format(count=reason.count)


def _must_draw_until(reason: illegal.MustDrawUntil) -> str:
    if reason.may_challenge:
        text = _("You must draw until {colour} comes, or challenge")
    else:
        text = _("You must draw until {colour} comes")
    return text.format(colour=colour_name(reason.colour))


def _must_play_drawn_card(reason: illegal.MustPlayDrawnCard) -> str:
    match reason:
        case illegal.MustPlayDrawnCard(card, True):
            return _("You drew {card}: play it or pass").format(card=card_name(card))
        case illegal.MustPlayDrawnCard(card):
            return _("You drew {card}: play it").format(card=card_name(card))


def _wrong_count_for_teams(reason: reasons.WrongCountForTeams) -> str:
    match reason:
        case reasons.WrongCountForTeams(rules, 4, players):
            return _("Teams need 4 players in {rules}, not {players}").format(
                rules=rules, players=players
            )
        case reasons.WrongCountForTeams(_rules, most, players):
            return _("Teams need {counts} players, not {players}").format(
                counts=one_of(map(str, range(4, min(most, 10) + 1, 2))), players=players
            )


def _card_not_in_deck(reason: reasons.CardNotInDeck) -> str:
    match reason:
        case reasons.CardNotInDeck(rules, card, 0):
            return _("The {rules} deck has no {card}").format(rules=rules, card=card)
        case reasons.CardNotInDeck(rules, card, copies):
            return _("The {rules} deck has only {copies} {card}").format(
                rules=rules, copies=copies, card=card
            )


SENTENCES: Sentences = {
    illegal.NotDealt: N_("The cards have not been dealt yet"),
    illegal.HandOver: N_("The hand is over"),
    illegal.NotYourTurn: N_("It isn't your turn"),
    illegal.NoSuchSeat: N_("That seat is not in this hand"),
    illegal.NoLongerIn: N_("You are no longer in this hand"),
    illegal.CardNotHeld: lambda reason: _("You don't hold {card}").format(
        card=card_name(reason.card)
    ),
    illegal.CardDoesNotMatch: _card_does_not_match,
    illegal.MustTakePenalty: _must_take_penalty,
    illegal.MustTakeMixedStack: _must_take_mixed_stack,
    illegal.MustTakeOrRaise: N_("You must draw {count} or answer with a +{least} or more"),
    illegal.MustDrawUntil: _must_draw_until,
    illegal.MustPlaySameNumber: lambda reason: _("Play another {rank}, or pass").format(
        rank=rank_name(reason.top)
    ),
    illegal.MustPlayDrawnCard: _must_play_drawn_card,
    illegal.MustPlay: N_("You hold a card that fits: play it"),
    illegal.DrawBeforePassing: N_("Draw before you pass"),
    illegal.OpeningColourNeeded: N_("Name a colour for the opening Wild first"),
    illegal.ColourNeeded: lambda reason: _("Name a colour for {card}: {colours}").format(
        card=card_name(reason.card), colours=one_of(reason.colours)
    ),
    illegal.ColourNotNeeded: lambda reason: _("{card} names no colour").format(
        card=card_name(reason.card)
    ),
    illegal.ColourOnlyWithWild: N_("A colour is named only with a wild"),
    illegal.SwapTargetNeeded: lambda reason: _(
        "Name another player to swap hands with on {card}"
    ).format(card=card_name(reason.card)),
    illegal.NoSwapNow: lambda reason: _("{card} swaps no hands now").format(
        card=card_name(reason.card)
    ),
    illegal.NothingToChallenge: N_("There is nothing to challenge"),
    illegal.NoChallengesHere: N_("These rules have no challenge"),
    illegal.NoCallsHere: N_("Nobody calls UNO in this game"),
    illegal.TooManyCardsToCall: N_("Call UNO when you play down to one card"),
    illegal.AlreadyCalled: N_("You have called already"),
    illegal.NoCallNeeded: N_("You need no call now"),
    illegal.CannotCatchYourself: N_("You can't catch yourself"),
    illegal.CannotCatchPartner: N_("You can't catch your partner"),
    illegal.NobodyToCatch: N_("Nobody has forgotten to call UNO"),
    illegal.WrongPlayerCaught: N_("Not that player"),
    illegal.TooEarlyToCatch: N_("Too early to catch"),
    illegal.WaitForCatches: N_("Wait until the others have had time to catch"),
    reasons.NotACard: N_("'{typed}' is not a card; cards look like R5, G12 or W14"),
    reasons.NotAColour: N_(
        "'{typed}' is not a colour; name R, Y, G or B, or on the dark side P, T, O or V"
    ),
    reasons.NotAMove: N_(
        "'{typed}' is not a move; try play R5, play W14 G, draw, pass, challenge, "
        "colour G, uno or catch NAME"
    ),
    reasons.NotAHouseRule: lambda reason: _(
        "'{typed}' is not a house rule; choose from {known}"
    ).format(typed=reason.typed, known=", ".join(HOUSE_RULES)),
    reasons.NotAGame: lambda reason: _("'{typed}' is not a game; choose from {known}").format(
        typed=reason.typed, known=", ".join(RULES_NAMES)
    ),
    reasons.HouseRuleNotInGame: lambda reason: _(
        "{rule} cannot be played in {game}, which has its own rule for that"
    ).format(rule=house_rule_name(reason.rule), game=game_name(reason.rules)),
    reasons.HouseRulesClash: lambda reason: _("{rule} and {other} cannot be combined").format(
        rule=house_rule_name(reason.rule), other=house_rule_name(reason.other)
    ),
    reasons.NobodyCalled: N_("Nobody here is called '{typed}'"),
    reasons.WordsAfterCard: N_("Only 'uno' may follow {card}, not '{typed}'"),
    reasons.WrongPlayerCount: N_("The {rules} rules seat 2 to {most}, not {players}"),
    reasons.WrongCountForTeams: _wrong_count_for_teams,
    reasons.WrongDealSize: N_(
        "{players} players can be dealt 1 to {most} cards each in {rules}, not {cards}"
    ),
    reasons.CardNotInDeck: _card_not_in_deck,
    reasons.CardOnOtherSide: N_("{card} is on the other side; write the light face first: R5/P3"),
}
