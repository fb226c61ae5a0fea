"""What a move has going for it, as named numbers. A level's weights turn them into a score."""

from collections import Counter
from typing import TypeAlias

from pear_uno.bots.reading import Reading
from pear_uno.fsm.cards import (
    COLOUR,
    DRAW_FOUR,
    DRAW_TWO,
    PENALTY,
    RANK,
    REVERSE,
    SKIP,
    WILD,
    Card,
    Colour,
    fits,
)
from pear_uno.fsm.moves import Move, Pass, Play
from pear_uno.fsm.rules import Seat
from pear_uno.fsm.view import View

Features: TypeAlias = dict[str, float]

_KINDS = {SKIP: "skip", REVERSE: "reverse", DRAW_TWO: "two", WILD: "wild", DRAW_FOUR: "four"}


def seat_after(view: View, steps: int) -> Seat:
    assert view.seat is not None
    return (view.seat + steps * view.direction) % len(view.counts)


def is_bluff(view: View, card: Card) -> bool:
    """A +4 from a hand that holds the current colour."""
    return RANK[card] == DRAW_FOUR and any(COLOUR[held] == view.colour for held in view.hand)


def without(hand: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    place = hand.index(card)
    return hand[:place] + hand[place + 1 :]


def keeps_turn(view: View, card: Card) -> bool:
    """Between two players, an action card brings the turn straight back."""
    return len(view.counts) == 2 and RANK[card] in (SKIP, REVERSE, DRAW_TWO, DRAW_FOUR)


def cards_shed_by_swap(view: View, play: Play) -> int:
    """How much smaller the hand gets when a 7 or a 0 moves it."""
    if not (view.rules.swaps_hands(play.card) or view.rules.rotates_hands(play.card)):
        return 0
    giver = seat_after(view, -1) if play.target is None else play.target
    return len(view.hand) - 1 - view.counts[giver]


def describe(view: View, reading: Reading, move: Move) -> Features:
    """For a play that leaves cards in the hand, or for drawing or passing instead."""
    if not isinstance(move, Play):
        return _waiting(view, reading)
    colour, rest = COLOUR[move.card] or move.colour, without(view.hand, move.card)
    assert colour
    return (
        _card_spent(view, reading, move.card, rest)
        | _hand_left(view, reading, move.card, colour, rest)
        | _rivals(view, reading, move.card, colour)
    )


def _danger(view: View, seat: Seat) -> float:
    """1 for a player on their last card, falling fast with each card more."""
    return 0.5 ** (view.counts[seat] - 1)


def _greatest_danger(view: View) -> float:
    return max(_danger(view, seat) for seat in range(len(view.counts)) if seat != view.seat)


def _card_spent(view: View, reading: Reading, card: Card, rest: tuple[Card, ...]) -> Features:
    """What an action card is worth depends on how near the end is, and whose end."""
    rank, victim = RANK[card], seat_after(view, 1)
    if rank not in _KINDS:
        return {}
    kind = _KINDS[rank]
    found = {
        kind: 1.0,
        f"{kind}_next_is_close": _danger(view, victim),
        f"{kind}_anyone_is_close": _greatest_danger(view),
        f"{kind}_i_am_close": 1 / len(rest),
        f"{kind}_to_spare": any(
            RANK[held] == rank or (rank >= WILD and RANK[held] >= WILD) for held in rest
        ),
    }
    if rank in PENALTY and view.rules.stacking:
        found["stack_may_return"] = 1 - reading.lacks_rank(victim, rank)
    if view.rules.challenges and is_bluff(view, card):
        found["bluff"] = 1
        found["bluff_from_big_hand"] = 1 - 1 / len(rest)
        found["bluff_under_suspicion"] = bool(
            reading.challenges[victim] or reading.bluffs[seat_after(view, 0)]
        )
    return found


def _hand_left(
    view: View, reading: Reading, card: Card, colour: Colour, rest: tuple[Card, ...]
) -> Features:
    suits = Counter(COLOUR[held] for held in rest)
    wilds = suits.pop(None, 0)
    ranks = {RANK[held] for held in rest if COLOUR[held]}
    same, late = suits[colour], 1 / len(rest)
    found = {
        "colour_share": same * late,
        "colour_kept": same > 0,
        "colour_kept_late": (same > 0) * late,
        "colour_kept_without_wild": same > 0 and not wilds,
        "rank_kept": RANK[card] in ranks,
        "colour_length": min(same, 5) / 5,
        "colours": len(suits),
        "colours_late": len(suits) * late,
        "ranks": sum(reading.rank_share[rank] for rank in ranks) * 10,
        "ranks_late": sum(reading.rank_share[rank] for rank in ranks) * 10 * late,
        "bridges": len({held for held in rest if COLOUR[held]}) - len(ranks),
        "actions_in_colour": any(COLOUR[held] == colour and RANK[held] >= SKIP for held in rest),
        "only_wilds_left": wilds == len(rest),
        "one_card_besides_wilds": wilds > 0 and wilds == len(rest) - 1,
    }
    if COLOUR[card] is None:
        found["named_share"] = same * late
    if keeps_turn(view, card):
        found["follow_up"] = any(COLOUR[held] and fits(held, card, colour) for held in rest)
    if len(view.counts) == 2:
        actions = {COLOUR[held] for held in rest if SKIP <= RANK[held] < WILD}
        numbers = [COLOUR[held] for held in rest if RANK[held] < SKIP]
        found["run_in_hand"] = len(numbers) == 1 and numbers[0] in actions
    return found


def _rivals(view: View, reading: Reading, card: Card, colour: Colour) -> Features:
    rank = RANK[card]
    steps = -1 if rank == REVERSE else 2 if rank in (SKIP, *PENALTY) else 1
    mover = seat_after(view, 1 if len(view.counts) == 2 else steps)
    stuck = reading.lacks(mover, colour) * (reading.lacks_rank(mover, rank) if rank < WILD else 1)
    rivals = [seat for seat in range(len(view.counts)) if seat != view.seat]
    leader = min(rivals, key=view.counts.__getitem__)
    found = {
        "colour_unseen": reading.suit_share[colour] * 4,
        "leader_lacks_colour": reading.lacks(leader, colour) * _danger(view, leader),
        "leader_named_colour": reading.clues[leader].named == colour,
        "previous_lacks_colour": reading.lacks(seat_after(view, -1), colour),
    }
    if not keeps_turn(view, card):
        found["rank_unseen"] = reading.rank_share[rank] * 10 if rank < WILD else 0
        found["mover_is_close"] = _danger(view, mover)
        found["mover_is_stuck"] = stuck
        found["close_mover_is_stuck"] = stuck * _danger(view, mover)
    return found


def _waiting(view: View, reading: Reading) -> Features:
    mover, wilds = seat_after(view, 1), sum(COLOUR[held] is None for held in view.hand)
    return {
        "wait": 1,
        "wait_with_drawn_card": Pass() in view.legal,
        "wait_next_is_close": _danger(view, mover),
        "wait_anyone_is_close": _greatest_danger(view),
        "wait_i_am_close": 1 / len(view.hand),
        "wait_with_spare_wild": wilds > 1,
        "wait_close_mover_is_stuck": reading.lacks(mover, view.colour) * _danger(view, mover),
    }
