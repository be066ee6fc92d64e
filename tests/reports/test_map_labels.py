"""No label on a map covers another or is too small to read, as measured with the real font."""

from itertools import combinations
from random import Random

import pytest

from legends.engine.view import Views
from legends.pdf.kit.pen import Pen
from legends.present.briefing import Briefing
from legends.present.gm_report import gm_scene
from legends.present.map.panel import panel
from legends.present.shapes import Group, Label, NamePlate
from tests.reports.paper import legion, plains, start

NAMES = ["Ur", "Wormwood Hammam", "Highgate", "Llanfairpwllgwyngyll", "Москва"]


def labels(shapes, x=0, y=0, scale=1):
    """Each one's words, size and box, in points."""
    pen = Pen(None)
    for shape in shapes:
        if isinstance(shape, Group):
            for i, j in shape.places:
                yield from labels(shape.shapes, x + i * scale, y + j * scale, scale * shape.scale)
        elif isinstance(shape, Label | NamePlate):
            words, (left, base), size = shape.words, shape.at, shape.size
            if isinstance(shape, NamePlate):
                words = pen.fit(words, shape.room, size, "bold")
            width, drop = pen.measure(words, size, "bold"), 0
            if isinstance(shape, NamePlate):
                left, drop = min(max(left - width / 2, 1), shape.right - width - 1), 0.22 * size
            across = x + left * scale, x + (left + width) * scale
            down = y + (base - 0.72 * size) * scale, y + (base + drop) * scale
            yield words, size * scale, across, down


def crowded(seed):
    dice, things = Random(seed), ['<player id="2"/>']
    for number in range(1, 9):
        x, y, name = dice.randint(1, 7), dice.randint(1, 5), dice.choice(NAMES)
        where = f'owner="{dice.randint(0, 2)}" name="{name}" x="{x}" y="{y}"'
        things.append(f'<force id="{number}" kind="location" {where}/>')
    for n in range(24):
        number = dice.choice([100, 1000, 10_000, 100_000]) + n
        things.append(legion(number, dice.randint(1, 7), dice.randint(1, 5), dice.randint(0, 2)))
    return start(plains(7, 5, *things))


@pytest.mark.parametrize("seed", range(4))
def test_labels_are_apart_and_legible(seed):
    record = crowded(seed)
    for scene in gm_scene(record), Briefing(Views(record).result(1)).scene:
        for cell in 20, 23, 28, 36:
            found = list(labels([panel(scene, scene.whole, cell)]))
            assert len(found) > 35
            assert min(size for _, size, _, _ in found) >= 6
            for one, other in combinations(found, 2):
                spans = zip(one[2:], other[2:], strict=True)
                assert not all(a < d and c < b for (a, b), (c, d) in spans), (one, other)


def test_a_town_with_a_garrison_keeps_its_whole_name_and_the_id():
    town = '<force id="9" kind="location" owner="1" name="Highgate" x="3" y="2"/>'
    scene = gm_scene(start(plains(6, 3, town, legion(1001, 3, 2))))
    assert {"P1 Highgate", "P1"} <= {each[0] for each in labels([panel(scene, scene.whole, 20)])}
