"""Changes to different things in a world are merged whole, in either order."""

from random import Random

import pytest

from legends.common.bundled import bundled
from legends.formats.rules_file import standard_rules
from legends.formats.world.reader import load_world
from legends.service.edits.merging import merge_worlds


def change(world, kind, number):
    x = number % world.map.width + 1
    match kind:
        case "name":
            world.forces[number].name = "Changed"
        case "food":
            world.forces[number].items["food"] = 123_456
        case "goods":
            world.forces[number].items.pop("crowns", None)
        case "road":
            world.map.roads ^= {(x, 1)}
        case "terrain":
            row = world.map.rows[0]
            world.map.rows[0] = f"{row[: x - 1]}m{row[x:]}"


@pytest.mark.parametrize("seed", range(10))
def test_changes_that_do_not_meet_are_all_kept(seed):
    base = load_world(bundled("templates/sample-world.xml"), standard_rules())
    changes = [(kind, id) for kind in ("name", "food", "goods") for id in base.forces]
    changes += [(kind, x) for kind in ("road", "terrain") for x in range(base.map.width)]
    dice, (one, other, both) = Random(seed), (base.copy() for _ in range(3))
    for each in dice.sample(changes, 25):
        change(dice.choice([one, other]), *each)
        change(both, *each)
    assert merge_worlds(base, one, other) == merge_worlds(base, other, one) == (both, [])
