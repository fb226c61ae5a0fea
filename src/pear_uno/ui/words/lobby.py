"""What will be played and by whom, on the screen and on a phone."""

from pear_uno.bots.levels import Level
from pear_uno.table.log.state import Options, Player
from pear_uno.ui.words.hand import card_count
from pear_uno.ui.words.language import _, pgettext


def rules_line(options: Options, brief: bool = False) -> str:
    rules = options.rules
    parts = [_("{name} rules").format(name=rules.name), card_count(rules.cards)]
    if brief:
        return " · ".join(parts)
    parts += rules.house
    if options.target:
        parts.append(_("match to {points}").format(points=options.target))
    if options.turn_timer:
        parts.append(_("{seconds} s a turn").format(seconds=options.turn_timer))
    return " · ".join(parts)


def level_name(level: Level) -> str:
    return {
        "easy": pgettext("bot level", "easy"),
        "normal": pgettext("bot level", "normal"),
        "hard": pgettext("bot level", "hard"),
    }[level]


def bot_role(level: Level) -> str:
    return _("{level} bot").format(level=level_name(level))


def whereabouts(player: Player) -> str:
    """Nothing for someone who is here and playing."""
    if player.presence == "here":
        return _("idle") if player.covered else ""
    return _("away") if player.presence == "away" else _("left")
