"""What the plain mode says unasked: each piece of news once, then what the table waits for."""

from collections.abc import Iterator

import trio

from pear_uno.fsm.events import Drew, Flipped, Rotated, Swapped
from pear_uno.fsm.moves import Pass, Play
from pear_uno.fsm.view import View
from pear_uno.table.log.pairs import named_pairs
from pear_uno.table.log.state import TableState
from pear_uno.table.updates import Ended, Hinted, Notice, Nudged, Refused, Result, RoomStatus, Scene
from pear_uno.ui.model.keyboard import Change, Keyboard
from pear_uno.ui.model.news import Happened, News, newly_shown
from pear_uno.ui.model.offers import Choice, WhichColour
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.model.stats import finishers
from pear_uno.ui.plain import answers, room
from pear_uno.ui.plain.answers import card_list, tell, top_card
from pear_uno.ui.reasons import HandIsBack, HandIsOnPhone, PhoneAsksForSeat, PhonesOn
from pear_uno.ui.words import lobby, talk
from pear_uno.ui.words.advice import hint
from pear_uno.ui.words.cards import card_name, colour_name
from pear_uno.ui.words.hand import result_notes
from pear_uno.ui.words.language import _, ngettext
from pear_uno.ui.words.lessons import lesson_text, step_title
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.sentence import all_of, one_of, with_stop


class Narrator:
    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self._status: RoomStatus | None = None
        self._prompted: object = None  # Where the table stood when its wait was last said.

    def lines(self, change: Change) -> Iterator[str]:
        seat = self._keyboard.seat
        match change.update:
            case Scene() as scene if scene is seat.scene:
                yield from _setting(seat, scene, change.before)
                yield from _play(seat, scene, change.before, change.news)
                yield from room.company(seat, scene, change.before)
                if scene.phase != "scoring" or seat.result:  # Else it follows the result.
                    yield from self._new_prompt(scene)
            case RoomStatus() as status:
                yield from room.connection(seat, status, self._status)
                self._status = status
            case Result() as result if seat.scene:
                yield from _result(seat, seat.scene, result, change.news)
                yield from self._new_prompt(seat.scene)
                yield from room.offer_of_seat(seat.scene)
            case Ended() as ended:
                yield from room.ending(ended)
            case Notice(reason) if isinstance(reason, PhonesOn | PhoneAsksForSeat | HandIsOnPhone):
                yield f"{with_stop(explain(reason))} {room.what_to_type_for_phones(reason)}"
            case Notice(HandIsBack()):
                yield from (*map(tell, change.news), *self.situation())
            case Refused(reason):
                yield with_stop(explain(reason))
            case Nudged(targets=targets) as nudge if change.news and seat.name in targets:
                yield with_stop(talk.nudged(nudge, seat.name))
                yield from self.situation()
            case Hinted(move=move, why=why) if seat.scene:
                yield hint(move, why, seat.scene.state.names)
            case _:
                yield from map(tell, change.news)

    def situation(self) -> list[str]:
        """What the table is waiting for, whether or not that has been said before."""
        seat = self._keyboard.seat
        lines = list(room.connection(seat, seat.status, None)) if seat.status else []
        if scene := seat.scene:
            prompt = list(_prompt(self._keyboard, scene, was_asked=True))
            self._prompted = _position(scene, prompt)
            lines += [*prompt, *(room.knock(name, scene) for name in scene.knocking)]
        return lines

    def _new_prompt(self, scene: Scene) -> list[str]:
        prompt = list(_prompt(self._keyboard, scene, was_asked=False))
        before, self._prompted = self._prompted, _position(scene, prompt)
        return [] if before == self._prompted else prompt


def _position(scene: Scene, prompt: list[str]) -> object:
    return scene.stamp, prompt[:1], scene.countdown is None


# News


def _setting(seat: Seat, scene: Scene, before: Scene | None) -> Iterator[str]:
    """Where we are, with whom, and by which rules."""
    if seat.room and not (before and (before.seat is None) == (scene.seat is None)):
        yield room.welcome(seat.room, seat)
    if seat.room and not before and scene.in_charge:
        yield room.invitation(seat.room)
    if not (before and before.state.options == scene.state.options):
        yield answers.rules_in_force(scene.state.options)
    if scene.state.gathering and _outlook(scene) != (before and _outlook(before)):
        yield from room.gathering(scene, is_first=not (before and before.state.gathering))
    elif scene.phase == "lobby" and not (before and _bots(before) == _bots(scene)):
        yield _("At the table: {names}.").format(names=all_of(scene.state.names))
    pairs = named_pairs(scene.state)
    if pairs and not (before and named_pairs(before.state) == pairs):
        yield lobby.pairs(pairs)
        if "pair" in seat.offers:
            yield _("To change them, type pair and two names.")


def _outlook(scene: Scene) -> object:
    return bool(scene.state.gathering), scene.absent, scene.unfinished_hand


def _bots(scene: Scene) -> list[str]:
    return [player.name for player in scene.players if player.level]


