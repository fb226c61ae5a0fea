"""A walk through every page, in any language. It stops at each to yield its name."""

from unittest.mock import patch

import trio
from msgspec.structs import replace

from pear_uno.fsm.moves import Draw
from pear_uno.room.reasons import NewHost, ShownFalseCards
from pear_uno.swarm.listing import ListedRooms, Listing
from pear_uno.table.saves.archive.stats import PlayerStats
from pear_uno.table.updates import HostChoice, Notice, Nudged, Reacted, Result, Said, SavedTable
from pear_uno.ui.words.screen.menus import MenuWords
from tests.table.past import copy_format_1, damaged_save, leave_a_room_open, play_game
from tests.ui.screen.stage import LINK, NO_RELAY, in_room, key_of, lobby

AWKWARD = (
    "Zoë",
    "山田太郎山田太郎山田太郎山田太郎山田太郎",
    "Maximiliana-Wolfgang",
    "é👩‍🚀x",
    "Zoë",
)
ROOM = "marmalade-helpful-satellite-crocodile-porcupine"
DECK = "R5 G12 B10 Y11 W14 W13 R7  R1 R2 G2 G3 G4 G5 G6  R12 R3 B2 B3 B4 B5 B6"


async def menus(stage):
    yield "menu"
    stage.menu.offer_update("1.2.3", lambda: "Updated")
    yield "update"
    words = MenuWords()
    for name, entry, keys in [
        ("rules", words.rules, []),
        ("settings", words.settings, []),
        ("last settings", words.settings, ["up", "up"]),
        ("name", words.host, []),
        ("create room", words.host, [*"ann", "enter"]),
        ("join room", words.join, [*ROOM.replace("lade", "laid")]),
        ("bots", words.solo, []),
        ("session", words.hotseat, []),
        ("house rules", words.hotseat, ["down", "down", "down", "enter"]),
        ("names", words.hotseat, ["1", "0", "enter", *AWKWARD[1]]),
        ("refusal", words.resume, []),
    ]:
        await stage.click(entry[0])
        await stage.press(*keys)
        yield name
        stage.window.end_game()


async def tables(stage):
    await stage.deal(["ann"], 2, DECK + " R9", house=["seven-zero"])
    yield "table"
    await stage.press("end", "enter")
    yield "colour picker"
    await stage.press("esc", "home", "right", "enter")
    yield "swap picker"
    for name, key in [("help", "?"), ("pause", "p"), ("moves", "v"), ("quit", "q")]:
        await stage.press("esc", key)
        yield name
    await stage.press("y")
    await stage.deal(["ann"], 1, cards=30)
    yield "thirty cards"
    await stage.press("q", "y")
    await stage.deal([AWKWARD[1]], 9, cards=10, seed=4)
    await trio.sleep(3)
    yield "ten players"
    await stage.press("q", "y")

    await stage.deal(["ann", "bob"], 0, "W14 R1 R2  G1 G2 G3  R9", cards=3)
    yield "hand-over"
    await stage.press("enter", "end", "enter", "g")
    await trio.sleep(1)
    await stage.press("enter")
    yield "stack"
    await stage.press("x")
    yield "challenge"
    await stage.press("esc", "q", "y")


async def moments(stage):
    """Each is yielded as it begins."""
    stuck = "  B1 B2 B3  B4 B5 B6  B7 B8 B9  R9 Y1 Y1 Y2 Y2 Y3 Y3"
    for name, cards, house, keys in [
        ("draw", "G1 G2 G3", [], ["d"]),
        ("skip", "R10 G2 G3", [], ["enter"]),
        ("reverse", "R11 G2 G3", [], ["enter"]),
        ("draw two", "R12 G2 G3", [], ["enter"]),
        ("swap", "R7 G2 G3", ["seven-zero"], ["enter", "down", "enter"]),
    ]:
        await stage.deal(["ann"], 3, cards + stuck, cards=3, house=house)
        await stage.press(*keys)
        yield name
        await stage.press("q", "y")

    await stage.deal(["ann"], 1, "R12 G2 G3 G4  B12 B1 B2 B3  R9", "pear", cards=4)
    await stage.press("enter")
    await stage.until_step(2)
    yield "stacked"
    await stage.press("d")
    yield "stack taken"
    await stage.press("q", "y")

    await stage.deal(["ann"], 2, "R1 G2  B1 B2  B3 B4  R9", cards=2, level="hard")
    await stage.press("enter")
    await stage.until_step(2)
    yield "caught"
    await stage.press("q", "y")

    await stage.deal(["ann"], 1, "R1 G2 G3  W14 B1 B2  R9", cards=3)
    await stage.press("enter")
    await stage.until_step(2)
    await stage.press("x")
    yield "honest"
    await stage.press("enter")
    yield "challenged"
    await stage.press("q", "y")


