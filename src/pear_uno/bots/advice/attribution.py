"""Why the network prefers one move to another.

A candidate reason is a statement that is true of the two moves, with the features that it is
about. The network is asked again with those features taken from the other move. The reason given
is the one whose features it misses most, and only if they account for enough of its preference.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from pear_uno.bots.advice import why
from pear_uno.bots.advice.why import Why
from pear_uno.bots.hard.decision import Decision
from pear_uno.bots.hard.features import NAMES, Features, neighbours
from pear_uno.bots.position import colour_after, neighbour, players_in, rivals
from pear_uno.fsm.cards import FACE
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
    *("hand.has_wild", "hand.wilds", "hand.wild_draws", "hand.has_coloured_draw"),
    *("hand.none_", "hand.one_coloured", "hand.two_coloured"),
    *("hand.no_number", "hand.one_number", "hand.numbers"),
    *("colour.turners", "colour.draws", "other.turners", "other.draws"),
    *("backs.flips_held", "mercy.largest_draw", "mercy.draws_held", "mercy.roulettes_held"),
)
_LENGTHS = ("colour.has_", "colour.length", "other.has_", "other.length", "hand.can_follow")
_MATCHES = (
    *("hand.ranks", "hand.twins", "hand.reach", "hand.has_top_rank"),
    *("colour.linked", "other.linked", "seat.reply_in_reach", "seat.cards_in_reach"),
)
_STUCK = ("seat.is_stuck", "seat.is_close_and_stuck")
_LACKING = (*_STUCK, "colour.next_lacks", "seat.lacks_colour", "seat.named_", "seat.left_")


Candidates: TypeAlias = Iterator[tuple[Why, tuple[str, ...]]]


class _Option(NamedTuple):
    move: Move
    facts: Features


def why_preferred(decision: Decision, move: Move, other: Move) -> Why:
    view, features = decision.view, decision.features()
    mine, theirs = (_Option(each, features[each]) for each in (move, other))
    numbers = list(zip(NAMES, mine.facts.numbers(), theirs.facts.numbers(), strict=True))
    best, second = decision.preferences[move], decision.preferences[other]

    def loss_without(topic: tuple[str, ...]) -> float:
        mixed = [swapped if name.startswith(topic) else own for name, own, swapped in numbers]
        return best - decision.network.preference(mixed)

    candidates = [*_about_the_card(view, mine, theirs)]
    if isinstance(move, Play):
        candidates += [*_about_the_others(view, mine, theirs), *_about_the_hand(view, mine, theirs)]
    losses = {reason: loss_without(topic) for reason, topic in candidates}
    telling = [reason for reason in losses if losses[reason] > ENOUGH * (best - second)]
    return max(telling, key=losses.__getitem__, default=why.BestOnBalance())


def _about_the_card(view: View, mine: _Option, theirs: _Option) -> Candidates:
    this, that, following = mine.facts.move, theirs.facts.move, neighbour(view)
    face = FACE[mine.move.card] if isinstance(mine.move, Play) else None
    if not isinstance(theirs.move, Play):
        yield why.ShedsCard(), (*_WAITING, *_EFFECT, *_KINDS_HELD)
    elif not FACE[theirs.move.card].is_number and FACE[theirs.move.card] is not face:
        yield why.SavesCard(theirs.move.card), (*_WAITING, *_EFFECT, *_KINDS_HELD)
    if face and face.discards_colour and mine.facts.mercy.shed_by_discard:
        assert isinstance(mine.move, Play)
        shed = len(view.hand) - len(view.hand_after(mine.move.card))
        yield why.ShedsSeveral(shed), ("hand.", "mercy.", *_LENGTHS)
    if mine.facts.backs.flips_wilds_to_rival < -0.5 and following in rivals(view):
        yield why.FlipHurts(following), ("backs.",)
    if that.bluffs > this.bluffs:
        yield why.AvoidsBluff(), ("move.bluffs",)
    hits_next = this.skips > that.skips or this.penalty > that.penalty
    if hits_next and not mine.facts.mercy.hits_itself:
        keeps_turn = face and (face.skips_everyone or (players_in(view) == 2 and not this.penalty))
        yield why.KeepsTurn() if keeps_turn else why.HoldsBack(following), (*_EFFECT, *_KINDS_HELD)
    if this.reverses > that.reverses and mine.facts.seats[0].cards > theirs.facts.seats[0].cards:
        yield why.TurnsAway(following), (*_EFFECT, "seat.")


def _about_the_others(view: View, mine: _Option, theirs: _Option) -> Candidates:
    this, that = (
        dict(zip(neighbours(view, move), facts.seats, strict=True))
        for move, facts in (mine, theirs)
    )
    if view.partner:
        now, otherwise = this[view.partner.seat], that[view.partner.seat]
        if now.is_stuck < otherwise.is_stuck or now.lacks_colour < otherwise.lacks_colour:
            yield why.PartnerCanFollow(view.partner.seat), ("partner.", *_LACKING)
    lacking = [
        seat
        for seat in rivals(view)
        if seat in this.keys() & that.keys()
        and this[seat].lacks_colour > max(0.5, that[seat].lacks_colour + 0.1)
    ]
    if lacking:
        seat = min(lacking, key=view.counts.__getitem__)
        yield why.RivalMayLack(seat, colour_after(view, mine.move)), _LACKING
    elif mine.facts.move.unseen_fitting < theirs.facts.move.unseen_fitting:
        yield why.HarderToFollow(), ("move.unseen_fitting", "colour.unseen", *_LACKING)


def _about_the_hand(view: View, mine: _Option, theirs: _Option) -> Candidates:
    this, that, colour = mine.facts.hand, theirs.facts.hand, colour_after(view, mine.move)
    is_longer = mine.facts.colours[0].length > theirs.facts.colours[0].length
    if is_longer and colour != colour_after(view, theirs.move):
        yield why.HoldsMoreOfColour(colour), _LENGTHS
    if this.colours < that.colours:
        yield why.LeavesFewerColours(), (*_LENGTHS, "hand.colours", *_MATCHES)
    if this.reach > that.reach:
        yield why.KeepsMoreMatches(), _MATCHES