def _play(seat: Seat, scene: Scene, before: Scene | None, news: list[News]) -> Iterator[str]:
    view, names = scene.view, scene.state.names
    old = before.view if before and before.state.hand == scene.state.hand else None
    if view and not old and not view.outcome:
        yield _("Hand {number}, between {names}. Type help for the commands.").format(
            number=scene.state.hand, names=all_of(names)
        )
    for item in news:
        if view and view.fresh and _is_own_draw(item):
            yield _("You drew {cards}.").format(cards=card_list(view.fresh))
        else:
            yield tell(item)
    if view and (shown := newly_shown(before, scene, view)):
        text = _("{name} shows you {cards}.")
        yield text.format(name=names[shown.seat], cards=card_list(shown.cards))
    if view and view.seat is not None and not view.outcome:
        # On a shared keyboard, each turn begins with the whole hand.
        yield from _new_cards(scene, view, news, is_first_look=not (old or seat.shared))
    if view and old:
        for number, (had, has) in enumerate(zip(old.counts, view.counts, strict=True)):
            if has == 1 and had != 1:
                own = number == seat.you
                text = _("You have one card left.") if own else _("{name} has one card left.")
                yield text.format(name=names[number])


def _is_own_draw(news: News) -> bool:
    """The reader drew on their turn, so one sentence can name the card too."""
    match news:
        case Happened(Drew(seat, reason="turn"), you=you):
            return seat == you
    return False


def _new_cards(scene: Scene, view: View, news: list[News], is_first_look: bool) -> Iterator[str]:
    """Those of the reader and of their partner."""
    events = [item.event for item in news if isinstance(item, Happened)]
    names, side = scene.state.names, scene.state.side_of(view.seat or 0)
    has_other_cards = any(
        isinstance(event, Rotated | Flipped)
        or (isinstance(event, Swapped) and (event.seat in side or event.other in side))
        for event in events
    )
    if view.hand and (is_first_look or has_other_cards):
        yield answers.own_cards(view)
        yield from answers.partners_cards(view, names)
        return
    # The cards of a Roulette have been named already, as they were turned up for all to see.
    draws = (event for event in events if isinstance(event, Drew) and event.reason != "roulette")
    drawers = {drew.seat for drew in draws if drew.count}
    if view.seat in drawers and view.fresh and not any(map(_is_own_draw, news)):
        text = ngettext("Your new card is {cards}.", "Your new cards are {cards}.", len(view.fresh))
        yield text.format(cards=card_list(view.fresh))
    if view.partner and view.partner.seat in drawers:
        yield answers.their_cards(names[view.partner.seat], view.partner.hand)


# The end of a hand


def _result(seat: Seat, scene: Scene, result: Result, news: list[News]) -> Iterator[str]:
    names, outcome = scene.state.names, scene.view.outcome if scene.view else None
    if outcome is None:
        return
    if not result.void:  # Else a notice says that it scores nothing.
        yield answers.winners(outcome, names, seat.you, of_match=False)
    yield from map(with_stop, result_notes(scene, outcome))
    if result.places:
        yield _("From first place to last: {names}.").format(names=", ".join(result.places))
    for number, cards in enumerate(outcome.leftovers):
        if cards:
            text = _("{name} was left with {cards}.")
            if number == seat.you:
                text = _("You were left with {cards}.")
            yield text.format(name=names[number], cards=card_list(cards))
    if result.audit == "verified":
        yield _("The deal was verified.")
    elif result.audit == "unaudited" and result.reason:
        yield _("The deal could not be verified. {why}.").format(why=explain(result.reason))
    yield from map(tell, news)  # A failed audit is among them.
    yield answers.scores(scene)
    if result.champion:
        yield answers.winners(outcome, names, seat.you, of_match=True)
        yield from _podium(scene.state)


def _podium(state: TableState) -> Iterator[str]:
    for side in finishers(state):
        count = side.total
        match side.place:
            case 1:
                text = ngettext(
                    "First: {names}, with {count} point.",
                    "First: {names}, with {count} points.",
                    count,
                )
            case 2:
                text = ngettext(
                    "Second: {names}, with {count} point.",
                    "Second: {names}, with {count} points.",
                    count,
                )
            case 3:
                text = ngettext(
                    "Third: {names}, with {count} point.",
                    "Third: {names}, with {count} points.",
                    count,
                )
            case _:
                return
        yield text.format(names=all_of(state.names[seat] for seat in side.seats), count=count)


# What the table waits for


def _prompt(keyboard: Keyboard, scene: Scene, was_asked: bool) -> Iterator[str]:
    seat, view = keyboard.seat, scene.view
    if scene.paused:
        yield _("Play is paused.")
    elif view is None or view.turn is None:
        yield from _between_hands(seat, scene)
    elif step := seat.lesson:
        if not step.done:
            text = lesson_text(step)
            yield f"{step_title(step)}: {text.title}. {text.rule}"
            yield f"{top_card(view)} {text.typed}"
    elif keyboard.lingering:
        yield _("Press Enter to hide your cards, and pass the keyboard on.")
    elif awaited := keyboard.awaited:
        yield _("Pass the keyboard to {name}, who presses Enter.").format(name=awaited.name)
    elif seat.choice:
        yield question_about(seat.choice, scene)
    else:
        yield from _during_hand(seat, scene, view, was_asked)


