"""The map's section."""

from legends.present.blocks import MapView, Paragraph, Section
from legends.present.map.key import key, note
from legends.present.map.scene import Scene


def map_section(scene: Scene) -> Section:
    aside = f"the world is {scene.world.map.width:,} × {scene.world.map.height:,} provinces"
    if scene.atlas is not None and not scene.places:
        return Section("map", "Map", [Paragraph("You know no province yet.")], aside)
    return Section("map", "Map", [MapView(key(scene), note(scene))], aside)
