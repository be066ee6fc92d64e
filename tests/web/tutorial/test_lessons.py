"""The tutorial, played through its routes on the real engine."""

import shutil
from contextlib import ExitStack

import pytest
from click.testing import CliRunner

from legends.cli import legends
from legends.common.bundled import bundled
from legends.common.faults import InputError
from legends.engine.record import StatedLesson
from legends.service.admin.new_game import new_game
from legends.service.admin.new_world import scenario_world
from legends.service.admin.practice import lessons_in
from legends.service.club.automation import automated
from legends.service.game import open_game
from legends.service.turns.verifying import verify
from legends.web.app import game_app
from legends.web.practice_app import practice_app
from tests.web.browsers import link_for

NAMES = ["March", "Load a fleet", "Fly", "Feed an army", "Trade", "Slip past a guard"]
NAMES += ["Win a battle", "Read the report"]
HEADERS = {"Origin": "http://localhost"}


class Learner:
    def __init__(self, game, client, path):
        self.game, self.client, self.path = game, client, path

    @classmethod
    def at(cls, folder, stack):
        def opening(path):
            return stack.enter_context(open_game(path))

        game = opening(lessons_in(folder, None)[0])
        return cls(game, practice_app(game, opening, "key").test_client(), "/key")

    def post(self, route, status=200, **asked):
        answer = self.client.post(f"{self.path}/{route}", json=asked, headers=HEADERS)
        assert answer.status_code == status, answer.text
        return answer.json

    def lesson(self, *lines, reply=None):
        return self.post("guide", text="\n".join(lines), reply=reply)["lesson"]

    def done(self, *lines, reply=None):
        return [task["done"] for task in self.lesson(*lines, reply=reply)["tasks"]]

    def run(self, *lines):
        turn = self.client.get(f"{self.path}/game").json["coming"]
        if lines:
            assert self.post("send", text="\n".join(lines), turn=turn, seen=None)["stands"]
        assert self.post("alone", turn=turn) == turn

    def do_as_told(self):
        """Each task is done by its own line or reply, and by none before it."""
        lesson, lines = self.lesson(), []
        for number, task in enumerate(lesson["tasks"]):
            assert not self.done(*lines)[number], task["text"]
            lines += filter(None, [task["order"]])
            reply = {"lesson": lesson["name"], "task": number, "answer": "15 renown"}
            seen = self.lesson(*lines, reply=reply)["tasks"]
            assert all(each["done"] for each in seen[: number + 1]), task["text"]
            assert [line["text"] for line in seen[number]["lines"]] == lines[-1:] * bool(
                task["order"]
            )
        self.run(*lines)
        return lesson["name"]


@pytest.fixture(scope="module")
def starts(tmp_path_factory):
    """The learner's folder as each lesson begins, and at the end."""
    root = tmp_path_factory.mktemp("tutorial")
    lessons_in(played := root / "end", None)
    for name in NAMES:
        shutil.copytree(played, root / name)
        with ExitStack() as stack:  # as after a restart
            assert Learner.at(played, stack).do_as_told() == name
    return root


@pytest.fixture
def begin(starts, tmp_path):
    with ExitStack() as stack:

        def begin(name=None):
            if name:
                shutil.copytree(starts / name, tmp_path / "tutorial")
            return Learner.at(tmp_path / "tutorial", stack)

        yield begin


def test_doing_as_told_finishes_every_lesson_in_a_turn_each(begin):
    learner = begin("end")
    guide = learner.post("guide", text="")
    assert guide["lesson"] is None
    assert guide["lessons"] == [{"name": name, "state": "done"} for name in NAMES]
    assert (learner.game.present().turn, learner.game.winners()) == (8, ["The Reeve of Saltby"])
    urgent = [n.message for t in range(8) for n in learner.game.result(1, t).notices if n.urgent]
    assert [words for words in urgent if "Hill Watch" not in words] == []