# The guided hand's lessons, and the keys that each asks for.
GUIDE = {
    "colour": ["enter"],
    "number": ["enter"],
    "draw": ["d"],
    "keep": ["k"],
    "catch": ["c"],
    "stack": ["enter"],
    "wild": ["enter", "y"],
    "call": ["u"],
    "last card": ["enter"],
}


async def guide(stage):
    await stage.press("g", *"ann", "enter")
    stage.game = stage.window.pages[-1]
    for lesson, keys in GUIDE.items():
        await trio.sleep(6)
        yield f"lesson: {lesson}"
        await stage.press(*keys)
    yield "lessons over"


async def match(stage):
    await stage.deal(["ann"], 3, rules="pear", fast=True, target=300, seed=5)
    await until_scored(stage)
    while not stage.scene.state.champion:
        await stage.press("enter")
        await until_scored(stage, pause=0)
    yield "podium"
    await stage.press("h")
    yield "a match's last hand"


async def endings(stage):
    await stage.deal(AWKWARD, 5, "R1", cards=1, target=20, seed=2)
    await stage.press("enter")
    await until_scored(stage)
    await trio.sleep(3)
    yield "match won"
    await stage.press("s")
    yield "score sheet"
    await stage.press("esc", "q")
    await stage.deal(["ann"], 3, rules="pear", fast=True)
    await until_scored(stage)
    yield "scores"
    await stage.press("q")
    await stage.click(MenuWords().replay[0])
    await stage.press("enter", *["right"] * 5)
    yield "replay"
    await stage.press("q", "esc")

    await stage.click(MenuWords().war[0])
    await stage.press(*"ann", "enter", *AWKWARD[1], "enter")
    yield "war begins"
    await stage.press("enter")  # With this seed, the first round is a war.
    yield "war"
    await stage.press("enter")
    yield "war round"
    await stage.press("e")
    yield "war over"
    await stage.press("q")


