"""A walk through the menus and a room's pages, in any language. It yields the name of each stop."""

import sys
from unittest.mock import patch

import trio
from msgspec.structs import replace

from pear_uno.room.reasons import NewHost, ShownFalseCards
from pear_uno.swarm.listing import ListedRooms, Listing
from pear_uno.table.saves.archive.stats import PlayerStats
from pear_uno.table.updates import (
    Ended,
    HostChoice,
    Notice,
    Nudged,
    Reacted,
    Result,
    Said,
    SavedTable,
)
from pear_uno.ui.phone.phones import Phones
from pear_uno.ui.reasons import NoPhoneYet, PhoneAsksForSeat
from pear_uno.ui.screen.inputs import Paste
from pear_uno.ui.screen.pages.players import Standings
from pear_uno.ui.words.language import _
from tests.table.past import copy_format_1, damaged_save, leave_a_room_open, play_game
from tests.ui.screen.stage import LINK, NO_RELAY, in_room, key_of, lobby, old_table
from tests.ui.screen.tour import AWKWARD, until_scored

ROOM = "marmalade-helpful-satellite-crocodile-porcupine"
WORDS = "silk sugar lava pudding card"


async def menus(stage):
    yield "menu"
    stage.menu.offer_update("1.2.3", lambda: "Updated")
    yield "update"
    await stage.press("?")
    yield "rules"
    stage.window.end_game()
    for name, entry, keys in [
        ("settings", _("Settings"), []),
        ("last settings", _("Settings"), ["up", "up"]),
        ("name", _("Create room"), []),
        ("picker", _("Create room"), [*"ann", "enter", "up"]),
        ("create room", _("Create room"), ["enter"]),
        ("join room", _("Join room"), [Paste(ROOM.replace("lade", "laid"))]),
        ("bots", _("Play the bots"), ["enter"]),
        ("session", _("Create a Session (hot-seat)"), ["enter"]),
        ("names", _("Create a Session (hot-seat)"), ["enter", *"10", "enter", Paste(AWKWARD[1])]),
        ("house rules", _("Play the bots"), ["up", "enter", "down", "down", "down", "enter"]),
        ("refusal", _("Resume"), []),
    ]:
        await stage.click(entry)
        await stage.press(*keys)
        yield name
        stage.window.end_game()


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
    stage.status(links=(("bob", LINK), ("Anjou", LINK)))
    stage.take(lobby(["ann"]))
    yield "empty lobby"
    stage.take(lobby(["ann", "bob"], bots=1))
    stage.take(Said("bob", "ready when you are"))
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
    stage.take(lobby(["ann", "bob", "cat"], mine=1))
    stage.status(objectors=("cat",))
    await stage.press("p", "up", "up")
    yield "a guest's players"
    await stage.press("esc")
    house = ["stacking", "seven-zero", "jump-in", "draw-to-match", "forced-play", "no-call"]
    stage.take(lobby(AWKWARD[:4], 1, 6, "classic", house))
    yield "full lobby"

    ann, anjou, *others = playing.players
    away = replace(playing.state, players=(ann, replace(anjou, presence="away"), *others))
    view = replace(playing.view, turn=1, legal=(), turn_moves=(), counts=(5, 4, 1, 1), called=(2,))
    stage.take(Notice(NewHost("ann")))
    stage.take(replace(playing, state=away, view=view, countdown=12, knocking=("cy",)))
    yield "away"
    stage.status("reconnecting")
    yield "reconnecting"
    stage.status(missing=("Anjou", "Bosc"))
    yield "too few"
    stage.status()
    public = replace(view, seat=None, hand=(), fresh=())
    stage.take(replace(playing, seat=None, view=public, watchers=("cy",)))
    yield "watching"
    stage.take(replace(scored, state=replace(scored.state, abandoned=1)))
    stage.take(Result("ann", 1, audit="failed", reason=ShownFalseCards()))
    yield "failed audit"
    stage.take(replace(playing, state=replace(playing.state, hand=2)))
    yield "after a failed audit"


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
        await stage.click(_("Join room"))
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
    stage.status("knocking", table_is_full=True, host="ann")
    yield "fifth friend"

    four = lobby(["ann", "bob", "cat", "dan"])
    stage.status(listed=True)
    stage.take(replace(four, knocking=("eve",)))
    yield "knock at a full table"
    await stage.press("+")
    yield "making room"
    stage.status()
    stage.take(replace(four, ready=(1, 3)))
    await stage.press("f")
    yield "listing"
    await stage.press("esc", "i")
    yield "copied"
    stage.window.clear_message()
    stage.take(Said("cat", "one moment, getting the snacks"))
    stage.take(Reacted("bob", "haha"))
    yield "getting ready"

    waiting = replace(playing, view=replace(playing.view, turn=1, legal=(), turn_moves=()))
    stage.take(waiting)
    await trio.sleep(11)
    stage.take(Reacted("ann", "sorry"))
    stage.take(Reacted("Anjou", "ouch"))
    stage.take(Said("Comice", "who has the red?"))
    stage.take(Said("Bosc", "I will remember that +4"))
    yield "bubbles"
    await stage.press("e")
    yield "reactions"
    await stage.press("esc")
    stage.take(playing)
    stage.take(Nudged("Bosc", ("ann",)))
    yield "nudged"
    stage.window.clear_message()
    stage.take(crowded)
    for name in crowded.state.names:
        stage.take(Reacted(name, "wow"))
    yield "a crowd reacts"
    await trio.sleep(5)
    stage.take(replace(scored, ready=(2,), watchers=("eve",)))
    stage.take(Result("ann", 1, audit="verified"))
    stage.take(Said("Bosc", "so close! I had the wild"))
    stage.take(Reacted("Comice", "gg"))
    await trio.sleep(60)
    yield "talk at the scores"
    stage.take(replace(scored, seat=1))
    stage.take(Said("ann", "That was the longest hand that I have ever played. " * 3))
    yield "a speech at the scores"


