from pear_uno.bots.features import describe
from pear_uno.bots.levels import BOTS
from pear_uno.bots.reading import Reading
from pear_uno.bots.sim.play import play_numbered
from pear_uno.bots.strategy import RULES_OF_THUMB, normal
from pear_uno.bots.weights import tuned
from pear_uno.fsm.moves import Draw, Play
from pear_uno.fsm.rules import make_rules


def test_the_weights_were_tuned_for_these_very_features():
    """If this fails, run `python -m bench.tune_bots`."""
    features = set()

    def watching(view, events, rng):
        for move in view.legal:
            if isinstance(move, Play | Draw) and len(view.hand) > 1:
                features.update(describe(view, Reading(view, ()), move))
        return normal(view, events, rng)

    for name in ("pear", "classic"):
        for number in range(10):
            play_numbered(
                make_rules(name), [BOTS["normal"]._replace(strategy=watching)] * 2, 0, number
            )
    assert set(tuned(True, 2)) == features >= set(RULES_OF_THUMB)
