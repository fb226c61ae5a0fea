"""The plain mode's menu, and the questions that come before a game.

The end of input, or `quit`, is an `EOFError`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pear_uno.errors import Problem, Refusal
from pear_uno.fsm.rules import RULES_NAMES, make_rules
from pear_uno.swarm.listing import listed_rooms
from pear_uno.table.saves.archive.games import Listed, delete_game
from pear_uno.table.saves.archive.rooms import Visit, interrupted_visit
from pear_uno.text import clean, fold
from pear_uno.ui.launch import Launch, Mode
from pear_uno.ui.lines.console import Console
from pear_uno.ui.lines.typed import read_options
from pear_uno.ui.model import start
from pear_uno.ui.plain import answers, vocabulary
from pear_uno.ui.plain.phrases import Phrase, option_words, read_phrase, take, whole
from pear_uno.ui.plain.settings import SETTINGS, change_setting
from pear_uno.ui.reasons import BadNumber, NotUnderstood
from pear_uno.ui.words import past_games
from pear_uno.ui.words.language import _, language_name, languages, speaking
from pear_uno.ui.words.manual import game_name, rules_in_brief
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.sentence import all_of, one_of, or_numbers, with_stop

GAMES_AT_A_TIME = 5  # Listening takes time.


# The menu


async def choose_from_menu(console: Console, launch: Launch) -> Launch:
    visit = interrupted_visit(launch.visits())
    by_number = {str(number): mode for number, mode in enumerate(_entries(), 1)}
    said = list(_menu(visit))
    while True:
        line = await console.ask(*said)
        word, rest = take(line.split(), vocabulary.ways(vocabulary.MENU))
        if line and (number := vocabulary.bare(line.split()[0])) in by_number:
            word, rest = by_number[number], line.split()[1:]
        try:
            if word == "rejoin" and visit:
                return start.rejoin(launch, visit)
            if mode := next((mode for mode in _entries() if mode == word), None):
                return _set_up(launch.choose(mode), option_words(rest))
            match phrase := _read_in_menu(line):
                case Phrase("quit"):
                    raise EOFError
                case Phrase("help" | "go"):
                    said = list(_menu(visit))
                case Phrase("rules", []):
                    said = list(answers.rule_book(None))
                case Phrase("rules" | "house" | "cards" | "match" | "timer" | "level" | "bots"):
                    launch = _set_up(launch, str(phrase).split())
                    said = [answers.rules_in_force(launch.options())]
                case Phrase("name", words):
                    launch = start.AskName(launch).answer(" ".join(words))
                    said = [_("Your name is now {name}.").format(name=launch.settings.name)]
                case Phrase(verb) if verb in SETTINGS:
                    said = change_setting(phrase, launch)
                case _:
                    raise Refusal(NotUnderstood(clean(line, 40)))
        except Refusal as refusal:
            said = [with_stop(explain(refusal.reason))]


def _read_in_menu(line: str) -> Phrase:
    """Whoever cannot read this menu can ask for their language in that language."""
    try:
        return read_phrase(line)
    except Refusal:
        for code in languages():
            with speaking(code):
                verb, rest = take(line.split(), vocabulary.ways(vocabulary.COMMANDS))
            if verb == "language" or vocabulary.bare(line) == fold(language_name(code)):
                return Phrase("language", rest if verb and rest else [code])
        raise


def _entries() -> dict[Mode, str]:
    return {
        "solo": _("1, solo: play against bots."),
        "hotseat": _("2, hotseat: take turns on this keyboard."),
        "host": _("3, host: open a room for friends."),
        "join": _("4, join: join a friend's room."),
        "war": _("5, war: play War, for two."),
        "resume": _("6, resume: carry on an unfinished game."),
        "replay": _("7, replay: go through a finished hand."),
        "learn": _("8, learn: new to UNO? Play a short guided hand."),
        "stats": _("9, stats: hear everyone's wins and records."),
    }


def _menu(visit: Visit | None) -> Iterator[str]:
    yield _("This is pear-uno. Type a number or a word, then Enter.")
    if visit:
        text = _("You were cut off from the room {room}. Type rejoin to take your seat again.")
        yield text.format(room=visit.room)
    yield from _entries().values()
    yield _("You can add how to play, as in: solo classic jump-in match 500 bots 2 hard.")
    yield _("Or type rules, language es, language en, plain on, plain off, or quit.")


def _set_up(launch: Launch, words: list[str]) -> Launch:
    """What the screen's forms would remember is remembered here too."""
    chosen = read_options(" ".join(words))
    rules = launch.options().rules
    make_rules(chosen.get("rules", rules.name), chosen.get("house", ())).check_house()
    settings = chosen.keys() & {"rules", "house", "target", "level"}
    if settings:
        launch.remember(**{setting: chosen[setting] for setting in settings})
    return replace(launch, **chosen)


# Questions


async def ask(console: Console, question: start.Question) -> Launch | None:
    """Until the answer will do. None if the player goes back to the menu."""
    while True:
        try:
            return await _ask_once(console, question)
        except Refusal as refusal:
            await console.write([with_stop(explain(refusal.reason))])


