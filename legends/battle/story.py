"""Tells a battle in a few lines. Give it the battle as its reader may know it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from legends.battle.deeds import Casting, Deed, Harm, Note, Splinch, Strike
from legends.battle.record import NOWHERE, Battle, BattleSide, Combatant, Sequel
from legends.common.prose import goods, listing, several
from legends.world.character import label
from legends.world.map import KnownTown
from legends.world.places import at
from legends.world.stacks import Stacks, add_all

_MOST_NAMED = 4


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


def headline(battle: Battle, towns: Iterable[KnownTown] = ()) -> str:
    """Who fought where, who won, and at what cost. `towns` are those of the province."""
    won, beaten, drawn = (
        [side.name for side in battle.sides if side.result == result]
        for result in ("won", "beaten", "drawn")
    )
    if not battle.rounds:
        words = f"{few(beaten)} had no fighters, and gave way to {few(won)}."
    elif beaten:
        words = f"{few(won + drawn)} beat {few(beaten)} in {_length(battle)}."
    else:
        words = f"{few(drawn)} fought to a draw in {_length(battle)}."
    where = at(battle.place)
    if names := prizes(battle, towns):
        where = f"{few(names)} ({where})"
    words = _capital(words) if battle.place == NOWHERE else f"At {where}, {words}"
    if battle.rounds:
        dead: Counter[int] = Counter()
        for fighter in battle.fighters:
            dead[fighter.side] += fighter.killed
        tolls = (f"{dead[side.number]:,} of {side.name}" for side in battle.sides)
        words += f" The dead: {few(tolls, 'other side')}."
    return " ".join([words, *(sequel(s) for s in battle.sequels if s.kind == "captured")])


def story(battle: Battle) -> list[str]:
    if not battle.rounds:
        return list(_sequels(battle))
    fighters = {fighter.id: fighter for fighter in battle.fighters}
    lines = [
        _opening(battle),
        *_first_blood(battle, fighters),
        *_turning_point(battle, fighters),
        *_fates(battle, fighters),
        _ending(battle),
        *_sequels(battle),
    ]
    return list(map(_capital, lines))


def losses(fighters: Iterable[Combatant]) -> Stacks:
    lost: Stacks = {}
    for fighter in fighters:
        add_all(lost, fighter.lost)
    return lost


def soldiers_lost(fighters: Iterable[Combatant]) -> str:
    """The dead soldiers and then their kit, in words; empty if none died."""
    companies = [fighter for fighter in fighters if fighter.is_company]
    lost = losses(companies)
    dead = {f.race: lost.pop(f.race) for f in companies if f.race in lost}
    if not dead:
        return ""
    noun = "soldier" if sum(dead.values()) == 1 else "soldiers"
    return f"{goods(dead)} {noun}" + (f", with {goods(lost)}" if lost else "")


def own_losses(battle: Battle, player: int) -> list[str]:
    """What the battle cost one player, for page one."""
    own = [fighter for fighter in battle.fighters if fighter.owner == player]
    lines = [f"You lost {lost}."] if (lost := soldiers_lost(own)) else []
    if fallen := [f.label for f in own if f.killed and not f.is_company]:
        lines.append(f"{few(fallen)} fell.")
    return lines + [
        f"{fighter.label} has a {injury.kind} {injury.part}."
        for fighter in own
        for injury in fighter.injuries
        if not fighter.killed
    ]


def sequel(what: Sequel) -> str:
    force = label(what.name, what.force)
    if what.kind == "captured":
        return f"{force} fell to {what.owner_name}."
    if what.place:
        return f"{force} fell back to {at(what.place)}."
    return f"{force} had nowhere to fall back to."


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def _length(battle: Battle) -> str:
    return several(len(battle.rounds), "round")


def _opening(battle: Battle) -> str:
    heads: Counter[int] = Counter()
    for fighter in battle.fighters:
        heads[fighter.side] += fighter.heads

    def hosts(sides: Iterable[BattleSide]) -> str:
        sizes = [(side.name, heads[side.number]) for side in sides]
        named = (f"{name} ({f'{size:,} strong' if size else 'unseen'})" for name, size in sizes)
        return few(named, "other side")

    attackers = [side for side in battle.sides if side.attacked]
    defenders = [side for side in battle.sides if not side.attacked]
    if attackers and defenders:
        return f"{hosts(attackers)} attacked {hosts(defenders)}."
    return f"{hosts(battle.sides)} went for each other."


def _hurts(deeds: Iterable[Deed]) -> Iterator[tuple[int, Strike | Casting]]:
    for deed in deeds:
        if isinstance(deed, Strike) and deed.dealt:
            yield deed.dealt, deed
        elif isinstance(deed, Casting) and deed.damage:
            yield deed.damage * deed.heads, deed


def _first_blood(battle: Battle, fighters: dict[str, Combatant]) -> Iterator[str]:
    first = ambush = None
    for number, deeds in enumerate(battle.rounds, 1):
        for _, deed in _hurts(deeds):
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
    for damage, deed in _hurts(deeds):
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
    if battle.timed_out:
        leaders = sorted(battle.sides, key=lambda side: -side.held)
        shares = few((f"{side.held} by {side.name}" for side in leaders), "other side")
        return f"Night fell after {_length(battle)}. Squares held: {shares}."
    beaten = few(side.name for side in battle.sides if side.result == "beaten")
    return f"After {_length(battle)}, no fighter of {beaten} was left on the field."


def _sequels(battle: Battle) -> Iterator[str]:
    moved = [what for what in battle.sequels if what.kind != "captured"]
    yield from map(sequel, moved[:_MOST_NAMED])
    if len(moved) > _MOST_NAMED:
        yield f"So it went with {several(len(moved) - _MOST_NAMED, 'other force')}."
