"""The replay of a finished hand."""

from pear_uno.ui.words.language import _, pgettext


class ReplayWords:
    def __init__(self) -> None:
        self.title = _("replay · {rules} · hand {number} of {count}")
        self.progress = _("move {number} of {count}")
        self.out = pgettext("has no cards left", "out")
        self.wins = _("{name} wins {points}")
        self.pair_wins = _("{names} win {points}")
        self.next_mark = pgettext("replay footer", "next mark")
        self.auto = pgettext("footer", "auto-play")
        self.stop = pgettext("footer", "stop")
        self.faster = pgettext("footer", "faster")
        self.slower = pgettext("footer", "slower")
        self.back = pgettext("replay footer", "back")
        self.forward = pgettext("replay footer", "forward")
        self.deal = pgettext("replay footer", "deal")
        self.finish = pgettext("replay footer", "finish")
        self.next_hand = pgettext("replay footer", "next hand")
