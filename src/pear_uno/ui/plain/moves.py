"""Fills in what a typed move leaves out: whose it is, which card, or whom to catch."""

from pear_uno.errors import Refusal
from pear_uno.fsm.cards import COLOUR
from pear_uno.fsm.illegal import NobodyToCatch
from pear_uno.fsm.moves import Move, Pass, Play
from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.view import View
from pear_uno.table.updates import Scene
from pear_uno.ui.model.turn import turn_actions
from pear_uno.ui.plain.phrases import Phrase
from pear_uno.ui.reasons import NoCardNamed


def speaker(phrase: Phrase, scene: Scene | None) -> SeatNumber | None:
    """On a shared keyboard it is whoever is on turn, unless the phrase only fits someone else."""
    if not (scene and scene.mine):
        return None
    turn, exposed = (scene.views[0].turn, scene.views[0].exposed) if scene.views else (None, None)
    if phrase.verb == "uno" and exposed in scene.mine:
        return exposed
    catching = phrase.verb == "catch" and exposed is not None
    caught = scene.state.side_of(exposed or 0) if catching else ()
    return min(scene.mine, key=lambda seat: (seat in caught, seat != turn))


def completed(phrase: Phrase, view: View, names: tuple[str, ...]) -> Phrase:
    match phrase:
        case Phrase("play", [] | ["uno"]) if Pass() in turn_actions(view):
            drawn = next(move.card for move in turn_actions(view) if isinstance(move, Play))
            return Phrase("play", [drawn, *phrase.words])
        case Phrase("play", words) if not (words and words[0] in COLOUR):
            raise Refusal(NoCardNamed())
        case Phrase("draw", [count]) if count == str(view.pending or 1):
            return Phrase("draw", [])
        case Phrase("catch", []):
            if view.exposed is None:
                raise Refusal(NobodyToCatch())
            return Phrase("catch", [names[view.exposed]])
    return phrase


def needs_colour(move: Move, view: View) -> bool:
    """It is a wild that could be played, if only it named a colour."""
    return isinstance(move, Play) and not move.colour and Play(move.card, "R") in turn_actions(view)
