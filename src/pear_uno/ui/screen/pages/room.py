"""The keys that only a room has, and the questions and alerts that its connection raises."""

from collections.abc import Callable
from functools import partial

import trio

from pear_uno.fsm.rules import Switch
from pear_uno.swarm.status import fingerprint
from pear_uno.table import commands
from pear_uno.table.seating import roomier_rules
from pear_uno.table.updates import SavedTable, Scene
from pear_uno.ui.invitation import join_line
from pear_uno.ui.model.keyboard import Keyboard
from pear_uno.ui.model.offers import GoOnWithout, LetIn, ReopenTable, WhichHost, seatless
from pear_uno.ui.model.seat import Seat
from pear_uno.ui.phone.phones import Phones
from pear_uno.ui.reasons import PhoneAsksForSeat
from pear_uno.ui.screen.draw.bars import clock
from pear_uno.ui.screen.pages.chat import REACTION_KEYS, ChatPage, ReactionPage
from pear_uno.ui.screen.pages.forms import Form, FormContent, Question, read_sections
from pear_uno.ui.screen.pages.options import room_rules
from pear_uno.ui.screen.pages.phones import PhonesPage
from pear_uno.ui.screen.pages.players import PlayersPage, open_player
from pear_uno.ui.screen.paint.chrome import Tip
from pear_uno.ui.screen.paint.grid import Press
from pear_uno.ui.screen.paint.spans import shorten
from pear_uno.ui.screen.paint.tones import ALARM, GOLD
from pear_uno.ui.screen.widgets import Row
from pear_uno.ui.screen.window import Alert, Window
from pear_uno.ui.words.language import _, pgettext
from pear_uno.ui.words.manual import uno_rules, what_changes
from pear_uno.ui.words.reasons import explain
from pear_uno.ui.words.visits import last_played