@pytest.mark.parametrize(
    ("name", "lines", "befalls"),
    [
        ("March", ["MOVE 11 normal N"], None),
        ("Load a fleet", ["T6 101 12 salt all", "MOVE 12 normal TO 2 2"], "overloaded"),
        ("Fly", ["MOVE 13 normal SW SW"], "sea"),
        ("Feed an army", ["MOVE 15 normal TO 6 2"], "hungry"),
        ("Trade", ["BUY 16 wine all", "SELL 16 wine all", "MOVE 16 normal TO 6 7"], None),
        ("Slip past a guard", ["MOVE 17 normal TO 10 5"], "Defeat"),
        ("Win a battle", ["DISBAND 18/1 all", "MOVE 18 normal TO 6 7", "ATTACK 18 103"], "Defeat"),
    ],
)
def test_a_mistake_is_noticed_and_the_lesson_can_be_tried_again(begin, name, lines, befalls):
    learner = begin(name)
    world, fresh = learner.game.world(), learner.lesson()
    assert not all(
        task["done"] for task in learner.lesson(*lines)["tasks"] if task["by"] == "orders"
    )
    learner.run(*lines)
    result = learner.game.result(1)
    told = " ".join(
        [*(str(o.reason) for o in result.outcomes), *(n.message for n in result.notices)]
    )
    assert befalls is None or befalls in told
    learner.run()
    assert (learner.lesson()["name"], learner.lesson()["turns_spent"]) == (name, 2)
    for _ in range(2):  # as after a lost answer
        learner.post("guide/retry", lesson=name)
    assert (learner.game.world(), learner.lesson()) == (world, fresh)
    assert learner.client.get("/key/state").json["sent"] is None
    learner.do_as_told()
    assert learner.lesson()["name"] == NAMES[NAMES.index(name) + 1]


def test_a_slip_in_a_later_task_is_not_blamed_on_an_earlier_line(begin):
    learner = begin("Trade")
    buy, move, sell = "BUY 16 wine all", "MOVE 16 normal TO 6 7", "SELL 16 wine all"
    assert learner.done(buy, sell, move) == [True, True, False]
    assert learner.done("BUY 16 wine 5", sell, move) == [False, True, False]
    assert learner.done(move, buy, sell)[0] is False


def test_a_force_that_was_sent_the_wrong_way_may_carry_on(begin):
    learner = begin("March")
    learner.run("MOVE 11 normal NE")
    assert learner.done("move 11 1 se e e")[0] is False
    assert learner.done("march 11 se e")[0]
    learner.run("march 11 se e")
    assert learner.lesson()["name"] == "Load a fleet"


def test_the_overloading_stays_done_through_a_restart_and_the_rest_follows_the_draft(begin):
    learner = begin("Load a fleet")
    assert learner.done("T6 101 12 salt 90") == [False, True, False]
    assert learner.done("give 101 12 salt all") == [True, False, False]
    learner = begin()
    assert learner.done("T6 101 12 salt 90", "MOVE 12 1 TO 2 2") == [True, True, True]
    assert learner.done("T6 101 12 salt 10", "MOVE 12 1 TO 2 7") == [True, False, False]
    assert learner.done("PLAYER 2") == [True, False, False]


def test_the_warnings_that_the_lessons_speak_of_are_given(begin):
    learner = begin("Feed an army")
    fed = "T6 101 15 food 100\nMOVE 15 normal TO 6 2"
    for text, is_warned in ("", True), (fed, False):
        notices = learner.post("forecast", text=text)["notices"]
        assert (
            any(each["urgent"] and "Hill Watch" in each["words"] for each in notices) == is_warned
        )
    learner.do_as_told()
    learner.do_as_told()
    (line,) = learner.lesson("MOVE 17 stealth E E")["tasks"][0]["lines"]
    assert "Toll Gang" in line["warnings"][0]


def test_a_wrong_answer_is_not_taken_and_the_right_one_is_never_sent(begin):
    learner = begin("Read the report")
    for lesson, answer in ("Read the report", "150"), ("Read the report", ""), ("March", "15"):
        assert not any(learner.done(reply={"lesson": lesson, "task": 2, "answer": answer}))
    assert "15" not in str(learner.lesson())


def test_a_lesson_that_is_still_to_come_is_secret_and_cannot_be_gone_to(begin):
    learner = begin("March")
    assert learner.game.result(1).lessons[1:] == [StatedLesson()] * 7
    for name in "Fly", "":
        learner.post("guide/retry", 400, lesson=name)


