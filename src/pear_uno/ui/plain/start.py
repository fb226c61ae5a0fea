"""The plain mode's menu, and its questions about what the command line left open."""

from dataclasses import replace

from pear_uno.errors import Refusal
from pear_uno.swarm.room_names import make_room_name
from pear_uno.text import clean, clean_name
from pear_uno.ui.launch import Launch, Mode
from pear_uno.ui.lines.console import Console
from pear_uno.ui.lines.planning import own_name, room_to_reopen
from pear_uno.ui.plain.getting_in import read_answer, real_password, tell_listed_rooms
from pear_uno.ui.plain.phrases import read_phrase, take
from pear_uno.ui.plain.preferences import change_setting
from pear_uno.ui.reasons import NotUnderstood
from pear_uno.ui.settings import Settings, remember
from pear_uno.ui.words.plain import guide, vocabulary
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.sentence import with_stop

# In the order of `guide.menu`.
_MODES: tuple[Mode, ...] = ("solo", "hotseat", "host", "join", "war", "resume", "replay", "learn")


async def choose_mode(console: Console) -> Mode:
    """Raises `EOFError` if the player quits."""
    said = guide.menu()
    while True:
        line = await _ask(console, *said)
        word, _ = take(line.split(), vocabulary.menu)
        for number, mode in enumerate(_MODES, 1):
            if mode == word or str(number) == vocabulary.fold(line):
                return mode
        try:
            said = _answer_in_menu(line)
        except Refusal as refusal:
            said = [with_stop(explain(refusal.reason))]


def _answer_in_menu(line: str) -> list[str]:
    phrase = read_phrase(line)
    match phrase.verb:
        case "quit":
            raise EOFError
        case "help" | "go":
            return guide.menu()
        case "rules":
            return guide.rules(None)
        case "language" | "plain" | "remind":
            return change_setting(phrase)
    raise Refusal(NotUnderstood(clean(line, 40)))


async def fill_in(console: Console, launch: Launch, settings: Settings, in_menu: bool) -> Launch:
    match launch.mode:
        case "hotseat" | "war" if not launch.names:
            return replace(launch, names=await _ask_players(console, launch, settings))
        case "host" | "join" if in_menu or not launch.room:
            launch = await _ask_room(console, launch, in_menu)
    if launch.mode == "join":
        launch = replace(launch, password=await real_password(console, launch.password))
    if launch.mode in ("solo", "learn", "host", "join") and not launch.name:
        return replace(launch, name=await _ask_own_name(console, settings))
    return launch


async def _ask(console: Console, *question: str) -> str:
    await console.write(question)
    if (line := await console.read()) is None:
        raise EOFError
    return line.strip()


async def _ask_own_name(console: Console, settings: Settings) -> str:
    """A script is not asked, or its first move would become its name."""
    if settings.name or not console.attended:
        return own_name(settings)
    name = ""
    while not name:
        name = clean_name(await _ask(console, guide.ask_name()))
    remember(name=name)
    return name


async def _ask_players(console: Console, launch: Launch, settings: Settings) -> tuple[str, ...]:
    count = await _ask_count(console, launch, settings) if launch.mode == "hotseat" else 2
    return tuple([await _ask(console, guide.ask_player(n + 1)) for n in range(count)])


async def _ask_count(console: Console, launch: Launch, settings: Settings) -> int:
    rules, bots = launch.options("hotseat", settings).rules, launch.bots_for("hotseat")
    counts = [seats - bots for seats in rules.player_counts if seats - bots >= 2] or [2]
    question = guide.ask_count_for_teams(counts) if rules.teams else guide.ask_count(counts[-1])
    while (typed := await _ask(console, question)) not in map(str, counts):
        pass
    return int(typed)


async def _ask_room(console: Console, launch: Launch, in_menu: bool) -> Launch:
    hosting = launch.mode == "host"
    if hosting and not launch.room and (saved := room_to_reopen(launch)):
        room, name = saved
        if launch.reopen == "always" or await _agrees(console, guide.ask_reopen(clean(room))):
            return replace(launch, room=room, name=name)
    if not in_menu:
        return replace(launch, room=make_room_name())
    question = guide.ask_room_to_host() if hosting else guide.ask_room_to_join()
    said = [question]
    listings = [] if hosting or launch.room else await tell_listed_rooms(console, launch.network)
    while not launch.room:
        typed = await _ask(console, *said) or (make_room_name() if hosting else "")
        try:
            found = read_answer(typed, listings, launch.network)
            password = launch.password or found.password
            launch = replace(launch, room=found.room, network=found.network, password=password)
        except Refusal as refusal:
            said = [with_stop(explain(refusal.reason)), question]
    return replace(launch, password=launch.password or await _ask(console, guide.ask_password()))


async def _agrees(console: Console, question: str) -> bool:
    while True:
        answer, _ = take((await _ask(console, question)).split(), vocabulary.values)
        if answer in ("on", "off"):
            return answer == "on"
