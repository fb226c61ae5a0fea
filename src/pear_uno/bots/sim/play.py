"""One hand between bots, move for move as a table plays it with `--fast`."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeAlias

from pear_uno.bots import baselines
from pear_uno.bots.bot import Bot
from pear_uno.bots.levels import BOTS
from pear_uno.fsm.deal import deal
from pear_uno.fsm.effects import apply
from pear_uno.fsm.hand import Hand
from pear_uno.fsm.legal import legal_moves
from pear_uno.fsm.moves import Move
from pear_uno.fsm.rules import Rules, Seat
from pear_uno.fsm.shuffle import derive, seed_from
from pear_uno.fsm.view import view_of

ENTRANTS: dict[str, Bot] = {
    "random": Bot(baselines.random),
    "simple": Bot(baselines.simple),
    **{str(level): bot for level, bot in BOTS.items()},
}

# The randomness for one seat's decision, given how many moves have been made.
Dice: TypeAlias = Callable[[int, Seat], Random]


def play_numbered(rules: Rules, bots: Sequence[Bot], seed: int, number: int) -> Hand:
    """A tournament's hand. The deal rotates, so each bot starts from each place equally often."""
    hand_seed = derive(seed_from(seed), "sim", number)
    hand = deal(rules, len(bots), number % len(bots), hand_seed)
    # Seeding a generator for each move, as a table does, would cost more than the move.
    rng = Random(derive(hand_seed, "bots"))
    play_out(hand, bots, lambda moves, seat: rng)
    return hand


def play_out(hand: Hand, bots: Sequence[Bot], dice: Dice) -> None:
    jump_in, moves = hand.rules.jump_in, 0
    while not hand.outcome:
        if jump_in or hand.exposed is not None:
            seat, move = _race(hand, bots, dice, moves)
        else:
            seat = hand.turn
            move = bots[seat].take_turn(view_of(hand, seat), hand.events, dice(moves, seat))
        apply(hand, seat, move)
        moves += 1


def _race(hand: Hand, bots: Sequence[Bot], dice: Dice, moves: int) -> tuple[Seat, Move]:
    """The quickest reaction, or the turn action if there is none."""
    turn, rng = hand.turn, dice(moves, hand.turn)
    reactions = []
    for seat, bot in enumerate(bots):
        may_react = hand.exposed is not None or (seat != turn and legal_moves(hand, seat))
        if may_react and (
            seen := bot.react(view_of(hand, seat), rng if seat == turn else dice(moves, seat))
        ):
            reactions.append((seen[0], seat, seen[1]))
    if reactions:
        return min(reactions)[1:]
    return turn, bots[turn].take_turn(view_of(hand, turn), hand.events, rng)
