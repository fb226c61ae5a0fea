"""Why typed text or a choice of rules is refused. `illegal` has the reasons against a move."""

from pear_uno.errors import Reason
from pear_uno.fsm.editions import RulesName
from pear_uno.fsm.editions.edition import House


class NotACard(Reason):
    typed: str


class NotAColour(Reason):
    typed: str


class NotAMove(Reason):
    typed: str


class NotAHouseRule(Reason):
    typed: str


class NobodyCalled(Reason):
    typed: str


class WordsAfterCard(Reason):
    card: str
    typed: str


class WrongPlayerCount(Reason):
    rules: str
    most: int
    players: int


class WrongCountForTeams(Reason):
    rules: str
    most: int
    players: int


class WrongDealSize(Reason):
    rules: str
    players: int
    most: int
    cards: int


class CardNotInDeck(Reason):
    rules: str
    card: str
    copies: int  # How many the deck does hold.


class CardOnOtherSide(Reason):
    card: str


class NotAGame(Reason):
    typed: str


class HouseRuleNotInGame(Reason):
    rule: House
    rules: RulesName


class HouseRulesClash(Reason):
    rule: House
    other: House
