"""What a turn does to save time and memory."""

import gc

from legends.common.bundled import bundled
from legends.common.files import decode
from legends.engine.state import Turn
from legends.world.map import Enchantment
from legends.world.survey import Survey
from tests.engine.play import play, start


def sample():
    return start(bundled("templates/sample-world.xml").read_text("utf-8"))


def test_a_turn_leaves_no_cycle_that_holds_the_old_world():
    world = sample()
    one, *rest = (force for force in world.forces.values() if force.owner == 1)
    far = next(force for force in rest if force.place != one.place)
    gc.collect()
    gc.disable()
    try:
        record = play(world, f"PLAYER 1\nWAIT\nT6 {one.id} {far.id} food 1\n")
        assert record.events.outcomes[1][-1].status == "refused"
        held = [each for each in gc.get_objects() if type(each) is Turn and each.start is world]
    finally:
        gc.enable()
    assert not held


def test_a_survey_that_follows_another_sees_every_change():
    files = sorted(bundled("orders").glob("turn-*"))[0].glob("*/*")
    record = play(sample(), *(decode(path.read_bytes(), path.name) for path in files))
    world, rules = record.world, record.rules
    places = world.map.around((1, 1), max(world.map.width, world.map.height))
    town = next(force for force in world.forces.values() if force.is_town)
    changes = [
        lambda: world.map.enchantments.append(Enchantment("ease", (1, 1), 1)),
        world.map.enchantments.clear,
        lambda: setattr(town, "place", (2, 2)),
        lambda: setattr(world.map, "roads", frozenset()),
        world.map.rows.reverse,
        lambda: setattr(world, "turn", world.turn + 1),
    ]
    survey = Survey(world, rules)
    for change in changes:
        before = list(map(survey.at, places))
        change()
        survey, fresh = Survey(world, rules, survey), Survey(world, rules)
        assert list(map(survey.at, places)) == list(map(fresh.at, places)) != before