async def _ask_once(console: Console, question: start.Question) -> Launch | None:
    match question:
        case start.AskName():
            return question.answer(await console.ask(_("What is your name?")))
        case start.AskGame():
            return await _ask_game(console, question)
        case start.AskBots():
            return question.answer(question.nearest(question.launch.bots_for()))
        case start.AskCount():
            return await _ask_count(console, question)
        case start.AskPlayers(offered=offered):
            text = _("What is the name of player {number}?")
            names = [await console.ask(text.format(number=n + 1)) for n in range(len(offered))]
            return question.answer(or_numbers(names))
        case start.AskReopen(visit=visit):
            text = _("You left a game unfinished in the room {room}. Go back to it, yes or no?")
            return question.answer(await agrees(console, text.format(room=visit.room)))
        case start.AskRoom() if question.launch.mode == "host":
            text = _("Type a name for the room, or press Enter for {room}.")
            return question.answer(await console.ask(text.format(room=question.offered)))
        case start.AskRoom():
            return await _ask_room_to_join(console, question)
        case start.AskPassword(why=why):
            text = _("This room has a password. Type it; it will not be shown.")
            if why == "optional":
                text = _("Type the room's password, or press Enter for none.")
            return question.answer(await console.ask(text, secret=True))
        case start.AskSaved():
            return await _ask_saved(console, question)


async def _ask_or_quit(console: Console, *question: str) -> list[str]:
    """For a question whose answer is not a name, so that `quit` can only be the command."""
    words = (await console.ask(*question)).split()
    if whole(words, vocabulary.ways(vocabulary.COMMANDS)) == "quit":
        raise EOFError
    return words


async def agrees(console: Console, question: str) -> bool:
    while True:
        answer, _ = take(
            await _ask_or_quit(console, question), vocabulary.ways(vocabulary.SWITCHES)
        )
        if answer in ("on", "off"):
            return answer == "on"


async def _ask_game(console: Console, question: start.AskGame) -> Launch:
    games = {str(number): name for number, name in enumerate(RULES_NAMES, 1)}
    listed = [f"{n}, {game_name(name)}: {rules_in_brief(name)}." for n, name in games.items()]
    text = _("Which game? Type its number or name, or press Enter for {game}.")
    typed = await _ask_or_quit(console, *listed, text.format(game=game_name(question.offered)))
    words = option_words(typed) or [question.offered]
    return _set_up(question.launch, ["rules", games.get(words[0], words[0]), *words[1:]])


async def _ask_count(console: Console, question: start.AskCount) -> Launch:
    counts, last = question.counts, question.last_players
    text = _("Last time {names} played. The same players, yes or no?")
    if len(last) in counts and await agrees(console, text.format(names=all_of(last))):
        return question.same_players()
    text = _("How many players, from 2 to {most}?").format(most=counts[-1])
    if question.launch.options().rules.teams:
        text = _("How many players: {counts}?").format(counts=one_of(map(str, counts)))
    while True:
        typed = vocabulary.bare(" ".join(await _ask_or_quit(console, text)))
        try:
            if typed.isdecimal() and len(typed) < 4:
                return question.answer(int(typed))
            raise Refusal(BadNumber(counts[0], counts[-1]))
        except Refusal as refusal:
            await console.write([with_stop(explain(refusal.reason))])


async def _ask_room_to_join(console: Console, question: start.AskRoom) -> Launch:
    if question.offered:
        text = _("Type a name for the room, or press Enter for {room}.")
        return question.answer(await console.ask(text.format(room=question.offered)))
    listings = await listed_rooms(question.launch.network.scope).gather()
    listed = {str(number): listing for number, listing in enumerate(listings, 1)}
    recent = {str(n): visit for n, visit in enumerate(question.recent, len(listed) + 1)}
    said = [
        _("Number {number} is {room}, hosted by {name}.").format(
            number=number, room=listing.room, name=listing.host
        )
        for number, listing in listed.items()
    ]
    if listed:
        said.insert(0, _("These rooms are listed on this network. Type a number to join one."))
    said.append(_("What is the room's name? You can paste the whole invitation."))
    if recent:
        rooms = "; ".join(f"{number}, {visit.room}" for number, visit in recent.items())
        said.append(_("Or type the number of a recent room: {rooms}.").format(rooms=rooms))
    typed = await console.ask(*said)
    if listing := listed.get(typed) or {each.room: each for each in listings}.get(typed):
        return question.answer_listed(listing)
    return question.answer_recent(recent[typed]) if typed in recent else question.answer(typed)


async def _ask_saved(console: Console, question: start.AskSaved) -> Launch | None:
    games, told = question.games, GAMES_AT_A_TIME
    await console.write(_numbered(games, 0))
    while games:
        text = _("Type a number, delete and a number, or back. Enter takes the first.")
        if told < len(games):
            text = f"{text} {_('Type more for older games.')}"
        words = await _ask_or_quit(console, text)
        verb, rest = take(words, vocabulary.ways(vocabulary.SAVED_GAMES))
        number = vocabulary.bare(" ".join(rest)) if words else "1"
        game = {str(place): game for place, game in enumerate(games, 1)}.get(number)
        try:
            match verb:
                case "back":
                    break
                case "more":
                    await console.write(_numbered(games, told))
                    told += GAMES_AT_A_TIME
                case "delete" if game:
                    asked = f"{past_games.deleting(game)} {_('Delete it, yes or no?')}"
                    if await agrees(console, asked):
                        delete_game(game)
                        games.remove(game)
                        await console.write([_("The game is deleted."), *_numbered(games, 0)])
                        told = GAMES_AT_A_TIME
                case None if game:
                    return question.answer(game)
        except Problem as problem:
            await console.write([with_stop(explain(problem.reason))])
    return None


def _numbered(games: Sequence[Listed], first: int) -> list[str]:
    part = enumerate(games[first : first + GAMES_AT_A_TIME], first + 1)
    return [f"{number}: {past_games.in_full(game)}" for number, game in part]
