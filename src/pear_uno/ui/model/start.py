"""How a game starts, for every front end: `next_step` gives a plan, or the next question.

A front end shows the question, and hands the launch that `answer` returns to `next_step` again.
An answer that will not do raises `Refusal`. Nothing is changed in place, so a front end can go
back to an earlier question. The JSON mode is never asked anything.
"""

import os
import zlib
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import msgspec

from pear_uno.errors import Failure, Reason, Refusal
from pear_uno.fsm.rules import RulesName
from pear_uno.home import home
from pear_uno.swarm.room_names import WORDS, make_room_name, suggest_room_name
from pear_uno.table.log.state import Options
from pear_uno.table.plans import GuidedPlan, OfflinePlan, Plan, ResumePlan, RoomPlan
from pear_uno.table.reasons import NoFinishedHand, NothingToResume, PasswordNeeded, SaveOfARoom
from pear_uno.table.saves.archive import opening, rooms
from pear_uno.table.saves.archive.games import Archive, Listed, PastGame
from pear_uno.table.saves.archive.rooms import Visit
from pear_uno.table.saves.folder import saves_folder
from pear_uno.table.saves.saved_game import FinishedHand, read_save
from pear_uno.text import RoomNeedsName, clean_name, same_name, shown_path, unique_name
from pear_uno.ui.invitation import PLACEHOLDER, plainer_name, read_invitation
from pear_uno.ui.launch import Launch
from pear_uno.ui.reasons import BlankName, PlayersNotNamed

if TYPE_CHECKING:
    from pear_uno.swarm.listing import Listing
    from pear_uno.table.session import Session
    from pear_uno.ui.model.seat import Seat

# A name with a capital is often the right one, so its host gets this long to be found.
PLAINER_AFTER = 3.0


@dataclass(frozen=True)
class WarPlan:
    names: tuple[str, ...]  # Two, and different.
    seed: int | None


@dataclass(frozen=True)
class ReplayPlan:
    hands: list[FinishedHand]
    passed_over: list[Reason]  # What was wrong with any later games, as warnings.


@dataclass(frozen=True)
class _Question:
    launch: Launch

    def _answered(self, **changes: Any) -> Launch:
        return replace(self.launch, answered=self.launch.answered | {type(self)}, **changes)


@dataclass(frozen=True)
class AskName(_Question):
    def answer(self, typed: str) -> Launch:
        if not (name := clean_name(typed)):
            raise Refusal(BlankName())
        self.launch.remember(name=name)
        return self._answered()


@dataclass(frozen=True)
class AskGame(_Question):
    """Which edition. It is offered again next time."""

    @property
    def offered(self) -> RulesName:
        return self.launch.options().rules.name

    def answer(self, rules: RulesName) -> Launch:
        if rules != self.offered:
            self.launch.remember(rules=rules)
        return self._answered()


@dataclass(frozen=True)
class AskBots(_Question):
    """How many bots to play against. Meanwhile `launch.remember` may change the options."""

    @property
    def counts(self) -> list[int]:
        return [seats - 1 for seats in self.launch.options().rules.player_counts]

    def nearest(self, bots: int) -> int:
        """The closest number that the rules take."""
        return min(self.counts, key=lambda count: abs(count - bots))

    def answer(self, bots: int) -> Launch:
        self.launch.options().rules.check_players(1 + bots)
        return self._answered(bots=bots)


@dataclass(frozen=True)
class AskCount(_Question):
    """How many people share the keyboard. Meanwhile `launch.remember` may change the options."""

    @property
    def counts(self) -> list[int]:
        seats, bots = self.launch.options().rules.player_counts, self.launch.bots_for()
        return [count - bots for count in seats if count - bots >= 2] or [2]

    @property
    def last_players(self) -> tuple[str, ...]:
        return self.launch.settings.players if self.launch.by_person else ()

    def answer(self, people: int, bots: int | None = None) -> Launch:
        bots = self.launch.bots_for() if bots is None else bots
        self.launch.options().rules.check_players(people + bots if people > 0 else 0)
        return self._answered(people=people, bots=bots)

    def same_players(self) -> Launch:
        return replace(self.answer(len(self.last_players)), names=self.last_players)


@dataclass(frozen=True)
class AskPlayers(_Question):
    offered: tuple[str, ...]  # One for each player, and blank if there is none to offer.

    def answer(self, names: tuple[str, ...]) -> Launch:
        return self._answered(names=names)


@dataclass(frozen=True)
class AskReopen(_Question):
    """A host named no room, and left this one unfinished."""

    visit: Visit

    def answer(self, carry_on: bool) -> Launch:
        return _carry_on(self.launch, self.visit) if carry_on else self._answered()