async def memory(stage):
    await stage.click(_("Stats"))
    yield "no stats"
    await stage.press("esc")
    copy_format_1()
    async with trio.open_nursery() as nursery:
        await play_game(nursery, ["ann"], 2, hands=6, level="easy")
        await play_game(nursery, ["ann", "bob", *AWKWARD[:3]], 1, hands=6, target=150)
    await stage.click(_("Stats"))
    yield "stats"
    await stage.press("enter")
    yield "one player's stats"
    await stage.press("esc", "right")
    yield "a room's stats"
    await stage.press("esc")
    damaged_save()
    await stage.click(_("Resume"))
    await stage.press("down")
    yield "games to resume"
    await stage.press("d")
    yield "delete"
    stage.window.end_game()
    await stage.click(_("Replay"))
    await stage.press("down", "enter", "a")
    await trio.sleep(0.5)
    yield "auto-play"
    stage.window.end_game()
    stage.window.change_settings(name="ann")
    await stage.click(_("Join room"))
    await stage.press("up")
    yield "recent rooms"
    stage.window.end_game()

    stage.enter_room()
    stage.status()
    stage.take(lobby(["ann", "bob", "cat"]))
    stage.take(Said("bob", "one more?"))
    await stage.settle()
    yield "all time"
    family = [
        ("ann", 41),
        ("bob", 38),
        ("Maximiliana-Wolfgang", 22),
        ("dan", 9),
        ("eve", 1),
        ("flo", 0),
    ]
    table = [PlayerStats(name, False, [], 111, won, 57 * won) for name, won in family]
    stage.seat.all_time = table
    stage.take(replace(lobby(["ann", "bob", "cat", "dan"]), ready=(1,)))
    yield "a long history"
    stage.take(lobby(["ann"]))
    yield "waiting, with a history"
    stage.window.end_game()
    leave_a_room_open(ROOM)
    await stage.settle()
    yield "rejoin"


async def next_evening(stage):
    totals = {"ann": 134, "bob": 27, "Maximiliana-Wolfgang": 208, "dan": 0, "eve": 27}
    stage.enter_room(ROOM)
    stage.status()
    stage.take(old_table(dict(list(totals.items())[:4]), absent=["bob"]))
    yield "reopened"
    stage.take(old_table(totals, absent=["bob", "eve"], deck_is_open=True))
    stage.take(Said("dan", "hello again"))
    yield "reopened in mid-hand"
    await stage.press("l")
    yield "giving up the hand"
    await stage.press("esc", "q", "up")
    yield "ending the evening"
    await stage.press("esc")
    stage.window.open(Standings(stage.window, Ended("ann", (), True), stage.scene))
    yield "standings"
    stage.window.end_game()

    stage.enter_room()
    stage.status("knocking", host="ann", check_words=WORDS)
    yield "knocking with words"
    stage.status()
    stage.take(replace(lobby(["ann", "bob"]), knocking=("eve",), check_words={"eve": WORDS}))
    yield "knock with words"
    await stage.press("r", "right", "down", "enter")
    yield "knock over a page"
    await stage.press("esc", "esc")
    stage.take(lobby(["ann", "bob"]))

    with patch.object(Phones, "url", "http://192.168.1.23:8642/mfrggzdfmztwq2lk"):
        yield "code"
        with patch.object(Phones, "advice", NoPhoneYet(None, False)):
            yield "no phone yet"
        with patch.object(Phones, "claims", [PhoneAsksForSeat("ann", "4821", True)]):
            yield "a phone asks"


PARTS = (menus, rooms, game_night, memory, next_evening)

# On the smallest screen, the search makes room for the permission that these systems ask for.
FIREWALL_OR_RELAYS = {"win32": ["firewall"], "darwin": ["Allow"]}.get(
    sys.platform, ["3 of 5 deliver"]
)

