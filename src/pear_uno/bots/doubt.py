"""Whether to challenge a +4."""

from pear_uno.bots.position import seat_after
from pear_uno.bots.reading import Reading
from pear_uno.fsm.view import View

USUAL_BLUFFING = 0.04  # How readily a stranger is thought to play a +4 that is not honest.
WORTH_A_CHALLENGE = 0.25  # Being wrong costs two cards; being right moves four and wins a turn.


def chance_of_bluff(lacks_colour: float, bluffing: float) -> float:
    """Bayes' rule, from the chance that the hand lacked the colour and how readily it bluffs."""
    guilty = (1 - lacks_colour) * min(1, bluffing)
    return guilty / (guilty + lacks_colour)


def suspicion(view: View, reading: Reading) -> float:
    """`hard`'s estimate of the chance that the +4 on top was a bluff."""
    accused, history = seat_after(view, -1), reading.history
    bluffing = USUAL_BLUFFING * (3 if len(view.hand) == 1 else 1)  # A last card tempts people.
    for past in history.challenged:
        if past.accused == accused:
            bluffing *= 8 if past.guilty else 0.5
    return chance_of_bluff(reading.hands[accused].lacks_colour[history.colour_before], bluffing)


def readiness_to_challenge(suspicion: float) -> float:
    """A steep curve and not a step, so that no bluff is ever quite safe."""
    return (suspicion / WORTH_A_CHALLENGE) ** 4 / 2
