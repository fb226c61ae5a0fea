"""From flags, menus and answers to a plan. No network is opened: plans are only compared."""

import json
from dataclasses import replace

import pytest

from pear_uno.errors import Failure, Refusal
from pear_uno.fsm.rules import parse_house
from pear_uno.home import home
from pear_uno.swarm.listing import Listing
from pear_uno.swarm.network import parse_network
from pear_uno.swarm.room_names import is_made_up
from pear_uno.table.plans import ResumePlan
from pear_uno.table.saves.archive.opening import last_game_to_resume
from pear_uno.table.saves.archive.rooms import interrupted_visit
from pear_uno.table.saves.format import NetworkChoice
from pear_uno.table.saves.saved_game import read_save
from pear_uno.ui.launch import Launch
from pear_uno.ui.model import start
from pear_uno.ui.model.start import next_step
from pear_uno.ui.settings import load_settings, remember
from tests.problems import says
from tests.table.past import leave_a_room_open, play_game

PUBLIC = parse_network("internet", None, None)
OWN_NETWORKS = [
    parse_network("local", None, None),
    parse_network("lan", None, "ws://10.0.0.2:80"),
    parse_network("internet", "[2001:db8::1]:4000", ""),
]
FRONTS = ["screen", "plain", "pipe", "json"]


def launch(mode, **asked):
    return Launch(mode, PUBLIC, **asked)


def menu(mode, **asked):
    return launch("menu", **asked).choose(mode)


def walk(launched, *answers):
    """Each answer is the kind of question that must come, and what to answer it with."""
    step = next_step(launched)
    for kind, *answer in answers:
        assert isinstance(step, kind)
        step = next_step(step.answer(*answer))
    return step


def test_a_newcomer_creates_a_room_and_is_not_asked_their_name_again():
    plan = walk(
        menu("host"),
        (start.AskName, " Zoë "),
        (start.AskGame, "flip"),
        (start.AskRoom, ""),
        (start.AskPassword, ""),
    )
    assert (plan.name, plan.hosting.rules.name, is_made_up(plan.room)) == ("Zoë", "flip", True)
    assert next_step(menu("solo")).offered == "flip"


def test_the_flags_defaults_stay_when_the_offered_game_is_taken():
    walk(menu("solo", name="ann"), (start.AskGame, "pear"), (start.AskBots, 1))
    assert next_step(launch("hotseat", names=("a", "b"))).options.rules.name == "classic"


def test_a_choice_in_a_form_outranks_a_flag_even_if_it_cannot_be_stored():
    home().write_text("a file, where the folder should be")
    launched = menu("solo", name="ann", rules="pear", level="hard")
    assert launched.remember(level="easy").code == "cannot_save_settings"
    assert walk(launched, (start.AskBots, 2)).options.level == "easy"


@pytest.mark.parametrize("front", ["pipe", "json"])
def test_a_script_changes_nothing_that_a_person_remembers(front):
    names = {next_step(launch("solo", front=front)).people for _ in range(2)}
    next_step(launch("hotseat", names=("a", "b"), front=front))
    assert len(names) == 1 and not (home() / "settings.json").exists()


def test_only_flags_choose_the_rules_of_the_json_mode():
    remember(name="Sam", rules="classic", target=500)
    plan = next_step(launch("solo", front="json"))
    assert (plan.people, plan.options.rules.name, plan.options.target) == (("Sam",), "pear", None)


def test_a_remembered_house_rule_gives_way_where_a_flag_would_be_refused():
    remember(name="ann", house=("jump-in", "teams", "places"))
    assert next_step(launch("solo")).options.rules.house == ("jump-in", "teams")
    assert next_step(launch("hotseat", names=tuple("abcd"))).options.rules.house == ("teams",)
    with pytest.raises(Refusal):
        start.open_session(next_step(launch("solo", house=("teams", "places"))))


