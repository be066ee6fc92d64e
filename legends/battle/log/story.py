"""Tells a battle in a few lines. Give it the battle as its reader may know it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct

from legends.battle.log.deeds import Casting, Harm, Note, Splinch, Strike, hurts
from legends.battle.log.record import NOWHERE, Battle, BattleResult, BattleSide, Combatant, Sequel
from legends.common.prose import capitalised, folk, goods, listing, several
from legends.common.wording import Prose
from legends.world.character import label
from legends.world.map import KnownTown
from legends.world.places import Place, at
from legends.world.stacks import Stacks, total_of

_MOST_NAMED = 4
_GLIMPSED = "Your side broke off too soon to count any foes but those with whom it traded blows."
GREAT = 100  # the dead of a battle that everyone hears of


def few(names: Iterable[str], others: str = "other") -> str:
    """A list that stays short in a crowded province."""
    names = list(names)
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [several(len(names) - _MOST_NAMED + 1, others)]
    return listing(names)


def prizes(battle: Battle, towns: Iterable[KnownTown]) -> list[str]:
    """The names of those of the province's towns that were fought over: not a bystander's."""
    owners = {fighter.owner for fighter in battle.fighters}
    owners.update(player for side in battle.sides for player in side.players)
    taken = {what.force for what in battle.sequels if what.kind == "captured"}
    return [town.name for town in towns if town.owner in owners or town.id in taken]


class Toll(Struct, frozen=True):
    """How one side fared."""

    name: Prose
    result: BattleResult
    dead: int


class Outline(Struct, frozen=True):
    """Who fought where, who won, and at what cost."""

    place: Place
    prizes: list[str]
    rounds: int
    sides: list[Toll]
    captures: list[Sequel]

    @classmethod
    def of(cls, battle: Battle, towns: Iterable[KnownTown]) -> "Outline":
        """`towns` are those of the province."""
        dead: Counter[int] = Counter()
        for fighter in battle.fighters:
            dead[fighter.side] += fighter.killed
        sides = [Toll(side.name, side.result, dead[side.number]) for side in battle.sides]
        captures = [each for each in battle.sequels if each.kind == "captured"]
        return cls(battle.place, prizes(battle, towns), len(battle.rounds), sides, captures)

    @property
    def dead(self) -> int:
        return sum(side.dead for side in self.sides)

    @property
    def is_great(self) -> bool:
        return self.dead >= GREAT

    def words(self) -> str:
        won, beaten, drawn = (
            [side.name for side in self.sides if side.result == result]
            for result in ("won", "beaten", "drawn")
        )
        if not self.rounds:
            words = f"{few(beaten)} had no fighters, and gave way to {few(won)}."
        elif beaten:
            words = f"{few(won + drawn)} beat {few(beaten)} in {several(self.rounds, 'round')}."
        else:
            words = f"{few(drawn)} fought to a draw in {several(self.rounds, 'round')}."
        where = f"{few(self.prizes)} ({at(self.place)})" if self.prizes else at(self.place)
        words = capitalised(words) if self.place == NOWHERE else f"At {where}, {words}"
        if self.rounds:
            tolls = (f"{side.dead:,} of {side.name}" for side in self.sides)
            words += f" The dead: {few(tolls, 'other side')}."
        return " ".join([words, *map(sequel, self.captures)])


def headline(battle: Battle, towns: Iterable[KnownTown] = ()) -> str:
    return Outline.of(battle, towns).words()


def story(battle: Battle, *, whole: bool = False) -> list[str]:
    """A reader who is shown the `whole` battle has no side in it."""
    if not battle.rounds:
        return list(_sequels(battle))
    fighters = {fighter.id: fighter for fighter in battle.fighters}
    lines = [
        _opening(battle),
        *_first_blood(battle, fighters),
        *_turning_point(battle, fighters),
        *_fates(battle, fighters),
        _ending(battle),
        *(_GLIMPSED for side in battle.sides if side.glimpsed and not whole),
        *_sequels(battle),
    ]
    return list(map(capitalised, lines))


def soldier_losses(fighters: Iterable[Combatant]) -> tuple[Stacks, Stacks]:
    """The dead soldiers by race, and their kit."""
    companies = [fighter for fighter in fighters if fighter.is_company]
    lost = total_of(fighter.lost for fighter in companies)
    return {f.race: lost.pop(f.race) for f in companies if f.race in lost}, lost


def soldiers_in_words(dead: Stacks, kit: Stacks) -> str:
    if not dead:
        return ""
    count = sum(dead.values())
    who = f"{folk(dead)} soldier{'s' * (count > 1)}"
    if len(dead) > 1:
        who = f"{count:,} soldiers ({goods(dead)})"
    return f"{who}, with {goods(kit)}" if kit else who


def soldiers_lost(fighters: Iterable[Combatant]) -> str:
    """Empty if none died."""
    return soldiers_in_words(*soldier_losses(fighters))


def sequel(what: Sequel) -> str:
    force = label(what.name, what.force)
    if what.kind == "captured":
        return f"{force} fell to {what.owner_name}."
    if what.place:
        return f"{force} fell back to {at(what.place)}."
    return f"{force} had nowhere to fall back to."


def _opening(battle: Battle) -> str:
    heads: Counter[int] = Counter()
    for fighter in battle.fighters:
        heads[fighter.side] += fighter.heads

    def hosts(sides: Iterable[BattleSide]) -> str:
        sizes = [(side.name, heads[side.number]) for side in sides]
        named = (
            f"{name} ({f'{size:,} strong' if size else 'no fighter seen'})" for name, size in sizes
        )
        return few(named, "other side")

    attackers = [side for side in battle.sides if side.attacked]
    by_target: dict[tuple[int, ...], list[BattleSide]] = {}
    for side in attackers:
        if targets := tuple(foe for foe in side.foes if not battle.sides[foe - 1].attacked):
            by_target.setdefault(targets, []).append(side)
    clauses = [
        f"{hosts(sides)} attacked {hosts(battle.sides[foe - 1] for foe in targets)}"
        for targets, sides in by_target.items()
    ]
    # The record does not say which of two attackers chose the other.
    mutual = [s for s in attackers if any(battle.sides[foe - 1].attacked for foe in s.foes)]
    if mutual or not clauses:
        clauses.insert(0, f"{hosts(mutual or battle.sides)} went for each other")
    return f"{'; '.join(clauses[:_MOST_NAMED])}."


def _first_blood(battle: Battle, fighters: dict[str, Combatant]) -> Iterator[str]:
    first = ambush = None
    for number, deeds in enumerate(battle.rounds, 1):
        for _, deed in hurts(deeds):
            who, whom = fighters[deed.who].label, fighters[deed.target].label
            if isinstance(deed, Strike) and deed.surprise:
                ambush = ambush or f"In round {number}, {who} sprang from hiding on {whom}."
                first = first or ambush
            how = deed.spell if isinstance(deed, Casting) else deed.special
            blow = f"drew first blood from {whom}" + (f" with {how}" if how else "")
            first = first or f"In round {number}, {who} {blow}."
    yield from dict.fromkeys(filter(None, (first or "No one drew blood.", ambush)))


def _turning_point(battle: Battle, fighters: dict[str, Combatant]) -> Iterator[str]:
    number = battle.scenes[1].round
    deeds = battle.rounds[number - 1]
    beaten = {side.number for side in battle.sides if side.result == "beaten"}
    dealt: Counter[str] = Counter()
    for damage, deed in hurts(deeds):
        if fighters[deed.target].side in beaten:
            dealt[deed.who] += damage
    ran = [
        fighters[deed.who].label
        for deed in deeds
        if isinstance(deed, Note) and deed.change == "retreats"
        if fighters[deed.who].side in beaten
    ]
    parts = [f"{few(ran)} turned to run"] if ran else []
    parts += [f"{fighters[who].label} dealt {damage:,}" for who, damage in dealt.most_common(1)]
    if parts:
        yield f"The battle turned in round {number}, when {', and '.join(parts)}."


def _fates(battle: Battle, fighters: dict[str, Combatant]) -> Iterator[str]:
    if fallen := [f.label for f in battle.fighters if f.killed and not f.is_company]:
        yield f"{few(fallen)} fell."
    for deed in (deed for deeds in battle.rounds for deed in deeds):
        who = fighters[deed.who].label
        if isinstance(deed, Splinch):
            yield f"{who} splinched into a {deed.into}: a {deed.kind} {deed.part}."
        elif isinstance(deed, Harm) and not deed.left:
            yield f"{who} perished in the {deed.hazard}."


def _ending(battle: Battle) -> str:
    length = several(len(battle.rounds), "round")
    if battle.timed_out:
        leaders = sorted(battle.sides, key=lambda side: -side.held)
        shares = few((f"{side.held} by {side.name}" for side in leaders), "other side")
        where = " within the walls" * bool(battle.wall)
        return f"Night fell after {length}. Squares held{where}: {shares}."
    beaten = few(side.name for side in battle.sides if side.result == "beaten")
    return f"After {length}, no fighter of {beaten} was left on the field."


def _sequels(battle: Battle) -> Iterator[str]:
    moved = [what for what in battle.sequels if what.kind != "captured"]
    yield from map(sequel, moved[:_MOST_NAMED])
    if len(moved) > _MOST_NAMED:
        yield f"So it went with {several(len(moved) - _MOST_NAMED, 'other force')}."
