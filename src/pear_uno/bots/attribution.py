"""Why the network prefers one move to another.

A candidate reason is a statement that is true of the two moves, with the features that it is
about. The network is asked again with those features taken from the other move. The reason given
is the one whose features it misses most, and only if they account for enough of its preference.
"""

from collections.abc import Iterator

from pear_uno.bots import why
from pear_uno.bots.features import NAMES, Features, colour_after, describe, neighbours
from pear_uno.bots.hard import Decision
from pear_uno.bots.position import rivals, seat_after
from pear_uno.bots.why import Why
from pear_uno.fsm.cards import RANK, SKIP
from pear_uno.fsm.moves import Move, Play
from pear_uno.fsm.view import View

ENOUGH = 0.5  # Of the gap between the two moves.

# The features that reasons are about, by how their names begin.
_EFFECT = ("move.skips", "move.reverses", "move.is_", "move.penalty", "seat.can_stack")
_WAITING = (
    "move.draws",
    "move.passes",
    "hand.is_close",
    "hand.cards",
    "hand.one_card",
    "hand.two_cards",
)
_KINDS_HELD = (
    *("hand.has_wild", "hand.wilds", "hand.has_four", "hand.fours", "hand.has_two"),
    *("hand.none_", "hand.one_coloured", "hand.two_coloured"),
    *("hand.no_number", "hand.one_number", "hand.numbers"),
    *("colour.turners", "colour.twos", "other.turners", "other.twos"),
)
_LENGTHS = ("colour.has_", "colour.length", "other.has_", "other.length", "hand.can_follow")
_MATCHES = (
    *("hand.ranks", "hand.twins", "hand.reach", "hand.has_top_rank"),
    *("colour.linked", "other.linked", "seat.reply_in_reach", "seat.cards_in_reach"),
)
_STUCK = ("seat.is_stuck", "seat.is_close_and_stuck")
_LACKING = (*_STUCK, "colour.next_lacks", "seat.lacks_colour", "seat.named_", "seat.left_")


def why_preferred(decision: Decision, move: Move, other: Move) -> Why:
    mine, theirs = (describe(decision.view, decision.reading, each) for each in (move, other))
    numbers = list(zip(NAMES, mine.numbers(), theirs.numbers(), strict=True))
    best, second = (decision.judgements[each].preference for each in (move, other))

    def loss_without(topic: tuple[str, ...]) -> float:
        mixed = [swapped if name.startswith(topic) else own for name, own, swapped in numbers]
        return best - decision.network.judge(mixed).preference

    candidates = _true_of(decision.view, move, other, mine, theirs)
    losses = [(loss_without(topic), reason) for reason, topic in candidates]
    loss, reason = max(losses, key=lambda pair: pair[0], default=(0, None))
    return reason if reason and loss > ENOUGH * (best - second) else why.BestOnBalance()


def _true_of(
    view: View, move: Move, other: Move, mine: Features, theirs: Features
) -> Iterator[tuple[Why, tuple[str, ...]]]:
    colour, following = colour_after(view, move), seat_after(view, 1)
    seats = neighbours(view, move)
    same_kind = (
        isinstance(move, Play) and isinstance(other, Play) and RANK[move.card] == RANK[other.card]
    )

    if not isinstance(other, Play):
        yield why.ShedsCard(), (*_WAITING, *_EFFECT, *_KINDS_HELD)
    elif RANK[other.card] >= SKIP and not same_kind:
        yield why.SavesCard(other.card), (*_WAITING, *_EFFECT, *_KINDS_HELD)
    if theirs.move.bluffs > mine.move.bluffs:
        yield why.AvoidsBluff(), ("move.bluffs",)
    if mine.move.skips and (not theirs.move.skips or mine.move.penalty > theirs.move.penalty):
        keeps_turn = len(view.counts) == 2 and not mine.move.penalty
        yield (
            why.KeepsTurn() if keeps_turn else why.HoldsBack(following),
            (*_EFFECT, *_KINDS_HELD),
        )
    if mine.move.reverses > theirs.move.reverses and mine.seats[0].cards > theirs.seats[0].cards:
        yield why.TurnsAway(following), (*_EFFECT, "seat.")

    if (view.partner and mine.seats[-1].is_stuck < theirs.seats[-1].is_stuck) or (
        view.partner and mine.seats[-1].lacks_colour < theirs.seats[-1].lacks_colour
    ):
        yield why.PartnerCanFollow(view.partner.seat), ("partner.", *_LACKING)
    theirs_by_seat = dict(zip(neighbours(view, other), theirs.seats, strict=True))
    lacking = [
        seat
        for seat, facts in zip(seats, mine.seats, strict=True)
        if seat in rivals(view)
        and seat in theirs_by_seat
        and facts.lacks_colour > max(0.5, theirs_by_seat[seat].lacks_colour + 0.1)
    ]
    if lacking:
        yield why.RivalMayLack(min(lacking, key=view.counts.__getitem__), colour), _LACKING
    elif mine.move.unseen_fitting < theirs.move.unseen_fitting:
        yield why.HarderToFollow(), ("move.unseen_fitting", "colour.unseen", *_LACKING)

    if colour != colour_after(view, other) and mine.colours[0].length > theirs.colours[0].length:
        yield why.HoldsMoreOfColour(colour), _LENGTHS
    if mine.hand.colours < theirs.hand.colours:
        yield why.LeavesFewerColours(), (*_LENGTHS, "hand.colours", *_MATCHES)
    if mine.hand.reach > theirs.hand.reach or mine.hand.reach_by_rank > theirs.hand.reach_by_rank:
        yield why.KeepsMoreMatches(), _MATCHES
