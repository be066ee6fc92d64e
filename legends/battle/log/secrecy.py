"""How much of a battle each player may know."""

from collections import defaultdict

from msgspec.structs import replace

from legends.battle.log.deeds import Deed
from legends.battle.log.record import Battle, BattleScene, BattleSide, Combatant


def as_seen_by(battle: Battle, player: int) -> Battle | None:
    """The battle as that player may know it; None if they did not fight."""
    own = battle.side_of(player)
    if own is None:
        return None
    met = _met(battle, own) if own.glimpsed else None
    fighters = [
        fighter if fighter.owner == player else _from_outside(fighter)
        for fighter in battle.fighters
        if (fighter.shown and (met is None or fighter.id in met))
        or fighter.owner == player
        or (fighter.side == own.number and fighter.fate != "waited")
    ]
    known = {fighter.id for fighter in fighters} | {None}

    def seen(deeds: list[Deed]) -> list[Deed]:
        if len(fighters) == len(battle.fighters):
            return deeds
        return [d for d in deeds if d.who in known and getattr(d, "target", None) in known]

    return replace(
        battle,
        sides=[s if s is own else replace(s, players=[], glimpsed=False) for s in battle.sides],
        fighters=fighters,
        prelude=seen(battle.prelude),
        rounds=[seen(deeds) for deeds in battle.rounds],
        scenes=[
            BattleScene(s.round, [m for m in s.marks if m.who in known]) for s in battle.scenes
        ],
        sequels=[s for s in battle.sequels if s.side == own.number or s.kind == "captured"],
    )


def _met(battle: Battle, own: BattleSide) -> set[str]:
    """A side's fighters, and all whom a chain of blows and spells joins to them."""
    links: dict[str, set[str]] = defaultdict(set)
    for deed in (deed for deeds in battle.rounds for deed in deeds):
        if target := getattr(deed, "target", None):
            links[deed.who].add(target)
            links[target].add(deed.who)
    met = [fighter.id for fighter in battle.fighters if fighter.side == own.number]
    for who in met:
        met += links.pop(who, ())
    return set(met)


def _from_outside(fighter: Combatant) -> Combatant:
    return replace(
        fighter,
        tactics=None,
        attack=fighter.attack if fighter.struck else {},
        damage_range=fighter.damage_range if fighter.struck else None,
        defence=fighter.defence if fighter.targeted else {},
    )
