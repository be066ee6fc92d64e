"""What the server writes into a player's text, and what it lights up and replays."""

from itertools import groupby

import pytest
from msgspec.structs import replace

from legends.engine.forecast import at_moment, forecast
from legends.engine.movement.pace import pace
from legends.engine.movement.steps import Gait, reach
from legends.engine.orders import offered_orders
from legends.language.sections import Line
from legends.service.drafts.composing import compose
from legends.service.drafts.saving import Draft, StaleError, load_draft, save_draft
from legends.service.drafts.transfers import handing_over, holdings
from legends.service.drafts.typed import without_passwords
from legends.web.app import offline_app
from legends.web.player.backend import FileBackend
from legends.web.views.outlook import outlook
from legends.web.views.replay import replay
from legends.world.force import Mode
from legends.world.survey import Survey

MOVE, GIVE = "MOVE 1001 normal N", "T6 2001 1001 food 1"


@pytest.mark.parametrize(
    ("text", "line", "moment", "expected"),
    [
        ([MOVE], GIVE, "before", [GIVE, MOVE]),
        ([MOVE, "NAME 1002 A"], GIVE, "before", [GIVE, MOVE, "NAME 1002 A"]),
        ([MOVE], GIVE, "after", [MOVE, "WAIT", GIVE]),
        (["WAIT"], f"@{GIVE}", "after", ["@WAIT", f"@{GIVE}"]),
        ([], GIVE, "after", ["WAIT", GIVE]),
        (["WAIT", GIVE], MOVE, "before", [MOVE, "WAIT", GIVE]),
        (["@MOVE 1001 forced E # home"], MOVE, "before", [f"@{MOVE} # home"]),
        (["PLAYER 1", "END", "# mine"], MOVE, "before", ["PLAYER 1", MOVE, "END", "# mine"]),
        (
            ["WAIT", "L1 11 legion", "NAME new1 Late"],
            "L1 13 legion",
            "before",
            ["L1 13 legion", "WAIT", "L1 11 legion", "NAME NEW2 Late"],
        ),
    ],
)
def test_a_line_goes_where_it_runs_at_the_moment_meant(game, text, line, moment, expected):
    made = compose(game.result(1, 0), "\n".join(text), line, moment)
    assert made.text.splitlines() == expected


def test_all_that_a_force_holds_can_be_handed_over(game):
    result, kinds = game.result(1, 0), set()
    state = at_moment(result.world, [], result.rules, "before")
    fleet, town = (state.world.forces[n] for n in (1001, 2001))
    for giver, receiver in (fleet, town), (town, fleet):
        for thing in holdings(state, giver, 1):
            line = handing_over(state, giver, receiver, thing, 1, 0)
            seen = forecast(result.world, [Line(1, line)], result.rules)
            assert seen.outcomes[0].status == "done", seen.outcomes[0].message
            after = at_moment(result.world, [Line(1, line)], result.rules, "before")
            assert after.world.forces[receiver.id] != receiver
            kinds.add(thing.kind)
    assert kinds == {"character", "soldiers", "people", "ship", "item"}


def test_the_lit_provinces_are_those_that_a_move_would_end_in(game):
    result = game.result(1)
    view, rules = result.world, result.rules
    for force, mode in (view.forces[1001], Mode.STEALTH), (view.forces[1003], Mode.NORMAL):
        points = pace(force, mode, rules).points
        lit = reach(Survey(view, rules), Gait.of(force, mode), force.place, points).known
        reached = set()
        for x, y in view.atlases[view.side(1)].keys() - {force.place}:
            seen = forecast(view, [Line(1, f"MOVE {force.id} {mode.word} TO {x} {y}")], rules)
            reached |= {seen.world.forces[force.id].place} & {(x, y)}
        assert lit == reached != set()


