"""Whatever handles a world must miss none of its fields."""

from contextlib import closing
from copy import deepcopy
from datetime import UTC, datetime

import pytest
from lxml import etree
from msgspec import NODEFAULT
from msgspec.structs import fields, force_setattr

from legends.common.bundled import bundled
from legends.formats.rules_file import standard_rules
from legends.formats.world.reader import read_world
from legends.formats.world.writer import write_world
from legends.service.edits.differences import world_differences
from legends.service.edits.plain_changes import plain_changes
from legends.store import schema, snapshots
from legends.store.database import Database
from legends.world.extras import structs_in
from legends.world.world import World
from tests.world.full import full_world, parts, structs

RULES = standard_rules()
KEYS = {"Faction.id", "Player.id"}  # these change only with their place in the world
ONLY_IN_VIEWS = {"World.viewer", "Force.size", "Character.burden"}


def default(field):
    return field.default if field.default_factory is NODEFAULT else field.default_factory()


def every_field(kind=World):
    names = {f"{kind.__name__}.{field.name}" for field in fields(kind)}
    return names.union(*(every_field(k) for f in fields(kind) for k in structs_in(f.type)))


def fields_set(world):
    """Each field that is not at its default, with the number of the first such struct."""
    found = {}
    for number, thing in enumerate(structs(world)):
        for field in fields(thing):
            if getattr(thing, field.name) != default(field):
                found.setdefault(f"{type(thing).__name__}.{field.name}", (number, field))
    return found


def test_the_full_world_leaves_no_field_out():
    assert every_field() - fields_set(full_world()).keys() == ONLY_IN_VIEWS


def test_a_copy_is_equal_and_shares_nothing_that_can_change():
    def changeable(part):
        config = getattr(part, "__struct_config__", None)
        return not config.frozen if config else isinstance(part, dict | list | set)

    world = full_world()
    copy = world.copy()
    assert copy == world
    originals = set(map(id, parts(world)))
    assert [part for part in parts(copy) if changeable(part) and id(part) in originals] == []


def test_the_store_keeps_every_field(tmp_path):
    world = full_world()
    with closing(Database(tmp_path / "game.sqlite")) as database:
        schema.upgrade(database)
        with database.transaction(writing=True) as db:
            for _ in range(2):
                id = snapshots.save_world(db, world, RULES, "turn", None, datetime.now(UTC))
            assert snapshots.load_world(db, id) == world
            assert repr(snapshots.load_world(db, id).forces) == repr(world.forces)  # True is not 1
            assert snapshots.load_players(db, id) == world.players
        assert database.damage() == []
        assert database.driver.execute("SELECT * FROM extras WHERE since > 1").fetchall() == []


def test_the_xml_keeps_every_field():
    assert read_world(write_world(full_world(), RULES), "world.xml", RULES) == full_world()


def test_the_schema_declares_every_field():
    xsd = etree.XMLSchema(file=str(bundled("templates/world.xsd")))
    xsd.validate(etree.fromstring(write_world(full_world(), RULES)))
    assert [error.message for error in xsd.error_log] == [], "Declare these in world.xsd."


@pytest.mark.parametrize("name", sorted(fields_set(full_world()).keys() - KEYS))
def test_the_differences_notice_every_field(name):
    old = full_world()
    new, (number, field) = deepcopy(old), fields_set(old)[name]
    thing = list(structs(new))[number]
    value = getattr(thing, field.name)
    if name == "Map.rows":
        other = value[::-1]
    elif name in ("Force.place", "Landmark.place", "Region.place", "Region.to"):
        other = value[0] + 1, value[1]
    elif name == "World.map":
        other = type(value)(1, 1)
    else:
        other = value * 2 if isinstance(value, int | str) else ()
        other = other if default(field) is NODEFAULT else default(field)
    force_setattr(thing, field.name, other)
    assert list(world_differences(old, new))
    assert plain_changes(old, new, RULES)
