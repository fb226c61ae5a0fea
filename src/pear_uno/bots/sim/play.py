"""One hand between bots, move for move as a table plays it with `--fast`."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import TypeAlias

from pear_uno.bots.levels import BOTS, Bot
from pear_uno.bots.sim import baselines
from pear_uno.fsm.deal import deal
from pear_uno.fsm.effects import apply
from pear_uno.fsm.hand import Hand
from pear_uno.fsm.legal import legal_moves, turn_moves
from pear_uno.fsm.moves import Draw, Move
from pear_uno.fsm.rules import Rules, SeatNumber
from pear_uno.fsm.shuffle import derive, seed_from
from pear_uno.fsm.view import view_of

ENTRANTS: dict[str, Bot] = {
    "random": Bot(baselines.random),
    "simple": Bot(baselines.simple),
    **{str(level): bot for level, bot in BOTS.items()},
    "loner": BOTS["hard"]._replace(strategy=baselines.loner),
}

# The randomness for one seat's decision, given how many moves have been made.
Dice: TypeAlias = Callable[[int, SeatNumber], Random]


def play_numbered(rules: Rules, bots: Sequence[Bot], seed: int, number: int) -> Hand:
    """A tournament's hand. The deal rotates, so each bot starts from each place equally often."""
    hand_seed = derive(seed_from(seed), "sim", number)
    hand = deal(rules, len(bots), number % len(bots), hand_seed)
    # Seeding a generator for each move, as a table does, would cost more than the move.
    rng = Random(derive(hand_seed, "bots"))
    play_out(hand, bots, lambda made, seat: rng)
    return hand


def play_out(hand: Hand, bots: Sequence[Bot], dice: Dice) -> None:
    jump_in, made = hand.rules.jump_in, 0
    while not hand.outcome:
        turn, rng = hand.turn, dice(made, hand.turn)
        may_react = jump_in or hand.exposed is not None
        if may_react and (reactions := _reactions(hand, bots, rng, partial(dice, made))):
            _, seat, move = min(reactions)
            apply(hand, seat, move)
        elif len(moves := turn_moves(hand, turn)) == 1 and type(moves[0]) is Draw:
            apply(hand, turn, moves[0])  # There is nothing to ask a bot.
        else:
            apply(hand, turn, bots[turn].take_turn(view_of(hand, turn, moves), hand.events, rng))
        made += 1


def _reactions(
    hand: Hand, bots: Sequence[Bot], turn_rng: Random, rng_for: Callable[[SeatNumber], Random]
) -> list[tuple[float, SeatNumber, Move]]:
    """The calls, catches and jump-ins that the bots notice, each after how many seconds."""
    reactions = []
    for seat, bot in enumerate(bots):
        if hand.exposed is not None or (seat != hand.turn and legal_moves(hand, seat)):
            rng = turn_rng if seat == hand.turn else rng_for(seat)
            if seen := bot.react(view_of(hand, seat), rng):
                reactions.append((seen[0], seat, seen[1]))
    return reactions
