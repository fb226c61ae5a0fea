"""The games of UNO. Each is one file: its deck, what the faces are worth, and how it ends."""

from typing import Literal, TypeAlias

from pear_uno.fsm.editions.classic import CLASSIC
from pear_uno.fsm.editions.edition import Edition
from pear_uno.fsm.editions.flip import FLIP
from pear_uno.fsm.editions.no_mercy import NO_MERCY
from pear_uno.fsm.editions.pear import PEAR

RulesName: TypeAlias = Literal["pear", "classic", "flip", "no-mercy"]

EDITIONS: dict[RulesName, Edition] = {
    "pear": PEAR,
    "classic": CLASSIC,
    "flip": FLIP,
    "no-mercy": NO_MERCY,
}
