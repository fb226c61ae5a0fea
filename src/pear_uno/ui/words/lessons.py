"""What the guided hand teaches, on the screen and in the plain mode."""

from typing import NamedTuple

from pear_uno.table.guided import GuideStep, Lesson
from pear_uno.ui.words.language import _


class LessonText(NamedTuple):
    title: str
    rule: str
    press: str  # What to do on the screen.
    brief: str  # Both at once, in two lines of a small screen.
    typed: str  # What to do in the plain mode.


def lesson_text(step: GuideStep) -> LessonText:
    return LessonText(*(text.format(name=step.rival) for text in _texts(step.lesson)))


def step_title(step: GuideStep) -> str:
    return _("Step {number} of {of}").format(number=step.number, of=step.of)


def _texts(lesson: Lesson) -> tuple[str, str, str, str, str]:
    match lesson:
        case "colour":
            return (
                _("Match the colour"),
                _(
                    "The first to get rid of all their cards wins. On your turn, play one of the"
                    " same colour as the top card."
                ),
                _("Press Enter to play the red 3"),
                _("Get rid of your cards. Red goes on red: Enter plays your red 3."),
                _("Type red 3."),
            )
        case "number":
            return (
                _("Or the number"),
                _("You hold no red now. But the same number fits too, and changes the colour."),
                _("Enter plays the green 7; arrows choose"),
                _("The same number fits too: Enter plays your green 7."),
                _("Type green 7."),
            )
        case "draw":
            return (
                _("Draw"),
                _("You hold no green and no 1. When nothing fits, you draw one card."),
                _("Press d to draw"),
                _("Nothing fits, so you take a card: press d to draw."),
                _("Type draw."),
            )
        case "keep":
            return (
                _("Play it or keep it"),
                _(
                    "If the card that you drew fits, you may play it at once. This one is a wild,"
                    " and worth saving."
                ),
                _("Press k to keep it"),
                _("You may play it now, but a wild is worth saving: press k to keep it."),
                _("Type keep."),
            )
        case "challenge":
            return (
                _("Challenge"),
                _(
                    "{name} may not play a +4 while holding blue. Challenge it: a bluffer draws"
                    " the four, but if you are wrong you draw six."
                ),
                _("Press x to challenge {name}"),
                _("A +4 is a bluff if {name} held blue. Press x to challenge it."),
                _("Type challenge."),
            )
        case "reverse":
            return (
                _("Reverse"),
                _("A Reverse turns play round, so {name} goes next. The arrow shows the way."),
                _("Press Enter to play the yellow Reverse"),
                _("A Reverse turns play round: Enter plays your yellow one."),
                _("Type yellow reverse."),
            )
        case "skip":
            return (
                _("Skip"),
                _("A Skip makes the next player miss a turn. That is {name} now."),
                _("Press Enter to play the yellow Skip"),
                _("A Skip makes {name} miss a turn: Enter plays your yellow one."),
                _("Type yellow skip."),
            )
        case "catch":
            return (
                _("Catch"),
                _(
                    "{name} is down to one card, and did not call UNO! Whoever is caught before"
                    " the next move draws two."
                ),
                _("Press c to catch {name}"),
                _("{name} has one card and did not call UNO! Press c to catch."),
                _("Type catch."),
            )
        case "stack":
            return (
                _("Stack"),
                _(
                    "That +2 would make you draw two cards. Answer with a +2 of any colour, and"
                    " the next player faces four."
                ),
                _("Press Enter to play the blue +2"),
                _("Answer a +2 with your own, and it grows to 4: press Enter."),
                _("Type blue +2."),
            )
        case "wild":
            return (
                _("Wilds"),
                _(
                    "A wild needs no match, and you name the next colour. A +4 also makes {name}"
                    " draw four. Your other card is yellow."
                ),
                _("Press Enter, then y for yellow"),
                _("A wild needs no match, and names a colour: Enter, then y for yellow."),
                _("Type +4 yellow."),
            )
        case "call":
            return (
                _("Call UNO"),
                _(
                    "You have one card left: say so, or be caught. In a real game, be quick, or"
                    " call just before you play."
                ),
                _("Press u to call UNO"),
                _("One card left! Press u to call UNO before you are caught."),
                _("Type uno."),
            )
        case "last_card":
            return (
                _("Go out"),
                _("Your last card wins the hand. You score the cards that the others still hold."),
                _("Press Enter to win"),
                _("Your last card wins, and scores the others' cards: press Enter."),
                _("Type yellow 8."),
            )
