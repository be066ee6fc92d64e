"""What a player knows of others: forces in sight, towns on the map, and allies."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from legends.common.prose import goods, listing, several
from legends.present import crowds
from legends.present.battle.posture import walls_words
from legends.present.blocks import (
    Band,
    Block,
    Cell,
    Column,
    Paragraph,
    Row,
    Section,
    Table,
    alarm,
)
from legends.present.briefing import Briefing
from legends.present.forces import kind_words
from legends.present.map.scene import Relation, Scene
from legends.world.character import label
from legends.world.force import Force
from legends.world.places import at
from legends.world.world import NOBODY, Player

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


def sightings(briefing: Briefing) -> Iterator[Section]:
    scene = briefing.scene
    words = _sizes(scene)
    sizes = {f.id: words.get(f.size or "", "") + walls_words(f) for f in briefing.others}
    yield from _forces(briefing, scene, sizes)
    yield from _towns(scene, sizes)
    world = briefing.world
    if allies := [each for each in world.players.values() if scene.relation(each.id) == "ally"]:
        shared = f"You share a map with {listing(ally.label for ally in allies)}."
        absent: list[Row] = [(ally.label, missed_words(ally)) for ally in allies if ally.missed]
        blocks: list[Block] = [Paragraph(shared, "minor"), Table(_ALLIES, absent)]
        yield Section("allies", "Allies", blocks, world.side_name(briefing.player.side))


def _forces(briefing: Briefing, scene: Scene, sizes: dict[int, str]) -> Iterator[Section]:
    rows: dict[Relation, list[Row]] = defaultdict(list)
    swarms = _swarms(briefing)
    summed = {force.id for swarm in swarms.values() for force in swarm}
    for force in sorted(briefing.others, key=lambda force: (force.place, force.id)):
        if not force.is_town and force.id not in summed:
            owner = scene.world.owner_label(force.owner)
            row = at(force.place), force.label, kind_words(force), sizes[force.id], owner
            rows[scene.relation(force.owner)].append(row)
    for number, swarm in swarms.items():
        for place, some in crowds.by_place(swarm):
            how_big = goods(Counter(force.size or "" for force in some))
            whose = f"{len(some):,} more of {scene.world.owner_label(number)}"
            rows[scene.relation(number)].append((place, crowds.ids(some), "", how_big, whose))
    if rows:
        table = Table(_FORCES, list(_by_relation(rows)))
        yield Section("sighted", "Forces in sight", [table], "from west to east; size is in heads")


def _swarms(briefing: Briefing) -> dict[int, list[Force]]:
    """By owner, the forces beyond those with a row each: the smallest, then the farthest."""
    world, heads = briefing.world, briefing.result.rules.sight.sizes
    own = {summary.force.place for summary in briefing.forces}
    seen: dict[int, list[Force]] = defaultdict(list)
    for force in briefing.others:
        if not force.is_town and force.owner != NOBODY:  # an attack on no one's needs its id
            seen[force.owner].append(force)

    def rank(force: Force) -> tuple[int, bool, int]:
        is_far = own.isdisjoint(world.map.around(force.place))
        return -heads.get(force.size or "", 0), is_far, force.id

    many = {owner: some for owner, some in seen.items() if some[crowds.SIGHTED :]}
    return {owner: sorted(some, key=rank)[crowds.SIGHTED :] for owner, some in many.items()}


def _towns(scene: Scene, sizes: dict[int, str]) -> Iterator[Section]:
    rows: dict[Relation, list[Row]] = defaultdict(list)
    world = scene.world
    for place, town in sorted(scene.towns, key=lambda each: each[0]):
        if town.owner != world.viewer and (province := scene.survey.at(place)):
            terrain = "coastal " * province.coast + scene.rules.terrain_names[province.terrain]
            # One that was only passed on the march may have changed hands since.
            when = "now" if town.id in sizes else f"turn {province.seen}"
            name, owner = label(town.name, town.id), world.owner_label(town.owner)
            row = at(place), name, terrain, when, sizes.get(town.id, ""), owner
            rows[scene.relation(town.owner)].append(row)
    if rows:
        table = Table(_TOWNS, list(_by_relation(rows)))
        yield Section("towns", "Known towns", [table], "other than your own, from west to east")


def _by_relation(rows: dict[Relation, list[Row]]) -> Iterator[Row | Band]:
    for relation, title in _BANDS.items():
        if relation in rows:
            yield Band(title)
            yield from rows[relation]


def missed_words(player: Player) -> Cell:
    if not player.missed:
        return ""
    return alarm(f"missed {several(player.missed, 'turn')}{' in a row' * (player.missed > 1)}")


def _sizes(scene: Scene) -> dict[str, str]:
    """Each word for a size, with the heads that it stands for."""
    sizes = sorted(scene.rules.sight.sizes.items(), key=lambda size: size[1])
    ends = [f"–{least - 1:,}" for _, least in sizes[1:]] + ["+"]
    return {word: f"{word} {least:,}{end}" for (word, least), end in zip(sizes, ends, strict=True)}
