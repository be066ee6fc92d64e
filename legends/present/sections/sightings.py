"""What a player knows of others: forces in sight, towns on the map, allies and lairs."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from operator import attrgetter

from legends.common.prose import listing, several
from legends.engine.guards import is_threat
from legends.present import crowds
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
    strong,
)
from legends.present.briefing import Briefing
from legends.present.forces import kind_words
from legends.present.map.scene import Relation, Scene
from legends.world.character import label
from legends.world.force import Force
from legends.world.map import KnownTown
from legends.world.places import Place, at, distance
from legends.world.rules.rule_set import Rules
from legends.world.world import NOBODY, Player

_FORCES = [Column("At", 9), Column("Force", 37), Column("Size", 20)]
_ALLIED = [Column("Ally", 11), Column("Forces, by size", 89)]
_NAMED = 12  # an ally with more forces has them listed by id
_TOWNS = [Column("At", 9), Column("Town", 24), Column("Terrain", 17), Column("Seen", 24)]
_GUARDS = [Column("At", 9), Column("Guard", 37), Column("Halts", 20), Column("Seen", 12)]
_FINDINGS = [Column("At", 9), Column("Force", 25), Column("Learned", 70)]
_SWARMS = [Column("At", 9), Column("Ids", 50), Column("Sizes", 30)]
_RELATIONS: dict[Relation, str] = {"other": ", a rival", "neutral": "", "ally": ", an ally"}
_ALLIES = [Column("Ally", 55), Column("Orders", 49)]


def sightings(briefing: Briefing) -> Iterator[Section]:
    scene, world = briefing.scene, briefing.world
    yield from _forces(briefing, scene)
    yield from _towns(briefing, scene)
    yield from _guards(scene)
    yield from _findings(briefing)
    if allies := [each for each in world.players.values() if scene.relation(each.id) == "ally"]:
        shared = f"You share a map with {listing(ally.label for ally in allies)}."
        absent: list[Row] = [(ally.label, missed_words(ally)) for ally in allies if ally.missed]
        blocks: list[Block] = [Paragraph(shared, "minor"), Table(_ALLIES, absent)]
        yield Section("allies", "Allies", blocks, world.side_name(briefing.player.side))


def _forces(briefing: Briefing, scene: Scene) -> Iterator[Section]:
    rows: dict[int, list[Row]] = defaultdict(list)
    seen: dict[int, list[Force]] = defaultdict(list)
    swarms = _swarms(briefing)
    summed = {force.id for swarm in swarms.values() for force in swarm}
    for force in sorted(briefing.others, key=attrgetter("place", "id")):
        if not (force.is_town or force.id in summed):
            seen[force.owner].append(force)
    runs: list[Row] = []
    for owner, some in sorted(seen.items()):
        if len(some) > _NAMED and scene.relation(owner) == "ally" and not briefing.can_fold:
            runs.append((strong(scene.world.owner_label(owner)), _by_size(some)))
        else:
            rows[owner] = [(at(force.place), force.label, _size(force)) for force in some]
    crowded: list[Row | Band] = []
    for owner, swarm in swarms.items():
        crowded.append(Band(f"{len(swarm):,} more of {scene.world.owner_label(owner)}"))
        for place, some in crowds.by_place(swarm):
            sizes = Counter(force.size for force in some)
            crowded.append(
                (place, crowds.ids(some), listing(f"{n:,} {s}" for s, n in sizes.items()))
            )
    blocks: list[Block] = [Table(_FORCES, list(_by_owner(rows, scene)))] if rows else []
    blocks += [Table(_ALLIED, runs, layout="wide")] if runs else []
    blocks += [Table(_SWARMS, crowded)] if crowded else []
    if blocks:
        yield Section("sighted", "Forces in sight", blocks, _sizes(scene))


def _size(force: Force) -> str:
    return f"{force.size}" if force.kind == "legion" else f"{force.size} {kind_words(force)}"


def _by_size(forces: list[Force]) -> str:
    """An ally's forces threaten no one, and so need no row each."""
    sizes: dict[str, dict[Place, list[str]]] = defaultdict(lambda: defaultdict(list))
    for force in forces:
        sizes[_size(force)][force.place].append(str(force.id))
    sentences = []
    for size, places in sorted(sizes.items()):
        told = (f"{', '.join(ids)}\xa0at\xa0{at(place)}" for place, ids in places.items())
        sentences.append(f"{size.capitalize()}: {'; '.join(told)}.")
    return " ".join(sentences)


def _swarms(briefing: Briefing) -> dict[int, list[Force]]:
    """By owner, the forces beyond those with a row each: the smallest, then the farthest."""
    world, heads = briefing.world, briefing.result.rules.sight.sizes
    seen: dict[int, list[Force]] = defaultdict(list)
    for force in briefing.others:
        if not force.is_town and force.owner != NOBODY:  # an attack on no one's needs its id
            seen[force.owner].append(force)

    def rank(force: Force) -> tuple[int, bool, int]:
        is_far = briefing.scene.own.keys().isdisjoint(world.map.around(force.place))
        return -heads.get(force.size or "", 0), is_far, force.id

    many = {owner: some for owner, some in seen.items() if some[crowds.SIGHTED :]}
    return {owner: sorted(some, key=rank)[crowds.SIGHTED :] for owner, some in many.items()}