def test_a_finished_tutorial_starts_afresh_and_the_game_is_sound(begin):
    learner = begin("end")
    draft = {"text": "WAIT", "turn": 9, "version": 0, "seen": None}
    assert learner.client.put("/key/draft", json=draft, headers=HEADERS).status_code == 200
    learner.post("guide/retry", lesson="March")
    assert learner.done() == [False, False]
    assert [learner.do_as_told(), learner.do_as_told()] == NAMES[:2]
    assert list(learner.game.folder.glob("drafts/turn-*/*")) == []
    assert not verify(learner.game).faults


def test_a_campaign_is_started_played_and_found_again(begin):
    learner = begin("end")
    learner.post("campaigns", 400, level="kind")
    assert learner.post("campaigns", level="hard") == "campaign-1"
    Learner(None, learner.client, "/key/campaign-1").run()
    assert begin().client.get("/key/campaigns").json["games"] == [{"name": "campaign-1", "turn": 1}]
    with open_game(learner.game.folder.with_name("campaign-1")) as game:
        assert {n: s.level.name for n, s in automated(game).items()} == dict.fromkeys(
            (2, 3, 4), "hard"
        )
    learner.post("campaign-1/guide/retry", 400, lesson="March")
    for path in "/", "/game", "/campaigns", "/campaign-1/", "/other/campaign-1/game":
        assert learner.client.get(path).status_code in (403, 404)
    assert "Sign out" not in learner.client.get("/key/campaign-1/").text


def changed(tmp_path, old, new):
    folder = shutil.copytree(bundled("templates/scenarios/tutorial"), tmp_path / "mine")
    text = (folder / "world.xml").read_text("utf-8")
    assert old in text
    (folder / "world.xml").write_text(text.replace(old, new, 1), "utf-8")
    return folder


def test_a_served_game_of_several_has_the_guide_but_no_one_takes_a_turn_back(tmp_path):
    folder = changed(tmp_path, "<force ", '<player id="2"/><force ')
    new_game(tmp_path / "game", *scenario_world(folder, None, None, 1))
    with open_game(tmp_path / "game") as game:
        client = (app := game_app(game)).test_client()
        token = link_for(app, 1).partition("#")[2]
        client.post("/link/use", data={"token": token}, headers=HEADERS)
        learner = Learner(game, client, "/play")
        assert learner.done("MOVE 11 normal E E E") == [True, False]
        learner.post("guide/retry", 400, lesson="March")
        learner.post("alone", 400, turn=1)
    ran = CliRunner().invoke(
        legends, ["tutorial", str(tmp_path / "new"), "--scenario", str(folder)]
    )
    assert (ran.exit_code, "is no tutorial" in ran.output) == (2, True)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("<goal>March the Wardens to the Old Mill.</goal>", "", "Add a <goal>"),
        ('<event name="March"', '<event repeat="1" name="March"', "Remove repeat"),
        ('<task force="11"', "<task", "Add force"),
        ('<task force="11"', '<task force="99"', "is no force"),
        ('<task force="11"', '<task answer="2" force="11"', "Make two tasks"),
        ('<task force="11"', '<task count="2" force="11"', "goes with holds"),
        ('order="MOVE 11', 'order="MOEV 11', "Did you mean MOVE"),
        ('force="11" at="Old Mill"', 'force="11" at="Old Mil"', "Did you mean Old Mill"),
        ('x="7" y="5" known="true"', 'x="7" y="5"', 'known="true"'),
        ("</lesson>", "<task/></lesson>", "says nothing"),
    ],
)
def test_a_faulty_lesson_is_refused_with_its_line_and_cure(tmp_path, old, new, words):
    with pytest.raises(InputError) as raised:
        scenario_world(changed(tmp_path, old, new), None, None, 1)
    (fault,) = raised.value.faults
    assert fault.line and words in fault.message


def test_the_command_leaves_other_files_alone(tmp_path, starts):
    (tmp_path / "notes.txt").touch()
    for words in [tmp_path], [starts / "Fly", "--scenario", "tutorial"]:
        ran = CliRunner().invoke(legends, ["tutorial", *map(str, words)])
        assert (ran.exit_code, "new folder" in ran.output) == (2, True)
    assert list(tmp_path.iterdir()) == [tmp_path / "notes.txt"]
