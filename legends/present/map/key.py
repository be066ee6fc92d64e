"""The map's section of a report, with the keys to its signs. Each sign fits a province."""

from msgspec.structs import replace

from legends.common.prose import plain, tenths
from legends.present.blocks import Drawing, MapView, Paragraph, Section
from legends.present.map import raids, signs
from legends.present.map.scene import Relation, Scene, Way
from legends.present.map.signs import UNIT, Segment
from legends.present.shapes import GREY, RED, RULE, WHITE, Boxes, Group, Shape

_LINE: list[Segment] = [((0, 15), (UNIT, 15))]
_PROVINCE = [(0, 0, UNIT, UNIT)]
_WAYS: dict[Way, str] = {
    "ground": "marched or sailed",
    "air": "flown",
    "ahead": "journey ahead",
    "trade": "trade route",
}
_RAIDS_AT = {"plunder": (-45, 2), "spied on": (3.5, -18.6)}


def note(scene: Scene) -> str:
    movement = scene.rules.movement
    fresh = "" if scene.atlas is None else ", in bold if seen this turn"
    return (
        f"The figure in a province is its move cost{fresh}. A step into it costs that × "
        f"{plain(movement.straight)} straight or × {plain(movement.diagonal)} diagonally; to a "
        f"legion in flight every province is {plain(movement.flight_cost)}. x runs along the top, "
        "y down the side. A heavy frame is the edge of the world."
    )


def key(scene: Scene) -> list[Drawing]:
    made = scene.rules.worked_out.setdefault(Drawing, {})
    # All that it depends on, beside the rules.
    kind = scene.atlas is None, bool(scene.lairs), *scene.raids
    if kind not in made:
        made[kind] = [replace(each, shapes=tuple(each.shapes)) for each in _key(scene)]
    return list(made[kind])


def _key(scene: Scene) -> list[Drawing]:
    rules, change, owners = scene.rules, scene.rules.move_cost, _owners(scene)

    def tag(relation: Relation, *, more: bool = False) -> list[Shape]:
        words = "id" if scene.atlas is not None else "P0" if relation == "neutral" else "P1"
        plate = signs.plate(len(words), relation, more)
        return [Group([*plate, signs.tag_words(relation, words)], [(5, 6)], 2.4)]

    entries = [
        Drawing(f"{name} {tenths(terrain.cost)}", signs.ground(name, rules))
        for name, terrain in rules.terrain.items()
    ]
    if scene.atlas is not None:
        entries.append(Drawing("unknown", [Boxes(_PROVINCE, WHITE, RULE, 1)]))
    shore = signs.shores([((2, 2), (2, 28)), ((2, 28), (28, 28))])
    return [
        *entries,
        Drawing(f"coastal {change.coast:+f}", [shore, Group([signs.ANCHOR], [(16, 13)], 2.4)]),
        Drawing(f"road {change.road:+f}", signs.roads(_LINE)),
        Drawing(f"river {change.river:+f}", [signs.rivers(_LINE)]),
        Drawing(f"eased {change.eased:+f}", [Group([signs.EASED], [(15, 15)], 2.2)]),
        Drawing(f"hindered {change.hindered:+f}", [Group([signs.HINDERED], [(15, 15)], 2.2)]),
        Drawing("barrier", signs.BARRIER),
        *(
            Drawing(words, signs.GUARD[threat])
            for threat, words in ((False, "on guard"), (True, "a foe on guard"))
            if rules.campaign.guards
        ),
        *(
            Drawing(words, [Group(signs.route(way, [((0, 0), (22, 0))]), [(0, 15)], 1.5)])
            for way, words in _WAYS.items()
            if way != "trade" or rules.campaign.routes
        ),
        *(
            Drawing(f"{whose} town", [Group(signs.town(relation), [(-12, -10)], 1.8)])
            for relation, whose in owners
        ),
        *[Drawing("lair or monsters", [Group(signs.LAIR, [(-12, -8)], 1.8)])] * bool(scene.lairs),
        Drawing("battle", [Group(signs.BATTLE, [(-28.2, -10)], 1.8)]),
        *(
            Drawing(word, [Group(raids.SIGNS[word], [_RAIDS_AT[word]], 2.4)])
            for word in scene.raids
        ),
        *(Drawing(f"{whose} force", tag(relation)) for relation, whose in owners),
        Drawing("several forces", tag("own", more=True)),
    ]


def overview_key(scene: Scene) -> list[Drawing]:
    entries = [
        Drawing(name, [Boxes(_PROVINCE, signs.look(name, scene.rules).tone, GREY)])
        for name in scene.rules.terrain
    ]
    for relation, whose in _owners(scene):
        for noun, is_town in (("town", True), ("force", False)):
            dot = Group([signs.dot(relation, is_town=is_town)], [(15, 15)], 3)
            entries.append(Drawing(f"{whose} {noun}", [dot]))
    if scene.atlas is None:
        for colour, name in ((signs.ROAD, "road"), (signs.WATER, "river"), (RED, "barrier")):
            entries.append(Drawing(name, [Boxes([(12, 12, 5, 5)], colour)]))
    return entries


def _owners(scene: Scene) -> list[tuple[Relation, str]]:
    if scene.atlas is None:
        return [("own", "a player's"), ("neutral", "no one's")]
    return [("own", "your"), ("ally", "an ally's"), ("other", "a rival's"), ("neutral", "no one's")]


def map_section(scene: Scene) -> Section:
    aside = f"the world is {scene.world.map.width:,} × {scene.world.map.height:,} provinces"
    if scene.atlas is not None and not scene.places:
        return Section("map", "Map", [Paragraph("You know no province yet.")], aside)
    return Section("map", "Map", [MapView(key(scene), note(scene))], aside)
