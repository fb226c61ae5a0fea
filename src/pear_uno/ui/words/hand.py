"""What the screen and a phone both say about a hand and its result."""

from collections.abc import Iterator

from pear_uno.fsm.hand import Outcome
from pear_uno.table.updates import Scene
from pear_uno.ui.model.moments import Hit
from pear_uno.ui.words.language import _, ngettext, pgettext


def card_count(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def point_counts(count: int) -> list[str]:
    """From the fullest wording to the shortest."""
    wordings = ngettext("{count} point", "{count} points", count), _("{count} pt"), "{count}★"
    return [wording.format(count=count) for wording in wordings]


def hit_word(hit: Hit) -> str:
    return {
        # Translators: each stands on a seat that a move has hit, in at most eight letters.
        "skipped": pgettext("on a seat", "SKIPPED"),
        "reversed": pgettext("on a seat", "REVERSED"),
        "swapped": pgettext("on a seat", "SWAPPED"),
        "honest": pgettext("on a seat", "NO BLUFF"),
        "stacked": pgettext("on a seat", "STACK"),
        "facing": pgettext("on a seat", "FACING"),
        "drew": pgettext("on a seat", "PENALTY"),
        "caught": pgettext("on a seat", "CAUGHT"),
        "bluffed": pgettext("on a seat", "BLUFF"),
    }[hit.kind]


def result_notes(scene: Scene, outcome: Outcome) -> Iterator[str]:
    """What was unusual about a hand."""
    if outcome.places and not outcome.last_in and not outcome.blocked:
        name = scene.players[outcome.winner].name
        yield _("Cards held when {name} went out").format(name=name)
    if outcome.last_in:
        yield _("Everyone else was put out")
    if outcome.blocked:
        yield _("Nobody could move, so the fewest points won")
    if count := scene.state.abandoned:
        text = ngettext("{count} deal abandoned so far", "{count} deals abandoned so far", count)
        yield text.format(count=count)
    covered = zip(scene.state.names, scene.covered_moves, strict=False)
    if each := [_("{count} for {name}").format(name=name, count=n) for name, n in covered if n]:
        yield _("Moves made by a bot: {moves}").format(moves=", ".join(each))


def headlines(outcome: Outcome, others: str, is_yours: bool, is_match: bool) -> list[str]:
    """From the fullest wording to the shortest. `others` names the winners, except the reader."""
    wordings = _victories(outcome, is_yours, is_match)
    return [wording.format(name=others, names=others, count=outcome.points) for wording in wordings]


def _victories(outcome: Outcome, is_yours: bool, is_match: bool) -> list[str]:
    count, is_pair = outcome.points, outcome.partner is not None
    if is_match and is_yours:
        return [_("You and {name} win the match!") if is_pair else _("You win the match!")]
    if is_match and is_pair:
        return [_("{names} win the match!"), _("{names} win!")]
    if is_match:
        return [_("{name} wins the match!")]
    if is_yours and is_pair:
        full = ngettext(
            "You and {name} win the hand and {count} point",
            "You and {name} win the hand and {count} points",
            count,
        )
        return [full, _("You and {name} win  +{count}")]
    if is_pair:
        full = ngettext(
            "{names} win the hand and {count} point",
            "{names} win the hand and {count} points",
            count,
        )
        return [full, _("{names} win  +{count}")]
    if is_yours:
        full = ngettext(
            "You win the hand and {count} point", "You win the hand and {count} points", count
        )
        return [full, _("You win the hand  +{count}")]
    full = ngettext(
        "{name} wins the hand and {count} point", "{name} wins the hand and {count} points", count
    )
    return [full, _("{name} wins the hand  +{count}")]