@dataclass(frozen=True)
class AskRoom(_Question):
    offered: str  # A blank answer takes it.
    recent: tuple[Visit, ...] = ()

    def answer(self, typed: str, password: str | None = None, **switches: bool) -> Launch:
        """`typed` is a name or an invitation. With no `password`, that is asked next.

        The switches are `listed` and `phones`.
        """
        try:
            found = read_invitation(typed if typed.strip() else self.offered, self.launch.network)
        except Failure as failure:  # A bad address in an invitation.
            raise Refusal(failure.reason) from None
        launch = self._answered(room=found.room, **switches).with_network(found.network)
        if password is None:
            return replace(launch, password=launch.password or found.password)
        if found.password == PLACEHOLDER:
            return (
                _with_password(launch, password)
                if password
                else replace(launch, password=PLACEHOLDER)
            )
        return _with_password(launch, found.password or password)

    def answer_listed(self, listing: "Listing", password: str = "") -> Launch:
        launch, password = self._answered(room=listing.room), password or self.launch.password
        if not listing.locked:
            return _with_password(launch, "")
        return replace(launch, password=password or PLACEHOLDER)

    def answer_recent(self, visit: Visit, password: str = "") -> Launch:
        launch = self._answered(room=visit.room, visit=visit)
        return replace(launch, password=password or launch.password)


@dataclass(frozen=True)
class AskPassword(_Question):
    # The room had one last time, or its invitation or listing says that it has, or it may have.
    why: Literal["again", "locked", "optional"]

    def answer(self, typed: str) -> Launch:
        if not typed.strip() and self.why != "optional":
            raise Refusal(PasswordNeeded(self.launch.room or ""))
        return _with_password(self.launch, typed)


@dataclass(frozen=True)
class AskSaved(_Question):
    """Which saved game to resume or replay. Never asked with none to choose from."""

    games: list[Listed]

    def answer(self, game: Listed) -> Launch:
        if not isinstance(game, PastGame):
            raise Refusal(game.reason)
        return self._answered(file=game.latest.path)


Question: TypeAlias = (
    AskName
    | AskGame
    | AskBots
    | AskCount
    | AskPlayers
    | AskReopen
    | AskRoom
    | AskPassword
    | AskSaved
)
Step: TypeAlias = Question | Plan | WarPlan | ReplayPlan


def next_step(launch: Launch) -> Step:
    """Raises `Refusal` or `Failure` if there is nothing to play. It may read many saves."""
    match launch.mode:
        case "host" | "join":
            return _room(launch)
        case "solo":
            return _ask_name(launch) or _ask_game(launch) or _solo(launch)
        case "hotseat":
            return _ask_game(launch) or _hotseat(launch)
        case "learn":
            return _ask_name(launch) or GuidedPlan(_name(launch), launch.fast or _untimed(launch))
        case "war":
            return _war(launch)
        case "resume":
            return _resume(launch)
        case "replay":
            return _replay(launch)
    raise ValueError(f"{launch.mode} is no game")


def rejoin(launch: Launch, visit: Visit) -> Launch:
    """Back to the room of `interrupted_visit`, as its host or its guest."""
    if visit.hosting:
        return _carry_on(launch, visit)
    return replace(launch, mode="join", room=visit.room, visit=visit)


def open_session(plan: Plan) -> "Session":
    """Raises `Refusal` or `Failure` for a plan that cannot be played. Nothing runs until `run`."""
    # Each kind of game imports only what it needs, so that it starts sooner.
    if isinstance(plan, RoomPlan):
        from pear_uno.room.session import Room

        return Room(plan)
    if isinstance(plan, GuidedPlan):
        from pear_uno.table.guided import GuidedHand

        return GuidedHand(plan)
    from pear_uno.table.offline import new_game, resumed_game

    return new_game(plan) if isinstance(plan, OfflinePlan) else resumed_game(plan)


# Who plays, and what


def _ask_name(launch: Launch) -> AskName | None:
    is_known = launch.flagged_name or launch.visit or launch.settings.name
    return AskName(launch) if launch.by_person and not is_known else None


def _name(launch: Launch) -> str:
    """The same script must find the same seat after a crash, so its name is not a random one."""
    if launch.visit:
        return launch.visit.name
    made_up = WORDS[zlib.crc32(os.fsencode(home().absolute())) % len(WORDS)]
    return launch.flagged_name or launch.settings.name or made_up


def _asks_in_menu(launch: Launch, question: type) -> bool:
    """A command line starts at once, and the menu lets a person set the game up first."""
    return launch.from_menu and launch.by_person and question not in launch.answered


