import random
from contextlib import closing
from datetime import UTC, datetime

import pytest

from legends.common.faults import LegendsError
from legends.formats.rules_file import standard_rules
from legends.store import schema, snapshots
from legends.store.database import Database
from legends.store.world.tables import STILL, WORLD_TABLES
from legends.world.force import Force
from legends.world.map import Province
from tests.world.full import full_world


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "game.sqlite")) as database:
        schema.upgrade(database)
        yield database


def save(database, world):
    with database.transaction(writing=True) as db:
        return snapshots.save_world(db, world, standard_rules(), "turn", None, datetime.now(UTC))


def load(database, id):
    with database.transaction(writing=False) as db:
        return snapshots.load_world(db, id)


def test_a_world_comes_back_as_it_was_saved(database):
    world = full_world()
    world.seed = 2**64 - 1  # more than SQLite's integers hold
    assert load(database, save(database, world)) == world


def test_every_snapshot_of_a_changing_world_can_be_loaded_again(database):
    dice, world, kept = random.Random(1), full_world(), {}
    for turn in range(30):
        world = world.copy()
        id, place = dice.randrange(10, 16), (dice.randrange(1, 30), dice.randrange(1, 30))
        if not world.forces.pop(id, None):
            world.forces[id] = Force(id, "legion", 1, "Band", place, items={"food": turn + 1})
        world.forces[1001].items["iron"] = dice.randrange(1, 3)
        world.atlases["player-2"][place] = Province(".", seen=turn)
        world.map.rows = [dice.choice(["~.f", "~ff"]), "~hm"]
        kept[save(database, world)] = world
    assert {id: load(database, id) for id in kept} == kept


def test_only_what_changed_is_written(database):
    world = full_world()
    save(database, world)
    world.forces[1001].items["iron"] = 1
    world.atlases["faction-1"][31, 40] = Province(".")
    id = save(database, world)
    count = "SELECT count(*) FROM {} WHERE since = ?"
    written = {
        table.name: rows
        for table in WORLD_TABLES
        if (rows := database.driver.execute(count.format(table.name), [id]).fetchone()[0])
    }
    assert written == {"items": 1, "atlas_patches": 1}


def test_loading_the_present_takes_no_more_steps_in_an_old_game(database):
    def steps(id):
        counted = []
        database.driver.set_progress_handler(lambda: counted.append(1), 1)
        load(database, id)
        database.driver.set_progress_handler(None, 1)
        return len(counted)

    world, ids = full_world(), []
    for turn in range(40):
        world.forces[1001].items["iron"] = turn + 1
        ids.append(save(database, world))
        if turn == 3:
            young = steps(ids[-1])
    assert steps(ids[-1]) <= young


def test_a_failure_within_a_transaction_undoes_only_that_part(database):
    with database.transaction(writing=True) as db:
        first = save(database, full_world())
        with pytest.raises(ZeroDivisionError), database.transaction(writing=True):
            save(database, full_world())
            raise ZeroDivisionError
        assert snapshots.present(db).id == first
    assert load(database, first) == full_world()


def test_a_database_that_cannot_grow_keeps_what_it_had(database):
    first, world = save(database, full_world()), full_world()
    database.driver.execute("PRAGMA max_page_count = 1")  # which SQLite raises to its present size
    world.forces = {id: Force(id, "legion", 1, "Band", (1, 1)) for id in range(1, 2000)}
    with pytest.raises(LegendsError, match="Free some space"), database.transaction(writing=True):
        save(database, world)
    assert load(database, first) == full_world()
    assert database.damage() == []


@pytest.mark.parametrize(
    "holder", ["", "moon", "world/forces", "world/forces/0", "world/forces/x", "world/name/1"]
)
def test_an_extra_that_belongs_to_nothing_is_damage(database, holder):
    id = save(database, full_world())
    database.driver.execute("INSERT INTO extras VALUES (?, ?, 'hunger', 1, ?)", (STILL, holder, id))
    with pytest.raises(LegendsError, match="cannot place the hunger"):
        load(database, id)