async def rooms(stage):
    await stage.deal(["ann"], 3, rules="pear", fast=True)
    playing = in_room(stage.scene)
    await until_scored(stage)
    scored = in_room(stage.scene, covered=3)
    await stage.press("q")

    stage.enter_room(ROOM.replace("lade", "laid"))
    yield "misheard"
    stage.window.end_game()
    stage.enter_room(ROOM, password="secret")
    stage.status("looking")
    await trio.sleep(20)
    yield "looking"
    stage.status("looking", obstacle="no_answer")
    yield "obstacle"
    stage.status("looking", search=NO_RELAY)
    yield "no relay"
    stage.status("asking", saved=SavedTable(1e9, (("ann", 136), ("bob", 87), ("cat", 172))))
    yield "saved table"
    stage.status("reconnecting", missing=("bob", "cat"))
    yield "waiting for the others"
    stage.status("choosing", hosts=(HostChoice(key_of(1), "ann"), HostChoice(key_of(2), "Ann")))
    yield "choosing"
    stage.status("knocking")
    yield "knocking"
    stage.status(links=(("bob", LINK), ("Anjou", LINK)))
    stage.game.take(lobby(["ann"]))
    yield "empty lobby"
    stage.game.take(lobby(["ann", "bob"], bots=1))
    stage.game.take(Said("bob", "ready when you are"))
    yield "lobby"
    for name, key in [("lobby rules", "r"), ("players", "p"), ("chat", "t")]:
        await stage.press(key)
        yield name
        await stage.press("esc")
    await stage.press("p", "down", "enter")
    yield "one player"
    await stage.press("esc", "esc")
    stage.status(leaving="seat_is_freed", heir="bob")
    await stage.press("q")
    yield "leave"
    await stage.press("esc")
    stage.game.take(lobby(["ann", "bob", "cat"], mine=1))
    stage.status(objectors=("cat",))
    await stage.press("p", "up", "up")
    yield "a guest's players"
    await stage.press("esc")
    house = ["stacking", "seven-zero", "jump-in", "draw-to-match", "forced-play", "no-call"]
    stage.game.take(lobby(AWKWARD[:4], 1, 6, "classic", house))
    yield "full lobby"

    ann, anjou, *others = playing.players
    away = replace(playing.state, players=(ann, replace(anjou, presence="away"), *others))
    view = replace(playing.view, turn=1, legal=(), counts=(5, 4, 1, 1), called=(2,))
    stage.game.take(Notice(NewHost("ann")))
    stage.game.take(replace(playing, state=away, views=(view,), countdown=12, knocking=("cy",)))
    yield "away"
    stage.status("reconnecting")
    yield "reconnecting"
    stage.status(missing=("Anjou", "Bosc"))
    yield "too few"
    stage.status()
    public = replace(view, seat=None, hand=(), fresh=())
    stage.game.take(replace(playing, mine=(), views=(public,), watchers=("cy",)))
    yield "watching"
    stage.game.take(replace(scored, state=replace(scored.state, abandoned=1)))
    stage.game.take(Result("ann", 1, audit="failed", reason=ShownFalseCards()))
    yield "failed audit"
    stage.game.take(replace(playing, state=replace(playing.state, hand=2)))
    yield "after a failed audit"


async def teams(stage):
    await stage.deal(["ann"], 3, house=["teams"])
    yield "teams"
    await stage.press("q", "y")
    await stage.deal(["ann"], 9, house=["teams"], cards=10, seed=4)
    yield "five pairs"
    await stage.press("g")
    yield "pairs"
    await stage.press("esc", "q", "y")
    await stage.deal(["ann"], 3, "R1 W14  G1 G2  B1 B2  Y1 Y2  R5", house=["teams"], cards=2)
    await stage.press("end", "enter", "r")
    await until_scored(stage)
    yield "a pair wins"
    await stage.press("q")
    await stage.click(MenuWords().replay[0])
    await stage.press("enter", "m")
    yield "marked move"
    await stage.press("q", "esc")

    stage.enter_room()
    stage.status()
    stage.game.take(lobby(["ann", "bob"], bots=1, house=["teams"]))
    yield "a pair is short"
    stage.game.take(lobby(["ann", "bob", "cat"], bots=1, house=["teams"]))
    yield "lobby of pairs"
    stage.game.take(lobby(AWKWARD[:4], 0, 6, "classic", ["teams"]))
    yield "lobby of five pairs"
    await stage.press("g")
    yield "arranging pairs"


