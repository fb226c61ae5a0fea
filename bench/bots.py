"""How often `hard` beats the baselines, whether each level beats the last, and time per move."""

import argparse
import statistics
import time

from bench.sizes import sized
from pear_uno.bots.levels import BOTS, LEVELS
from pear_uno.bots.sim.play import play_numbered
from pear_uno.bots.sim.tournament import Tournament
from pear_uno.fsm.rules import HOUSE_RULES, RULES_NAMES, make_rules

SEED = 2026  # The trainer has its own generator, so it has met none of the simulator's hands.
TABLES = [(make_rules(name), players) for name in RULES_NAMES for players in (2, 4)]


def contest(rules, lineup, hands, jobs):
    mine, theirs = Tournament(rules, lineup, hands, SEED).run(jobs)
    table = f"{' + '.join([rules.name, *rules.house])}, {len(lineup)} players, {hands:,} hands"
    figure = f"{mine.win_rate:.1%} ({mine.low:.1%} - {mine.high:.1%})"
    print(f"{mine.bot} against {theirs.bot}, {table}: {figure}", flush=True)


def alone(pairings, hands, jobs):
    for bot, rival in pairings:
        for rules, players in TABLES:
            contest(rules, (bot, *[rival] * (players - 1)), hands, jobs)


def strength(hands, jobs):
    alone([("hard", rival) for rival in ("random", "simple", "normal")], hands, jobs)


def ladder(hands, jobs):
    alone([("easy", "random"), ("normal", "easy")], hands, jobs)


def partners(hands, jobs):
    for name in RULES_NAMES:
        contest(make_rules(name, ["teams"]), ("hard", "loner") * 2, max(hands // 5, 1), jobs)


def times(_hands, _jobs):
    # The largest hands and the longest histories.
    extremes = [
        (make_rules("classic", set(HOUSE_RULES) - {"teams"}), 10),
        (make_rules("classic", ["seven-zero", "draw-to-match"], cards=51), 2),
        (make_rules("no-mercy", ["places"]), 6),
    ]
    for level in LEVELS:
        usual = move_times(level, TABLES, sized(50, 1))
        extreme = move_times(level, extremes, sized(10, 1))
        print(
            f"{level}: {statistics.fmean(usual):.2f} ms a move, "
            f"{statistics.fmean(extreme):.2f} at extremes, {max(usual + extreme):.1f} at worst"
        )


def move_times(level, tables, hands):
    taken = []

    def timed(view, events, rng):
        start = time.process_time()
        move = BOTS[level].strategy(view, events, rng)
        taken.append((time.process_time() - start) * 1000)
        return move

    for rules, players in tables:
        for number in range(hands):
            play_numbered(rules, [BOTS[level]._replace(strategy=timed)] * players, SEED, number)
    return taken


PARTS = {part.__name__: part for part in (times, strength, ladder, partners)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", action="append", choices=PARTS, help="measure only these")
    parser.add_argument("--hands", type=int, default=sized(20_000, 2), help="for each win rate")
    parser.add_argument("--jobs", type=int, help="processes")
    options = parser.parse_args()
    for part in options.part or PARTS:
        PARTS[part](options.hands, options.jobs)


if __name__ == "__main__":
    main()
