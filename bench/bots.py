"""How often `hard` beats the baselines, whether each level beats the last, and time per move."""

import argparse
import statistics
import time

from pear_uno.bots.levels import BOTS, LEVELS
from pear_uno.bots.sim.play import play_numbered
from pear_uno.bots.sim.tournament import Tournament
from pear_uno.fsm.rules import HOUSE_RULES, make_rules

SEED = 2026  # Tuning derives its hands under another label, so it has met none of the simulator's.
TABLES = [("classic", 2), ("classic", 4), ("pear", 2), ("pear", 4)]
TARGETS = {"random": (0.70, 0.35, 0.64, 0.32), "simple": (0.62, 0.30, 0.57, 0.28)}
MEAN_MS, WORST_MS = 5, 100


def report(figure, target, met):
    print(f"{figure}; target {target}: {'met' if met else 'missed'}", flush=True)


def match(bot, rival, name, players, hands):
    lineup = (bot, *[rival] * (players - 1))
    mine, theirs = Tournament(make_rules(name), lineup, hands, SEED).run()
    figure = f"{mine.win_rate:.1%} ({mine.low:.1%} - {mine.high:.1%})"
    return mine, theirs, f"{bot} against {rival}, {name}, {players} players: {figure}"


def targets(hands):
    for rival, rates in TARGETS.items():
        for table, rate in zip(TABLES, rates, strict=True):
            mine, _, figure = match("hard", rival, *table, hands)
            report(figure, f"{rate:.0%} within the interval or below it", mine.high >= rate)


def ladder(hands):
    for bot, rival in [("normal", "easy"), ("hard", "normal")]:
        for table in TABLES:
            mine, theirs, figure = match(bot, rival, *table, hands)
            report(figure, f"clear of the rival's {theirs.high:.1%}", mine.low > theirs.high)


def move_times(level):
    """The usual tables, and the ones with the largest hands and the longest histories."""
    times = []

    def timed(view, events, rng):
        start = time.perf_counter()
        move = BOTS[level].strategy(view, events, rng)
        times.append((time.perf_counter() - start) * 1000)
        return move

    for rules, players, hands in [
        *((make_rules(name), players, 100) for name, players in TABLES),
        (make_rules("classic", HOUSE_RULES), 10, 10),
        (make_rules("classic", ["seven-zero", "draw-to-match"], cards=51), 2, 10),
    ]:
        for number in range(hands):
            play_numbered(rules, [BOTS[level]._replace(strategy=timed)] * players, SEED, number)
    mean, worst = statistics.fmean(times), max(times)
    report(
        f"{level}: {mean:.3f} ms a move, {worst:.1f} ms at worst, over {len(times):,} moves",
        f"{MEAN_MS} ms and {WORST_MS} ms",
        mean < MEAN_MS and worst <= WORST_MS,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=20_000, help="for each target")
    parser.add_argument("--ladder-hands", type=int, default=5000, help="for each rung")
    options = parser.parse_args()
    for level in LEVELS:
        move_times(level)
    targets(options.hands)
    ladder(options.ladder_hands)


if __name__ == "__main__":
    main()