def _ask_game(launch: Launch) -> AskGame | None:
    return AskGame(launch) if _asks_in_menu(launch, AskGame) and not launch.rules else None


def _unique(wanted: tuple[str, ...]) -> tuple[str, ...]:
    names: list[str] = []
    for number, name in enumerate(wanted, 1):
        names.append(unique_name(name, names, blank=f"player {number}"))
    return tuple(names)


# Offline


def _untimed(launch: Launch) -> bool:
    """In the plain mode the table waits for its listener, and makes no pauses of its own."""
    return launch.front in ("plain", "pipe") and not launch.fast


def _offline_options(launch: Launch) -> Options:
    untimed = _untimed(launch)
    return msgspec.structs.replace(launch.options(), fast=launch.fast or untimed, untimed=untimed)


def _solo(launch: Launch) -> Step:
    if launch.front == "screen" and _asks_in_menu(launch, AskBots):
        return AskBots(launch)
    options = _offline_options(launch)
    return OfflinePlan((_name(launch),), launch.bots_for(), options, launch.seed, launch.deck)


def _hotseat(launch: Launch) -> Step:
    if launch.names:
        names, options = _unique(launch.names), _offline_options(launch)
        options.rules.check_players(len(names) + launch.bots_for())
        launch.remember(players=names)
        return OfflinePlan(names, launch.bots_for(), options, launch.seed, launch.deck)
    if launch.front == "json":
        raise Refusal(PlayersNotNamed())
    if launch.people is None:
        return AskCount(launch)
    offered = AskCount(launch).last_players + ("",) * launch.people
    return AskPlayers(launch, offered[: launch.people])


def _war(launch: Launch) -> Step:
    if launch.names or launch.front == "json":
        return WarPlan(_unique(launch.names or ("", "")), launch.seed)
    return AskPlayers(launch, ("", ""))


# Saved games


def _resume(launch: Launch) -> Step:
    if launch.by_person and not launch.file:
        return _ask_saved(launch, Archive().to_resume(), NothingToResume())
    if launch.file and (saved := read_save(launch.file)).state.room:
        if launch.file.parent.resolve() != saves_folder().resolve():
            raise Failure(SaveOfARoom(shown_path(saves_folder())))
        return _room(_carry_on(launch, _own_seat(launch, rooms.visit_in(saved))))
    untimed = _untimed(launch)
    return ResumePlan(launch.fast or untimed, untimed, launch.file)


def _own_seat(launch: Launch, picked: Visit) -> Visit:
    """The list shows a table once, though a person and their script may each have a seat at it."""
    if AskSaved not in launch.answered:
        return picked
    seats = [visit for visit in launch.visits() if visit.table == picked.table]
    named = (visit for visit in seats if same_name(visit.name, launch.settings.name))
    return next(named, seats[0] if seats else picked)


def _replay(launch: Launch) -> Step:
    if launch.file:
        # A game that was picked from the list may have several saves.
        games = Archive().games if AskSaved in launch.answered else []
        paths = next((game.paths for game in games if launch.file in game.paths), [launch.file])
        return ReplayPlan(opening.hands_to_replay(paths), [])
    if launch.by_person:
        return _ask_saved(launch, Archive().to_replay(), NoFinishedHand())
    return ReplayPlan(*opening.last_hands_to_replay())


def _ask_saved(launch: Launch, games: list[Listed], if_none: Reason) -> Step:
    """A command line that can mean only one game needs no list, unless it would open a room."""
    question = AskSaved(launch, games)
    match games:
        case []:
            raise Failure(if_none)
        case [PastGame() as game] if not launch.from_menu:
            if launch.mode == "replay" or not game.latest.room:
                return next_step(question.answer(game))
    return question


# Rooms


def _room(launch: Launch) -> Step:
    hosting = launch.mode == "host"
    if launch.correcting:
        return _ask_password(launch) or _corrected(launch, launch.correcting)
    if hosting and (visit := _unfinished_visit(launch)):
        if _knows_room(launch):  # The room asks whether to carry on, once it has looked around.
            launch = replace(launch, visit=visit)
        elif launch.reopen or launch.front == "json":
            launch = _carry_on(launch, visit)
        else:
            return AskReopen(launch, visit)
    if question := _ask_name(launch):
        return question
    if hosting and not launch.visit and (game := _ask_game(launch)):
        return game
    if hosting and not (launch.room or launch.from_menu):
        launch = replace(launch, room=make_room_name())
    return _ask_room(launch) or _ask_password(launch) or _room_plan(launch)


