"""What each move does. The move must be legal: the chart checks, and bots pick from the list."""

from pear_uno.fsm import events
from pear_uno.fsm.cards import COLOUR, FACE, Colour, Face, fitting, in_order, of_colour
from pear_uno.fsm.ending import finish, is_decided, settle
from pear_uno.fsm.hand import Evidence, Hand
from pear_uno.fsm.moves import Catch, Draw, Move, NameColour, Pass, Play, Uno
from pear_uno.fsm.rules import SeatNumber

FOR_A_LAPSE = 2  # Cards for being caught without a call.
FOR_A_WRONG_CHALLENGE = 2  # Cards on top of the penalty.


def apply(hand: Hand, seat: SeatNumber, move: Move) -> None:
    hand.exposed = None  # A call, a catch and a turn action each end a lapse.
    if type(move) is Uno:
        _call(hand, seat)
        return
    if type(move) is Catch:
        hand.events.append(events.Caught(move.target, seat))
        hand.take(move.target, "caught", FOR_A_LAPSE)
        return

    evidence, multiple = hand.evidence, hand.multiple
    hand.evidence, hand.drawn, hand.multiple = None, None, False
    hand.actions += 1
    hand.shown.pop(seat, None)
    if type(move) is Play:
        _play(hand, seat, move)
    elif type(move) is Draw:
        _draw(hand, seat)
    elif type(move) is Pass:
        hand.events.append(events.Stopped(seat) if multiple else events.Passed(seat))
        hand.turn = hand.after(seat)
    elif type(move) is NameColour:
        _name_colour(hand, seat, move.colour)
    else:
        assert evidence
        _challenge(hand, seat, evidence)
    if hand.finished or hand.out:
        settle(hand)


def _play(hand: Hand, seat: SeatNumber, play: Play) -> None:
    card, face, rules = play.card, FACE[play.card], hand.rules
    hand.lay(seat, card)
    if face.wild and face.can_bluff and rules.challenges:
        guilty = not of_colour(hand.colour).isdisjoint(hand.hands[seat])
        hand.evidence = Evidence(seat, in_order(hand.hands[seat]), guilty)
    hand.colour = COLOUR[card] or play.colour
    hand.events.append(events.Played(seat, card, hand.colour, seat != hand.turn))
    hand.turn, hand.empty_draws = hand.after(seat), 0
    hand.fresh.pop(seat, None)

    # These act even as a last card, since they change what is scored.
    if face.penalty:
        _add_penalty(hand, seat, face)
    elif face.discards_colour:
        _discard_colour(hand, seat)
    elif face.flips:
        _flip(hand, seat)

    if not hand.hands[seat]:
        _go_out(hand, seat, face)
    elif play.target is not None:
        hand.events.append(events.Swapped(seat, play.target))
        _move_hands(hand, {seat: play.target, play.target: seat})
    elif rules.seven_zero and rules.rotates_hands(card):
        hand.events.append(events.Rotated(hand.direction))
        _move_hands(hand, {giver: hand.after(giver) for giver in hand.seats_in})
    else:
        if len(hand.hands[seat]) == 1 and rules.calls:
            if play.uno:
                _call(hand, seat)
            else:
                hand.exposed = seat
        if not face.is_number:
            _steer(hand, seat, face)
        elif rules.multiples and face in map(FACE.get, hand.hands[seat]):
            hand.multiple, hand.turn = True, seat


def _add_penalty(hand: Hand, seat: SeatNumber, face: Face) -> None:
    hand.pending += face.penalty
    if face.reverses:
        if _is_between_two(hand, seat):
            hand.turn = seat
        else:
            _reverse(hand, seat)
    # Nobody answers a last card, nor a coloured one without stacking.
    if not (hand.hands[seat] and (hand.rules.stacking or face.wild)):
        hand.evidence = None
        _take_penalty(hand, hand.turn)


def _discard_colour(hand: Hand, seat: SeatNumber) -> None:
    cards = in_order(card for card in hand.hands[seat] if COLOUR[card] == hand.colour)
    for card in cards:
        hand.lay(seat, card, depth=1)
    if cards:
        hand.events.append(events.Discarded(seat, cards))


