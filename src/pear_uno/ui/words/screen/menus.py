"""The start menu, the forms that start a game, and the settings."""

from pear_uno.bots.levels import Level
from pear_uno.ui.settings import PaceName
from pear_uno.ui.words.language import _, ngettext, pgettext


class WindowWords:
    def __init__(self) -> None:
        self.your_move = _("Your move - pear-uno")
        self.quit_question = _("Quit pear-uno? y yes, n no")
        self.yes_key = pgettext("the key for yes", "y")

    def too_small(self, needed: tuple[int, int], size: tuple[int, int]) -> str:
        return _("Too small: needs {needed}, has {size}. q quits.").format(
            needed="{}×{}".format(*needed), size="{}×{}".format(*size)
        )

    def unknown_letter(self, letter: str) -> str:
        return _("{letter} does nothing here: the keys are the letters a to z").format(
            letter=letter
        )

    def field_is_full(self, limit: int) -> str:
        return ngettext(
            "This holds at most {count} character", "This holds at most {count} characters", limit
        ).format(count=limit)


class FormWords:
    def __init__(self) -> None:
        self.on = pgettext("setting", "on")
        self.off = pgettext("setting", "off")
        self.done = _("Done")


class MenuWords:
    """An entry is a label and a note."""

    def __init__(self) -> None:
        self.tagline = _("cards with friends, peer to peer")
        self.host = _("Create room"), _("Open a table for friends, wherever they are")
        self.join = _("Join room"), _("Sit down at a friend's table")
        self.solo = _("Play the bots"), _("Just you and the machine")
        self.hotseat = _("Create a Session (hot-seat)"), _("Take turns at this keyboard")
        self.war = _("War"), _("Two players, 52 cards and no decisions")
        self.resume = _("Resume"), _("Carry on an unfinished game")
        self.replay = _("Replay"), _("Step through a past game, all cards open")
        self.stats = _("Stats"), _("Wins, streaks and records, from all your games")
        self.rejoin = _("Rejoin {room}"), _("You were cut off. Take your seat again.")
        self.learn = _("Learn to play"), _("A guided hand of two minutes")
        self.learn_key = pgettext("footer", "learn to play")
        self.learn_offer = _("New to UNO? Press g for a guided hand")
        self.rules = _("Rules"), _("How each game is played")
        self.settings = _("Settings"), _("Name, language, rules, bots, bell and cards")
        self.quit = _("Quit"), _("See you soon")
        self.update_key = pgettext("footer", "update to {version}")
        self.update_here = _("Version {version} is ready: press u to switch")
        self.update_at_menu = _("Version {version} is ready: u at the start menu switches to it")
        self.update_by_command = _("Version {version} is ready: pear-uno update switches to it")


class StartWords:
    def __init__(self) -> None:
        self.name_title = _("What is your name?")
        self.name = _("Name")
        self.name_note = _("Other players see it. Settings can change it.")
        self.no_name = _("Type a name first")
        self.names_title = _("Who is playing?")
        self.names_intro = _("Type each player's name.")
        self.player = _("Player {number}")
        self.blank_name = _("player {number}")
        self.play = _("Play")
        self.deal = _("Deal")
        self.deal_note = _("Enter starts the game")
        self.bots = _("Bots")
        self.rivals_note = _("How many you play against")
        self.fillers_note = _("To fill more seats")
        self.people = _("Number of players")
        self.people_note = _("People at this keyboard: 2 to {most}")
        self.no_number = _("Type the number of players, such as 3")
        self.go_on = _("Go on")
        self.go_on_note = _("Next: everyone's name")
        self.room = _("Room")
        self.host_note = _("Keep this name, or type your own")
        self.join_note = _("The name that the host gave you, or their whole line")
        self.password = _("Password")
        self.no_password = pgettext("password", "none")
        self.password_note = _("Optional. Everyone types the same one.")
        self.password_again = _("Type the room's password again.")


class OptionWords:
    def __init__(self) -> None:
        self.rules = _("Rules")
        self.house = _("House rules")
        self.house_note = _("Any mix works")
        self.no_house = pgettext("house rules", "none")
        self.match = _("Match")
        self.match_note = _("Play hand after hand until someone reaches a score")
        self.level = _("Bot level")
        self.timer = _("Turn timer")
        self.timer_note = _("A bot moves for whoever takes longer")

    def target(self, points: int | None) -> str:
        return _("to {points}").format(points=points) if points else FormWords().off

    def seconds(self, seconds: int | None) -> str:
        return _("{seconds} s").format(seconds=seconds) if seconds else FormWords().off

    def house_count(self, count: int) -> str:
        return ngettext("{count} rule", "{count} rules", count).format(count=count)

    def level_name(self, level: Level) -> str:
        return {
            "easy": pgettext("bot level", "easy"),
            "normal": pgettext("bot level", "normal"),
            "hard": pgettext("bot level", "hard"),
        }[level]

    def level_note(self, level: Level) -> str:
        return {
            "easy": _("They make a beginner's mistakes"),
            "normal": _("They play soundly"),
            "hard": _("They play to win"),
        }[level]


class SettingsWords:
    def __init__(self) -> None:
        self.name_note = _("What other players see")
        self.language = _("Language")
        self.language_note = _("Others in a room read their own")
        self.system_language = pgettext("language", "system's")
        self.rules_by_game = pgettext("rules", "by game")
        self.rules_by_game_note = _("Classic in hot-seat, and pear everywhere else")
        self.pace = _("Bots' pace")
        self.pace_note = _("How long bots think, when you play offline")
        self.remind = _("UNO reminder")
        self.remind_note = _("Tells you when to call UNO")
        self.motion = _("Motion")
        self.motion_note = _("With less, no card flies and nothing flashes")
        self.full_motion = pgettext("motion", "full")
        self.less_motion = pgettext("motion", "less")
        self.bell = _("Bell")
        self.bell_note = _("Rings when your turn comes")
        self.card_style = _("Card style")
        self.card_style_note = _("Faces, or codes such as R10 for a red Skip")
        self.faces = pgettext("card style", "faces")
        self.codes = pgettext("card style", "codes")
        self.plain = _("Plain mode")
        self.plain_note = _("From the next start, only sentences: for screen readers")
        self.done_note = _("Changes are saved as you make them")

    def pace_name(self, pace: PaceName) -> str:
        return {
            "slow": pgettext("pace", "slow"),
            "normal": pgettext("pace", "normal"),
            "quick": pgettext("pace", "quick"),
        }[pace]
