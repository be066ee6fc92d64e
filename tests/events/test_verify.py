"""`verify` compares facts and not words, whichever version ran the turn."""

import re
import shutil
import sqlite3
import zlib
from contextlib import closing

import pytest
from click.testing import CliRunner
from msgspec import msgpack
from msgspec.structs import replace

from legends.cli import legends as cli
from legends.common.bundled import bundled
from legends.engine.adventure import rumours
from legends.engine.events import Outcome
from legends.engine.facts.fact import fact_types
from legends.formats.result.reader import read_result
from tests.golden.test_golden import Golden, legends
from tests.story.tales import lair, world_xml


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Release 1.0.0's turns, and then one of this release's."""
    root = tmp_path_factory.mktemp("played")
    golden = Golden("1.0.0/campaign", root)
    for name in golden.files:
        if name.startswith("orders/"):
            golden.write(name, root)
    legends("run", golden.restored, "--orders", root / "orders")
    return golden


@pytest.fixture
def game(played, tmp_path):
    return shutil.copytree(played.restored, tmp_path / "game", ignore=lambda *_: ["reports"])


def sql(game, statement):
    with closing(sqlite3.connect(game / "game.sqlite")) as db, db:
        db.execute(statement)


def alter(game, turn, change):
    stored = "snapshot = (SELECT snapshot FROM turns WHERE turn = ? AND NOT undone)"
    with closing(sqlite3.connect(game / "game.sqlite")) as db, db:
        (packed,) = db.execute(f"SELECT packed FROM turn_events WHERE {stored}", [turn]).fetchone()
        events = msgpack.decode(zlib.decompress(packed))
        change(events)
        packed = zlib.compress(msgpack.encode(events))
        db.execute(f"UPDATE turn_events SET packed = ? WHERE {stored}", [packed, turn])


def march(events):
    marches = (o.get("march", {}) for lines in events["outcomes"].values() for o in lines)
    return next(each for each in marches if each.get("steps"))


def harvest(events):
    return next(each for each in events["notices"][1] if each["kind"] == "yield")


def verdict(game):
    done = CliRunner().invoke(cli, ["verify", str(game)], catch_exceptions=False)
    return done.exit_code, " ".join(done.output.split())


def test_rewording_is_no_difference(played, game, monkeypatch):
    def reword(events):
        march(events)["sum"] = march(events)["steps"][0][1] = "Other words."
        battle = events["battles"][0]
        battle["ground"] = battle["sides"][0]["name"] = battle["fighters"][0]["name"] = "Other"
        events["notices"][1].reverse()
        events["outcomes"][1][0]["warnings"] = ["Advice that is no longer given."]

    before = verdict(game)
    alter(game, played.turn + 1, reword)
    end = Outcome.end
    monkeypatch.setattr(Outcome, "end", lambda self, *how: end(self, *how[:2], "Reworded."))
    for each in fact_types().values():
        monkeypatch.setattr(each, "words", lambda _: "Reworded.")
    assert verdict(game) == before
    assert before[0] == 0


CHANGES = {
    "march points": lambda events: march(events).update(points="99.9"),
    "march steps 1 left": lambda events: march(events)["steps"][0].__setitem__(4, "99.9"),
    "battles 1 sides 1 held": lambda events: events["battles"][0]["sides"][0].update(held=999),
    "battles 1 rounds 1": lambda events: events["battles"][0]["rounds"][0].pop(),
    "a notice items food": lambda events: harvest(events)["items"].update(food=1),
    "a notice was": lambda events: events["notices"][1].remove(harvest(events)),
    "ledger made food": lambda events: events["ledger"]["made"].update(food=1),
    "a notice fact people": lambda events: harvest(events)["fact"].update(people=1),
    "A fact": lambda events: events["facts"].pop(),
}


@pytest.mark.parametrize("named", CHANGES)
def test_a_changed_fact_is_a_fault(played, game, named):
    alter(game, played.turn + 1, CHANGES[named])
    status, said = verdict(game)
    assert (status, named in said.partition(f"Turn {played.turn + 1} differs")[2]) == (1, True), (
        said
    )


@pytest.mark.parametrize("how", [("partial", None), ("done", "short")])
def test_a_changed_status_or_reason_is_a_fault(played, game, monkeypatch, how):
    end = Outcome.end
    monkeypatch.setattr(Outcome, "end", lambda self, *told: end(self, *how, told[2]))
    status, said = verdict(game)
    assert (status, said.count("differs when replayed")) == (1, 1)
    assert said.count("was run by release 1.0.0") == played.turn


def test_a_correction_to_an_earlier_release_s_turn_is_named_and_is_no_fault(played, game):
    alter(game, 2, CHANGES["march points"])
    status, said = verdict(game)
    assert (status, "damage" in said) == (0, False)
    assert re.search(r"Turn 2 [^.]+ 1\.0\.0[^:]+:[^:]+ march points was 99.9", said)


@pytest.mark.parametrize(
    "harm",
    [
        lambda game: alter(game, 2, CHANGES["ledger made food"]),
        lambda game: sql(game, "UPDATE items SET count = count + 1 WHERE kind = 'crowns'"),
        lambda game: sql(game, "UPDATE order_lines SET text = 'WAIT'"),
    ],
)
def test_an_earlier_release_s_turn_that_does_not_add_up_is_damage(game, harm):
    harm(game)
    status, said = verdict(game)
    assert (status, "Turn 2 cannot be read" in said) == (1, True), said


def test_a_later_release_s_turn_that_differs_asks_for_that_release(game):
    alter(game, 2, CHANGES["march points"])
    sql(game, "UPDATE turns SET engine = '99.0' WHERE turn = 2")
    status, said = verdict(game)
    assert (status, "release 99.0. Upgrade" in said) == (1, True), said


def test_the_oldest_turns_mended_warnings_stay_mended(played):
    files = played.restored.glob("reports/turn-000[1-7]/p*.xml")
    results = [read_result(file.read_bytes(), file.name) for file in files]
    outcomes = [each for result in results for each in result.outcomes]
    assert any(each.mended for each in outcomes)
    assert not [w for each in outcomes for w in each.open_warnings if "was mended" in w]


def test_a_rumour_may_be_reworded_but_not_changed(tmp_path, monkeypatch):
    (tmp_path / "world.xml").write_text(world_xml(lair(3)))
    (tmp_path / "rules.toml").write_text(bundled("templates/campaign.toml").read_text("utf-8"))
    game, told = tmp_path / "game", rumours.rumour_of
    legends("new", game, "--world", tmp_path / "world.xml", "--rules", tmp_path / "rules.toml")
    legends("run", game, "--force")
    for change, status in ({"creatures": "Other words"}, 0), ({"renown": 99}, 1):
        monkeypatch.setattr(
            rumours, "rumour_of", lambda *a, c=change, **k: replace(told(*a, **k), **c)
        )
        assert verdict(game)[0] == status
