"""What a player can ask at the table. Asking changes nothing."""

from pear_uno.errors import Refusal
from pear_uno.fsm.illegal import NotDealt
from pear_uno.fsm.rules import SeatNumber
from pear_uno.room.reasons import NoSeatYet, Watching
from pear_uno.table.reasons import OnlyInARoom
from pear_uno.ui.model.game import GameModel
from pear_uno.ui.words.plain import game, guide, room

QUESTIONS = ("hand", "top", "players", "scores", "rules", "room", "help")


def answer(question: str, model: GameModel, seat: SeatNumber | None) -> list[str]:
    """`seat` is the asker's."""
    scene = model.scene
    if question == "help":
        hosting = bool(model.room and scene and scene.in_charge)
        return guide.commands(bool(model.room), hosting, shared=bool(scene and scene.mine[1:]))
    if scene is None:
        raise Refusal(NoSeatYet())
    match question:
        case "players":
            return game.players(scene)
        case "scores":
            return [game.scores(scene)]
        case "rules":
            options = scene.state.options
            return [game.rules_in_force(options), *guide.rules(options.rules)]
        case "room":
            return _about_room(model)
        case "top" if scene.views:
            return [game.top_card(scene.views[0])]
        case "hand" if view := model.view_of(seat):
            return game.own_side(view, scene.state.names)
    raise Refusal(Watching() if scene.views else NotDealt())


def _about_room(model: GameModel) -> list[str]:
    plan, scene, status = model.room, model.scene, model.status
    if not (plan and scene and status):
        raise Refusal(OnlyInARoom())
    keys = filter(None, (scene.players[seat].key for seat in scene.mine))
    return [
        room.welcome(plan, scene),
        room.invitation(plan),
        *map(room.own_fingerprint, keys),
        *(room.link(name, link) for name, link in status.links),
        *([room.objectors(status.objectors)] if status.objectors else []),
        *room.if_you_quit(status),
    ]
