"""The help: what the keys do, and the rules."""

from collections.abc import Iterable

from pear_uno.fsm.rules import RULES_NAMES, Rules, make_rules
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.screen.pages.forms import read_sections
from pear_uno.ui.screen.paint.chrome import key_name
from pear_uno.ui.screen.window import Page, Window
from pear_uno.ui.words.cards import colour_name, look_of, rank_name, sample_cards
from pear_uno.ui.words.language import _
from pear_uno.ui.words.manual import Section, all_rules, uno_rules
from pear_uno.ui.words.sentence import all_of


def game_help(window: Window, seat: Seat) -> Page:
    rules = seat.scene.state.options.rules if seat.scene else None
    keys = [_table_keys(rules), _room_keys(), _host_keys()] if seat.room else [_offline_keys(rules)]
    signs = [_card_signs([rules])] if rules else []
    return read_sections(window, _("Help"), [*keys, *signs, *uno_rules(rules)])


def menu_help(window: Window) -> Page:
    sections = [*all_rules(), _offline_keys(None), _card_signs(map(make_rules, RULES_NAMES))]
    return read_sections(window, _("Rules"), sections, floats=False)


def _table_keys(rules: Rules | None) -> Section:
    """With `rules`, only those that the game has a use for."""
    keys = {
        _("Arrows"): _("Choose a card. Raised cards fit, and Up and Down jump to them."),
        key_name("enter", True): _("Play it. So does a click."),
        "d": _("Draw a card, or take a stack."),
        "k": _("Keep the card that you drew, and end your turn."),
        "u": _("Call UNO, just before or after you play down to one card."),
        "c": _("Catch someone who forgot to call."),
        "x": _("Challenge a wild that makes you draw."),
        "s": _("Show the score sheet."),
        "v": _("View the recent moves."),
        "r": _("Show what can be seen of the others' cards."),
        "g": _("With teams, show the pairs. In the lobby, the host arranges them."),
        "q": _("Leave the game."),
    }
    if rules:
        if rules.multiples:
            keys["k"] = _("End your turn, when you could play another card.")
        used = {
            "k": rules.multiples or not rules.forced_play,
            "u": rules.calls,
            "c": rules.calls,
            "x": rules.challenges,
            "r": rules.two_sided,
            "g": rules.teams,
        }
        keys = {key: text for key, text in keys.items() if used.get(key, True)}
    return Section(_("Keys"), keys)


def _offline_keys(rules: Rules | None) -> Section:
    keys = {
        "h": _("Get a hint."),
        "f": _("Skip ahead to your turn."),
        "p": _("Pause, or change the bots' pace."),
    }
    return Section(_("Keys"), _table_keys(rules).entries | keys)


def _room_keys() -> Section:
    keys = {
        "t": _("Talk."),
        "1-6": _("React. e shows which key says what."),
        "z": _("Nudge whoever has kept the table waiting for 10 s."),
        "y": _("Between hands, say that you are ready. The deal comes when all are."),
        "m": _("Mute the chat, reactions and nudges."),
        "i": _("Copy the invitation."),
        "j": _("Show the code with which friends join from their phones."),
        "p": _("List the players and their fingerprints, or ask for another host."),
        "b": _("Take your seat back from a bot."),
    }
    return Section(_("In a room"), keys)


def _host_keys() -> Section:
    keys = {
        key_name("enter", True): _("Deal."),
        "b": _("Add a bot, in the lobby."),
        "r": _("Change the rules, in the lobby."),
        "p": _("Remove a player, give an idle seat to a bot, or set a turn timer."),
        "a  n": _("Admit someone who knocks, or say no."),
        "+": _("At a full pear table, switch to classic and seat someone who is waiting."),
        "f": _("List the room on this network, so that friends find it in Join room."),
        "l": _("Go from the scores back to the lobby."),
        "q  e": _("End the evening for everyone."),
    }
    return Section(_("The host's keys"), keys)


def _card_signs(games: Iterable[Rules]) -> Section:
    signs = {"W": _("A wild: whoever plays it names a colour.")}
    for rules in games:
        for side in rules.edition.sides:
            signs[" ".join(side.colours)] = all_of(map(colour_name, side.colours)).capitalize()
        for card in sample_cards(rules):
            look = look_of(card)
            if look.sign and look.sign != rank_name(card):
                signs["  ".join(dict.fromkeys([look.sign, look.ascii_sign]))] = rank_name(card)
    return Section(_("Signs on the cards"), signs)
