"""Why no link to another player came up, and what to try."""

from pear_uno.swarm.status import Obstacle
from pear_uno.ui.words.language import _


def explain_obstacle(obstacle: Obstacle) -> str:
    match obstacle:
        case "gone":
            return _(
                "The other player stopped answering. "
                "Check that you are both online, and that their game is still running."
            )
        case "other_version":
            return _(
                "The other player has a version of pear-uno that cannot talk to yours. "
                "Both of you should run `pear-uno update`."
            )
        case "packets_lost":
            return _(
                "The network between you lets test packets through but loses the game's. "
                "Switch off any VPN, or try another network."
            )
        case "relays_failing":
            return _(
                "Only relays reach the other player, and they are losing messages. "
                "Try another network, or run `pear-uno doctor` to see which relays work."
            )
        case "no_direct_path":
            return _(
                "A download needs a direct connection, and the routers between you allow none. "
                "Try home Wi-Fi, without a VPN."
            )
        case "no_answer":
            return _(
                "The other player's computer answers, but their game does not take the connection. "
                "Ask them to start it again."
            )
        case "one_way":
            return _(
                "Someone in this room was heard, but they do not hear you. "
                "Ask them to allow pear-uno in their firewall, or try another network."
            )
        case "no_path":
            return _(
                "Someone was seen in this room, but has left or cannot be reached without a relay. "
                "Try another network, or run `pear-uno doctor`."
            )