def test_hot_seat_asks_for_the_players_and_offers_them_next_time():
    question = next_step(launch("hotseat"))
    with says("seat 2 to 10"):
        question.answer(11)
    plan = walk(launch("hotseat"), (start.AskCount, 2), (start.AskPlayers, ("ann", "Ann")))
    assert plan.people == load_settings()[0].players == ("ann", "Ann 2")
    assert walk(launch("hotseat"), (start.AskCount, 3)).offered == ("ann", "Ann 2", "")


@pytest.mark.parametrize("front", FRONTS)
def test_continue_with_a_name_carries_on_that_players_room_or_none(front):
    leave_a_room_open("cats", name="cat", hands=1, age=60)
    leave_a_room_open("anns", hands=1)
    cat, dan = (
        next_step(launch("host", reopen="always", name=n, front=front)) for n in ("cat", "dan")
    )
    assert (cat.room, cat.name, dan.name, is_made_up(dan.room)) == ("cats", "cat", "dan", True)


def ways_back(**flags):
    asked = next_step(menu("join", **flags))
    return {
        "rejoin": next_step(
            start.rejoin(launch("menu", **flags), interrupted_visit(launch("menu").visits()))
        ),
        "recent": next_step(asked.answer_recent(asked.recent[0])),
        "reopen": walk(menu("host", **flags), (start.AskReopen, True)),
        "continue": next_step(launch("host", room="fri", reopen="always", **flags)),
        "host": next_step(launch("host", room="fri", **flags)),
        "resume": next_step((saved := next_step(menu("resume", **flags))).answer(saved.games[0])),
    }


@pytest.mark.parametrize("network", OWN_NETWORKS)
def test_every_way_back_keeps_the_name_and_the_network(network):
    leave_a_room_open("fri", hands=1, network=network)
    remember(name="Annie")
    for way, plan in ways_back().items():
        assert (way, plan.room, plan.name, plan.network) == (way, "fri", "ann", network)


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (NetworkChoice("local"), ("local", None, None)),
        (NetworkChoice("lan"), ("lan", None, "ws://10.0.0.2:80")),
        (NetworkChoice(peers="ws://10.0.0.3:80"), ("lan", None, "ws://10.0.0.3:80")),
    ],
)
def test_a_flag_says_otherwise(flags, expected):
    leave_a_room_open("fri", hands=1, network=OWN_NETWORKS[1])
    remember(name="ann")
    assert {plan.network for plan in ways_back(network_flags=flags).values()} == {
        parse_network(*expected)
    }


def test_continue_finds_the_room_of_a_save_that_was_cut_short():
    leave_a_room_open("older", hands=1, age=60)
    path = leave_a_room_open("fri", hands=1)
    path.write_bytes(path.read_bytes()[:300])
    assert next_step(launch("host", reopen="always")).room == "fri"


def test_a_visit_by_a_script_with_a_name_of_its_own_is_not_offered_to_a_person():
    remember(name="ann")
    leave_a_room_open("fri", hands=1, age=60)
    leave_a_room_open("fri", name="robot", hands=1, scripted=True)
    assert (
        interrupted_visit(launch("menu").visits()).name
        == next_step(launch("host")).visit.name
        == "ann"
    )
    assert next_step(launch("host", front="json")).name == "robot"


def test_a_pasted_invitation_says_otherwise_too():
    leave_a_room_open("fri", hands=1, network=PUBLIC)
    pasted = "pear-uno join fri --network lan"
    assert next_step(start.AskRoom(menu("host"), "").answer(pasted, "")).network.scope == "lan"


def test_a_new_table_and_an_invitation_keep_nothing_from_last_time():
    leave_a_room_open("fri", hands=1)
    remember(name="Annie")
    for launched in launch("host", room="fri", reopen="never"), launch("join", room="fri"):
        assert (next_step(launched).name, next_step(launched).network) == ("Annie", PUBLIC)