class RoomKeys:
    def __init__(self, window: Window, keyboard: Keyboard, phones: Phones) -> None:
        self._window = window
        self._keyboard, self._phones = keyboard, phones
        self._seat = keyboard.holder
        self._asked: type | None = None
        self._has_shown_code = False

    def press(self, key: Press) -> bool:
        """False if the key is not one of a room's."""
        seat, window, scene = self._seat, self._window, self._seat.scene
        if key == "w" and isinstance(seat.question, GoOnWithout):
            self._ask_to_carry_on()
            return True
        if scene is None:
            return False
        assert seat.room
        match key:
            case "t" | "/":
                window.open(ChatPage(window, seat))
            case "e":
                window.open(ReactionPage(window, seat))
            case _ if key in REACTION_KEYS:
                seat.send(REACTION_KEYS[key])
            case "z":
                seat.do("nudge")
            case "m":
                muted = seat.preferences.muted = not seat.preferences.muted
                window.change_settings(quietly=True, muted=muted)
                window.say(_("Chat is muted: m brings it back") if muted else _("Chat is on"))
            case "y" if not scene.state.in_hand:
                seat.do("not_ready" if "not_ready" in seat.offers else "ready")
            case "enter" if not (scene.state.in_hand or scene.in_charge):
                seat.do("ready")
            case "i":
                window.copy(join_line(seat.room), is_in_sight=scene.phase == "lobby")
            case "j":
                self._show_code()
            case "h" if self._keyboard.hand_is_on_phone and scene.phase != "scoring":
                self._phones.take_hand_back()
            case "+" if name := seatless(scene):
                self._ask_to_make_room(name)
            case "f" if scene.in_charge:
                self._switch_listing()
            case "p":
                window.open(PlayersPage(window, seat))
            case _ if scene.phase == "lobby":
                return self._press_in_lobby(key, scene)
            case "b":
                seat.do("take_seat_back")
            case _:
                return False
        return True

    def _press_in_lobby(self, key: Press, scene: Scene) -> bool:
        seat, window = self._seat, self._window
        match key:
            case ("seat", int(number)) if scene.in_charge and number != scene.seat:
                if number < len(scene.players):  # They may have left since the last frame.
                    open_player(window, seat, scene.players[number].name)
            case "x" | ("seat", _):
                window.open(PlayersPage(window, seat))
            case "enter":
                seat.do("deal")
            case "b":
                seat.send(commands.AddBot(window.launch.options().level))
            case "l" if scene.in_charge and scene.unfinished_hand == "same_cards":
                asked = _("Give up the last hand?"), _("Nobody scores for it. The totals stay.")
                yes, no, agree = _("Give it up"), _("Keep it"), partial(seat.do, "open_lobby")
                window.open(Question(window, lambda: asked, yes, no, agree))
            case "r" if "change_rules" in seat.offers:
                window.open(room_rules(window, seat))
            case "r":
                window.open(read_sections(window, _("Rules"), uno_rules(scene.state.options.rules)))
            case _:
                return False
        return True

    def _show_code(self) -> None:
        self._has_shown_code = True
        if not self._phones.url:
            self._phones.switch(on=True)
        self._window.open(PhonesPage(self._window, self._keyboard, self._phones))

    # Alerts

    @property
    def alert(self) -> Alert | None:
        seat, status, question = self._seat, self._seat.status, self._seat.question
        if not (seat.scene and status):
            return None
        if isinstance(question, GoOnWithout):
            waiting = _("Waiting for {names}").format(names=", ".join(question.missing))
            keys = {Tip("w", pgettext("footer", "carry on?")): self._ask_to_carry_on}
            return Alert(ALARM, [waiting, _("Too few are left")], keys)
        if status.stage == "knocking":
            waiting = _("Waiting for the host to let you in")
            return Alert(GOLD, [": ".join(filter(None, [waiting, status.check_words]))])
        if status.stage == "reconnecting":
            waited = int(trio.current_time() - status.since)
            text = _("Reconnecting… {clock}").format(clock=clock(waited))
            return Alert(ALARM, [text], stale_at=status.since + waited + 1.001)
        if seat.failed_audit and seat.scene.phase != "scoring":
            wordings = [explain(seat.failed_audit), _("A deal failed its audit")]
            return Alert(ALARM, wordings, {Tip("o", pgettext("footer", "ok")): self._dismiss_audit})
        if isinstance(question, LetIn):
            return self._knock(question, seat.scene.check_words.get(question.name))
        return self._claim(self._phones.claims[0]) if self._phones.claims else None

    def _knock(self, knock: LetIn, check_words: str | None) -> Alert:
        wordings, admit = [_("{name} knocks")], pgettext("footer", "admit")
        if knock.table_is_full:
            wordings.insert(0, _("{name} knocks, but the table is full"))
            admit = pgettext("footer", "watch")
        keys: dict[Tip, Callable[[], None]] = {}
        if knock.may_make_room:
            keys[Tip("+", pgettext("footer", "seat"))] = partial(self._ask_to_make_room, knock.name)
        keys[Tip("a", admit)] = partial(self._seat.send, commands.Admit(knock.name))
        keys[Tip("n", pgettext("footer", "no"))] = partial(
            self._seat.send, commands.Remove(knock.name)
        )
        wordings = [text.format(name=shorten(knock.name, 20)) for text in wordings]
        if check_words:
            wordings = [f"{wordings[0]}: {check_words}"]
        else:
            wordings.append(_("A knock"))
        return Alert(GOLD, wordings, keys)

    def _claim(self, claim: PhoneAsksForSeat) -> Alert:
        answer = partial(self._phones.answer, claim.name)
        keys = {
            Tip("a", pgettext("footer", "allow")): partial(answer, True),
            Tip("n", pgettext("footer", "no")): partial(answer, False),
        }
        return Alert(GOLD, [explain(claim)], keys)

    def _dismiss_audit(self) -> None:
        self._seat.failed_audit = None

    # Questions

    def raise_question(self) -> None:
        """Puts the connection's question once, when it arises."""
        scene = self._seat.scene
        if self._phones.url and scene and not self._has_shown_code:
            self._has_shown_code = True  # Phones were on from the start.
            if not scene.state.in_hand:
                self._show_code()
        question, asked = self._seat.question, self._asked
        self._asked = type(question)
        if self._asked is asked:
            return
        match question:
            case WhichHost() | ReopenTable():
                self._window.open(_RequiredChoice(self._window, self._seat))
            case GoOnWithout() if scene:
                self._ask_to_carry_on(unasked=True)
            case GoOnWithout():  # The search says it, until there is a table to lay it over.
                self._asked = None

    def _ask_to_carry_on(self, unasked: bool = False) -> None:
        def missing() -> tuple[str, ...]:
            question = self._seat.question
            return question.missing if isinstance(question, GoOnWithout) else ()

        def content() -> tuple[str, str]:
            text = _("No word from {names}. They may be playing on without you.")
            return _("Too few are left"), text.format(names=", ".join(missing()))

        question = Question(
            self._window,
            content,
            _("Carry on with bots"),
            _("Wait for them"),
            partial(self._seat.send, commands.CarryOn()),
            until=lambda: not missing(),
            unasked=unasked,
        )
        self._window.open(question)

    def _switch_listing(self) -> None:
        window, seat = self._window, self._seat
        if seat.status and seat.status.listed:
            seat.send(commands.ListRoom(on=False))
            window.say(_("The room is no longer listed."))
            return
        text = _(
            "Everyone on this network will see its name and yours, and can try to join."
            " A password is never shown."
        )
        asked, agree = (_("List this room?"), text), partial(seat.send, commands.ListRoom(on=True))
        window.open(Question(window, lambda: asked, _("List it"), _("Keep it unlisted"), agree))

    def _ask_to_make_room(self, name: str) -> None:
        assert self._seat.scene
        state = self._seat.scene.state
        changes = what_changes(
            Switch(state.options.rules, roomier_rules(state) or state.options.rules)
        )
        text = " ".join([_("The classic rules seat ten. The totals stay."), *changes])
        question = Question(
            self._window,
            lambda: (_("Seat {name}?").format(name=name), text),
            _("Switch to classic"),
            _("Keep these rules"),
            partial(self._seat.send, commands.MakeRoom(name)),
            until=lambda: "make_room" not in self._seat.offers,
        )
        self._window.open(question)


