"""Saved games in a list."""

import datetime

from pear_uno.table.saves.archive.games import Listed, PastGame
from pear_uno.ui.words.language import _, ngettext
from pear_uno.ui.words.manual import game_name
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.sentence import all_of, with_stop

_TOTALS_SHOWN = 4


def when(played_at: float) -> str:
    time = datetime.datetime.fromtimestamp(played_at)
    match (datetime.date.today() - time.date()).days:
        case 0:
            return _("today {time}").format(time=f"{time:%H:%M}")
        case 1:
            return _("yesterday")
    return f"{time:%Y-%m-%d}"


def who(game: Listed) -> str:
    if not isinstance(game, PastGame):
        return _("Can't be opened")
    save = game.latest
    people = [total.name for total in save.totals if not total.bot]
    bots = len(save.totals) - len(people)
    named = all_of([*people, _bots(bots)] if bots else people)
    return f"{save.room}: {named}" if save.room else named


def progress(game: Listed) -> str:
    if not isinstance(game, PastGame):
        return with_stop(explain(game.reason))
    save = game.latest
    text = _("Hand {number}, {rules} rules.")
    if save.target:
        text = _("Hand {number}, {rules} rules, to {target}.")
    said = text.format(number=save.deals, rules=game_name(save.rules), target=save.target)
    scored = sorted((total for total in save.totals if total.score), key=lambda one: -one.score)
    points = ", ".join(f"{total.name} {total.score}" for total in scored[:_TOTALS_SHOWN])
    return " ".join([said, _("Points: {points}.").format(points=points)]) if points else said


def in_full(game: Listed) -> str:
    return f"{who(game)}, {when(game.played_at)}. {progress(game)}"


def deleting(game: Listed) -> str:
    counted = isinstance(game, PastGame) and any(save.results for save in game.saves)
    warning = _("This can't be undone.")
    if counted:
        warning = _("Its hands leave the stats too. This can't be undone.")
    return f"{who(game)}, {when(game.played_at)}. {warning}"


def last_visit(played_at: float) -> str:
    return _("A recent room. Last visit: {when}.").format(when=when(played_at))


def _bots(count: int) -> str:
    return ngettext("{count} bot", "{count} bots", count).format(count=count)