def test_a_replay_follows_the_log_to_where_the_record_has_everyone(game):
    battles = [each for turn in (1, 2, 3) for each in game.record(turn).events.battles]
    assert battles
    for battle in battles:
        frames = replay(replace(battle, scenes=battle.scenes[:1]))["frames"]
        for scene in battle.scenes[1:]:
            marks = frames[scene.round]["marks"]
            assert {who: mark[0] for who, mark in marks.items()} == {
                mark.who: mark.place for mark in scene.marks
            }
        for frame, deeds in zip(frames, [battle.prelude, *battle.rounds], strict=True):
            assert len(frame["log"]) == len(list(groupby(deed.who for deed in deeds)))
        left = {fighter.id: fighter.left for fighter in battle.fighters}
        assert all(mark[1] == left[who] for who, mark in frames[-1]["marks"].items())


def test_a_text_that_cannot_be_taken_says_why_on_its_line(game):
    for text, words in ("# a\nTURN 2\nWAIT", "turn 2"), ("# a\nPLAYER 2\nWAIT", "player 2"):
        seen = outlook(game.result(1), text)
        (note,) = seen["lines"]
        assert (seen["readable"], note["line"], words in note["message"]) == (False, 2, True)


def test_a_draft_keeps_no_password_and_replaces_only_the_version_it_names(tmp_path):
    file = tmp_path / "draft.json"
    save_draft(file, Draft("PLAYER 1 swordfish\nWAIT\n"), 1)
    assert "swordfish" not in file.read_text() and "WAIT" in file.read_text()
    with pytest.raises(StaleError):
        save_draft(file, Draft("late"), 1)
    save_draft(file, Draft("  as  typed “so” \n", version=1), 1)
    assert load_draft(file) == Draft("  as  typed “so” \n", 2)


def test_a_draft_whose_file_was_lost_can_be_saved_again(tmp_path):
    save_draft(tmp_path / "draft.json", Draft("WAIT\n", version=7), 1)
    assert load_draft(tmp_path / "draft.json") == Draft("WAIT\n", 8)


@pytest.mark.parametrize(
    "login", ["PLAYER 1", "PLAYR 1", "PLAYER 2", "# player 1", "PASSWORD", "# pw", "PLAYER 1\n"]
)
def test_a_draft_loses_its_password_and_nothing_else(login):
    notes = "# Player 2 attacks from the north\n# Pass the river\n- MOVE  1001 N\n"
    kept = without_passwords(f"{login} swordfish\n{notes}", 1)
    assert "swordfish" not in kept and kept.endswith(notes)


def test_a_lone_word_on_the_first_line_is_not_taken_for_a_password(game):
    assert without_passwords("Recrut\n", 1) == "Recrut\n"
    assert "Did you mean RECRUIT?" in outlook(game.result(1), "Recrut\n")["lines"][0]["message"]


@pytest.mark.parametrize("head", ["# mine", "PLAYER 1"])
def test_an_order_in_a_comment_is_warned_of_only_for_the_players_own_force(game, head):
    seen = outlook(game.result(1), f"{head}\n# MOVE 1007 N\n# MOVE 1001 N\n")
    assert [(each["line"], each["state"]) for each in seen["lines"]] == [(3, "warning")]


def test_no_value_in_a_form_breaks_the_server_or_starts_a_second_line(game):
    client = offline_app(FileBackend(game.result(1), game.folder / "result.xml")).test_client()
    odd = [
        None,
        "",
        7,
        -1.5,
        True,
        "a\nWAIT",
        "END",
        "#",
        [],
        [[]],
        [["food"]],
        ["1", "2"],
        {"a": 1},
    ]
    for order in offered_orders(game.rules()):
        names = [leaf.field for each in order.parameters for leaf in each.leaves()]
        for value in odd:
            asked = {"text": "", "word": order.word, "values": dict.fromkeys(names, value)}
            answer = client.post("/compose", json=asked, headers={"Origin": "http://localhost"})
            assert answer.status_code == 400 or answer.json["text"].count("\n") == 1, asked
