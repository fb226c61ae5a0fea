"""The plain mode's menu, its questions before a game, and its help."""

from collections.abc import Iterable

from pear_uno.fsm.rules import Rules
from pear_uno.ui.words.language import _
from pear_uno.ui.words.lists import one_of
from pear_uno.ui.words.manual import all_rules, uno_rules


def menu(room_to_rejoin: str | None) -> list[str]:
    rejoin = _("You were cut off from the room {room}. Type rejoin to take your seat again.")
    return [
        _("This is pear-uno. Type a number or a word, then Enter."),
        *([rejoin.format(room=room_to_rejoin)] if room_to_rejoin else []),
        _("1, solo: play against bots."),
        _("2, hotseat: take turns on this keyboard."),
        _("3, host: open a room for friends."),
        _("4, join: join a friend's room."),
        _("5, war: play War, for two."),
        _("6, resume: carry on an unfinished game."),
        _("7, replay: go through a finished hand."),
        _("8, learn: new to UNO? Play a short guided hand."),
        _("9, stats: hear everyone's wins and records."),
        _("Or type rules, language es, language en, plain on, plain off, or quit."),
    ]


def ask_name() -> str:
    return _("What is your name?")


def ask_count(most: int) -> str:
    return _("How many players, from 2 to {most}?").format(most=most)


def ask_count_for_teams(counts: Iterable[int]) -> str:
    return _("How many players: {counts}?").format(counts=one_of(map(str, counts)))


def ask_player(number: int) -> str:
    return _("What is the name of player {number}?").format(number=number)


def ask_room_to_join() -> str:
    return _("What is the room's name? You can paste the whole invitation.")


def ask_room_to_host() -> str:
    return _("Type a name for the room, or press Enter to have one made up.")


def ask_password() -> str:
    return _("Type the room's password, which will be shown, or press Enter for none.")


def ask_real_password() -> str:
    return _("This room has a password, which the host can tell you. Type it; it will be shown.")


def ask_reopen(room: str) -> str:
    return _("You left a game unfinished in the room {room}. Go back to it, yes or no?").format(
        room=room
    )


def language_chosen() -> str:
    return _("The language is now English.")


def plain_chosen(on: bool) -> str:
    if on:
        return _("From now on pear-uno starts in the plain mode.")
    return _("From now on pear-uno starts with its screen.")


def reminder_chosen(on: bool) -> str:
    return _("You will be reminded to call UNO.") if on else _("Nothing will remind you to call.")


def rules(in_play: Rules | None) -> list[str]:
    return [
        line
        for section in (uno_rules(in_play) if in_play else all_rules())
        for line in (
            f"{section.title}.",
            *(f"{term}: {text}" for term, text in section.entries.items()),
        )
    ]


def commands(in_room: bool, hosting: bool, shared: bool) -> list[str]:
    lines = [
        _("To play a card, type play red 5, or just red 5. With a wild, add a colour: wild blue."),
        _("To call UNO, end the line with uno: play red 5 uno."),
        _("Other moves are draw, pass, challenge, uno, and catch with a name."),
        _("You can ask: hand, top, turn, players, scores, stats and rules."),
        _("Short forms: p play, d draw, k pass, x challenge, u uno, c catch, h hand, t top."),
    ]
    if shared:
        lines.append(
            _("A line is for the player on turn, unless it starts with a name and a colon.")
        )
    if in_room:
        lines.append(_("In a room: say with a message, room, back, and replace host."))
        lines.append(_("To react, type nice, ouch, haha, wow, sorry or gg."))
        lines.append(_("Type ready between hands, nudge for a slow player, and copy to invite."))
    else:
        lines.append(_("Type hint for advice. Nothing here runs against the clock."))
    if hosting:
        lines.append(
            _(
                "As the host: deal, bot, lobby, rules classic, rules pear, timer with seconds,"
                " pair with two names, and admit, remove or cover with a name."
            )
        )
        lines.append(_("Also list on, to show the room on this network, and seat with a name."))
    return [
        *lines,
        _("Settings: language es or en, plain on or off, remind on or off. To leave, quit."),
    ]