def _unfinished_visit(launch: Launch) -> Visit | None:
    if launch.visit or AskReopen in launch.answered or launch.reopen == "never":
        return None
    # Only `--continue`, or a person who named no room, is asked for a password that they left out.
    may_ask = launch.front != "json" and not (launch.room and launch.reopen is None)

    def fits(visit: Visit) -> bool:
        has_key = visit.has_password == bool(launch.password) or (visit.has_password and may_ask)
        return has_key and launch.room in (None, visit.room)

    after_crash = launch.front == "json" and launch.reopen is None
    return rooms.unfinished_visit(filter(fits, launch.visits()), after_crash)


def _carry_on(launch: Launch, visit: Visit) -> Launch:
    return replace(
        launch, mode="host", room=visit.room, visit=visit, table=visit.table, reopen="always"
    )


def _knows_room(launch: Launch) -> bool:
    """In the menu, `--room` only fills in the form."""
    is_offer = launch.from_menu and launch.by_person and AskRoom not in launch.answered
    return bool(launch.room) and (bool(launch.visit) or not is_offer)


def _ask_room(launch: Launch) -> AskRoom | None:
    if _knows_room(launch):
        return None
    if launch.front == "json":
        raise Refusal(RoomNeedsName())
    if launch.mode == "host":
        return AskRoom(launch, launch.room or make_room_name())
    recent = () if launch.room else tuple(rooms.recent_rooms(launch.visits()))
    return AskRoom(launch, launch.room or "", recent)


def _ask_password(launch: Launch) -> AskPassword | None:
    visit = launch.visit
    if AskPassword in launch.answered or (visit and not visit.has_password):
        return None
    if launch.password.strip() == PLACEHOLDER:
        # A pipe is not asked either, or its first command would become the password.
        if not launch.by_person:
            raise Refusal(PasswordNeeded(launch.room or ""))
        return AskPassword(launch, "locked")
    if launch.password:
        return None
    if visit and launch.front == "json":
        raise Refusal(PasswordNeeded(visit.room))
    if visit:
        return AskPassword(launch, "again")
    is_open = launch.from_menu or AskRoom in launch.answered
    return AskPassword(launch, "optional") if is_open else None


def _with_password(launch: Launch, password: str) -> Launch:
    """What a person types as the password is the real one, whatever it is."""
    return replace(launch, password=password, answered=launch.answered | {AskPassword})


def _room_plan(launch: Launch) -> RoomPlan:
    """Every way back to a room keeps the name and the network, unless a flag says otherwise."""
    assert launch.room
    visit, hosting = launch.visit, launch.mode == "host"
    return RoomPlan(
        room=launch.room,
        name=_name(launch),
        network=launch.network_flags.over(visit.network) if visit else launch.network,
        password="" if visit and not visit.has_password else launch.password,
        hosting=launch.options() if hosting else None,
        bots=launch.bots_for(),
        reopen=launch.reopen or ("after_crash" if launch.front == "json" else "ask"),
        listed=launch.listed,
        table=launch.table,
        phones=launch.phones or bool(launch.phone_url),
        phone_url=launch.phone_url,
        scripted=not launch.by_person,
    )


# While nobody has been met, the room's name or password may be wrong, and can be corrected.


def plan_to_correct(seat: "Seat") -> RoomPlan | None:
    """For a guest who has no table yet, or a host whom nobody has joined, with their lobby."""
    plan, scene = seat.room, seat.scene
    if plan is None or scene is None:
        return plan
    bots = sum(bool(player.level) for player in scene.players)
    company = len(scene.players) > bots + 1 or scene.watchers or scene.knocking
    if company or scene.state.hand or not scene.in_charge:
        return None
    listed = bool(seat.status and seat.status.listed)
    return replace(plan, hosting=scene.state.options, bots=bots, listed=listed)


def suggestion(seat: "Seat", now: float) -> str | None:
    """The name that a guest who has found no host may have meant."""
    plan, status = seat.room, seat.status
    if not plan or plan.hosting or seat.scene or (status and status.stage != "looking"):
        return None
    is_late = now >= seat.began_at + PLAINER_AFTER
    return suggest_room_name(plan.room) or (plainer_name(plan.room) if is_late else None)


def ask_again(launch: Launch, plan: RoomPlan) -> AskRoom:
    launch = Launch(
        "host" if plan.hosting else "join",
        plan.network,
        front=launch.front,
        password=plan.password,
        listed=plan.listed,
        phones=plan.phones,
        correcting=plan,
        run_settings=launch.run_settings,
    )
    return AskRoom(launch, plan.room)


def _corrected(launch: Launch, plan: RoomPlan) -> RoomPlan:
    assert launch.room
    return replace(
        plan,
        room=launch.room,
        network=launch.network,
        password=launch.password,
        listed=launch.listed,
        phones=launch.phones,
        table=plan.table if launch.room == plan.room else None,
    )
