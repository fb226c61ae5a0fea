"""The game of War."""

from pear_uno.ui.words.language import _, ngettext, pgettext


class WarWords:
    def __init__(self) -> None:
        self.title = _("War")
        self.war = pgettext("big letters", "War!")
        self.versus = _("vs")
        self.wins = pgettext("under the higher card", "wins")
        self.lead = pgettext("chart", "lead")
        self.begin = [_("Press Enter to turn the first cards"), _("Enter turns the first cards")]
        self.round = _("Round {number}: {name} takes {count}")
        self.flip = pgettext("footer", "flip")
        self.auto = pgettext("footer", "auto-play")
        self.stop = pgettext("footer", "stop")
        self.slower = pgettext("footer", "slower")
        self.faster = pgettext("footer", "faster")
        self.end = pgettext("footer", "end")
        self.again = pgettext("footer", "play again")
        self.not_saved = _("War is not saved.")

    def pace(self, speed: float) -> str:
        return ngettext(
            "auto-play: {speed} round a second",
            "auto-play: {speed} rounds a second",
            1 if speed == 1 else 2,
        ).format(speed=f"{speed:g}")

    def result(self, winner: str | None, rounds: int) -> str:
        if winner:
            text = ngettext("{name} wins in {count} round", "{name} wins in {count} rounds", rounds)
        else:
            text = ngettext("A draw in {count} round", "A draw in {count} rounds", rounds)
        return text.format(name=winner, count=rounds)
