"""What a player knows of others: forces in sight, towns on the map, and allies."""

from collections import defaultdict
from collections.abc import Iterator

from legends.common.prose import listing, several
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import RED, bold
from legends.pdf.kit.table import Band, Cell, Column, Row, table
from legends.present.briefing import Briefing
from legends.present.forces import kind_words
from legends.present.scene import Relation, Scene
from legends.world.character import label
from legends.world.places import at
from legends.world.world import Player

_FORCES = [
    Column("At", 9),
    Column("Force", 37),
    Column("Kind", 12),
    Column("Size", 16),
    Column("Owner", 38),
]
_TOWNS = [
    Column("At", 9),
    Column("Town", 24),
    Column("Terrain", 17),
    Column("Seen", 8),
    Column("Size", 16),
    Column("Owner when seen", 38),
]
_BANDS: dict[Relation, str] = {"other": "Rivals'", "neutral": "No one's", "ally": "Allies'"}
_ALLIES = [Column("Ally", 55), Column("Orders", 49)]


def draw_sightings(sheet: Sheet, briefing: Briefing, chart: Scene) -> None:
    words = _sizes(chart)
    sizes = {force.id: words.get(force.size or "", "") for force in briefing.others}
    _forces(sheet, briefing, chart, sizes)
    _towns(sheet, chart, sizes)
    world = briefing.world
    if allies := [each for each in world.players.values() if chart.relation(each.id) == "ally"]:
        sheet.heading("Allies", world.side_name(briefing.player.side), keep=20)
        sheet.paragraph(f"You share a map with {listing(ally.label for ally in allies)}.", 8)
        table(sheet, _ALLIES, [(ally.label, missed_words(ally)) for ally in allies if ally.missed])


def _forces(sheet: Sheet, briefing: Briefing, chart: Scene, sizes: dict[int, str]) -> None:
    rows: dict[Relation, list[Row]] = defaultdict(list)
    for force in sorted(briefing.others, key=lambda force: (force.place, force.id)):
        if not force.is_town:
            owner = chart.world.owner_label(force.owner)
            row = at(force.place), force.label, kind_words(force), sizes[force.id], owner
            rows[chart.relation(force.owner)].append(row)
    if rows:
        sheet.heading("Forces in sight", "from west to east; size is in heads")
        table(sheet, _FORCES, _by_relation(rows))


def _towns(sheet: Sheet, chart: Scene, sizes: dict[int, str]) -> None:
    rows: dict[Relation, list[Row]] = defaultdict(list)
    world = chart.world
    for place, town in sorted(chart.towns, key=lambda each: each[0]):
        if town.owner != world.viewer and (province := chart.survey.at(place)):
            terrain = "coastal " * province.coast + chart.rules.terrain_names[province.terrain]
            # One that was only passed on the march may have changed hands since.
            when = "now" if town.id in sizes else f"turn {province.seen}"
            name, owner = label(town.name, town.id), world.owner_label(town.owner)
            row = at(place), name, terrain, when, sizes.get(town.id, ""), owner
            rows[chart.relation(town.owner)].append(row)
    if rows:
        sheet.heading("Known towns", "other than your own, from west to east")
        table(sheet, _TOWNS, _by_relation(rows))


def _by_relation(rows: dict[Relation, list[Row]]) -> Iterator[Row | Band]:
    for relation, title in _BANDS.items():
        if relation in rows:
            yield Band(title)
            yield from rows[relation]


def missed_words(player: Player) -> Cell:
    if not player.missed:
        return ""
    return bold(f"missed {several(player.missed, 'turn')}{' in a row' * (player.missed > 1)}", RED)


def _sizes(chart: Scene) -> dict[str, str]:
    """Each word for a size, with the heads that it stands for."""
    sizes = sorted(chart.rules.sight.sizes.items(), key=lambda size: size[1])
    ends = [f"–{least - 1:,}" for _, least in sizes[1:]] + ["+"]
    return {word: f"{word} {least:,}{end}" for (word, least), end in zip(sizes, ends, strict=True)}
