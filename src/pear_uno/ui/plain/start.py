"""The plain mode's menu, and its questions about what the command line left open."""

from dataclasses import replace

from pear_uno.errors import Refusal
from pear_uno.swarm.room_names import make_room_name
from pear_uno.table.saves.archive.rooms import Visit, interrupted_visit, recent_rooms
from pear_uno.text import clean, clean_name
from pear_uno.ui.launch import Launch, Mode
from pear_uno.ui.lines.console import Console
from pear_uno.ui.lines.planning import own_name, room_to_reopen
from pear_uno.ui.plain.asking import agrees, ask
from pear_uno.ui.plain.getting_in import read_answer, real_password, tell_listed_rooms
from pear_uno.ui.plain.phrases import read_phrase, take
from pear_uno.ui.plain.preferences import change_setting
from pear_uno.ui.reasons import NotUnderstood
from pear_uno.ui.settings import Settings, remember
from pear_uno.ui.words import past_games
from pear_uno.ui.words.pastimes import or_numbers
from pear_uno.ui.words.plain import guide, vocabulary
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.sentence import with_stop

# In the order of `guide.menu`.
_MODES: list[Mode] = ["solo", "hotseat", "host", "join", "war", "resume", "replay"]
_MODES += ["learn", "stats"]


async def choose_mode(console: Console) -> Mode | Visit:
    """A visit is to be rejoined. Raises `EOFError` if the player quits."""
    visit = interrupted_visit()
    said = guide.menu(visit.room if visit else None)
    while True:
        line = await ask(console, *said)
        word, _ = take(line.split(), vocabulary.menu)
        if word == "rejoin" and visit:
            return visit
        for number, mode in enumerate(_MODES, 1):
            if mode == word or str(number) == vocabulary.fold(line):
                return mode
        try:
            said = _answer_in_menu(line, visit)
        except Refusal as refusal:
            said = [with_stop(explain(refusal.reason))]


def _answer_in_menu(line: str, visit: Visit | None) -> list[str]:
    phrase = read_phrase(line)
    match phrase.verb:
        case "quit":
            raise EOFError
        case "help" | "go":
            return guide.menu(visit.room if visit else None)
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


async def password_of(console: Console, launch: Launch, visit: Visit) -> str:
    if not visit.has_password:
        return ""
    return launch.password or await ask(console, guide.ask_password())


async def _ask_own_name(console: Console, settings: Settings) -> str:
    """A script is not asked, or its first move would become its name."""
    if settings.name or not console.attended:
        return own_name(settings)
    name = ""
    while not name:
        name = clean_name(await ask(console, guide.ask_name()))
    remember(name=name)
    return name


async def _ask_players(console: Console, launch: Launch, settings: Settings) -> tuple[str, ...]:
    last = settings.players if launch.mode == "hotseat" and console.attended else ()
    if len(last) > 1 and await agrees(console, past_games.ask_same_players(last)):
        return last
    count = await _ask_count(console, launch, settings) if launch.mode == "hotseat" else 2
    return or_numbers([await ask(console, guide.ask_player(n + 1)) for n in range(count)])


async def _ask_count(console: Console, launch: Launch, settings: Settings) -> int:
    rules, bots = launch.options("hotseat", settings).rules, launch.bots_for("hotseat")
    counts = [seats - bots for seats in rules.player_counts if seats - bots >= 2] or [2]
    question = guide.ask_count_for_teams(counts) if rules.teams else guide.ask_count(counts[-1])
    said = [question]
    while (typed := await ask(console, *said)) not in map(str, counts):
        said = [question]
        try:
            if typed.isdecimal() and len(typed) < 4:
                rules.check_players(int(typed) + bots)
        except Refusal as refusal:
            said = [with_stop(explain(refusal.reason)), question]
    return int(typed)


async def _ask_room(console: Console, launch: Launch, in_menu: bool) -> Launch:
    hosting = launch.mode == "host"
    saved = room_to_reopen(launch) if hosting and not launch.room else None
    if saved and (
        launch.reopen == "always" or await agrees(console, guide.ask_reopen(clean(saved.room)))
    ):
        if saved.password and not launch.password:
            launch = replace(launch, password=await ask(console, guide.ask_password()))
        return replace(launch, room=saved.room, name=saved.name)
    if hosting and not in_menu:
        return replace(launch, room=make_room_name())
    question = guide.ask_room_to_host() if hosting else guide.ask_room_to_join()
    listings = [] if hosting or launch.room else await tell_listed_rooms(console, launch.network)
    visits = enumerate([] if hosting else recent_rooms(), len(listings) + 1)
    if recent := {str(number): visit for number, visit in visits}:
        rooms = {number: visit.room for number, visit in recent.items()}
        question = f"{question} {past_games.recent_rooms(rooms)}"
    said = [question]
    while not launch.room:
        typed = await ask(console, *said) or (make_room_name() if hosting else "")
        if visit := recent.get(typed):
            password = await password_of(console, launch, visit)
            return replace(launch, room=visit.room, password=password)
        try:
            found = read_answer(typed, listings, launch.network)
            password = launch.password or found.password
            launch = replace(launch, room=found.room, network=found.network, password=password)
        except Refusal as refusal:
            said = [with_stop(explain(refusal.reason)), question]
    return replace(launch, password=launch.password or await ask(console, guide.ask_password()))
