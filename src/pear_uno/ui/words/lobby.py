"""What will be played and by whom, on the screen and on a phone."""

from collections.abc import Sequence

from pear_uno.bots.levels import Level
from pear_uno.fsm.rules import Rules
from pear_uno.swarm.listing import Listing
from pear_uno.table.log.state import Options, Player
from pear_uno.table.updates import Scene
from pear_uno.ui.words.hand import card_count
from pear_uno.ui.words.language import _, ngettext, pgettext
from pear_uno.ui.words.manual import game_name, house_rule_name
from pear_uno.ui.words.sentence import all_of, one_of


def rules_line(options: Options, brief: bool = False) -> str:
    rules = options.rules
    parts = [_("{name} rules").format(name=game_name(rules.name)), card_count(rules.cards)]
    if brief:
        return " · ".join(parts)
    parts += map(house_rule_name, rules.house)
    if options.target:
        parts.append(_("match to {points}").format(points=options.target))
    if options.turn_timer:
        parts.append(_("{seconds} s a turn").format(seconds=options.turn_timer))
    return " · ".join(parts)


def going_on(scene: Scene) -> str:
    """In the lobby of an old table: who has not come, and what a deal would do."""
    if not scene.absent:
        return _("The last hand is dealt again.") if scene.unfinished_hand == "new_deal" else ""
    outcome = {
        "same_cards": _("Going on keeps the last hand's cards, and bots play theirs."),
        "new_deal": _("Going on deals the last hand again, and their points wait."),
        None: _("A deal leaves them out, and their points wait."),
    }[scene.unfinished_hand]
    absent = ngettext("Not here yet: {names}.", "Not here yet: {names}.", len(scene.absent))
    names = all_of(scene.players[seat].name for seat in scene.absent)
    return f"{absent.format(names=names)} {outcome}"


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


def players_needed(rules: Rules, players: int) -> str:
    counts = one_of(map(str, rules.player_counts))
    return _("Teams need {counts} players, not {players}").format(counts=counts, players=players)


def pair_of(one: str, other: str) -> str:
    return _("{one} with {other}").format(one=one, other=other)


def pairs(named: Sequence[tuple[str, str]]) -> str:
    return _("The pairs are: {pairs}.").format(pairs="; ".join(pair_of(*pair) for pair in named))


def about_listing(listing: Listing) -> str:
    if listing.locked:
        text = ngettext(
            "Hosted by {name}, with {count} person and a password",
            "Hosted by {name}, with {count} people and a password",
            listing.people,
        )
    else:
        text = ngettext(
            "Hosted by {name}, with {count} person",
            "Hosted by {name}, with {count} people",
            listing.people,
        )
    return text.format(name=listing.host, count=listing.people)
