"""A scripted opponent, who trades with whoever will have it and escorts nothing."""

from legends.autoplay.memory import Memory
from legends.autoplay.styles import TRADER
from legends.autoplay.writing import write_orders
from legends.engine.record import Result

GREEDY = TRADER._replace(name="greedy", merchants=6, band=0, escorts=False, privateers=0)


def greedy_trader(result: Result) -> str:
    """It keeps its towns as a trader does, forgets every loss, and offers everyone a pact."""
    lines = write_orders(result, GREEDY, Memory(result.world.turn)).splitlines()[:-1]
    offered = {offer.player for offer in result.world.players[result.player].offers}
    others = sorted(result.world.players.keys() - offered - {result.player})
    kept = [line for line in lines if not line.startswith("TREATY")]
    return "\n".join([*kept, *(f"TREATY {other} pact" for other in others), "END", ""])
