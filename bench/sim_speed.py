"""Decisions per second on one core: the simulator beside RLCard 1.2, both with random agents.

Needs `pip install rlcard==1.2.0`. The two take turns, so that a busy machine slows both alike.
"""

import sys
import time
from itertools import count

from bench.sizes import sized
from pear_uno.bots.sim.play import ENTRANTS, play_numbered
from pear_uno.fsm.rules import make_rules

LAPS, LAP_SECONDS = sized(50, 1), 0.1


def ours():
    rules, bots, numbers = make_rules("classic"), [ENTRANTS["random"]] * 2, count()
    return lambda: play_numbered(rules, bots, 0, next(numbers)).actions


def rlcards():
    try:
        import rlcard
        from rlcard.agents import RandomAgent
    except ImportError as error:
        sys.exit(f"{error}: pip install rlcard==1.2.0")
    env = rlcard.make("uno", config={"seed": 0})
    env.set_agents([RandomAgent(env.num_actions) for _ in range(env.num_players)])

    def play(is_training):
        before = env.timestep
        env.run(is_training=is_training)
        return env.timestep - before

    # Training skips the agent's table of probabilities, so it is RLCard at its quickest.
    return {"RLCard env.run": lambda: play(False), "RLCard env.run, training": lambda: play(True)}


def main():
    engines = {"pear-uno": ours(), **rlcards()}
    decisions, seconds = dict.fromkeys(engines, 0), dict.fromkeys(engines, 0.0)
    for _ in range(LAPS):
        for name, play_hand in engines.items():
            start = time.process_time()
            while time.process_time() - start < LAP_SECONDS:
                decisions[name] += play_hand()
            seconds[name] += time.process_time() - start
    rates = {name: decisions[name] / seconds[name] for name in engines}
    for name, rate in rates.items():
        print(f"{name:26}{rate:8,.0f} decisions/s")
    ratio = rates.pop("pear-uno") / max(rates.values())
    print(f"{ratio:.2f} times RLCard's quicker figure")


if __name__ == "__main__":
    main()