def test_resume_carries_on_any_of_a_rooms_unfinished_tables():
    tables = [read_save(leave_a_room_open("fri", hands=1, age=age)).table for age in (0, 60)]
    question = next_step(launch("resume"))
    plans = [next_step(question.answer(game)) for game in question.games]
    assert [(plan.table, plan.reopen) for plan in plans] == [(one, "always") for one in tables]


def test_resume_takes_the_persons_seat_and_not_their_scripts():
    remember(name="ann")
    leave_a_room_open("fri", hands=1, age=60, table=b"friday")
    leave_a_room_open("fri", name="robot", hands=1, table=b"friday", scripted=True)
    question = next_step(launch("resume"))
    assert next_step(question.answer(*question.games)).name == "ann"


def test_resume_takes_a_rooms_file_only_where_the_room_will_find_it(tmp_path):
    path = leave_a_room_open("fri", hands=1)
    assert next_step(launch("resume", file=path, front="json")).room == "fri"
    with says("put it in", Failure):
        next_step(launch("resume", file=path.rename(tmp_path / path.name)))


async def test_resume_opens_no_room_unasked(nursery, autojump_clock):
    with says("no unfinished game", Failure):
        next_step(launch("resume"))
    await play_game(nursery, ["ann"], 1, target=5000)
    assert isinstance(next_step(launch("resume")), ResumePlan)
    leave_a_room_open("fri", hands=1)
    assert len(next_step(launch("resume")).games) == 2
    assert last_game_to_resume()[0].began.kind == "offline"


@pytest.mark.parametrize("mode", ["host", "join"])
@pytest.mark.parametrize("front", FRONTS)
def test_the_placeholder_is_never_taken_for_the_password(mode, front):
    launched = launch(mode, room="fri", name="ann", password="PASSWORD", front=front)
    if front in ("pipe", "json"):
        with says("real password"):
            next_step(launched)
    else:
        with pytest.raises(Refusal):
            next_step(launched).answer(" ")
        assert walk(launched, (start.AskPassword, "secret")).password == "secret"


def test_a_room_that_had_a_password_asks_for_it_again():
    leave_a_room_open("fri", "secret", hands=1)
    launched = launch("host", room="fri", reopen="always")
    assert walk(launched, (start.AskPassword, "secret")).password == "secret"
    assert next_step(replace(launched, password="secret")).name == "ann"
    assert next_step(launch("host", front="json")).room != "fri"  # A script cannot be asked.


def test_a_pasted_invitation_and_a_locked_listing_lead_to_the_password():
    question = next_step(menu("join", name="ann"))
    pasted = question.answer("`pear-uno join fri --network lan --password PASSWORD`", "")
    plan = walk(pasted, (start.AskPassword, "secret"))
    assert (plan.room, plan.network.scope, plan.password) == ("fri", "lan", "secret")
    listing = Listing("fri", "bob", locked=True, people=1)
    assert next_step(question.answer_listed(listing)).why == "locked"


def test_a_correction_changes_only_the_room_and_the_password():
    launched = launch("host", room="fir", name="ann", bots=2, rules="flip", phone_url="https://x")
    plan = next_step(launched)
    corrected = next_step(start.ask_again(launched, plan).answer("fri", "secret"))
    assert corrected == replace(plan, room="fri", password="secret") and plan.phones


def test_a_wrong_setting_is_carried_as_a_warning():
    home().mkdir()
    (home() / "settings.json").write_text(json.dumps({"level": "hrad", "name": "ann"}))
    launched = launch("solo")
    assert launched.run_settings.problem and next_step(launched).people == ("ann",)


def test_flags_can_switch_off_a_remembered_match_and_house_rules():
    remember(name="ann", target=100, house=("multiples",))
    assert next_step(launch("solo")).options.target == 100
    options = next_step(launch("solo", target=0, house=parse_house("None"))).options
    assert (options.target, options.rules.house) == (None, ())
