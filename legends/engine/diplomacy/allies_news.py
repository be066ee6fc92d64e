"""Allies get each other's news: battles, towns won and lost, and discoveries."""

from collections.abc import Mapping

from legends.engine.facts.battles import BattleReported
from legends.engine.facts.diplomacy import AllyFought, AllyRenowned, AllyTownChanged, TownsFound
from legends.engine.facts.fact import Fact, Named
from legends.engine.facts.game import RenownAwarded
from legends.engine.state import Turn
from legends.world.places import Place
from legends.world.world import NOBODY, Side


def share_news(turn: Turn) -> None:
    """Once each side has looked around."""
    if not (turn.rules.diplomacy and turn.rules.diplomacy.allies_news):
        return
    factions = {side: members for side, members in turn.world.members().items() if len(members) > 1}
    for side, members in factions.items():
        _share_deeds(turn, members)
        _share_finds(turn, side, members)
    _share_towns(turn, factions)


def _tell_others(turn: Turn, members: list[int], knowing: list[int], fact: Fact) -> None:
    for number in members:
        if number not in knowing:
            turn.tell(number, fact)


def _share_deeds(turn: Turn, members: list[int]) -> None:
    told = [(n, notice.fact) for n in members for notice in turn.events.notices.get(n, ())]
    battles: dict[Place, tuple[BattleReported, list[int]]] = {}
    for number, fact in told:
        if isinstance(fact, BattleReported):
            battles.setdefault(fact.outline.place, (fact, []))[1].append(number)
        elif isinstance(fact, RenownAwarded) and fact.points > 0:
            news = AllyRenowned(turn.who(number), fact.points, fact.why)
            _tell_others(turn, members, [number], news)
    for report, fought in battles.values():
        allies = [*map(turn.who, fought)]
        _tell_others(turn, members, fought, AllyFought(allies, report.result, report.outline))


def _share_finds(turn: Turn, side: Side, members: list[int]) -> None:
    old, new = turn.start.atlases.get(side, {}), turn.world.atlases.get(side, {})
    found = [
        (Named(town.id, town.name), place)
        for place in sorted(new.keys() - old.keys())
        for town in new[place].towns
    ]
    if found:
        _tell_others(turn, members, [], TownsFound(found))


def _share_towns(turn: Turn, factions: Mapping[Side, list[int]]) -> None:
    for town in turn.world.forces.values():
        old = turn.start.forces.get(town.id)
        was = old.owner if old else NOBODY
        if not town.is_town or was == town.owner:
            continue
        # By the name that the loser's side knew.
        for owner, known, gained in (town.owner, town, True), (was, old or town, False):
            fact = AllyTownChanged(turn.who(owner), Named.of(known), town.place, gained)
            _tell_others(turn, factions.get(turn.world.side(owner), []), [was, town.owner], fact)
