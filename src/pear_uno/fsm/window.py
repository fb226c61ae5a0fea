"""The waits of the UNO window, so that lag never decides a catch. The table holds the clock."""

from pear_uno.fsm.moves import Catch, Move, Uno

GRACE = 1.5  # Only the exposed player may act, by calling.
HOLD = 3.0  # The next turn action waits, so that there is time to catch.
MISS_PAUSE = 1.0  # An early or wrong catch costs this long without catching.


def opens_after(move: Move) -> float:
    """Seconds from the lapse until this move is taken."""
    return 0.0 if isinstance(move, Uno) else GRACE if isinstance(move, Catch) else HOLD
