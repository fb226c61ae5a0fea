"""The command that plays bots against each other."""

import secrets
import signal
import sys
from json import dumps
from typing import TYPE_CHECKING, NoReturn

import click

from pear_uno.bots.sim.reasons import TooFewBots, TooManyBots
from pear_uno.errors import Refusal
from pear_uno.fsm.rules import HOUSE_RULES, RULES_NAMES, House, RulesName, make_rules, parse_house

if TYPE_CHECKING:
    from pear_uno.bots.sim.tournament import Placing, Tournament

USUAL_LINEUP = ("hard", "normal", "easy", "random")


@click.command()
@click.argument("bots", nargs=-1, metavar="[BOT]...")
@click.option(
    "--players",
    type=click.IntRange(2, 10),
    metavar="N",
    help="Fill the table with copies of the last BOT.",
)
@click.option(
    "--hands",
    type=click.IntRange(1, 10_000_000),
    default=2000,
    metavar="N",
    show_default=True,
    help="Four times as many halve the interval.",
)
@click.option(
    "--rules",
    type=click.Choice(RULES_NAMES, case_sensitive=False),
    default="pear",
    show_default=True,
    help="The game to play.",
)
@click.option("--house", type=parse_house, metavar="A,B", help=f"Of {', '.join(HOUSE_RULES)}.")
@click.option("--cards", type=int, metavar="N", help="Cards dealt.  [default: 5 in pear, else 7]")
@click.option("--seed", type=int, metavar="N", help="Play the same hands again.")
@click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", help="Processes.  [default: one a core]"
)
@click.option("--json", is_flag=True, help="Print the result as one JSON line.")
def sim(
    bots: tuple[str, ...],
    players: int | None,
    hands: int,
    rules: RulesName,
    house: tuple[House, ...] | None,
    cards: int | None,
    seed: int | None,
    jobs: int | None,
    json: bool,
) -> None:
    """Play bots against each other, and print their win rates.

    Each BOT takes a seat: a level (easy, normal, hard) or a baseline (random, simple, loner). The
    deal rotates, so each starts from each place equally often. Rates come with 95% intervals.
    With teams, name one bot for each pair or one for each seat.

    \b
      pear-uno sim                    hard, normal, easy and random at one table
      pear-uno sim hard normal --rules classic --hands 20000
      pear-uno sim hard simple --players 4 --house seven-zero,jump-in
      pear-uno sim hard loner --house teams
    """
    from pear_uno.bots.sim.tournament import Tournament

    chosen = make_rules(rules, house or (), cards)
    tournament = Tournament(
        chosen,
        _lineup(bots, players, chosen.teams),
        hands,
        secrets.randbelow(10**6) if seed is None else seed,
    )
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _stop)
    with click.progressbar(
        length=hands, show_pos=True, width=0, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        placings = tournament.run(jobs, bar.update)
    click.echo((_as_json if json else _as_table)(tournament, placings))


def _stop(number: int, _frame: object) -> NoReturn:
    """Unwinding ends the workers. A second signal must not cut that short."""
    signal.signal(number, signal.SIG_IGN)
    sys.exit(128 + number)


def _lineup(bots: tuple[str, ...], players: int | None, teams: bool) -> tuple[str, ...]:
    named = tuple(" ".join(bots).replace(",", " ").lower().split()) or USUAL_LINEUP[:players]
    if players is None and len(named) == 1:
        raise Refusal(TooFewBots())
    if players is not None and len(named) > players:
        raise Refusal(TooManyBots(len(named), players))
    seats = players or (4 if teams and len(named) == 2 else len(named))
    if teams and seats % 2 == 0 and len(named) <= seats // 2:
        return _filled(named, seats // 2) * 2  # Each bot's partner is a copy of it.
    return _filled(named, seats)


def _filled(named: tuple[str, ...], seats: int) -> tuple[str, ...]:
    return named + named[-1:] * (seats - len(named))


def _as_json(tournament: "Tournament", placings: "list[Placing]") -> str:
    from msgspec.structs import asdict

    return dumps(
        {
            "type": "tournament",
            "rules": tournament.rules.name,
            "house": tournament.rules.house,
            "cards": tournament.rules.cards,
            "lineup": tournament.lineup,
            "hands": tournament.hands,
            "seed": tournament.seed,
            "results": [asdict(placing) for placing in placings],
        }
    )


def _as_table(tournament: "Tournament", placings: "list[Placing]") -> str:
    rules, players = tournament.rules, len(tournament.lineup)
    side, even = ("pair", 2 / players) if rules.teams else ("seat", 1 / players)
    hands = f"{tournament.hands:,} hand{'s' * (tournament.hands > 1)}"
    return "\n".join(
        [
            f"{hands} of {' + '.join([rules.name, *rules.house])}, seed {tournament.seed}",
            "",
            "bot      seats        wins   win rate   95% interval",
            *(
                f"{placing.bot:8}{placing.seats:6}{placing.wins:12,}{placing.win_rate:11.1%}"
                f"   {placing.low:.1%} - {placing.high:.1%}"
                for placing in sorted(placings, key=lambda placing: -placing.win_rate)
            ),
            "",
            f"Rates are for one {side}. Equal players would each win {even:.1%}.",
        ]
    )
