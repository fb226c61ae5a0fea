"""The table in whole sentences: cards, turns, players and scores."""

from collections.abc import Iterable, Sequence

from pear_uno.fsm import moves
from pear_uno.fsm.cards import COLOUR, Card
from pear_uno.fsm.hand import Evidence
from pear_uno.fsm.moves import Move
from pear_uno.fsm.view import View
from pear_uno.table.log.state import Options, Player, TableState
from pear_uno.table.pairs import named_pairs
from pear_uno.table.updates import Result, Scene
from pear_uno.ui.model.match import finishers
from pear_uno.ui.words import teams
from pear_uno.ui.words.cards import card_name, colour_name
from pear_uno.ui.words.language import _, ngettext
from pear_uno.ui.words.lists import all_of, one_of
from pear_uno.ui.words.reasons import explain


def _cards(cards: Iterable[Card]) -> str:
    return all_of(map(card_name, cards))


def new_hand(scene: Scene) -> str:
    return _("Hand {number}, between {names}. Type help for the commands.").format(
        number=scene.state.hand, names=all_of(scene.state.names)
    )


def rules_in_force(options: Options) -> str:
    rules = options.rules
    sentences = [
        ngettext(
            "The rules are {rules}, with {count} card each.",
            "The rules are {rules}, with {count} cards each.",
            rules.cards,
        ).format(rules=rules.name, count=rules.cards)
    ]
    if rules.house:
        sentences.append(_("House rules: {rules}.").format(rules=all_of(rules.house)))
    if options.target:
        sentences.append(_("The match goes to {target}.").format(target=options.target))
    if options.turn_timer:
        sentences.append(_("A turn may last {seconds} seconds.").format(seconds=options.turn_timer))
    return " ".join(sentences)


def your_cards(cards: Sequence[Card]) -> str:
    if not cards:
        return _("You hold no cards.")
    return ngettext(
        "You hold {count} card: {cards}.", "You hold {count} cards: {cards}.", len(cards)
    ).format(count=len(cards), cards=_cards(cards))


def own_side(view: View, names: Sequence[str]) -> list[str]:
    """The reader's cards, and their partner's."""
    return [your_cards(view.hand), *partners_cards(view, names)]


def partners_cards(view: View, names: Sequence[str]) -> list[str]:
    if not view.partner:
        return []
    name = names[view.partner.seat]
    partner = _("Your partner is {name}.").format(name=name)
    return [f"{partner} {their_cards(name, view.partner.hand)}"]


def you_drew(cards: Sequence[Card]) -> str:
    return _("You drew {cards}.").format(cards=_cards(cards))


def their_cards(name: str, cards: Sequence[Card]) -> str:
    text = _("{name} holds {cards}.") if cards else _("{name} holds no cards.")
    return text.format(name=name, cards=_cards(cards))


def drawn_cards(cards: Sequence[Card]) -> str:
    return ngettext("Your new card is {cards}.", "Your new cards are {cards}.", len(cards)).format(
        cards=_cards(cards)
    )


def shown_cards(evidence: Evidence, names: Sequence[str]) -> str:
    return _("{name} shows you {cards}.").format(
        name=names[evidence.seat], cards=_cards(evidence.cards)
    )


def top_card(view: View) -> str:
    card = card_name(view.top)
    if COLOUR[view.top] or not view.colour:
        return _("The top card is {card}.").format(card=card)
    return _("The top card is {card}, and the colour is {colour}.").format(
        card=card, colour=colour_name(view.colour)
    )


def one_card_left(name: str | None) -> str:
    if name is None:
        return _("You have one card left.")
    return _("{name} has one card left.").format(name=name)


def your_turn(view: View, actions: Sequence[Move], name: str | None) -> str:
    """`name` is given on a shared keyboard."""
    whose = _("Your turn, {name}.").format(name=name) if name else _("Your turn.")
    held = [your_cards(view.hand)] if name else []
    return " ".join([whose, *held, top_card(view), *_choices(view, actions)])


def _choices(view: View, actions: Sequence[Move]) -> list[str]:
    plays = [move for move in actions if isinstance(move, moves.Play)]
    cards = one_of(dict.fromkeys(card_name(play.card) for play in plays))
    if view.colour is None:
        return [_("Name the first colour: red, yellow, green or blue.")]
    if view.pending:
        said = [_("You can draw the penalty of {count} cards.").format(count=view.pending)]
        said += [_("You can play {cards} to pass it on.").format(cards=cards)] * bool(plays)
        return said + [_("You can challenge the +4.")] * (moves.Challenge() in actions)
    if not plays:
        return [_("Nothing fits, so you must draw.")]
    if moves.Pass() in actions:
        text = _("You can play {cards}, or pass.")
    elif moves.Draw() in actions:
        text = _("You can play {cards}, or draw.")
    else:
        text = _("You can play {cards}.")
    swaps = any(play.target is not None for play in plays) and len(view.counts) > 2
    return [text.format(cards=cards)] + [_("After a 7, name a player to swap with.")] * swaps


