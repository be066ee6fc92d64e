"""The names of provinces and regions, lettered on a map."""

from collections.abc import Iterator

from legends.present.map.scene import Scene
from legends.present.map.signs import UNIT
from legends.present.map.windows import Window
from legends.present.shapes import NamePlate, Shape
from legends.world.places import Place, distance


def name_plates(scene: Scene, window: Window, scale: float = 1) -> Iterator[Shape]:
    size, right = scene.world.map, window.width * UNIT

    def plate(place: Place, level: float, words: str, height: float, room: float) -> Shape:
        x, y = (place[0] - window.west + 0.5) * UNIT, (place[1] - window.north) * UNIT
        return NamePlate((x, y + level), words, height * scale, room * scale * UNIT - 4, right)

    named = {each.place for each in size.places}
    for each in size.places:
        if window.holds(each.place) and not scene.towns_at(each.place):
            yield plate(each.place, 28 if each.place not in scene.forces else 7, each.name, 5.2, 2)
    for region in size.regions:
        shown = [p for p in region.places if window.holds(p) and scene.survey.at(p)]
        if not shown:
            continue
        middle = sum(x for x, _ in shown) // len(shown), sum(y for _, y in shown) // len(shown)

        def is_busy(place: Place) -> bool:
            marked = place in named or place in scene.forces or place in scene.lairs
            return marked or bool(scene.towns_at(place))

        _, place = min(
            (3 * sum(is_busy((x + i, y)) for i in (-1, 0, 1)) + distance((x, y), middle), (x, y))
            for x, y in shown
        )
        yield plate(place, 17, region.name.upper(), 6.4, 3)
