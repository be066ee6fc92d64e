"""What the GM's totals count of guards, haste, plunder, spies, splits and trade."""

from collections.abc import Iterator
from itertools import chain

from legends.common.prose import goods, several
from legends.engine.events import Events
from legends.engine.facts.forces import ForceSplit
from legends.engine.facts.marches import ForceHalted, MarchForced, RecruitsRaw
from legends.engine.facts.plunder import Plundered, SpoilsDivided
from legends.engine.facts.spying import Spied, SpyKilled, SpyNoticed
from legends.engine.facts.trade_routes import RouteEnded, RouteTraded
from legends.language.reasons import Reason
from legends.present.crowds import sorted_total
from legends.world.world import World


def road_totals(events: Events, world: World) -> Iterator[str]:
    """A sentence for each rule that came into play."""
    yield from _marches(events)
    yield from _plunder_and_spies(events)
    yield from _trade(events, world)


def _marches(events: Events) -> Iterator[str]:
    if splits := events.every(ForceSplit):
        yield f"SPLIT made {several(len(splits), 'force')}."
    if halts := events.every(ForceHalted):
        yield f"Guards halted {several(len(halts), 'force')}."
    outcomes = chain(*events.outcomes.values())
    if barred := sum(each.reason == Reason.HELD and not each.march for each in outcomes):
        yield f"Guards barred {several(barred, 'order')}, such as for a deal at a market."
    if marches := events.every(MarchForced):
        lost = sorted_total(each for march in marches for each in (march.spoilt, march.stragglers))
        used = f"used {sum(march.eaten for march in marches):,} food"
        yield f"Of these totals, forced marches {used} and lost {goods(lost) or 'nothing'}."
    if raw := sum(each.count for each in events.every(RecruitsRaw)):
        yield f"{several(raw, 'raw recruit')} stood away from home."


def _plunder_and_spies(events: Events) -> Iterator[str]:
    if spoils := events.every(SpoilsDivided):
        taken = goods(sorted_total(each.taken for each in spoils)) or "nothing"
        wasted = goods(sorted_total(each.lost for each in spoils)) or "nothing"
        yield f"As plunder, {taken} changed hands, and {wasted} went to waste."
    if captured := {each.force.id for each in events.every(Plundered) if each.captured}:
        yield f"Victors captured {several(len(captured), 'force')}."
    spied, noticed, died = (len(events.every(each)) for each in (Spied, SpyNoticed, SpyKilled))
    if spied:
        yield f"{several(spied, 'spy', 'spies')} succeeded."
    if noticed:
        yield f"Forces noticed {several(noticed, 'spy', 'spies')}, and killed {died:,}."


def _trade(events: Events, world: World) -> Iterator[str]:
    stops, ended = len(events.every(RouteTraded)), len(events.every(RouteEnded))
    if stops or ended:
        yield f"Trade routes dealt at {several(stops, 'stop')}, and {ended:,} ended."
    if pairs := {
        frozenset((player.side, world.side(other)))
        for player in world.players.values()
        for other, terms in player.treaties.items()
        if terms == "trade"
    }:
        yield f"Terms of trade hold between {several(len(pairs), 'pair')} of sides."
