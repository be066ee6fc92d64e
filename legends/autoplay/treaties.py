"""What terms to offer: by what they gain it, and never to one who has wronged it or runs away."""

from legends.autoplay.plan import Plan
from legends.engine.record import Standing
from legends.world.places import distance
from legends.world.world import TERMS, Player, Terms

NEIGHBOURS = 8  # provinces between two towns
PATIENCE = 12  # turns before it will break a treaty for gain
AHEAD = 1.3  # times its own score: a player whom it will not help to grow richer


def make_treaties(plan: Plan) -> None:
    if not (plan.style.spends and plan.rules.diplomacy and plan.rules.diplomacy.treaties):
        return
    mine = {offer.player: offer.terms for offer in plan.me.offers}
    shunned = plan.memory.wrongs.keys() | plan.memory.leaders.keys() | _prey(plan) | _next_foe(plan)
    for other in plan.world.players.values():
        if plan.world.allied(plan.player, other.id):
            continue
        offered, held = mine.get(other.id, "none"), plan.world.treaty(plan.player, other.id)
        if other.id in shunned:
            if (offered, held) != ("none", "none"):
                plan.order("TREATY", other.id, "none")
        # An offer is to a whole side, and who is in another faction is secret.
        elif not (shunned and plan.me.faction):
            terms = max(held, _worth_giving(plan, other), key=TERMS.index)
            if terms not in (offered, held) or held == "none" != offered != terms:
                plan.order("TREATY", other.id, terms)


def _prey(plan: Plan) -> set[int]:
    """One trader, and whoever sails with no escort. It lies in the ports of the others."""
    style = plan.style
    if style.merchants or not (style.privateers and style.level.cunning and plan.rules.plunder):
        return set()
    traders = [n for n in plan.memory.traders if n in plan.world.players]  # the first to ask first
    foes = list(filter(plan.is_foe, traders))
    if plan.world.turn < PATIENCE:
        return set(foes[:1])
    return {*(foes or traders)[:1], *plan.memory.unescorted}


def _next_foe(plan: Plan) -> set[int]:
    """A warlike style that has no one left to fight turns on its nearest neighbour."""
    if not (plan.style.is_warlike and plan.homes and plan.world.turn >= PATIENCE):
        return set()
    near = sorted(
        (gap, town.owner)
        for place, province in plan.towns_known
        for town in province.towns
        if not plan.world.allied(plan.player, town.owner)
        if (gap := min(distance(place, home) for home in plan.homes)) <= 2 * NEIGHBOURS
    )
    if any(plan.is_foe(owner) for gap, owner in near if gap <= max(NEIGHBOURS, near[0][0])):
        return set()
    return {owner for _, owner in near[:1]}


def _worth_giving(plan: Plan, other: Player) -> Terms:
    towns = [
        (place, province.coast and bool(town.market))
        for place, province in plan.towns_known
        for town in province.towns
        if town.owner == other.id
    ]
    is_near = any(distance(p, home) <= NEIGHBOURS for p, _ in towns for home in plan.homes)
    theirs, ours = _standings(plan, other)
    is_stronger = bool(theirs and ours and theirs.towns > ours.towns + 1)
    is_ahead = bool(theirs and ours and theirs.score > AHEAD * ours.score)
    asked: Terms = max((offer.terms for offer in other.offers), key=TERMS.index, default="none")
    trade: Terms = "trade" if plan.rules.diplomacy and plan.rules.diplomacy.trade else "pact"
    if plan.style.is_warlike and is_near and not is_stronger:
        return "none"  # it would rather have the towns
    if is_ahead and asked != "none":
        return (
            "peace" if is_near or plan.style.merchants else "none"
        )  # who asks for its markets means to use them
    if plan.style.merchants and any(is_port for _, is_port in towns):
        return trade
    if plan.style.privateers and plan.rules.plunder and towns and asked == "none":
        return "peace"  # so that its privateers may lie in those ports
    # Its markets are the price of a quiet border. A stranger can offer only safety for its ships.
    if not towns:
        return "peace" if plan.style.merchants and asked == "peace" else "none"
    return trade if asked == "pact" else asked


def _standings(plan: Plan, other: Player) -> tuple[Standing | None, Standing | None]:
    """That player's, if it plays alone, and the autoplayer's own."""
    sides = plan.standings.sides if plan.standings else []
    theirs = next((each for each in sides if each.name == other.name), None)
    return theirs, next((each for each in sides if each.side), None)