class _RequiredChoice(Form):
    """Open for as long as it is asked. There is no way on without an answer, so Esc leaves."""

    def __init__(self, window: Window, seat: Seat) -> None:
        super().__init__(window, self._content, until=lambda: not self._content().rows)
        self._seat = seat

    def close(self) -> None:
        self._seat.send(commands.Quit())

    def _content(self) -> FormContent:
        send = self._seat.send
        match self._seat.question:
            case WhichHost(hosts):
                rows = [
                    Row(f"{name}: {fingerprint(key)}", partial(send, commands.Choose(key)))
                    for name, key in ((host.name, host.key) for host in hosts)
                ]
                intro = _(
                    "More than one room has this name."
                    " Ask your friend to press p and read out their fingerprint."
                )
                return FormContent(_("Which host?"), rows, intro)
            case ReopenTable(saved):
                carry_on, anew = (partial(send, commands.Reopen(on)) for on in (True, False))
                rows = [
                    Row(_("Carry on"), carry_on, _("The game goes on from its last move")),
                    Row(_("Start anew"), anew, _("The old game stays saved")),
                ]
                return FormContent(_("Carry on this table?"), rows, saved_table(saved))
        return FormContent("", [])


def saved_table(saved: SavedTable) -> str:
    """When it was last played, and then its totals, the highest first."""
    totals = sorted(saved.totals, key=lambda total: -total[1])
    scores = ", ".join(f"{name}\N{NO-BREAK SPACE}{points}" for name, points in totals)
    return f"{last_played(saved)}\n{scores}"