def _flip(hand: Hand, seat: SeatNumber) -> None:
    hand.turn_over()
    hand.side = "dark" if hand.side == "light" else "light"
    hand.events.append(events.Flipped(hand.side, hand.top))
    hand.colour = COLOUR[hand.top]
    if hand.colour is None:
        hand.naming, hand.turn = "uncovered", seat
    hand.fresh.clear()
    hand.seen.clear()
    for holder in hand.seats_in:  # These faces were the backs, which all the others could see.
        hand.show_to_others(holder, hand.hands[holder])


def _go_out(hand: Hand, seat: SeatNumber, face: Face) -> None:
    hand.finished += (seat,)
    if not is_decided(hand):
        hand.called.discard(seat)
        hand.events.append(events.Finished(seat, len(hand.finished)))
        _steer(hand, seat, face)


def _steer(hand: Hand, seat: SeatNumber, face: Face) -> None:
    """Change whose turn it is, or what they must do, if the card says so."""
    reverses = face.reverses and not face.penalty  # With a penalty, play has turned already.
    if face.skips or (reverses and _is_between_two(hand, seat)):
        hand.events.append(events.Skipped(hand.turn))
        hand.turn = hand.after(hand.turn)
    elif reverses:
        _reverse(hand, seat)
    elif face.roulette:
        hand.naming = "roulette"
    elif face.skips_everyone and hand.hands[seat]:
        hand.events.append(events.SkippedEveryone(seat))
        hand.turn = seat


def _is_between_two(hand: Hand, seat: SeatNumber) -> bool:
    return hand.after(hand.after(seat)) == seat


def _reverse(hand: Hand, seat: SeatNumber) -> None:
    hand.direction = -1 if hand.direction == 1 else 1
    hand.turn = hand.after(seat)
    hand.events.append(events.Reversed())


def _move_hands(hand: Hand, takers: dict[SeatNumber, SeatNumber]) -> None:
    """`takers` says who gets each giver's cards. Whoever could see them still knows them."""
    seen = hand.seen.copy()
    for giver, taker in takers.items():
        side, cards = hand.rules.side_of(giver, len(hand.hands)), hand.hands[giver]
        hand.seen[taker] = seen.get(giver, {}) | {seat: cards.copy() for seat in side}
        hand.called.discard(giver)
        hand.fresh.pop(giver, None)
    hand.pass_hands(takers)


def _name_colour(hand: Hand, seat: SeatNumber, colour: Colour) -> None:
    naming, hand.naming, hand.colour = hand.naming, None, colour
    hand.events.append(events.Named(seat, colour))
    if naming == "roulette":
        hand.take(seat, "roulette", until=of_colour(colour))
    if naming != "opening":
        hand.turn = hand.after(seat)


def _draw(hand: Hand, seat: SeatNumber) -> None:
    if hand.pending:
        _take_penalty(hand, seat)
        return
    fits = fitting(hand.discards[-1], hand.colour)
    if hand.rules.draw_to_match:
        cards = hand.take(seat, "turn", until=fits)
    else:
        cards = hand.take(seat, "turn", 1)
    if cards and cards[-1] in fits and hand.hands[seat]:
        hand.drawn = cards[-1]
    else:
        hand.turn = hand.after(seat)
    hand.empty_draws = 0 if cards else hand.empty_draws + 1
    if hand.empty_draws and hand.empty_draws == len(hand.seats_in):
        finish(hand)


def _take_penalty(hand: Hand, seat: SeatNumber) -> None:
    _pay(hand, seat, "penalty")
    hand.turn = hand.after(seat)


def _pay(hand: Hand, seat: SeatNumber, reason: events.DrawReason, extra: int = 0) -> None:
    if FACE[hand.top].until_colour:
        hand.take(seat, reason, extra, until=of_colour(hand.colour))
    else:
        hand.take(seat, reason, hand.pending + extra)
    hand.pending = 0


def _challenge(hand: Hand, seat: SeatNumber, evidence: Evidence) -> None:
    hand.events.append(events.Challenged(seat, evidence.seat, evidence.guilty))
    hand.shown[seat] = evidence
    hand.seen.setdefault(evidence.seat, {})[seat] = list(evidence.cards)
    if evidence.guilty:
        _pay(hand, evidence.seat, "challenge")
    else:
        _pay(hand, seat, "challenge", FOR_A_WRONG_CHALLENGE)
        hand.turn = hand.after(seat)


def _call(hand: Hand, seat: SeatNumber) -> None:
    hand.called.add(seat)
    hand.events.append(events.Called(seat))
