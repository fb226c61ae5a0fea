"""What a player can ask at the table, in sentences. Asking changes nothing."""

from collections.abc import Iterable, Iterator, Sequence

from pear_uno.fsm.cards import COLOUR, Card, Colour
from pear_uno.fsm.events import Drew, Passed, Played
from pear_uno.fsm.hand import Outcome
from pear_uno.fsm.rules import Rules, SeatNumber
from pear_uno.fsm.view import View
from pear_uno.swarm.status import fingerprint
from pear_uno.table.log.pairs import named_pairs
from pear_uno.table.log.state import Options
from pear_uno.table.updates import Notice, Nudged, Reacted, Said, Scene
from pear_uno.ui.model.keyboard import Keyboard
from pear_uno.ui.model.news import Happened, News
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.words import lobby, talk
from pear_uno.ui.words.cards import card_name, colour_name
from pear_uno.ui.words.events import describe
from pear_uno.ui.words.hand import headlines
from pear_uno.ui.words.language import _, ngettext
from pear_uno.ui.words.manual import all_rules, game_name, house_rule_name, uno_rules
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.sentence import all_of, totals_of, with_stop


def tell(news: News) -> str:
    match news:
        case Said() | Reacted():
            return _("{name} says: {text}").format(name=news.name, text=talk.spoken(news))
        case Nudged():
            return with_stop(talk.nudged(news))
        case Notice(reason):
            return with_stop(explain(reason))
        case _:
            return with_stop(str(describe(news)))


def last_round(seat: Seat, scene: Scene) -> list[str]:
    """What has happened since as many turns ago as there are players."""
    happened = [news for news in seat.feed if isinstance(news, Happened)]
    turns = [place for place, news in enumerate(happened) if _begins_a_move(news)]
    players = len(scene.players)
    start = turns[-players] if len(turns) > players else 0
    return [tell(news) for news in happened[start:]]


def _begins_a_move(news: Happened) -> bool:
    event = news.event
    return isinstance(event, Played | Passed) or (
        isinstance(event, Drew) and event.reason == "turn"
    )


# Cards


def card_list(cards: Iterable[Card]) -> str:
    return all_of(map(card_name, cards))


def own_cards(view: View) -> str:
    if not view.hand:
        return _("You hold no cards.")
    count = len(view.hand)
    text = ngettext("You hold {count} card: {cards}.", "You hold {count} cards: {cards}.", count)
    return text.format(count=count, cards=card_list(view.hand))


def own_cards_of(view: View, colour: Colour) -> str:
    cards = [card for card in view.hand if COLOUR[card] == colour]
    text = _("You hold {cards}.") if cards else _("You hold nothing {colour}.")
    return text.format(cards=card_list(cards), colour=colour_name(colour))


def partners_cards(view: View, names: Sequence[str]) -> Iterator[str]:
    if view.partner:
        name = names[view.partner.seat]
        partner = _("Your partner is {name}.").format(name=name)
        yield f"{partner} {their_cards(name, view.partner.hand)}"


def their_cards(name: str, cards: Sequence[Card]) -> str:
    text = _("{name} holds {cards}.") if cards else _("{name} holds no cards.")
    return text.format(name=name, cards=card_list(cards))


def backs(view: View, names: Sequence[str]) -> Iterator[str]:
    if not view.rules.two_sided:
        yield _("In this game, all the backs are alike.")
    for name, cards in zip(names, view.backs, strict=False):
        if cards:
            yield _("{name}'s backs are {cards}.").format(name=name, cards=card_list(cards))
    if view.draw_back:
        yield _("The back on the draw pile is {card}.").format(card=card_name(view.draw_back))


def top_card(view: View) -> str:
    card = card_name(view.top)
    if COLOUR[view.top] or not view.colour:
        return _("The top card is {card}.").format(card=card)
    return _("The top card is {card}, and the colour is {colour}.").format(
        card=card, colour=colour_name(view.colour)
    )


# Players and points


def players(scene: Scene) -> Iterator[str]:
    yield _("In the order of play:")
    for seat in range(len(scene.players))[:: scene.view.direction if scene.view else 1]:
        yield " ".join(_about_player(scene, seat))
    if pairs := named_pairs(scene.state):
        yield lobby.pairs(pairs)
    if scene.watchers:
        yield _("Watching: {names}.").format(names=all_of(scene.watchers))