def their_turn(name: str) -> str:
    return _("It is {name}'s turn.").format(name=name)


def may_jump_in(view: View) -> str:
    return _("You can jump in with {card}.").format(card=card_name(view.top))


def countdown(seconds: float) -> str:
    whole = round(seconds)
    return ngettext(
        "A bot takes this turn in {count} second.",
        "A bot takes this turn in {count} seconds.",
        whole,
    ).format(count=whole)


def hand_over(name: str) -> str:
    return _("Pass the keyboard to {name}, who presses Enter.").format(name=name)


def go_on() -> str:
    return _("Play waits for a call or a catch. Press Enter to go on.")


def paused() -> str:
    return _("Play is paused.")


def which_colour() -> str:
    return _("Which colour: red, yellow, green or blue?")


def reminder(cards: int) -> str:
    return _("Type uno now.") if cards == 1 else _("End your play with uno, to call it.")


def will_call() -> str:
    return _("You will call UNO with your next card.")


def players(scene: Scene) -> list[str]:
    """A line for each, in the order of play."""
    view = scene.views[0] if scene.views else None
    seats = list(enumerate(scene.players))[:: view.direction if view else 1]
    lines = [_("In the order of play:")]
    for seat, player in seats:
        said = [_("{name} has a seat.")]
        count = view.counts[seat] if view else 0
        if view:
            said = [ngettext("{name} has {count} card.", "{name} has {count} cards.", count)]
        said += _presence(player) + [_("{name} is the host.")] * (seat == scene.host)
        lines.append(" ".join(said).format(name=player.name, count=count))
    if pairs := named_pairs(scene.state):
        lines.append(teams.pairs(pairs))
    if scene.watchers:
        lines.append(_("Watching: {names}.").format(names=all_of(scene.watchers)))
    return lines


def _presence(player: Player) -> list[str]:
    if player.level:
        return [_("{name} is a bot.")]
    absence = {"away": [_("{name} is away.")], "left": [_("{name} has left.")], "here": []}
    return absence[player.presence] + [_("A bot plays for {name}.")] * player.covered


def scores(scene: Scene) -> str:
    best_first = sorted(scene.players, key=lambda player: -player.score)
    totals = totals_of((player.name, player.score) for player in best_first)
    return _("The scores are: {totals}.").format(totals=totals)


def totals_of(totals: Iterable[tuple[str, int]]) -> str:
    return "; ".join(f"{name}, {score}" for name, score in totals)


def winners(names: Sequence[str], you: str | None, points: int) -> str:
    if len(names) > 1:
        text = ngettext(
            "{name} win the hand and {count} point.",
            "{name} win the hand and {count} points.",
            points,
        )
    elif you in names:
        text = ngettext(
            "You win the hand and {count} point.", "You win the hand and {count} points.", points
        )
    else:
        text = ngettext(
            "{name} wins the hand and {count} point.",
            "{name} wins the hand and {count} points.",
            points,
        )
    return text.format(name=all_of(names), count=points)


def champions(names: Sequence[str], you: str | None) -> str:
    if len(names) > 1:
        return _("{names} win the match!").format(names=all_of(names))
    text = _("You win the match!") if you in names else _("{name} wins the match!")
    return text.format(name=names[0])


def podium(state: TableState) -> list[str]:
    """The first three of a match."""
    lines = []
    for side in finishers(state)[:3]:
        count = side.total
        places = [
            ngettext(
                "First: {names}, with {count} point.", "First: {names}, with {count} points.", count
            ),
            ngettext(
                "Second: {names}, with {count} point.",
                "Second: {names}, with {count} points.",
                count,
            ),
            ngettext(
                "Third: {names}, with {count} point.", "Third: {names}, with {count} points.", count
            ),
        ]
        names = all_of(state.names[seat] for seat in side.seats)
        lines.append(places[side.place - 1].format(names=names, count=count))
    return lines


def audit(result: Result) -> list[str]:
    """A failed audit comes as a warning of its own."""
    if result.audit == "verified":
        return [_("The deal was verified.")]
    if result.audit == "unaudited" and result.reason:
        return [_("The deal could not be verified. {why}.").format(why=explain(result.reason))]
    return []


def next_deal(scene: Scene) -> str:
    if not scene.in_charge:
        return _("Waiting for the host to deal.")
    if len(scene.players) < 2:
        return _("Wait for a friend, or type bot to add a bot.")
    if not scene.state.can_deal:
        needed = teams.players_needed(scene.state.options.rules, len(scene.players))
        return f"{needed}. {teams.how_to_fill_seats()}"
    if scene.phase == "lobby":
        return _("Type deal when everyone is here.")
    return _("Type deal for another hand, or quit.")


def said(name: str, text: str) -> str:
    return _("{name} says: {text}").format(name=name, text=text)


def goodbye(scene: Scene | None) -> str:
    if scene and scene.phase != "scoring":
        return _("Goodbye. To carry this game on, run: pear-uno resume")
    return _("Goodbye.")