def _towns(briefing: Briefing, scene: Scene) -> Iterator[Section]:
    rows: dict[int, list[Row]] = defaultdict(list)
    now = {f.id: f for f in briefing.others if f.is_town}
    for place, town in sorted(scene.towns, key=lambda each: each[0]):
        if town.owner != scene.world.viewer and (province := scene.survey.at(place)):
            terrain = "coastal " * province.coast + scene.rules.terrain_names[province.terrain]
            # One that was only passed on the march may have changed hands since.
            words = town_words(now.get(town.id, town), scene.rules)
            seen = f"now {words}" if town.id in now else f"turn {province.seen}: {words}"
            rows[town.owner].append((at(place), label(town.name, town.id), terrain, seen))
    if rows:
        is_unsaid = all(force.is_town for force in briefing.others)
        aside = "as last seen" + f"; {_sizes(scene)}" * is_unsaid
        yield Section("towns", "Known towns", [Table(_TOWNS, list(_by_owner(rows, scene)))], aside)


def _guards(scene: Scene) -> Iterator[Section]:
    if not (rule := scene.rules.campaign.guards):
        return
    rows: dict[int, list[Row]] = defaultdict(list)
    for place, province in sorted((p, v) for p, v in (scene.atlas or {}).items() if v.guards):
        for guard in province.guards:
            halts = "fleets" if guard.kind == "fleet" else "legions"
            halts += "" if is_threat(scene.world, scene.rules, guard) else ", not yours"
            rows[guard.owner].append((at(place), guard.label, halts, f"turn {province.seen}"))
    if others := list(_by_owner(rows, scene)):
        aside = f"as last seen; pass by flight, unseen or with {rule.odds} × their soldiers"
        yield Section("guards", "Known guards", [Table(_GUARDS, others)], aside)


def _findings(briefing: Briefing) -> Iterator[Section]:
    """This turn's are in the news."""
    rows: list[Row] = [
        (at(each.place), label(each.name, each.id), f"Turn {each.turn}. {each.learned}")
        for each in reversed(briefing.player.findings)
        if each.turn < briefing.world.turn
    ]
    if rows:
        yield Section("findings", "Spied earlier", [Table(_FINDINGS, rows)], "as it was then")


def town_words(town: Force | KnownTown, rules: Rules) -> str:
    """Its size and walls, as seen or remembered."""
    if not rules.battle.walls:
        return town.size or "size unknown"
    if town.size is None:
        return "walls unknown"
    return f"{town.size}, walls {town.walls}" if town.walls else f"{town.size}, no walls"


def _by_owner(rows: dict[int, list[Row]], scene: Scene) -> Iterator[Row | Band]:
    for relation, words in _RELATIONS.items():
        for owner in sorted(rows):
            if scene.relation(owner) == relation:
                yield Band(scene.world.owner_label(owner) + words if words else "No one's")
                yield from rows[owner]


def missed_words(player: Player) -> Cell:
    if not player.missed:
        return ""
    return alarm(f"missed {several(player.missed, 'turn')}{' in a row' * (player.missed > 1)}")


def _sizes(scene: Scene) -> str:
    """Each word for a size, with the heads that it stands for."""
    sizes = sorted(scene.rules.sight.sizes.items(), key=lambda size: size[1])
    ends = [f"–{least - 1:,}" for _, least in sizes[1:]] + ["+"]
    spans = (f"{word} {least:,}{end}" for (word, least), end in zip(sizes, ends, strict=True))
    return f"heads: {', '.join(spans)}"


_MOST_LAIRS = 40  # a large side hears of hundreds
_LAIRS = [
    Column("At", 8),
    Column("Lair", 31),
    Column("Creatures", 42),
    Column("Known", 21),
    Column("Renown", 9, "right"),
]


def known_lairs(briefing: Briefing) -> Iterator[Section]:
    own, rumours = briefing.scene.own, briefing.player.rumours
    if not rumours:
        return
    nearest = sorted(rumours, key=lambda r: min((distance(r.place, p) for p in own), default=0))
    rows: list[Row] = [
        (
            at(each.place),
            label(each.name, each.id),
            each.creatures + "; they roam" * each.roams,
            f"{'seen' if each.seen else 'heard of'} in turn {each.turn}",
            f"{each.renown:,}",
        )
        for each in nearest[:_MOST_LAIRS]
    ]
    advice = "To clear one, end a march there and name it in ATTACK. No peace forbids that."
    if (adventure := briefing.result.rules.adventure) and adventure.band:
        advice += (
            f" A band of up to {adventure.band:,} heads wins its renown × {adventure.band_factor}, "
            "unless an army has thinned it."
        )
    if more := len(nearest[_MOST_LAIRS:]):
        advice += f" You know of {more:,} more, further off."
    blocks: list[Block] = [Table(_LAIRS, rows), Paragraph(advice, "minor")]
    yield Section("lairs", "Lairs and monsters", blocks, "the nearest first")
