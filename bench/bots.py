"""How often `hard` beats the baselines, whether each level beats the last, and time per move."""

import argparse
import math
import statistics
import time

from pear_uno.bots.levels import BOTS, LEVELS
from pear_uno.bots.sim.play import play_numbered
from pear_uno.bots.sim.tournament import Tournament
from pear_uno.fsm.rules import HOUSE_RULES, make_rules

SEED = 2026  # The trainer has its own generator, so it has met none of the simulator's hands.
TABLES = [("classic", 2), ("classic", 4), ("pear", 2), ("pear", 4)]
TARGETS = {
    "random": (0.78, 0.41, 0.70, 0.34),
    # What the `hard` of 0.1.0 won.
    "simple": (0.680, 0.325, 0.609, 0.289),
    "normal": (0.648, 0.321, 0.643, 0.308),
}
MEAN_MS, WORST_MS = 1, 100


def report(figure, target, met):
    print(f"{figure}; target {target}: {'met' if met else 'missed'}", flush=True)


def contest(rules, lineup, hands, jobs):
    mine, theirs = Tournament(rules, lineup, hands, SEED).run(jobs)
    table = f"{' + '.join([rules.name, *rules.house])}, {len(lineup)} players, {hands:,} hands"
    figure = f"{mine.win_rate:.1%} ({mine.low:.1%} - {mine.high:.1%})"
    return mine, theirs, f"{mine.bot} against {theirs.bot}, {table}: {figure}"


def alone(bot, rival, name, players, hands, jobs):
    return contest(make_rules(name), (bot, *[rival] * (players - 1)), hands, jobs)


def targets(hands, jobs):
    for rival, rates in TARGETS.items():
        for table, rate in zip(TABLES, rates, strict=True):
            mine, _, figure = alone("hard", rival, *table, hands, jobs)
            report(figure, f"{rate:.1%}", mine.win_rate >= rate)


def ladder(hands, jobs):
    for bot, rival in [("easy", "random"), ("normal", "easy")]:
        for table in TABLES:
            mine, theirs, figure = alone(bot, rival, *table, hands, jobs)
            report(figure, f"clear of the rival's {theirs.high:.1%}", mine.low > theirs.high)


def partners(hands, jobs):
    for name in ("classic", "pear"):
        rules = make_rules(name, ["teams"])
        mine, _, figure = contest(rules, ("hard", "loner") * 2, hands // 5, jobs)
        report(figure, "clear of 50%", mine.low > 0.5)


def shedding(hands, _jobs):
    """The same deals twice, with and without regard to points. A hand won counts its points for
    `hard`, and a hand lost counts them against it.
    """

    def margin(players, number, in_match):
        bots = [BOTS["hard"], *[BOTS["normal"]] * (players - 1)]
        outcome = play_numbered(make_rules("classic"), bots, SEED, number, in_match).outcome
        return outcome.points if outcome.winner == 0 else -outcome.points / (players - 1)

    for players in (2, 4):
        gains = [margin(players, n, True) - margin(players, n, False) for n in range(hands // 5)]
        mean, spread = (
            statistics.fmean(gains),
            1.96 * statistics.stdev(gains) / math.sqrt(len(gains)),
        )
        figure = f"shedding, classic, {players} players: {mean:+.2f} ± {spread:.2f} points a hand"
        report(figure, "clear of 0", mean > spread)


def times(_hands, _jobs):
    for level in LEVELS:
        usual = move_times(level, [(make_rules(name), players, 100) for name, players in TABLES])
        # The largest hands and the longest histories.
        extreme = move_times(
            level,
            [
                (make_rules("classic", HOUSE_RULES), 10, 10),
                (make_rules("classic", ["seven-zero", "draw-to-match"], cards=51), 2, 10),
            ],
        )
        means, worst = [statistics.fmean(each) for each in (usual, extreme)], max(usual + extreme)
        report(
            f"{level}: {means[0]:.2f} ms a move, {means[1]:.2f} at extremes, {worst:.1f} at worst",
            f"{MEAN_MS} ms and {WORST_MS} ms",
            max(means) <= MEAN_MS and worst <= WORST_MS,
        )


def move_times(level, tables):
    taken = []

    def timed(position, rng):
        start = time.perf_counter()
        move = BOTS[level].strategy(position, rng)
        taken.append((time.perf_counter() - start) * 1000)
        return move

    for rules, players, hands in tables:
        for number in range(hands):
            play_numbered(rules, [BOTS[level]._replace(strategy=timed)] * players, SEED, number)
    return taken


PARTS = {part.__name__: part for part in (times, targets, ladder, partners, shedding)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", action="append", choices=PARTS, help="measure only these")
    parser.add_argument("--hands", type=int, default=20_000, help="for each win rate")
    parser.add_argument("--jobs", type=int, help="processes")
    options = parser.parse_args()
    for part in options.part or PARTS:
        PARTS[part](options.hands, options.jobs)


if __name__ == "__main__":
    main()
