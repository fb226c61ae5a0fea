"""The table during a hand: its labels, the prompt above the hand, and its dialogs."""

from pear_uno.ui.model.moments import Hit
from pear_uno.ui.words.language import _, ngettext, pgettext


def card_count(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def point_counts(count: int) -> list[str]:
    wordings = ngettext("{count} point", "{count} points", count), _("{count} pt")
    return [wording.format(count=count) for wording in wordings]


def hit_label(hit: Hit, unicode: bool) -> list[str]:
    """What a seat shows when a move hits it, in ten columns or fewer."""
    skip, turn = ("»", "⇄") if unicode else ("sk", "rv")
    word, sign = {
        "skipped": (pgettext("on a seat", "SKIPPED"), skip),
        "reversed": (pgettext("on a seat", "REVERSED"), turn),
        "swapped": (pgettext("on a seat", "SWAPPED"), "↔"),
        "honest": (pgettext("on a seat", "NO BLUFF"), "✓"),
        "stacked": (pgettext("on a seat", "STACK"), f"+{hit.cards}"),
        "facing": (pgettext("on a seat", "FACING"), f"+{hit.cards}"),
        "drew": (pgettext("on a seat", "PENALTY"), f"+{hit.cards}"),
        "caught": (pgettext("on a seat", "CAUGHT"), f"+{hit.cards}"),
        "bluffed": (pgettext("on a seat", "BLUFF"), f"+{hit.cards}"),
    }[hit.kind]
    return [f"{word} {sign}", sign] if hit.cards else [f"{sign} {word}", word, sign]


class PileWords:
    def __init__(self) -> None:
        self.clockwise = _("clockwise ›")
        self.anticlockwise = _("‹ anticlockwise")
        self.next = _("next: {name}")
        self.any_colour = pgettext("colour", "ANY")
        self.stack = _("STACK")
        self.penalty = _("PENALTY")
        self.take = _("take {count}")

    def to_draw(self, count: int) -> str:
        return ngettext("{count} to draw", "{count} to draw", count).format(count=count)

    def played(self, count: int) -> str:
        return ngettext("{count} played", "{count} played", count).format(count=count)


class SeatWords:
    def __init__(self) -> None:
        self.you = _("{name} (you)")
        self.one_card = _("1 CARD")
        self.called = _("UNO!")
        self.new_card = pgettext("a card just drawn", "new")


class TableWords:
    def __init__(self) -> None:
        self.moves = _("Moves")
        self.moves_and_chat = _("Moves and chat")
        self.watching = _("You are watching, and get a free seat at the next deal")
        self.pass_keyboard = _("Pass the keyboard to {name}")
        self.show_cards = _("Enter shows your cards")


class PromptWords:
    """Only the reminder mentions a call, since any other would be a reminder too."""

    def __init__(self) -> None:
        self.reminder_tag = _("u calls UNO")
        self.paused_tag = _("PAUSED")
        self.bot_tag = _("BOT")
        self.turn_over_tag = _("TURN OVER")
        self.jump_in_tag = _("JUMP IN")
        self.your_turn_tag = _("YOUR TURN")
        self.turn_tag = _("{name}'s turn")
        self.out_of_touch = [_("Out of touch with the host…")]
        self.paused = [_("Nobody moves for now"), ""]
        self.covered = [
            _("A bot is playing for you: press b to take your seat back"),
            _("b takes your seat back"),
        ]
        self.turn_over = [
            _("Press Enter to hide your cards and pass the keyboard"),
            _("Enter hides your cards"),
        ]
        self.jump_in = [_("Enter plays your {card}"), _("Enter plays it")]
        self.away_countdown = [
            _("{name} is away: a bot plays in {seconds} s"),
            _("A bot plays in {seconds} s"),
        ]
        self.countdown = [
            _("{name} to play: a bot plays in {seconds} s"),
            _("A bot plays in {seconds} s"),
        ]
        self.bot_plays = [_("A bot is playing for {name}"), _("A bot is playing")]
        self.away = [_("{name} is away")]
        self.to_play = [_("{name} to play…")]
        self.facing = [_("{name} to play, facing +{pending}…"), *self.to_play]
        self.playing = [_("Playing {card}…"), _("One moment…")]
        self.waiting = [_("One moment…")]
        self.first_colour = [_("Press Enter to name the first colour"), _("Enter names a colour")]
        self.drawn = [
            _("You drew {card}: Enter plays it, k keeps it"),
            _("Enter plays it, k keeps it"),
            _("Enter plays it"),
        ]
        self.nothing_fits = [_("Nothing fits: press d to draw"), _("d draws a card")]
        self.pick = [_("Pick a card: arrows, then Enter"), _("Enter plays a card")]
        self.pick_or_draw = [_("Pick a card: arrows, then Enter · d draws"), *self.pick[1:]]

    def answers(self, pending: int, can_add: bool, can_challenge: bool) -> list[str]:
        """To a +2 or a +4: each way is a sentence of its own."""
        takes = ngettext("d takes {count} card", "d takes {count} cards", pending)
        take = takes.format(count=pending), _("d takes {count}").format(count=pending)
        ways = [(_("Enter adds to the stack"), _("Enter adds"))] * can_add + [take]
        ways += [(_("x challenges the +4"), _("x challenges"))] * can_challenge
        return [*(" · ".join(wordings) for wordings in zip(*ways, strict=True)), take[1]]


class PickerWords:
    def __init__(self) -> None:
        self.colour_title = _("Name a colour")
        self.colour_prompt = _("Press r, y, g or b")
        self.swap_title = _("Swap hands with")
        self.swap_prompt = _("Pick a player")
        self.bluff_title = _("A bluff!")
        self.honest_title = _("An honest +4")
        self.shown = _("{name} shows you:")

    def in_hand(self, count: int) -> str:
        return ngettext("{count} in hand", "{count} in hand", count).format(count=count)


class GameWords:
    """The dialogs that any game can open."""

    def __init__(self) -> None:
        self.paused = _("Paused")
        self.carry_on = _("Carry on")
        self.carry_on_note = _("Nobody moves until you do")
        self.quit = _("Quit")
        self.keep_playing = _("Keep playing")
        self.quit_title = _("Quit this game?")
        self.saved = _("The game is saved: Resume carries it on.")
        self.moves_title = _("Moves, latest first")
        self.moves_and_chat_title = _("Moves and chat, latest first")
        self.no_moves = _("Nothing yet")