def _about_player(scene: Scene, seat: SeatNumber) -> Iterator[str]:
    player = scene.players[seat]
    if scene.view and seat in scene.view.out:
        yield _("{name} is out.").format(name=player.name)
    elif scene.view:
        count = scene.view.counts[seat]
        text = ngettext("{name} has {count} card.", "{name} has {count} cards.", count)
        yield text.format(name=player.name, count=count)
    else:
        yield _("{name} has a seat.").format(name=player.name)
    facts = [
        (player.level, _("{name} is a bot.")),
        (player.presence == "away", _("{name} is away.")),
        (player.presence == "left", _("{name} has left.")),
        (player.covered, _("A bot plays for {name}.")),
        (seat == scene.host, _("{name} is the host.")),
    ]
    yield from (text.format(name=player.name) for holds, text in facts if holds)


def fingerprints(scene: Scene, seats: Iterable[SeatNumber]) -> Iterator[str]:
    for seat in seats:
        if (player := scene.players[seat]).key:
            text = _("{name}'s fingerprint is: {words}.")
            if seat == scene.seat:
                text = _("Your fingerprint is: {words}.")
            yield text.format(name=player.name, words=fingerprint(player.key))


def standings(totals: Iterable[tuple[str, int]]) -> str:
    best_first = sorted(totals, key=lambda total: -total[1])
    return _("The scores are: {totals}.").format(totals=totals_of(best_first))


def scores(scene: Scene) -> str:
    return standings((player.name, player.score) for player in scene.players)


def winners(outcome: Outcome, names: Sequence[str], you: SeatNumber | None, of_match: bool) -> str:
    others = all_of(names[seat] for seat in outcome.winners if seat != you)
    return with_stop(headlines(outcome, others, you in outcome.winners, of_match)[0])


# Rules and help


def rules_in_force(options: Options) -> str:
    rules = options.rules
    sentences = [
        ngettext(
            "The rules are {rules}, with {count} card each.",
            "The rules are {rules}, with {count} cards each.",
            rules.cards,
        ).format(rules=game_name(rules.name), count=rules.cards)
    ]
    if rules.house:
        house = all_of(map(house_rule_name, rules.house))
        sentences.append(_("House rules: {rules}.").format(rules=house))
    if options.target:
        sentences.append(_("The match goes to {target}.").format(target=options.target))
    if options.turn_timer:
        sentences.append(_("A turn may last {seconds} seconds.").format(seconds=options.turn_timer))
    return " ".join(sentences)


def rule_book(in_play: Rules | None) -> Iterator[str]:
    for section in uno_rules(in_play) if in_play else all_rules():
        yield f"{section.title}."
        yield from (f"{term}: {text}" for term, text in section.entries.items())


def commands(keyboard: Keyboard) -> Iterator[str]:
    yield _("To play a card, type play red 5, or just red 5. With a wild, add a colour: wild blue.")
    yield _("To call UNO, end the line with uno: play red 5 uno.")
    yield _("Other moves are draw, pass, challenge, uno, and catch with a name.")
    yield _("You can ask: hand, top, turn, players, scores, stats and rules.")
    yield _("A colour alone lists your cards of it, and repeat says the last moves again.")
    yield _("Short forms: p play, d draw, k pass, x challenge, u uno, c catch, h hand, t top.")
    if (scene := keyboard.seat.scene) and scene.state.options.rules.two_sided:
        yield _("Type backs to hear the other side of the others' cards.")
    if keyboard.shared:
        yield _("A line is for the player on turn, unless it starts with a name and a colon.")
    if keyboard.seat.room:
        yield _("In a room: say with a message, mute, room, fingerprints, back, and replace host.")
        yield _("To react, type nice, ouch, haha, wow, sorry or gg.")
        yield _("Type ready between hands, nudge for a slow player, and copy to invite.")
        yield _("Type phones on to let friends play from their phones, and phones off to stop.")
    else:
        yield _("Type hint for advice. Nothing here runs against the clock.")
    if "manage_players" in keyboard.offers:
        yield _(
            "As the host: deal, bot, lobby, timer with seconds, pair with two names, and admit,"
            " remove or cover with a name."
        )
        yield _("Also list on, to show the room on this network, and seat with a name.")
        yield _("Type end to end the evening for everyone. The table is kept.")
        yield _("In the lobby you can set, for example: rules classic, house jump-in, match 500.")
    yield _(
        "Settings: language es or en, and plain, remind or bell with on or off. To leave, quit."
    )