# What must be in sight on each, however small the screen is.
ESSENTIALS = {
    "menu": ["> Create room", "Join room", "Play the bots", "Create a Session", "War", "Stats"],
    "update": ["1.2.3", "u update"],
    "rules": ["The aim"],
    "settings": ["> Name", "Bot level", "the usual"],
    "last settings": ["Language", "> Plain mode"],
    "name": ["What is your name?"],
    "create room": ["Room", "Password"],
    "join room": ["Did you mean marmalade"],
    "bots": ["> Deal", "Bots", "Pear"],
    "session": ["Number of players"],
    "house rules": ["Stacking", "on, included"],
    "names": ["Player 1", "Player 2"],
    "refusal": ["no unfinished game"],
    "no stats": ["No hand has been finished"],
    "stats": ["All games: 14 hands", "> bob", "ann", "won", "points"],
    "one player's stats": ["bob has won", "Streak"],
    "a room's stats": ["Room aleph: 1 hand", "ann", "bob"],
    "games to resume": ["Can't be opened", "> ann and bob", "d delete"],
    "delete": ["Delete this game?", "> n  Keep it"],
    "auto-play": ["move 1 of", "a stop"],
    "recent rooms": ["> Recent", "aleph"],
    "all time": ["All time", "one more?"],
    "a long history": ["All time", "41", "38", "Enter: deal"],
    "waiting, with a history": ["All time", "41", "looking for players"],
    "rejoin": ["> Rejoin marmalade"],
    "looking": ["looking for players", "porcupine", "0:20", "five words", *FIREWALL_OR_RELAYS],
    "misheard": ["Did you mean", "marmalade-", "Enter try that name"],
    "obstacle": ["their game", "again."],
    "no relay": ["No relay delivers", "relay.example"],
    "saved table": ["2001-09-0", "cat 172, ann 136, bob 87", "> Carry on", "Start anew"],
    "waiting for the others": ["bob", "cat", "w carry on?"],
    "choosing": ["Which host?", "silk sugar lava pudding card"],
    "empty lobby": ["pear-uno join", "marmalade-", "porcupine", "looking for players", "DHT ready"],
    "lobby": ["pear-uno join", "ann", "bob", "Bot 0", "Pear rules", "Enter: deal", "ready when"],
    "lobby rules": ["House rules", "Turn timer"],
    "players": ["host, you", "Fingerprint: parrot wombat"],
    "one player": ["bob", "> Leave them be", "Remove"],
    "leave": ["Your seat is freed", "bob", "host."],
    "a guest's players": ["cat has asked", "> Ask for another host"],
    "chat": ["Say"],
    "full lobby": ["pear-uno join", "Seven-zero", "No UNO call", "Waiting for"],
    "away": ["Anjou is away: a bot plays in 12 s", "cy knocks", "a watch", "UNO!"],
    "reconnecting": ["Reconnecting", "Out of touch"],
    "too few": ["Wait for them", "Carry on with bots"],
    "watching": ["You are watching"],
    "failed audit": ["AUDIT FAILED", "1 deal abandoned", "3 for Anjou"],
    "listed rooms": ["> Nearby", "porcupine", "Hosted by bob"],
    "locked room": ["has a password", "> Password"],
    "capital": ["Did you mean aleph?", "Enter try that name", "e edit room"],
    "correction": ["Aleph", "Password"],
    "fifth friend": ["ann's table is full"],
    "knock at a full table": ["eve knocks", "+ seat", "a watch", "n no"],
    "making room": ["Seat eve?", "Switch to classic"],
    "listing": ["List this room?", "> n  Keep it unlisted"],
    "copied": ["pear-uno join Aleph", "Shift"],
    "getting ready": ["Enter: deal", "Ha ha!"],
    "bubbles": ["remember", "z nudge"],
    "reactions": ["1 Nice!", "6 Good game!"],
    "nudged": ["Bosc nudges you"],
    "a crowd reacts": ["Wow!", "Anjou", "Kieffer"],
    "talk at the scores": ["Good game!", "+ seat eve"],
    "a speech at the scores": ["longest hand", "Enter ready"],
    "after a failed audit": ["failed its audit", "o ok"],
    "picker": ["Which game?", "> No Mercy", "Huge stacks"],
    "reopened": ["pear-uno join", "Not here yet: bob", "134", "208", "Enter: deal"],
    "reopened in mid-hand": ["pear-uno join", "Not here yet: bob and eve", "208", "Enter: go on"],
    "giving up the hand": ["Give up the last hand?", "> n  Keep it"],
    "ending the evening": ["> e  End the evening"],
    "standings": ["ann has ended the evening", "208", "134", "dan"],
    "knocking with words": ["ann's table", "silk", "card"],
    "knock with words": ["eve knocks", "silk", "card", "a admit", "n no"],
    "knock over a page": ["eve knocks", "silk", "card", "a admit", "Stacking"],
    "code": ["http://192.168.1.23:8642", "/mfrggzdfmztwq2lk", "x phones off"],
    "no phone yet": ["No phone yet", "firewall", "hotspot"],
    "a phone asks": ["4821", "a allow", "n no"],
}
