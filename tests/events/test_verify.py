"""`verify` compares facts and not words, whichever version ran the turn."""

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
from tests.golden.test_golden import Golden, legends
from tests.story.tales import lair, world_xml


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Release 1.0.0's turns, and then one of this release's. All claim another version."""
    root = tmp_path_factory.mktemp("played")
    golden = Golden("1.0.0/campaign", root)
    for name in golden.files:
        if name.startswith("orders/"):
            golden.write(name, root)
    legends("run", golden.restored, "--orders", root / "orders")
    with closing(sqlite3.connect(golden.restored / "game.sqlite")) as db, db:
        db.execute("UPDATE turns SET engine = '0.9'")
    return golden


@pytest.fixture
def game(played, tmp_path):
    return shutil.copytree(played.restored, tmp_path / "game", ignore=lambda *_: ["reports"])


def fought(played):
    """The last of 1.0.0's turns that had a battle, and this release's turn."""
    turns = {int(name[5:9]) for name, data in played.xml.items() if b"<battle " in data}
    return sorted(turns)[-2:]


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

    for turn in fought(played):
        alter(game, turn, reword)
    end = Outcome.end
    monkeypatch.setattr(Outcome, "end", lambda self, *how: end(self, *how[:2], "Reworded."))
    for each in fact_types().values():
        monkeypatch.setattr(each, "words", lambda _: "Reworded.")
    assert verdict(game) == (0, f"Replayed {played.turn + 1} turns, and found no fault.")


CHANGES = {
    "march points": lambda events: march(events).update(points="99.9"),
    "march steps 1 left": lambda events: march(events)["steps"][0].__setitem__(4, "99.9"),
    "battles 1 sides 1 held": lambda events: events["battles"][0]["sides"][0].update(held=999),
    "battles 1 rounds 1": lambda events: events["battles"][0]["rounds"][0].pop(),
    "a notice items food": lambda events: harvest(events)["items"].update(food=1),
    "a notice was": lambda events: events["notices"][1].remove(harvest(events)),
    "ledger made food": lambda events: events["ledger"]["made"].update(food=1),
}
FACTS = {
    "a notice fact people": lambda events: harvest(events)["fact"].update(people=1),
    "A fact": lambda events: events["facts"].pop(),
}


@pytest.mark.parametrize("named", [*CHANGES, *FACTS])
def test_a_changed_fact_is_a_fault(played, game, named):
    turns = fought(played)[named in FACTS :]  # 1.0.0 kept no typed facts
    for turn in turns:
        alter(game, turn, (CHANGES | FACTS)[named])
    status, said = verdict(game)
    assert (status, said.count(named)) == (1, len(turns)), said
    assert all(f"Turn {turn} differs" in said for turn in turns)


@pytest.mark.parametrize("how", [("partial", None), ("done", "short")])
def test_a_changed_status_or_reason_is_a_fault(played, game, monkeypatch, how):
    end = Outcome.end
    monkeypatch.setattr(Outcome, "end", lambda self, *told: end(self, *how, told[2]))
    status, said = verdict(game)
    assert (status, said.count("differs when replayed")) == (1, played.turn + 1)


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