def _between_hands(seat: Seat, scene: Scene) -> Iterator[str]:
    match seat.wait.kind:
        case "our_deal" if seat.guided:
            yield _("Now you know the game. Type quit, and try the bots with solo.")
        case "our_deal" if scene.absent:
            yield _("Wait for them, or type deal to go on.")
        case "our_deal" if scene.unfinished_hand:
            yield _("Everyone is back. If the hand does not go on by itself, type deal.")
        case "our_deal" if scene.phase == "lobby":
            yield _("Type deal when everyone is here.")
        case "our_deal" if scene.state.champion:
            yield _("Type deal for a new match, or quit.")
        case "our_deal":
            yield _("Type deal for another hand, or quit.")
        case "players" if len(scene.players) < 2:
            yield _("Wait for a friend, or type bot to add a bot.")
        case "players":
            needed = lobby.players_needed(scene.state.options.rules, len(scene.players))
            how = _("Wait for a friend, type bot to add a bot, or type remove and a name.")
            yield f"{needed}. {how}"
        case "our_ready" | "hosts_deal" as kind:
            yield _("Waiting for the host to deal.")
            if kind == "our_ready":
                yield _("Type ready when you are.")


def _during_hand(seat: Seat, scene: Scene, view: View, was_asked: bool) -> Iterator[str]:
    wait = seat.wait
    if seat.my_turn:
        whose = _("Your turn.")
        if seat.shared:
            whose = f"{_('Your turn, {name}.').format(name=seat.name)} {answers.own_cards(view)}"
        yield " ".join([whose, top_card(view), *_ways_to_move(seat, view)])
        if seat.shared:
            yield from answers.partners_cards(view, scene.state.names)
    elif was_asked or not scene.players[view.turn or 0].bot:  # A bot's move follows at once.
        yield _("It is {name}'s turn.").format(name=wait.name)
    is_held = "go_on" in seat.offers or wait.kind == "go_on"
    if wait.kind == "jump_in" and (is_held or scene.in_room):
        yield _("You can jump in with {card}.").format(card=card_name(view.top))
    if seat.needs_reminder:
        yield (
            _("Type uno now.") if len(view.hand) == 1 else _("End your play with uno, to call it.")
        )
    if is_held and view.exposed is None:
        yield _("Or press Enter to go on.")
    elif is_held:
        yield _("Play waits for a call or a catch. Press Enter to go on.")
    if wait.deadline is not None:
        count = max(round(wait.deadline - trio.current_time()), 0)
        yield ngettext(
            "A bot takes this turn in {count} second.",
            "A bot takes this turn in {count} seconds.",
            count,
        ).format(count=count)


def _ways_to_move(seat: Seat, view: View) -> Iterator[str]:
    offers = seat.offers
    plays = [move for move in seat.moves if isinstance(move, Play)]
    cards = one_of(dict.fromkeys(card_name(play.card) for play in plays))
    if view.rules.edition.is_nearly_out(len(view.hand) + view.pending):
        text = _("You hold {count} cards, and {limit} put you out.")
        yield text.format(count=len(view.hand), limit=view.rules.edition.out_at)
    if view.naming:
        text = _("Name a colour: {colours}.")
        if view.naming == "roulette":
            text = _("Name a colour, and you draw until it comes: {colours}.")
        yield text.format(colours=one_of(map(colour_name, view.colours)))
    elif view.pending:
        if view.draw_until:
            yield _("You can draw until {colour} comes.").format(
                colour=colour_name(view.draw_until)
            )
        else:
            yield ngettext(
                "You can draw the penalty of {count} card.",
                "You can draw the penalty of {count} cards.",
                view.pending,
            ).format(count=view.pending)
        if plays:
            yield _("You can play {cards} to pass it on.").format(cards=cards)
        if "challenge" in offers:
            yield _("You can challenge the {card}.").format(card=card_name(view.top))
    elif not plays:
        yield _("Nothing fits, so you must draw.")
    elif Pass() in seat.moves:
        yield _("You can play {cards}, or pass.").format(cards=cards)
    elif "draw" in offers:
        yield _("You can play {cards}, or draw.").format(cards=cards)
    else:
        yield _("You can play {cards}.").format(cards=cards)


def question_about(choice: Choice, scene: Scene) -> str:
    if isinstance(choice, WhichColour):
        return _("Which colour: {colours}?").format(colours=one_of(map(colour_name, choice.moves)))
    names = (scene.state.names[seat] for seat in choice.moves)
    return _("Swap hands with whom: {names}?").format(names=one_of(names))