async def game_night(stage):
    await stage.deal(["ann"], 3, rules="pear", fast=True)
    playing = in_room(stage.scene)
    await until_scored(stage)
    scored = in_room(stage.scene)
    await stage.press("q")
    await stage.deal(["ann"], 9, seed=4, fast=True)
    crowded = in_room(stage.scene)
    await stage.press("q", "y")

    stage.window.change_settings(name="ann")
    nearby = [Listing(ROOM, "bob", True, 3), Listing("aleph", "cat", False, 1)]
    with patch.object(ListedRooms, "listings", nearby):
        await stage.click(MenuWords().join[0])
        await stage.press("up", "up")
        yield "listed rooms"
        await stage.press("enter")
        yield "locked room"
    stage.window.end_game()
    stage.enter_room("Aleph")
    await trio.sleep(4)
    yield "capital"
    await stage.press("e")
    yield "correction"
    await stage.press("esc")
    stage.status("knocking", table_is_full=True)
    yield "fifth friend"

    four = lobby(["ann", "bob", "cat", "dan"])
    stage.status(listed=True)
    stage.game.take(replace(four, knocking=("eve",)))
    yield "knock at a full table"
    await stage.press("+")
    yield "making room"
    stage.status()
    stage.game.take(replace(four, ready=(1, 3)))
    await stage.press("f")
    yield "listing"
    await stage.press("esc", "i")
    yield "copied"
    stage.window.clear_message()
    stage.game.take(Said("cat", "one moment, getting the snacks"))
    stage.game.take(Reacted("bob", "haha"))
    yield "getting ready"

    waiting = replace(playing, views=(replace(playing.view, turn=1, legal=()),))
    stage.game.take(waiting)
    await trio.sleep(11)
    stage.game.take(Reacted("ann", "sorry"))
    stage.game.take(Reacted("Anjou", "ouch"))
    stage.game.take(Said("Comice", "who has the red?"))
    stage.game.take(Said("Bosc", "I will remember that +4"))
    yield "bubbles"
    await stage.press("e")
    yield "reactions"
    await stage.press("esc")
    stage.game.take(playing)
    stage.game.take(Nudged("Bosc", ("ann",)))
    yield "nudged"
    stage.window.clear_message()
    stage.game.take(crowded)
    for name in crowded.state.names:
        stage.game.take(Reacted(name, "wow"))
    yield "a crowd reacts"
    await trio.sleep(5)
    stage.game.take(replace(scored, ready=(2,), watchers=("eve",)))
    stage.game.take(Result("ann", 1, audit="verified"))
    stage.game.take(Said("Bosc", "so close! I had the wild"))
    stage.game.take(Reacted("Comice", "gg"))
    await trio.sleep(60)
    yield "talk at the scores"
    stage.game.take(replace(scored, mine=(1,)))
    stage.game.take(Said("ann", "That was the longest hand that I have ever played. " * 3))
    yield "a speech at the scores"


async def memory(stage):
    words = MenuWords()
    await stage.click(words.stats[0])
    yield "no stats"
    await stage.press("esc")
    copy_format_1()
    async with trio.open_nursery() as nursery:
        await play_game(nursery, ["ann"], 2, hands=6, level="easy")
        await play_game(nursery, ["ann", "bob", *AWKWARD[:3]], 1, hands=6, target=150)
    await stage.click(words.stats[0])
    yield "stats"
    await stage.press("enter")
    yield "one player's stats"
    await stage.press("esc", "right")
    yield "a room's stats"
    await stage.press("esc")
    damaged_save()
    await stage.click(words.resume[0])
    await stage.press("down")
    yield "games to resume"
    await stage.press("d")
    yield "delete"
    stage.window.end_game()
    await stage.click(words.replay[0])
    await stage.press("down", "enter", "a")
    await trio.sleep(0.5)
    yield "auto-play"
    stage.window.end_game()
    stage.window.change_settings(name="ann")
    await stage.click(words.join[0])
    await stage.press("up")
    yield "recent rooms"
    stage.window.end_game()

    stage.enter_room()
    stage.status()
    stage.game.take(lobby(["ann", "bob", "cat"]))
    stage.game.take(Said("bob", "one more?"))
    await stage.settle()
    yield "all time"
    family = [("ann", 41), ("bob", 38), ("Maximiliana-Wolfgang", 22), ("dan", 9), ("eve", 1)]
    played = [None] * 111
    table = [PlayerStats(name, False, played, won, 57 * won) for name, won in family]
    stage.game.model.all_time = table
    stage.game.take(replace(lobby(["ann", "bob", "cat", "dan"]), ready=(1,)))
    yield "a long history"
    stage.game.take(lobby(["ann"]))
    yield "waiting, with a history"
    stage.window.end_game()
    leave_a_room_open(ROOM)
    await stage.settle()
    yield "rejoin"


async def until_scored(stage, pause=0.7):
    """Play the first card that fits, by keys."""
    while stage.scene.phase != "scoring":
        await take_a_turn(stage, pause)


async def take_a_turn(stage, pause=0.7):
    controls = stage.game.hand.controls
    stuck = Draw() in controls.moves and (controls.view.pending or not controls.playable)
    await stage.press("d" if stuck else "enter")
    await trio.sleep(pause)


PARTS = (menus, tables, moments, guide, match, endings, rooms, teams, game_night, memory)
