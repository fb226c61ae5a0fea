"""What the keys are called and what they do: in the footer, and in the help."""

from pear_uno.ui.words.language import _, pgettext
from pear_uno.ui.words.manual import Section


def key_name(key: str, unicode: bool) -> str:
    """In ASCII, ^v would read as Ctrl-V, and < > as keys of their own."""
    match key:
        case "enter":
            return pgettext("key", "Enter")
        case "esc":
            return pgettext("key", "Esc")
        case "home":
            return pgettext("key", "Home")
        case "end":
            return pgettext("key", "End")
        case "↑↓" if not unicode:
            return pgettext("key", "Up/Down")
        case "←→" if not unicode:
            return pgettext("key", "Left/Right")
        case "←" if not unicode:
            return pgettext("key", "Left")
        case "→" if not unicode:
            return pgettext("key", "Right")
    return key


class KeyWords:
    """The footer of any page."""

    def __init__(self) -> None:
        self.help = pgettext("footer", "help")
        self.quit = pgettext("footer", "quit")
        self.back = pgettext("footer", "back")
        self.move = pgettext("footer", "move")
        self.pick = pgettext("footer", "pick")
        self.change = pgettext("footer", "change")
        self.go_on = pgettext("footer", "go on")
        self.scroll = pgettext("footer", "scroll")
        self.close = pgettext("footer", "close")
        self.help_title = _("Help")


class TableKeyWords:
    """The footer during a hand."""

    def __init__(self) -> None:
        self.play = pgettext("footer", "play")
        self.name_colour = pgettext("footer", "colour")
        self.draw = pgettext("footer", "draw")
        self.keep = pgettext("footer", "keep")
        self.challenge = pgettext("footer", "challenge")
        self.catch = pgettext("footer", "catch")
        self.hint = pgettext("footer", "hint")
        self.pause = pgettext("footer", "pause")
        self.show_cards = pgettext("footer", "show cards")
        self.hide_cards = pgettext("footer", "hide cards")


class RoomKeyWords:
    """The footer in a room."""

    def __init__(self) -> None:
        self.deal = pgettext("footer", "deal")
        self.add_bot = pgettext("footer", "add bot")
        self.rules = pgettext("footer", "rules")
        self.remove = pgettext("footer", "remove")
        self.talk = pgettext("footer", "talk")
        self.react = pgettext("footer", "react")
        self.nudge = pgettext("footer", "nudge")
        self.ready = pgettext("footer", "ready")
        self.not_ready = pgettext("footer", "not ready")
        self.copy = pgettext("footer", "copy")
        self.list_it = pgettext("footer", "list")
        self.unlist = pgettext("footer", "unlist")
        self.let_watch = pgettext("footer", "watch")
        self.seat = pgettext("footer", "seat")
        self.seat_watcher = pgettext("footer", "seat {name}")
        self.players = pgettext("footer", "players")
        self.lobby = pgettext("footer", "lobby")
        self.try_it = pgettext("footer", "try that name")
        self.correct = pgettext("footer", "edit room")
        self.carry_on = pgettext("footer", "carry on?")
        self.admit = pgettext("footer", "admit")
        self.refuse = pgettext("footer", "no")
        self.dismiss = pgettext("footer", "ok")


def table_keys(in_room: bool) -> list[Section]:
    keys = {
        _("Arrows"): _("Choose a card. Raised cards fit, and Up and Down jump to them."),
        key_name("enter", True): _("Play it. So does a click."),
        "d": _("Draw a card, or take a stack."),
        "k": _("Keep the card that you drew, and end your turn."),
        "u": _("Call UNO, just before or after you play down to one card."),
        "c": _("Catch someone who forgot to call."),
        "x": _("Challenge a +4."),
        "s": _("Show the score sheet."),
        "v": _("View the recent moves."),
        "g": _("With teams, show the pairs. In the lobby, the host arranges them."),
    }
    if in_room:
        keys["t"] = _("Talk.")
        keys["1-6"] = _("React. e shows which key says what.")
        keys["z"] = _("Nudge whoever has kept the table waiting for 10 s.")
        keys["y"] = _("Between hands, say that you are ready. The deal comes when all are.")
        keys["m"] = _("Mute the chat, reactions and nudges.")
        keys["i"] = _("Copy the invitation.")
        keys["p"] = _("List the players and their fingerprints, or ask for another host.")
        keys["b"] = _("Take your seat back from a bot.")
    else:
        keys["h"] = _("Get a hint.")
        keys["p"] = _("Pause.")
    keys["q"] = _("Leave the game.")
    return [Section(_("Keys"), keys), *[_host_keys()] * in_room, _card_signs()]


def war_keys() -> Section:
    keys = {
        key_name("enter", True): _("Turn the next cards."),
        "a": _("Start or stop auto-play."),
        "+  -": _("Change its speed."),
        "e": _("Skip to the end."),
    }
    return Section(_("Keys"), keys)


def replay_keys() -> Section:
    ends = f"{key_name('home', True)}  {key_name('end', True)}"
    keys = {
        _("Arrows"): _("Go one move back or forward. A click on the bar goes anywhere."),
        ends: _("Go to the deal, or to the finish."),
        "a  +  -": _("Start or stop auto-play, and make it faster or slower."),
        "m": _("Go to the next marked move, where a hard bot would have played otherwise."),
        "n  p": _("Go to the next or the previous hand."),
    }
    return Section(_("Keys"), keys)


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
    }
    return Section(_("The host's keys"), keys)


def _card_signs() -> Section:
    signs = {
        "R Y G B": _("Red, yellow, green and blue."),
        "W": _("A wild: whoever plays it names a colour."),
        "»  sk": _("Skip."),
        "⇄  rv": _("Reverse."),
    }
    return Section(_("Signs on the cards"), signs)
