"""Plain facts about a seat's view, which every level uses."""

from pear_uno.fsm.cards import COLOUR, FACE, Card, Colour, Face, of_colour
from pear_uno.fsm.moves import Draw, Move, Pass, Play
from pear_uno.fsm.rules import SeatNumber
from pear_uno.fsm.view import View

USUAL_BLUFFING = 0.04  # How readily a stranger is thought to play a wild that is not honest.
WORTH_A_CHALLENGE = 0.25  # Being wrong costs two cards; being right moves the penalty and a turn.
UNTIL_A_COLOUR = 4  # About how many cards it takes for one of four colours to come.


def neighbour(view: View, way: int = 1) -> SeatNumber:
    """Who plays next or, with a `way` of -1, who sits on the other side."""
    assert view.seat is not None
    return view.after(view.seat, way)


def players_in(view: View) -> int:
    return len(view.counts) - view.counts.count(0)


def rivals(view: View) -> list[SeatNumber]:
    """Those that are still in."""
    side = (view.seat, view.partner and view.partner.seat)
    return [seat for seat, count in enumerate(view.counts) if count and seat not in side]


def plays(view: View) -> list[Play]:
    return [move for move in view.turn_moves if type(move) is Play]


def instead_of_playing(view: View) -> Move:
    return Pass() if view.drawn or view.multiple else Draw()


def longest_colours(view: View) -> list[Colour]:
    held = [COLOUR[card] for card in view.hand]
    most = max(map(held.count, view.colours))
    return [colour for colour in view.colours if held.count(colour) == most]


def colour_after(view: View, move: Move) -> Colour:
    """Where the next player will name the colour, the current one stands in for it."""
    named = (COLOUR[move.card] or move.colour) if isinstance(move, Play) else None
    colour = named or view.colour
    assert colour
    return colour


def cost(face: Face) -> int:
    """How many cards the face makes the next player draw, on average."""
    return UNTIL_A_COLOUR if face.until_colour or face.roulette else face.penalty


def skips_next(face: Face, players: int) -> bool:
    """Whether the next player loses their turn, unless they stack or challenge."""
    return face.skips or face.skips_everyone or cost(face) > 0 or (face.reverses and players == 2)


def is_bluff(view: View, card: Card) -> bool:
    """A card that a challenge would catch, since the hand holds the current colour."""
    if not (FACE[card].can_bluff and view.rules.challenges):
        return False
    return not of_colour(view.colour).isdisjoint(view.hand)


def chance_of_bluff(lacks_colour: float, bluffing: float) -> float:
    """Bayes' rule, from the chance that the hand lacked the colour and how readily it bluffs."""
    guilty = (1 - lacks_colour) * min(1, bluffing)
    return guilty / (guilty + lacks_colour)


def giver(view: View, play: Play) -> SeatNumber | None:
    """Whose hand the player gets, if the card is a 7 or a 0 that moves hands."""
    return neighbour(view, -1) if view.rules.rotates_hands(play.card) else play.target


def cards_shed_by_swap(view: View, play: Play) -> int:
    """How much smaller the hand gets by a swap. One between partners gains the pair nothing."""
    other = giver(view, play)
    if other is None or other not in rivals(view):
        return 0
    return len(view.hand) - 1 - view.counts[other]
