"""The scores after a hand, and the score sheet."""

from collections.abc import Iterable

from pear_uno.ui.words.language import _, ngettext, pgettext


class ScoreWords:
    def __init__(self) -> None:
        self.new_match = pgettext("footer", "new match")
        self.next_hand = pgettext("footer", "next hand")
        self.rematch = pgettext("footer", "rematch")
        self.sheet_key = pgettext("footer", "score sheet")
        self.hand_key = pgettext("footer", "last hand")
        self.podium_key = pgettext("footer", "podium")
        self.worth = pgettext("column", "worth")
        self.total = pgettext("column", "total")
        self.went_out = [_("went out with {card}"), _("out with {card}"), "{card}"]
        self.waiting = _("Waiting for the host to deal again")
        self.blocked = _("Nobody could move, so the fewest points won")
        self.checking = _("Checking the deal…")
        self.verified = _("Deal verified")
        self.unaudited = _("Deal unaudited")
        self.unaudited_because = _("Deal unaudited: {reason}")
        self.failed = _("AUDIT FAILED")
        # In big letters, which have no accents.
        self.you_shout = [pgettext("big letters", "You win!"), pgettext("big letters", "Won!")]
        self.name_shout = [pgettext("big letters", "{name} wins"), "{name}"]
        self.any_shout = [pgettext("big letters", "Winner!"), pgettext("big letters", "Won!")]
        self.loser_shout = [pgettext("big letters", "The end"), pgettext("big letters", "End")]

    def headline(self, name: str | None, points: int, match_won: bool) -> list[str]:
        """`name` is None if the reader has won."""
        if match_won:
            wordings = [_("{name} wins the match!") if name else _("You win the match!")]
        elif name:
            wordings = [
                ngettext(
                    "{name} wins the hand and {count} point",
                    "{name} wins the hand and {count} points",
                    points,
                ),
                _("{name} wins the hand  +{count}"),
            ]
        else:
            wordings = [
                ngettext(
                    "You win the hand and {count} point",
                    "You win the hand and {count} points",
                    points,
                ),
                _("You win the hand  +{count}"),
            ]
        return [wording.format(name=name, count=points) for wording in wordings]

    def abandoned(self, count: int) -> str:
        return ngettext(
            "{count} deal abandoned so far", "{count} deals abandoned so far", count
        ).format(count=count)

    def covered(self, moves: Iterable[tuple[str, int]]) -> str:
        each = (_("{count} for {name}").format(name=name, count=count) for name, count in moves)
        return _("Moves made by a bot: {moves}").format(moves=", ".join(each))


class MatchWords:
    def place(self, place: int) -> str:
        return [pgettext("place", "1st"), pgettext("place", "2nd"), pgettext("place", "3rd")][
            place - 1
        ]

    def chart(self, hands: int) -> str:
        return ngettext("Totals over {count} hand", "Totals over {count} hands", hands).format(
            count=hands
        )


class SheetWords:
    def __init__(self) -> None:
        self.title = _("Score sheet")
        self.first_to = _("First to {points}")
        self.totals = _("Totals")
        self.hands = _("Hands")
        self.row = _("hand {number}, {name}")
